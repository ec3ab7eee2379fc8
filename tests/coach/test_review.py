import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import skipbo_sim as sim
from benchmarks.coach import BOTS, given_away, played, states_and_judge
from skipbo_sim.bots.network import files
from skipbo_sim.cli import status_of
from skipbo_sim.coach.judging.decisions import decisions_in
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.position import position_of
from skipbo_sim.coach.review.luck import luck_in, what_came_up
from skipbo_sim.coach.review.review import review_of
from skipbo_sim.coach.saved import MAX_BYTES, MAX_MOVES, of_run, read_saved
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.positions.state import State
from skipbo_sim.scorekeeping import scorekeepers
from skipbo_sim.scorekeeping.scorekeepers import scorekeeper_for
from tests.support import imagined

HOUSE_RULES = Path(__file__).parents[2] / "analyses" / "house_rules"
SHORT = {"jackpot": {"stock_size": 4}, "classic": {"stock_size": 4}, "skipbuno": {"rounds": 2}}
ODD = {
    "jackpot": {
        "stock_size": [3, 9, 5, 21],
        "hand_size": [5, 7, 3, 4],
        "doors": 4,
        "doors_opened": 2,
    },
    "classic": {"stock_size": [30, 36, 30, 30], "discard_wilds": False, "max_turns": 50},
    "skipbuno": {
        "rounds": 2,
        "stack_draw_two": True,
        "hand_size": [9, 15, 20, 15],
        "hesitate": 0.05,
        "forget_uno": 0.5,
    },
}


def short_game(name, deal=0):
    return played(find_game(name), ["greedy", "planner"] * 2, deal, SHORT[name])


@pytest.fixture(scope="module")
def saved():
    return replace(short_game("jackpot"), seat=3)


@pytest.mark.parametrize("name", NAMES)
def test_the_parts_add_up_to_the_result(name):
    game = played(find_game(name), ["greedy", "planner"] * 2, 1, ODD[name])
    review, end = review_of(game, 2), game.states()[-1]
    rows = review.table("luck")
    total = rows.start + rows.luck + rows.play + rows.others_play + rows.unexplained
    assert total.tolist() == pytest.approx([int(seat == end.winner) for seat in (1, 2, 3, 4)])
    assert rows.start.sum() == pytest.approx(1)
    assert rows.play.sum() == pytest.approx(-rows.others_play.sum())
    assert review.luck == pytest.approx(review.table("chances").luck.sum())
    assert (review.luck, review.play) == pytest.approx((rows.luck[1], rows.play[1]))
    assert len(review.chances) == len(game.moves) + 1 and review.chances[-1] == review.result
    assert f"ended at {100 * (end.winner == 2)}%" in review.finding("luck").sentences[0]
    assert ("Nobody won" in str(review)) == (end.winner is None)


def luck_of(game):
    return luck_in(game, list(game.states().without_history()), scorekeeper_for(game.game))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"rules": ODD[name]}) for name in NAMES),
        ("jackpot", {"house_rules": HOUSE_RULES / "leader_tax.py"}),
        ("classic", {"rules": SHORT["classic"] | {"partners": True}}),
        ("classic", {"rules": SHORT["classic"] | {"target_score": 100}}),
        ("skipbuno", {"rules": {"rounds": 3, "uno_plays_per_turn": 1, "starter": "random"}}),
    ],
)
def test_a_games_luck_is_that_in_the_rows_of_its_run(name, options):
    run = sim.simulate(name, ["greedy", "planner"] * 2, 6, luck=True, jobs=1, **options)
    rows = run.players.sort("game", "seat").collect()["luck"].to_numpy().reshape(-1, 4)
    assert abs(rows).max() > 0.01
    for number, row in enumerate(rows):
        assert luck_of(of_run(run, number)).strokes.sum(axis=0).tolist() == row.tolist()


def test_a_trained_judge_or_a_run_brings_its_own_scorekeeper(tmp_path, capsys):
    game, folder = find_game("jackpot"), tmp_path / "mine"
    folder.mkdir()
    shutil.copy(
        Path(sim.__file__).parent / "games/jackpot/bots/master/2-players-small.npz",
        folder / files.FILE_NAME,
    )
    usual = scorekeeper_for(game).network
    files.write_network(folder / scorekeepers.FILE_NAME, replace(usual, rows=usual.rows // 2))
    run = sim.simulate("jackpot", [folder, "planner"], 2, rules=SHORT["jackpot"], jobs=1)
    luck, saved = run.players.filter(game=0, seat=1).collect()["luck"].item(), of_run(run, 0)
    assert sim.review(run, 0).luck == review_of(saved, judge=folder).luck == luck
    assert (shipped := review_of(saved).luck) != luck
    (folder / scorekeepers.FILE_NAME).unlink()
    assert sim.review(run, 0).luck == shipped and "not at hand" in capsys.readouterr().err


def test_luck_comes_with_the_move_that_shows_something(saved):
    strokes, states = luck_of(saved).strokes, list(saved.states().without_history())
    told = [what_came_up(state, saved.seat) for state in states]
    assert all(told[at] for at in np.flatnonzero(strokes.any(axis=1))[1:]) and not all(told)
    start = replace(saved, moves=saved.moves[:20])
    assert (luck_of(start).strokes == strokes[:21]).all()
    best = int(strokes[:, 2].argmax())
    assert best and f"after move {best}: {told[best]}." in " ".join(
        review_of(saved).finding("luck").sentences
    )


def test_a_review_says_where_the_count_of_luck_stopped():
    games = (played(find_game("jackpot"), ["random", "planner"], deal) for deal in range(200))
    game = next(one for one in games if (luck_of(one).stopped_at or 1e9) < len(one.moves))
    review, stop = review_of(game), luck_of(game).stopped_at
    assert f"Luck is counted up to move {stop} of" in review.finding("luck").warnings[0]
    assert not review.table("chances").luck[stop + 1 :].any()


@pytest.mark.parametrize("name", NAMES)
def test_a_decisions_cost_is_blind_to_hidden_cards(name):
    game = short_game(name)
    states, judge = states_and_judge(game)
    made = decisions_in(states, game.moves, judge, effort=0)
    assert made.gaps.max() > 0.01
    for at in np.argsort(-made.gaps)[:8]:
        others = [imagined(states[at], at)]
        rest = [
            m
            for state, m in zip(states[at:], game.moves[at:], strict=False)
            if state.turn == states[at].turn
        ]
        while rest and others[-1].turn == states[at].turn and rest[0] in others[-1].legal_moves():
            others.append(State(game.game, others[-1]._data).apply(rest.pop(0)))
        moves = game.moves[at : at + len(others) - 1]
        real, again = (
            decisions_in(some, moves, judge, effort=1e-9)
            for some in (states[at : at + len(others)], others)
        )
        assert (again.gaps[0], again.better[0]) == (made.gaps[at], made.better[at])
        assert again.costs[0] == real.costs[0]


def test_any_way_to_go_out_costs_nothing_and_missing_it_does():
    table = {"game": "skipbuno", "hand": "r9 r4 g4", "uno_pile": "red 7", "seats": [{}] * 4}
    state = position_of(table | {"piles": ["blue 3"]})

    def costs(*words):
        states, moves = [state], []
        for move in words:
            moves.append({str(one): one for one in states[-1].legal_moves()}[move])
            states.append(State(state._game, states[-1]._data).apply(move))
        return decisions_in(states, moves, Judge(state.view(1), "master"), effort=0.1).costs

    on_uno = [f"play {card} on the Uno pile" for card in ("red 9", "red 4", "green 4")]
    assert not costs(*on_uno).any() and not costs("play green 4 on pile 1", *on_uno[:2]).any()
    assert (costs(on_uno[0], "end the turn") > 0).tolist() == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_better_bots_give_less_away(name):
    sums = [np.sum(list(given_away(find_game(name), b, 15, SHORT[name], 0)), axis=0) for b in BOTS]
    random, greedy, planner, master = (costs / turns for costs, turns in sums)
    assert min(random, greedy) > planner
    assert planner > master or name == "skipbuno"  # Whose planner is about as good as its master.


def test_it_prints_plots_and_pickles(saved):
    review = review_of(replace(saved, peeked=True, names=["\x1b[2J$x$", "<b>", "c", "d"]))
    text, worst = str(review), review.mistakes[0]
    assert review.seat == 3 and review.peeked and "taken back" in text and "\x1b" not in text
    assert text.startswith("You ") and f"1. Move {worst.index + 1}, in turn {worst.turn}" in text
    assert max(map(len, text.splitlines())) <= 100 and "<b>c" not in review._repr_html_()
    assert worst.played == saved.moves[worst.index] != worst.better
    assert saved.states()[worst.index].seat == 3 and worst.better_turn[0].move == worst.better
    assert [one.cost for one in review.mistakes] == sorted(review.table("mistakes").cost)[::-1]
    assert str(pickle.loads(pickle.dumps(review))) == text
    assert all(review.plot(name)._repr_png_() for name in review.tables)


@pytest.mark.parametrize("moves", [0, 9])
def test_a_game_that_goes_on_has_a_review_too(saved, moves):
    review = review_of(replace(saved, moves=saved.moves[:moves]))
    assert 0 < review.result < 1 and "stood at" in str(review) and review.plot()


def test_a_game_in_which_nobody_ever_moved_has_a_review():
    rules = {"hesitate": 1, "max_turns": 3, "rounds": 1}
    review = review_of(played(find_game("skipbuno"), ["greedy"] * 4, 0, rules))
    assert (review.play, review.mistakes) == (0, ()) and "0 moves" in str(review)
    assert review.start + review.luck + review.unexplained == pytest.approx(review.result)


def test_a_stored_game_and_its_file_get_the_same_review(tmp_path, capsys):
    folder, file = tmp_path / "run", tmp_path / "my gäme.json"
    run = sim.simulate(
        "jackpot", ["greedy", "planner"], 4, rules=SHORT["jackpot"], out=folder, jobs=1
    )
    game, row = of_run(run, 3), run.games.collect().row(3, named=True)
    assert (game.states()[-1].winner, len(game.moves)) == (row["winner"], row["moves"])
    file.write_bytes(b"\xef\xbb\xbf" + game.to_json().replace("\n", "\r\n").encode())
    assert read_saved(file.read_bytes()) == game
    assert status_of(["review", str(folder), "3", "--seat=2"]) == 0
    assert capsys.readouterr().out == f"{sim.review(file, seat=2)}\n"
    assert status_of(["review", str(file), "--format=json", f"--chart={tmp_path}/c.png"]) == 0
    tables = {row["table"] for row in json.loads(capsys.readouterr().out)}
    assert tables >= {"luck", "chances"} and (tmp_path / "c.png").exists()
    for given, reason in [
        ((run,), "Say which game"),
        ((run, 4), "game must be"),
        ((file, 0), "folder only"),
        ((tmp_path / "lost.json",), "Can't read"),
        ((7,), "not 7"),
    ]:
        with pytest.raises(sim.InputError, match=reason):
            sim.review(*given)


def test_states_are_those_of_playing_the_moves(saved):
    state, states = sim.new_game("jackpot", 4, saved.seed, rules=saved.rules), saved.states()
    for move, stored in zip(saved.moves, list(states)[1:], strict=True):
        state = state.apply(move)
        assert state == stored and state.view(1).history == stored.view(1).history


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (b"\xff\x00", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "lacks"),
        (b" " * (MAX_BYTES + 1), "over 2,000,000 bytes"),
        ({"version": 3}, "a newer skipbo-sim"),
        ({"play_version": 0}, "version 0 of Skip-Bo Jackpot's rules"),
        ({"game": "../evil.py"}, "Unknown game"),
        ({"rules": {"house_rules": "evil.py"}}, "Unknown rule"),
        ({"rules": {"doors": [[1]]}}, "doors must be"),
        ({"bots": "evil.py:bot"}, "damaged, at bots"),
        ({"names": ["a"]}, "for 2 to 4 players"),
        ({"names": ["\ud800"] * 4}, "damaged, at names 1"),
        ({"seed": "-1"}, "damaged, at seed"),
        ({"seat": 5}, "seat must be"),
        ({"moves": ["pass"] * (MAX_MOVES + 1)}, "at most 30000"),
        ({"moves": ["cheat"]}, "at move 1: 'cheat' is not a move"),
        ({"moves": ["pass"]}, "Move 1 of the saved game is illegal. Seat 1 can't pass"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_the_reason(saved, change, reason):
    if isinstance(change, dict):
        change = json.dumps(json.loads(saved.to_json()) | change).encode()
    with pytest.raises(sim.InputError, match=reason):
        read_saved(change)


@pytest.mark.parametrize("form", ["text", "csv", "json", "markdown"])
def test_a_name_cannot_steer_the_terminal(saved, form, tmp_path, capsys):
    names = ("\x1b[2J", "a\x9b2J", "b\rc", "d\x07")
    (tmp_path / "game.json").write_text(replace(saved, names=names, seat=None).to_json())
    assert status_of(["review", str(tmp_path / "game.json"), "--format", form]) == 0
    printed = capsys.readouterr().out
    assert "2J" in printed and printed.replace("\n", "").isprintable()


def test_a_file_of_version_1_opens():
    text = """{"kind": "skipbo-sim saved game", "version": 1, "game": "jackpot", "play_version": 1,
        "rules": {}, "names": ["You", "evil.py:bot"], "seed": "7", "deal": 0, "seat": 1,
        "peeked": false, "moves": ["play 1 from hand on pile 2"]}"""
    game = read_saved(text.encode())
    assert json.loads(game.to_json()) == json.loads(text) | {"version": 2, "ended_early": False}
    assert game.states()[1] == sim.new_game("jackpot", 2, 7).apply("play 1 from hand on pile 2")
