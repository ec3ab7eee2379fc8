"""Table manners, going out, scoring and the ten rounds: a test for each rule."""

import pytest

from tests.games.checks import after, assert_refused, assert_uniform, moves_of
from tests.games.skipbuno.kit import cards, position, read
from tests.support import opening, played

END, GO_OUT = "end the turn", "play red 2 on the Uno pile"


def hand_sizes(state):
    return [hand.total() for hand in read(state).hands]


def last_card(**details):
    return position("r2", uno="r5", **details)


def counts(batch, tally):
    labels = opening("skipbuno")._game.tally_labels[tally]
    return dict(zip(labels, batch.tallies[tally].sum(axis=0), strict=True))


@pytest.mark.parametrize(
    ("hand", "chance", "left"), [("r2 g9", 1.0, 5), ("r2 g9", 0.0, 1), ("r2 g9 g9", 1.0, 2)]
)
def test_ending_a_turn_on_one_card_without_saying_uno_draws_four(hand, chance, left):
    state = after(position(hand, uno="r5", forget_uno=chance), GO_OUT, END)
    assert hand_sizes(state)[0] == left


def test_a_pause_ends_the_turn_drawn_or_not():
    state = after(position("r2 g9", uno="r5", hesitate=[0, 1, 0, 0]), GO_OUT, END)
    assert (state.seat, state.turn, hand_sizes(state)[1]) == (3, 3, 15)


def pausing_seeds(**details):
    """Positions in which seat 1 hasn't paused yet, and will at every other chance."""
    states = (position(seed=seed, hesitate=[0.5, 0, 0, 0], **details) for seed in range(40))
    return [state for state in states if state.seat == 1]


def test_nobody_pauses_between_a_swap_and_its_wild():
    states = pausing_seeds(hand="g7 gS gS", groups=[("set", 3, "r7 b7 w")])
    swapped = [state.apply("swap green 7 for a wild in group 1") for state in states]
    assert {state.seat for state in swapped} == {1}
    assert {state.apply("play wild on pile 1").seat for state in swapped} == {1, 2}


def test_nobody_pauses_in_the_middle_of_a_phase():
    moves = ["lay a set of 2s and a set of 2s", *["lay red 2"] * 5]
    laying = [after(state, *moves) for state in pausing_seeds(hand="r2 " * 8)]
    assert {state.seat for state in laying} == {1}
    assert {state.apply("lay red 2").seat for state in laying} == {1, 2}


def test_each_other_player_who_suggests_a_play_draws_four():
    assert hand_sizes(opening("skipbuno", suggest=1.0)) == [15, 19, 19, 19]
    state = after(opening("skipbuno", suggest=[1, 0, 0, 0]), "draw", END)
    assert hand_sizes(state) == [20, 15, 15, 15]


def test_a_lapse_comes_as_often_as_its_chance():
    batch = played("skipbuno", ["greedy"] * 4, 300, suggest=0.05)
    occasions, lapses = 3 * batch.columns["turns"].sum(), counts(batch, "events")["suggestion"]
    assert lapses / occasions == pytest.approx(0.05, abs=0.004)
    assert sum(batch.columns[f"seat{n}_penalty_cards"].sum() for n in (1, 2, 3, 4)) == 4 * lapses


def test_players_who_always_pause_still_come_to_a_winner():
    state = opening("skipbuno", hesitate=1.0, max_turns=5)
    assert (state.is_over, state.turn) == (True, 50) and state.winner


def test_a_round_ends_when_a_hand_is_empty_and_the_others_score():
    at = read(last_card(others=["r0 b9", "r10 g12 yS", "w bR bD"]).apply(GO_OUT))
    assert (at.scores, at.times_out) == ([0, 10, 35, 55], [1, 0, 0, 0])


def test_the_next_round_is_a_new_deal_on_the_next_phase_for_everybody():
    state = position("rR r2", uno="r5", piles=["b1"], groups=[("set", 3, "r7 b7 w")])
    state = after(state, "play red Reverse on the Uno pile", GO_OUT)
    at = read(state)
    assert (at.round, at.direction, at.groups, at.piles) == (2, 1, [], [[], [], []])
    assert (hand_sizes(state), any(at.down)) == ([15] * 4, False)
    assert "a set of 3 and a run of 4" in str(state)


def test_a_deal_does_not_depend_on_how_the_round_before_went():
    state = last_card(draw="r3")
    longer = after(state, "draw", "play red 3 on the Uno pile", GO_OUT)
    assert read(longer).hands == read(state.apply(GO_OUT)).hands


def test_with_phase_to_go_out_a_player_keeps_as_many_cards_as_the_phase_needs():
    state = position("r2 r3 r3 r3 g9 g9 g9", uno="r5", phase_to_go_out=True).apply(GO_OUT)
    assert_refused(state, "play red 3 on the Uno pile", "keeps as many cards")
    laid = [f"lay {card}" for card in cards("r3 r3 r3 g9 g9 g9")]
    assert read(after(state, "lay a set of 3s and a set of 9s", *laid)).times_out[0] == 1


def test_with_phase_to_go_out_a_small_hand_can_only_draw():
    assert moves_of(last_card(phase_to_go_out=True)) == ["draw"]


def test_the_start_moves_on_one_seat_each_round():
    columns = played("skipbuno", ["greedy"] * 4, 1).columns
    assert [columns[f"seat{n}_rounds_started"][0] for n in (1, 2, 3, 4)] == [3, 3, 2, 2]
    assert (opening("skipbuno").seat, last_card().apply(GO_OUT).seat) == (1, 2)


def test_the_last_winner_can_start():
    assert last_card(starter="winner").apply(GO_OUT).seat == 1
    assert after(last_card(starter="winner", max_turns=1), "draw", END).seat == 2


def test_the_starter_can_be_drawn_by_lot():
    starters = [opening("skipbuno", deal=deal, starter="random").seat for deal in range(200)]
    assert_uniform(starters, [1, 2, 3, 4])


def test_the_lowest_total_wins_after_the_last_round():
    state = last_card(phase=10, others=["r1"] * 3, seats={"score": [50, 60, 40, 70]})
    assert state.apply(GO_OUT).winner == 3
    assert not last_card(phase=9).apply(GO_OUT).is_over
    assert last_card(phase=3, rounds=3).apply(GO_OUT).is_over


def test_a_tie_goes_to_whoever_went_out_most_often_and_then_by_lot():
    def winner(rounds_won, seed):
        seats = {"score": [99, 0, 0, 0], "rounds_won": rounds_won}
        return last_card(phase=10, others=["r1"] * 3, seats=seats, seed=seed).apply(GO_OUT).winner

    assert {winner([5, 1, 2, 1], seed) for seed in range(20)} == {3}
    assert_uniform([winner([0, 3, 3, 3], seed) for seed in range(150)], [2, 3, 4])


def test_a_round_at_the_turn_limit_ends_with_everybody_scoring():
    state = position("rS g9 g9", uno="r5", others=["r1", "r10", "r1"], draw="w", max_turns=2)
    state = after(state, "play red Skip on the Uno pile", END)
    assert read(state).round == 1  # The lost turn doesn't count.
    at = read(after(state, "draw", END))
    assert (at.round, at.scores, at.times_out) == (2, [10, 5, 35, 5], [0] * 4)


def test_rounds_at_the_turn_limit_are_counted_and_the_game_has_a_winner():
    columns = played("skipbuno", ["random"] * 4, 5, max_turns=1, hand_size=60).columns
    assert list(columns["capped_rounds"]) == [10] * 5
    assert (columns["winner"] >= 0).all()


def test_every_kind_of_move_and_event_occurs_in_play():
    rules = {"uno_plays_per_turn": 1, "forget_uno": 0.2, "hesitate": 0.01, "suggest": 0.01}
    batch = played("skipbuno", ["phaser", "random"] * 2, 200, **rules)
    jam = {"phase_to_go_out": True, "hand_size": 1, "suggest": 1.0, "uno_plays_per_turn": 1}
    crowded = played("skipbuno", ["greedy"] * 10, 20, max_turns=60, **jam)
    seen = counts(batch, "events")
    seen = {name: times + counts(crowded, "events")[name] for name, times in seen.items()}
    del seen["pass"]  # It takes an empty table and an empty draw pile; see its rule's test.
    assert min(seen.values()) > 0, seen
    assert min(counts(batch, "cards_shed").values()) > 0
    assert min(counts(batch, "cards_drawn").values()) > 0
