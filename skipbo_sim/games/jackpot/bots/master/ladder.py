"""Jackpot's levels. `python -m benchmarks.levels check` measures their steps."""

from skipbo_sim.bots.network.levels import Ladder, Rung
from skipbo_sim.games.jackpot.cards import WILD, number_of
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.moves import card_of, from_stock, is_discard
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined

# A door that is picked at random would be the same one all through a turn.
_DOORS = {"other_door": True}


@inlined
def _looks_senseless(table: Table, move: int) -> bool:
    """Passing over a stock card that fits, or discarding a wild."""
    fits = has(numbers_needed(table) | 1 << WILD, number_of(table.seats[table.seat].stock_top))
    return (fits and not from_stock(move)) or (is_discard(move) and card_of(move) == WILD)


LADDER = Ladder(
    (
        Rung("beginner", _DOORS | {"cards_ahead": 1, "overlooks": 0.44}),
        Rung("beginner", _DOORS | {"overlooks": 0.44}),
        Rung("beginner", _DOORS),
        Rung("casual", _DOORS),
        Rung("casual", _DOORS, by_teacher=25),
        Rung("casual", _DOORS, by_teacher=56),
        Rung("casual", _DOORS, by_teacher=78, by_network=13),
        Rung("casual", _DOORS, by_teacher=46, by_network=51),
        Rung("casual", _DOORS, by_teacher=13, by_network=86),
    ),
    _looks_senseless,
)
