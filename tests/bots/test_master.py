"""`master`: what it foresees, how it values positions, and how it plays."""

import functools
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots import players
from skipbo_sim.bots.network.lookahead import GameCode, lookahead
from skipbo_sim.bots.network.values import VALUE_SCALE
from skipbo_sim.bots.network.weights import network_bot, shipped_weights
from skipbo_sim.engine import contract as outcomes
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.native.jit import entry
from skipbo_sim.native.records import blank, editable
from skipbo_sim.support.messages import said_once
from tests.games.jackpot.kit import position
from tests.support import opening, played, random_positions

each_game = pytest.mark.parametrize("name", NAMES)


@functools.cache
def compiled_foresight(name):
    game = find_game(name)
    ahead = lookahead(network_bot(game).model)
    begin, after = ahead.begin, ahead.after

    def foresee(space, table, hand, code, network, move):
        if network:
            begin(space, table, hand, code, network)
        return after(space, move)

    takes = ahead.space, game.engine.table, game.engine.hand, GameCode, int, int
    return ahead, entry(foresee, *takes)


def shipped_rows(name, players):
    game = find_game(name)
    return shipped_weights(game).network_for(players).rows_for(network_bot(game).model.features)


def foreseen(name, players):
    """For each move of some positions: the state after it, master's working space, its value."""
    ahead, foresee = compiled_foresight(name)
    game, space, rows = find_game(name), blank(ahead.space), shipped_rows(name, players)
    code = np.array([one.address for one in ahead.load_code(rows.shape[1])])
    for seed in range(3):
        for state in random_positions(opening(name, players, seed), seed, 60):
            view = state.view(state.seat)
            seen = editable(game.engine.table, view._table), editable(game.engine.hand, view._hand)
            for nth, move in enumerate(state.legal_moves()):
                # Only the first move starts afresh: the others update the sums of the one before.
                value = foresee.call(space, *seen, code, rows.ctypes.data * (nth == 0), move._code)
                yield state, move, space, value


@each_game
def test_a_value_is_that_of_the_whole_network_however_it_was_reached(name):
    players = find_game(name).players[-1]
    rows = shipped_rows(name, players).astype(np.int64)
    for _, _, space, value in foreseen(name, players):
        active = space["active"]
        assert active["count"] <= len(active["listed"])
        plain, scaled = rows[-2:] @ np.maximum(rows[active["listed"]].sum(axis=0), 0)
        expected = plain + int(scaled * (active["stakes"] - 1) + active["guess"] * VALUE_SCALE)
        assert value == expected or space["trial"]["wins_by_chance"]


PUBLIC = {
    "jackpot": ["openings"],
    "classic": ["needs", "covered"],
    "skipbuno": ["piles", "groups", "uno_top", "turn"],
}


@each_game
def test_it_foresees_what_the_engine_then_does(name):
    engine, seen = find_game(name).engine, set()
    for state, move, space, _ in foreseen(name, 4):
        trial, after, seat = space["trial"], state.apply(move), state.seat - 1
        real = editable(engine.state, after._data)
        seen.add(outcome := int(trial["outcome"]))
        assert (outcome == outcomes.TURN_ENDS) == (after.turn > state.turn or after.is_over)
        is_laying = name == "skipbuno" and real["table"]["turn"]["to_lay"]
        if outcome in (outcomes.GOES_ON, outcomes.TURNS_UP) and not is_laying:
            assert trial["hand"] == real["hands"][seat]
            for field in PUBLIC[name]:
                assert (trial["table"][field] == real["table"][field]).all(), (str(move), field)
        if outcome == outcomes.GOES_ON and not is_laying and "door" not in str(move):
            assert trial["table"]["seats"][seat] == real["table"]["seats"][seat]
    assert seen >= {outcomes.GOES_ON, outcomes.TURN_ENDS}


def win_rate(name, bots, games, **rules):
    run = sim.simulate(name, [{"it": bots[0]}, *bots[1:]], games, rules=rules, seed=5, jobs=1)
    return run.table("bots").set_index("bot").loc["it"]


@pytest.mark.parametrize(
    ("name", "bots", "games", "rules"),
    [
        ("jackpot", ["master(depth=1)", "expert"], 2000, {}),
        ("jackpot", ["master(depth=1)", *["expert"] * 3], 2000, {}),
        ("jackpot", ["master(depth=1)", "planner"], 400, {"must_play": True, "doors": 4}),
        ("classic", ["master(depth=2)", "planner"], 600, {}),
        ("skipbuno", ["master(depth=1)", *["planner"] * 3], 1600, {"uno_plays_per_turn": 2}),
    ],
)
def test_it_beats_the_best_hand_written_bot(name, bots, games, rules):
    assert win_rate(name, bots, games, **rules)["low"] > 1 / len(bots)


def test_looking_further_ahead_wins_more():
    assert win_rate("jackpot", ["master", "master(depth=1)"], 3000)["low"] > 0.5


@pytest.mark.parametrize("name", ["jackpot", "classic"])
def test_following_its_plan_is_as_good_as_searching_anew(name):
    """A state's view has an empty memory, so there it has no plan."""
    run, losses = sim.simulate(name, "master", 4, players=2, rules={"stock_size": 8}), []
    for game in range(4):
        state = run.state(game, 1)
        for move in run.moves().filter(game=game).collect()["words"]:
            view = state.view(state.seat)
            losses.append(view.win_chance(view.ask("master")) - view.win_chance(move))
            state = state.apply(move)
        assert state.is_over
    assert np.mean(np.abs(losses) < 1e-6) > 0.97 and abs(np.mean(losses)) < 1e-4


def test_it_knows_that_a_player_who_stopped_short_lacks_the_card():
    """Seat 2 ended its turn one card from its stock card. A position file can't say so."""
    state = position(hand="9 10 11", stock="2 " * 15, needs=[4, 7, 7, 7])
    record = editable(find_game("jackpot").engine.state, state._data)
    record["table"]["last_turns"][1] = 1 << 4 | 1 << 7, 0, 9, 15, 0, 3
    record["table"]["seats"][1] = (0, 0), 5, 15, 4
    knowing = replace(state, _data=record.tobytes()).view(1).win_chance("discard 9")
    record["table"]["last_turns"][1] = 0
    assert knowing > replace(state, _data=record.tobytes()).view(1).win_chance("discard 9") + 0.01


@each_game
def test_its_own_games_seldom_stall(name):
    """If one in a hundred does, eight in 300 would be a rare event."""
    assert (played(name, ["master"] * 4, 300).columns["winner"] < 0).sum() < 8


def test_it_says_once_that_it_was_not_trained_for_the_rules(capsys):
    said_once.clear()
    sim.simulate("jackpot", "master", 1, rules={"max_turns": 50})
    sim.advise(opening("jackpot", 2), judge="master")
    assert "not trained" not in capsys.readouterr().err
    for doors in (1, 3):
        sim.simulate("jackpot", "master", 1, rules={"doors": doors})
    assert capsys.readouterr().err.count("skipbo-sim train --start master") == 1


def test_the_shipped_weights_are_under_ten_megabytes():
    files = Path(sim.__file__).parent.rglob("*.npz")
    assert 0 < sum(path.stat().st_size for path in files) < 10_000_000


VALUES = """
import numpy as np
from skipbo_sim.bots.network.features import Features
from skipbo_sim.bots.network.values import row_layout, value_of
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.records import blank

dice, row, listing = np.random.default_rng(0), row_layout(256), Features(100).active
rows = dice.integers(-2**15, 2**15, (500, 256), np.int16)  # So large that the sums wrap around.
rows[0], rows[-2:] = 0, rows[-2:] >> 8
call = entry(lambda a, b, c, d: value_of(a, b, c, d), ArrayType(row), listing, listing, row).call
active, last, sums = blank(listing), blank(listing), blank(row)
active["stakes"] = 3
for changes in [20, 3, 300, 0, 60] * 10:
    active["listed"][dice.integers(100, size=changes)] = dice.integers(498, size=changes)
    units = rows[active["listed"]].sum(axis=0, dtype=np.int16).clip(0).astype(int)
    print(call(rows.view(row).ravel(), active, last, sums) == units @ rows[-2:].T @ [1, 2])
"""


def test_a_larger_network_gives_numpys_values_also_on_a_cpu_without_wide_vectors():
    def values(**variables):
        return subprocess.check_output([sys.executable, "-c", VALUES], env=os.environ | variables)

    assert values(NUMBA_CPU_NAME="generic").split() == values().split() == [b"True"] * 50


@each_game
def test_the_move_that_it_makes_has_its_highest_chance(name):
    state = opening(name, uno_plays_per_turn=2) if name == "skipbuno" else opening(name, 2)
    shortfalls = []
    for _ in range(60):
        view = state.view(state.seat)
        chances, move = list(map(view.win_chance, view.legal_moves())), view.ask("master")
        assert all(0 <= chance <= 1 for chance in chances)
        shortfalls.append(max(chances) - view.win_chance(move))
        state = state.apply(move)
    assert np.median(shortfalls) == 0 and np.mean(shortfalls) < 0.005


def test_chances_come_true():
    said, won = [], []
    for deal in range(300):
        state, guess = opening("jackpot", 2, 1, deal), None
        while not state.is_over:
            view = state.view(state.seat)
            move = view.ask("master")
            if guess is None and state.turn >= 12:
                guess = state.seat, view.win_chance(move)
            state = state.apply(move)
        if guess:
            said.append(guess[1])
            won.append(state.winner == guess[0])
    said, won = np.array(said), np.array(won)
    for group in (said < 0.35, abs(said - 0.5) <= 0.15, said > 0.65):
        error = np.sqrt((said * (1 - said))[group].sum())
        assert group.sum() > 30 and abs((won - said)[group].sum()) < 3.5 * error


def test_only_a_legal_move_has_a_chance():
    state = position(hand="3 9", needs=[3])
    with pytest.raises(sim.IllegalMoveError, match="takes only the number that it needs"):
        state.view(1).win_chance("play 9 from hand on pile 1")
    with pytest.raises(sim.IllegalMoveError, match="Seat 2 is not to move"):
        state.view(2).win_chance("discard 3")


def by_chance(view):
    return max(view.legal_moves(), key=lambda move: view.win_chance(move))


def test_a_bot_that_goes_by_the_chances_is_compiled_and_strong(capsys):
    table = sim.simulate("jackpot", [by_chance, "expert"], 400, jobs=1).table("bots")
    assert table.set_index("bot")["low"]["by_chance"] > 0.5
    assert "plain Python" not in capsys.readouterr().err


def test_it_judges_for_advise():
    state = position(stock="4", hand="3 9", needs=[3])
    advice = sim.advise(state, judge="master(depth=2)")
    chances = [state.view(1).win_chance(move, depth=2) for move in advice.table["move"]]
    assert list(advice.table["win_rate"]) == chances == sorted(chances, reverse=True)
    assert advice.title == f"master(depth=2) prefers: {advice.table.move[0]}"
    with pytest.raises(sim.InputError, match="expert has no network"):
        sim.advise(state, judge="expert")


def test_search_follows_master_if_that_is_its_policy():
    def turns(bot):
        return list(played("jackpot", [bot, "greedy"], 5).columns["turns"])

    assert turns("search(policy=master,playouts=4,doubt=10)") == turns("master") != turns("expert")
    assert turns("search(policy=master,playouts=40,doubt=0)") != turns("master")


def test_threads_that_load_it_at_once_point_to_one_lasting_teacher(monkeypatch):
    game, together, record = find_game("jackpot"), threading.Barrier(2), players.BuiltIn.record

    def at_once(bot, game):
        if bot.bot == "expert":
            together.wait(60)
        return record(bot, game)

    master = players.read_player(game, "master")
    master.record(game)
    monkeypatch.setattr(players, "_lasting_records", {})
    monkeypatch.setattr(players.BuiltIn, "record", at_once)
    with ThreadPoolExecutor(2) as pool:
        addresses = {int(one["policy_address"]) for one in pool.map(master.record, [game] * 2)}
    assert addresses == {kept.ctypes.data for kept in players._lasting_records.values()}
