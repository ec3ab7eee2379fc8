"""The engine against the plain-Python oracle: the same legal moves, and the same next states."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skipbo_sim.games.skipbuno.events import SHUFFLED, TALLIED
from skipbo_sim.positions.steps import steps_of
from tests.games.checks import deals, moves_of
from tests.games.skipbuno import oracle
from tests.games.skipbuno.kit import SameLuck, position, read
from tests.support import opening

# Uniform choices would be nearly all Uno plays and takes, and seldom reach a split or a dead pile.
TASTES = {"lay": 200, "swap": 30, "on group": 30, "from group": 10, "on pile": 10, "end": 0.3}


def play_both(state, seed, limit):
    """Yields each position that both agree on."""
    dice, at = np.random.default_rng(seed), read(state)
    for _ in range(limit):
        yield state, at
        moves = moves_of(state)
        assert moves == sorted(oracle.legal_moves(at)), state
        if not moves:
            assert state.is_over
            return
        weights = np.array(
            [max((w for t, w in TASTES.items() if t in m), default=1) for m in moves]
        )
        move = str(dice.choice(moves, p=weights / weights.sum()))
        before, state = state, state.apply(move)
        oracle.make(at, move, SameLuck(before, state))
        assert at == read(state), f"{before}\n{move}"


def accepted_moves(state):
    game, apply = state._game, steps_of(state._game.engine).apply
    return sorted(game.words.move(m) for m in game.every_move() if not apply(state._data, m).fault)


@settings(max_examples=20)
@given(deal=deals("skipbuno"), seed=st.integers(0, 99), calm=st.booleans())
def test_any_game_goes_as_the_oracle_says(deal, seed, calm):
    deal["max_turns"] = min(deal.get("max_turns", 12), 12)
    if calm:
        deal |= {"hesitate": 0.0, "suggest": 0.0}
    assert list(play_both(opening(**deal), seed, 40))


@pytest.mark.parametrize("phase", range(1, 11))
def test_each_phase_goes_as_the_oracle_says(phase):
    hand = "w w r3 r4 r5 r6 r7 r9 g7 g7 b7 g8 b8 y8 b2 y10 r11 r12 y0 rS"
    start = position(hand, phase=phase, hand_size=25, uno_plays_per_turn=1, seed=phase, rounds=10)
    laid = 0
    for step, (state, at) in enumerate(play_both(start, phase, 90)):
        laid = max(laid, sum(at.down))
        if step % 44 == 1:
            assert accepted_moves(state) == moves_of(state)
    assert laid


def test_splits_and_a_short_draw_pile_go_as_the_oracle_says():
    runs = [
        ("run", 4, "r1 r2 w3 r4 g5 g6 w7 g8 r9 r10 r11"),
        ("run", 4, "b0 b1 b2 b3 b4 w5 g6 g7 g8"),
    ]
    hand = "r3 g5 g5 g7 r12 rD bD yD r1 w"
    splits = remade = 0
    for seed in range(4):
        start = position(
            *(hand, "y0 wr r2"),
            **{"groups": runs, "phase": 2, "draw": "r1", "forget_uno": 0.5, "suggest": 0.1},
            **{"seats": {"phase_down": [True] * 4}, "seed": seed},
        )
        *_, (end, _) = games = list(play_both(start, seed, 70))
        splits += max(at_then._fields["table"]["splits"] for at_then, _ in games)
        remade += end._fields["counts"]["events"][list(TALLIED).index(SHUFFLED)]
    assert splits and remade
