"""Users' functions in a seat."""

import functools
import pickle
import random
import re
import string
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numba
import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.games import find_game
from tests.support import opening, played

JACKPOT = find_game("jackpot")
LOG = []


def games_of(bot, deals=20, **rules):
    columns = played("jackpot", [bot] * 4, deals, **rules).columns
    return {name: column.tolist() for name, column in columns.items()}


def thrifty(view, until=10, style="mean"):
    move = view.greedy_move()
    if style == "mean" and move.purple and view.turn < until:
        return view.play_number() or view.play_wild() or view.discard_highest()
    return move


def test_parameters_reach_a_compiled_bot(capsys):
    greedy = games_of("greedy")
    assert games_of(thrifty) != greedy
    assert games_of(functools.partial(thrifty, until=0)) == greedy
    assert games_of(functools.partial(thrifty, style="kind")) == greedy
    assert "plain Python" not in capsys.readouterr().err


def test_parameters_reach_a_decorated_bot():
    @functools.wraps(thrifty)
    def decorated(*given, **named):
        return thrifty(*given, **named)

    assert games_of(functools.partial(decorated, until=0), 3) == games_of("greedy", 3)
    assert games_of(decorated, 3) != games_of("greedy", 3)


def test_writing_to_what_a_view_gives_changes_nothing(capsys):
    def vandal(view):
        view.hand[:] = [13]
        view.rules.orange_chips[0] = 99
        view.memory[:] = -1
        return view.greedy_move() if view.rules.orange_chips[0] == 7 else None

    def plain_vandal(view):
        view.rules.stock_size = 1
        move = view.greedy_move()
        object.__setattr__(view, "_table", bytes(len(view._table)))
        return move

    assert games_of(vandal) == games_of("greedy")
    assert "plain Python" not in capsys.readouterr().err
    assert games_of(plain_vandal, 2) == games_of("greedy", 2)


def test_a_view_that_outlasts_its_move_stays_as_it_was(monkeypatch):
    monkeypatch.setattr(string, "kept", [], raising=False)  # A library's variables aren't watched.

    def hoarder(view):
        view.memory[0] += 1
        string.kept.append((view, pickle.dumps(view)))
        return next(move for move in [view.greedy_move()])

    assert games_of(hoarder, 1) == games_of("greedy", 1)
    mine = [pair for pair in string.kept if pair[0].seat == 1][-8:]
    assert {b.memory[0] - a.memory[0] for (a, _), (b, _) in pairwise(mine)} == {1}
    assert all(len(a.history) < len(b.history) for (a, _), (b, _) in pairwise(mine))
    for view, pickled in mine:
        twin = pickle.loads(pickled)
        assert (twin, twin.history, twin.memory[0]) == (view, view.history, view.memory[0])


def test_memory_is_private_and_lasts_one_game():
    def forgetful(view):
        last_turn = view.memory[255]
        if last_turn not in (view.turn, max(0, view.turn - 4)):
            raise ValueError("That is not what I wrote")
        view.memory[255] = view.turn
        return view.greedy_move()

    assert games_of(forgetful) == games_of("greedy")


def test_everyday_python_compiles_and_plays_as_python_does(capsys):
    weights = [1, 2.5, 3, 4]

    def worth(view, move):
        return weights[move.pile - 1] * move.is_play + 9 * move.from_stock - view.cost(move)

    def chooser(view):
        moves = view.legal_moves()
        if all([move.is_discard for move in moves]) and not any([n == 1 for n in view.hand]):  # noqa: C419
            return min(moves, key=lambda move: move.number)
        return max(moves, key=lambda move: worth(view, move))

    state = opening("jackpot")
    while not state.is_over:
        state = state.apply(chooser(state.view(state.seat)))
    assert played("jackpot", [chooser] * 4, 1).state["table"].tobytes() == state.view(1)._table
    assert "plain Python" not in capsys.readouterr().err


def test_max_and_min_take_a_default_as_in_python(capsys):
    def wary(view):
        low = min([number for number in view.hand if number < 4], default=6)
        plays = [move for move in view.legal_moves() if move.is_play and view.cost(move) < low]
        return max(plays, default=None, key=lambda move: move.from_stock) or view.greedy_move()

    state = opening("jackpot", doors=1)  # Outside a run, a view picks doors by other luck.
    while not state.is_over:
        state = state.apply(wary(state.view(state.seat)))
    batch = played("jackpot", [wary] * 4, 1, doors=1)
    assert batch.state["table"].tobytes() == state.view(1)._table
    assert "plain Python" not in capsys.readouterr().err


def test_bots_and_their_helpers_have_bounds_checks(monkeypatch):
    sizes = np.ones(3, int)

    def size(seat):
        return sizes[seat]

    def careless(view):
        return view.legal_moves()[size(view.seat) - 1]

    player = read_player(JACKPOT, careless)
    played("jackpot", [thrifty] * 4, 1)
    opening("jackpot").view(1).legal_moves()
    with monkeypatch.context() as patch:
        patch.setattr(numba.config, "BOUNDSCHECK", None)  # As it is outside the tests.
        player.record(JACKPOT)
    with pytest.raises(IndexError, match="out of bounds"):
        games_of(player)


def test_a_bot_that_numba_refuses_says_why_once(capsys):
    def wordy(view):
        wanted = view.greedy_move()
        return next(move for move in view.legal_moves() if move == wanted)

    assert games_of(wordy, 2) == games_of("greedy", 2)
    games_of(wordy, 1)
    (message,) = [line for line in capsys.readouterr().err.splitlines() if "wordy" in line]
    assert "runs as plain Python" in message
    assert "slower" in message
    assert "test_playing.py, line" in message


WORTH = {True: 1, False: 0}


def imports_late(view):
    import math

    return view.legal_moves()[math.floor(0.5)]


def keeps_scores(view):
    scores = {move: move.number for move in view.legal_moves()}
    return max(scores, key=scores.get)


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda view: view.legal_moves()[WORTH[False]], "the global WORTH is a dict"),
        (lambda view: view.legal_moves()[Counter()[1]], "it uses Counter"),
        (lambda view: next(move for move in view.legal_moves()), "a generator expression"),
        (lambda view: print(view.greedy_move()) or view.greedy_move(), "it prints more than"),
        (imports_late, "move the import to the top"),
        (keeps_scores, "it keeps moves in a dict"),
    ],
)
def test_the_usual_reasons_for_not_compiling_are_given_plainly_with_the_line(bot, reason, capsys):
    read_player(JACKPOT, bot).record(JACKPOT)
    line = bot.__code__.co_firstlineno + (bot in (imports_late, keeps_scores))
    assert re.search(rf"{reason}.* line {line}\b", capsys.readouterr().err)


def test_a_move_has_its_words_in_any_bot():
    def reader(view):
        move = view.greedy_move()
        return move if move.is_discard == str(move).startswith("discard") else None

    assert games_of(reader, 1) == games_of("greedy", 1)


def endless(view):
    return endless(view)


@pytest.mark.parametrize(
    ("bot", "error", "words"),
    [
        (lambda view: view.play_stock(), TypeError, "returned None, which is not a move"),
        (lambda view: 3, TypeError, "returned 3, which is not a move"),
        (lambda view: "fold", sim.IllegalMoveError, "'fold' is not a move"),
        (lambda view: view.play_wild(0), sim.InputError, "A pile must be from 1 to 4"),
        (lambda view: view.legal_moves()[99], IndexError, "out of range"),
        (lambda view: LOG.append(1) or view.greedy_move(), RuntimeError, "view.memory"),
        (lambda view: view.greedy_move, TypeError, r"Put \(\) after its name"),
        (lambda view: sys.exit(0), RuntimeError, "called exit"),
        (lambda view: view.discard(max(view.hand[:0])), ValueError, "empty"),
        (endless, RecursionError, "recursion"),
    ],
)
def test_a_bots_slips_are_named(bot, error, words):
    with pytest.raises(error, match=words):
        games_of(bot)


def imports_random(view):
    from random import choice

    return choice(view.legal_moves())


def imports_numpy(view):
    import numpy as arrays

    return view.legal_moves()[arrays.random.randint(2)]


def roll(dice=np.random.default_rng(1)):  # noqa: B008
    return dice.integers(2)


CHOICE, UNIFORM = random.choice, random.random


@pytest.mark.parametrize(
    "bot",
    [
        lambda view: random.choice(view.legal_moves()),
        lambda view: view.legal_moves()[np.random.randint(2)],
        lambda view: CHOICE(view.legal_moves()),
        lambda view: view.legal_moves()[UNIFORM() < 0.5],
        lambda view: view.legal_moves()[roll()],
        imports_random,
        imports_numpy,
    ],
)
def test_unseeded_random_numbers_are_refused(bot):
    with pytest.raises(sim.InputError, match=r"Use view\.random\(\)"):
        read_player(JACKPOT, bot)


def test_the_views_random_numbers_are_welcome_beside_numpy():
    assert read_player(JACKPOT, lambda view: np.sqrt(view.random())).name == "lambda"


def test_results_are_the_same_on_any_number_of_cores():
    one, two = (sim.simulate("jackpot", [thrifty, "greedy"], 4000, jobs=jobs) for jobs in (1, 2))
    assert one.games.collect().equals(two.games.collect())


def test_a_failure_names_the_game_and_replays(tmp_path):
    def fragile(view):
        if view.turn == 55:
            raise ValueError("too long")
        return view.greedy_move()

    with pytest.raises(sim.BotError, match=r"fragile in seat \d.*ValueError: too long") as caught:
        sim.simulate("jackpot", fragile, 5000, jobs=1, out=tmp_path / "run")
    assert "Turn 55: seat" in str(caught.value)
    game = int(str(caught.value).rpartition("replay(")[2].rstrip(")"))
    assert "ValueError: too long" in sim.load(tmp_path / "run").replay(game).splitlines()[-1]


def test_a_plain_bots_failure_names_its_line(tmp_path):
    def misspelt(view):
        return view.greedy()

    place = rf"test_playing.py, line {misspelt.__code__.co_firstlineno + 1}\)"
    with pytest.raises(sim.BotError, match=place):
        sim.simulate("jackpot", misspelt, 1, out=tmp_path / "run")
    assert re.search(place, sim.load(tmp_path / "run").replay(0))
    with pytest.raises(sim.BotError, match=place):
        sim.advise(sim.new_game(), bot=misspelt, playouts=1)


def test_an_illegal_move_stops_the_run(tmp_path):
    with pytest.raises(sim.BotError, match="only a player with an empty hand may pass"):
        sim.simulate("jackpot", lambda view: "pass", 10, out=tmp_path / "run")


def test_a_run_of_built_in_bots_imports_none_of_this():
    check = (
        "import sys, skipbo_sim as sim; sim.simulate('jackpot', 'greedy', 10);"
        "sys.exit(any('user_code.compiling' in name for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=True)
