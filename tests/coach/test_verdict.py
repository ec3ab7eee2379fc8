"""A review's words fit the game, and its list of mistakes is whole."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from benchmarks.coach import played, states_and_judge
from skipbo_sim.coach.judging.decisions import decisions_in
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.review.account import Parts
from skipbo_sim.coach.review.mistakes import cost_of, mistakes_of
from skipbo_sim.coach.review.review import review_of
from skipbo_sim.coach.review.verdict import Subject, verdict
from skipbo_sim.games import find_game
from skipbo_sim.positions.state import State

PARTNERS = {"partners": True, "stock_size": 3}
MATCH = {"target_score": 60, "stock_size": 3}


def game_of(name, players, **rules):
    return replace(played(find_game(name), ["greedy"] * players, 0, rules), seat=1)


def person(saved, *, wins):
    end = saved.states()[-1]
    seat = end.winner if wins else end.winner % end.players + 1
    return Subject(replace(saved, seat=seat), seat, end)


def said(who, luck=0.0, play=0.0, others=0.0, costs=(), level=None):
    result = float(who.has_won) if who.end.is_over else 0.43
    parts = Parts(0.5, luck, play, others, result - 0.5 - luck - play - others, result)
    mistakes = [SimpleNamespace(turn=turn, cost=cost, missed="") for turn, cost in costs]
    return verdict(who, parts, mistakes, level)


def test_the_verdict_says_what_decided_the_game():
    saved = game_of("jackpot", 2, stock_size=4)
    won, lost = person(saved, wins=True), person(saved, wins=False)
    costs = [(3, 0.2), (3, 0.1), (5, 0.2), (7, 0.1), (9, 0.1)]
    assert said(lost, 0.2, -0.7, costs=costs, level=4) == (
        "You lost with better cards than usual. This time you played like level 4, and two turns"
        " cost most."
    )
    assert said(lost, 0.66, 0, 0.63) == (
        "You lost with better cards than usual. No decision cost much. The review can't tell what"
        " decided it."
    )
    assert said(won, -0.3, -0.1, 0.9, [(1, 0.1)]) == (
        "You won with worse cards than usual. One turn cost most. The other side's mistakes helped"
        " most."
    )
    assert said(lost, 0.05, -0.5, costs=[(turn, 0.05) for turn in range(10)]) == (
        "You lost with about the usual cards. The mistakes were spread over ten turns."
    )
    assert said(replace(won, seat=lost.seat), -0.5, level=2).startswith(
        f"Seat {lost.seat} (greedy) lost with worse cards than usual. This time it played like"
    )


def test_the_verdict_fits_every_way_to_end():
    partners, match = game_of("classic", 4, **PARTNERS), game_of("classic", 2, **MATCH)
    winner = person(partners, wins=True)
    other = (winner.seat + 1) % 4 + 1
    assert said(Subject(replace(partners, seat=other), other, winner.end), 0.5).startswith(
        "You and your partner won with better"
    )
    assert said(person(partners, wins=False), others=-0.5).endswith("partner's mistakes cost more.")
    assert said(person(match, wins=False), -0.5).startswith("You lost the match with worse")
    going = Subject(match, 1, match.states()[5])
    assert said(going).startswith("The match is unfinished. You stood at 43%, with about")
    assert "was ended early" in said(replace(going, saved=replace(match, ended_early=True)))
    capped = game_of("jackpot", 2, max_turns=2)
    assert said(Subject(capped, 1, capped.states()[-1]), 0.2) == (
        "Nobody won the game. You had better cards than usual. No decision cost much."
    )


def test_a_tie_is_called_one():
    def end(score):
        seats = [{"score": score}, {}, {"score": 900}, {"score": 900}]
        table = {"game": "skipbuno", "hand": "r9", "uno_pile": "red 7", "seats": seats, "round": 10}
        return position_of(table).apply("play red 9 on the Uno pile")

    saved, level = game_of("skipbuno", 4, rounds=1), end(0).view(1).score(2)
    words = [said(Subject(saved, seat, end(level))) for seat in (1, 2, 3)]
    assert words[0].startswith("You tied for the best score and won the tie-break")
    assert "lost the tie-break" in words[1] and "tie" not in words[2]
    assert said(Subject(saved, 1, end(level - 1))).startswith("You won with")


SURE_WIN = {
    "game": "classic",
    "hand": "4 5 9 7 8",
    "piles": [{"needs": needs} for needs in (1, 1, 8, 1)],
    "seats": [
        {"stock_top": 3, "stock_size": 1, "discards": ["10 1 9", "7 7 5 8", "2", "3 3"]},
        {"stock_top": 6, "stock_size": 2},
    ],
}
WAY_OUT = {"game": "skipbuno", "hand": "r9 r4 g4", "uno_pile": "red 7", "seats": [{}] * 4}


@pytest.mark.parametrize(
    ("table", "words", "missed"),
    [
        (SURE_WIN, ["discard 4 on discard pile 1"], "a sure win"),
        (WAY_OUT, ["play red 9 on the Uno pile", "end the turn"], "going out"),
    ],
)
def test_a_missed_win_is_found_and_named(table, words, missed):
    states, moves = [position_of(table)], []
    for move in words:
        moves.append({str(one): one for one in states[-1].legal_moves()}[move])
        states.append(State(states[0]._game, states[-1]._data).apply(move))
    saved = replace(game_of(table["game"], states[0].players, max_turns=1), moves=moves)
    judge = Judge(states[0].view(1), "master")
    (mistake,) = mistakes_of(saved, states, decisions_in(states, moves, judge, 0.1), 1, judge)
    assert (mistake.missed, mistake.played) == (missed, moves[-1]) and mistake.cost > 0
    parts = Parts(0.5, 0, 0, 0, 0, 0.5)
    assert f"You missed {missed} in turn" in verdict(
        Subject(saved, 1, states[-1]), parts, [mistake], None
    )


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [("classic", 4, PARTNERS), ("classic", 2, MATCH), ("skipbuno", 4, {"rounds": 1})],
)
def test_a_bot_is_never_you_and_a_chance_is_never_points(name, players, rules):
    review = review_of(replace(game_of(name, players, **rules), seat=None), 1)
    assert not re.search(r"\byour?\b", str(review), re.IGNORECASE)
    assert "point" not in str(review.finding("luck")) + review.finding("mistakes").title
    assert review.verdict.startswith("Seat 1 (greedy)") and "is unexplained" in " ".join(
        review.finding("luck").sentences
    )
    rows = review.table("luck")
    assert rows.result.sum() == pytest.approx(2 if rules is PARTNERS else 1)


def test_every_costly_decision_is_listed_and_any_move_can_be_costed():
    saved = game_of("jackpot", 2)
    review = review_of(saved)
    listed, by_move = {one.index for one in review.mistakes}, review.table("chances").play[1:]
    assert len(listed) > 5 and listed >= {at for at, play in enumerate(by_move) if play < -0.05}
    assert review.level <= 4 and f"played like level {review.level}" in review.verdict  # As greedy.
    worst = review.mistakes[0]
    assert cost_of(saved, worst, worst.better) == 0 < worst.cost - worst.margin
    assert cost_of(saved, worst, worst.played) == worst.cost == -by_move.iloc[worst.index]


def test_the_judges_own_values_make_too_much_of_a_good_players_mistakes():
    gaps = costs = 0
    for deal in range(8):
        saved = played(find_game("classic"), ["planner"] * 2, deal, {"stock_size": 10})
        states, judge = states_and_judge(saved)
        made = decisions_in(states, saved.moves, judge, effort=0.15)
        gaps, costs = gaps + made.gaps.sum(), costs + made.costs.sum()
    assert 0 < costs < 0.85 * gaps
