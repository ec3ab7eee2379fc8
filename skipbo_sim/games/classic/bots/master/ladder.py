"""Classic Skip-Bo's levels. `python -m benchmarks.levels check` measures their steps."""

from skipbo_sim.bots.network.levels import Ladder, Rung
from skipbo_sim.games.classic.bots.distance import nearest_pile
from skipbo_sim.games.classic.bots.targets import has_wild_stock_card, target_of
from skipbo_sim.games.classic.cards import WILD
from skipbo_sim.games.classic.moves import card_of, from_stock, is_discard
from skipbo_sim.games.classic.state import Table
from skipbo_sim.native.jit import inlined


@inlined
def _looks_senseless(table: Table, move: int) -> bool:
    """Passing over a stock card that fits, or discarding a wild."""
    target = target_of(table, table.seat)
    fits = table.needs[nearest_pile(table.needs, target)] == target or has_wild_stock_card(table)
    return (fits and not from_stock(move)) or (is_discard(move) and card_of(move) == WILD)


LADDER = Ladder(
    (
        Rung("beginner", {"cards_ahead": 1, "overlooks": 0.6}),
        Rung("beginner", {"overlooks": 0.55}),
        Rung("beginner", {}),
        Rung("casual", {}),
        Rung("casual", {}, by_teacher=21),
        Rung("casual", {}, by_teacher=50),
        Rung("casual", {}, by_teacher=70, by_network=12),
        Rung("casual", {}, by_teacher=54, by_network=43),
        Rung("casual", {}, by_teacher=8, by_network=91),
    ),
    _looks_senseless,
)
