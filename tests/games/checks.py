"""Holding an engine against its game's plain-Python oracle, and against published figures.

An oracle has `legal_moves(position)`, which gives moves in words, and `make(position, move,
luck)`, which changes the position. A game's kit has `read(state)`, which gives that position,
and `SameLuck(after, move)`, which deals the oracle the cards that the engine drew.
"""

from collections import Counter

import numpy as np
import pytest
from hypothesis import assume
from hypothesis import strategies as st
from scipy import stats

from skipbo_sim.bots.players import read_players, seated
from skipbo_sim.games import find_game
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.errors import IllegalMoveError, InputError
from tests.support import players_and_rules


@st.composite
def deals(draw, name):
    """Arguments for `opening`, with any rules that the game accepts."""
    players, rules = draw(players_and_rules(name))
    try:
        find_game(name).settle_rules(rules, players)
    except InputError:
        assume(False)
    return {"name": name, "players": players, "seed": draw(st.integers(0, 2**32)), **rules}


def moves_of(state):
    return sorted(map(str, state.legal_moves()))


def after(state, *moves):
    for move in moves:
        state = state.apply(move)
    return state


def with_other_luck(state, dice):
    """The same position, with other cards and chips' falls to come."""
    whole = editable(state._game.engine.state, state._data)
    for stream in ("card_stream", "chance_stream"):
        whole[stream] = tuple(dice.integers(2**64, size=2, dtype="u8"))
    return State(state._game, whole.tobytes())


def assert_refused(state, move, because):
    assert move not in moves_of(state)
    with pytest.raises(IllegalMoveError, match=because):
        state.apply(move)


def in_step_with(oracle, kit, state, dice, limit):
    """Play one game on the engine and on the oracle, and yield each position that they agree on."""
    position, eagerness = kit.read(state), dice.choice([0, 0.9, 1])
    for _ in range(limit):
        yield state, position
        moves = moves_of(state)
        assert moves == sorted(oracle.legal_moves(position)), state
        if not moves:
            return
        # Uniform choices are mostly discards, and would seldom close a pile or end a game.
        plays = [move for move in moves if "play" in move]
        move = dice.choice(plays if plays and dice.random() < eagerness else moves)
        before, state = state, state.apply(move)
        expected = kit.read(state)
        oracle.make(position, move, kit.SameLuck(expected, move))
        assert position == expected, f"{before}\n{move}"


def choices_of(bot, state, times=1):
    """What a bot does in a position, in words, when asked again and again."""
    game = state._game
    agent = seated(game, *read_players(game, bot), 0, 0, state.seat - 1)
    position, ask = state._data, steps_of(game.engine).ask
    return [game.words.move(ask(position, agent)) for _ in range(times)]


def assert_uniform(sample, outcomes):
    counts = Counter(sample)
    assert sorted(counts) == sorted(outcomes)
    assert stats.chisquare(list(counts.values())).pvalue > 1e-4


def assert_reproduces(sample, figure, games, rounded_to=0):
    """The sample's mean is within four standard errors of a figure measured on `games` games."""
    error = np.std(sample) * np.sqrt(1 / len(sample) + 1 / games)
    assert np.mean(sample) == pytest.approx(figure, abs=4 * error + rounded_to / 2)
