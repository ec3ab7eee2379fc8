"""Tables of every kind that the coach meets, and positions from them."""

from functools import partial

import numpy as np

from tests.support import imagined, opening

_PRICES = [0, 3, 3, 3, 2, 2, 2, 6, 6, 17, 1]
_NO_SEVENS = [12, 12, 12, 9, 12, 12, 0, 12, 10, 12, 12, 14]
_opening = partial(partial, opening, seed=5)

TABLES = {
    "jackpot": _opening("jackpot", 3, stock_size=[4, 6, 5]),
    "jackpot with other rules": _opening(
        "jackpot", 2, prices=_PRICES, doors=3, doors_opened=2, hand_size=[6, 4], stock_size=3
    ),
    "classic": _opening("classic", 2, stock_size=8),
    "classic match of partners": _opening(
        "classic", 4, stock_size=2, partners=True, target_score=60
    ),
    "classic with an own deck": _opening(
        "classic", 3, stock_size=5, copies_per_number=_NO_SEVENS, wilds=24, hand_size=7
    ),
    "skipbuno": _opening("skipbuno", 4, stack_draw_two=True, uno_plays_per_turn=6),
    "fair skipbuno": _opening("skipbuno", 4, uno_plays_per_turn=1, hand_size=9),
}


def positions(state, count):
    """From games of good play with some random moves."""
    generator, first = np.random.default_rng(0), state
    for _ in range(count):
        yield state
        moves = state.legal_moves()
        is_careless = generator.random() < 0.3
        state = state.apply(
            moves[generator.integers(len(moves))]
            if is_careless
            else state.view(state.seat).ask("planner")
        )
        state = imagined(first, int(generator.integers(99))) if state.is_over else state
