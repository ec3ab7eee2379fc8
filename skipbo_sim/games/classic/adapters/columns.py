"""What a run's frames hold of a position of classic Skip-Bo."""

from skipbo_sim.engine.schema import Listing, give
from skipbo_sim.games.classic.adapters.view import SCHEMA as SCHEMA
from skipbo_sim.games.classic.adapters.view import View, holds
from skipbo_sim.games.classic.cards import WILD
from skipbo_sim.games.shared.stock_columns import declare_stock_columns
from skipbo_sim.native.bits import int64

SCHEMA.column_of("hand")


@SCHEMA.column()
def wilds(view: View) -> int:
    """How many wilds are in the hand."""
    return holds(view, WILD)


declare_stock_columns(SCHEMA, int64)  # A card is its number.


@SCHEMA.column()
def needs(view: View, out: Listing) -> None:
    """The number that each building pile takes next."""
    for number in view.table.needs:
        give(out, number)


@SCHEMA.column()
def discard_tops(view: View, out: Listing) -> None:
    """The number on top of each of the seat's discard piles; 0 for an empty one."""
    for top in view.table.seats[view.seat].discards:
        give(out, top.card)


SCHEMA.column_of("draw_size")
SCHEMA.column_of("side")
SCHEMA.column_of("round")


@SCHEMA.column()
def match_score(view: View) -> int:
    """The points that the seat's side has in a match so far; 0 in a single game."""
    return view.table.match.scores[view.seat]
