"""What a run's frames hold of a position of Jackpot."""

from skipbo_sim.engine.schema import Listing, MoveSum, give
from skipbo_sim.games.jackpot.adapters.view import SCHEMA as SCHEMA
from skipbo_sim.games.jackpot.adapters.view import View
from skipbo_sim.games.jackpot.cards import JACKPOT, TOP_NUMBER, WILD, number_of
from skipbo_sim.games.jackpot.events import BOUGHT, DOOR_PAID
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.stock_columns import declare_stock_columns

SCHEMA.column_of("hand")


@SCHEMA.column()
def wilds(view: View) -> int:
    """How many wilds are in the hand."""
    return view.hand.copies[WILD]


@SCHEMA.column()
def jackpot_cards(view: View) -> int:
    """How many Jackpot cards are in the hand."""
    count = 0
    for number in range(1, TOP_NUMBER + 1):
        count += view.hand.copies[number + JACKPOT]
    return count


declare_stock_columns(SCHEMA, number_of)


@SCHEMA.column()
def chips(view: View) -> int:
    """What the seat's chips are worth."""
    return worth(view.table.seats[view.seat].chips)


@SCHEMA.column()
def all_chips(view: View, out: Listing) -> None:
    """What every seat's chips are worth, seat 1 first."""
    for player in view.table.seats[: view.table.players]:
        give(out, worth(player.chips))


@SCHEMA.column()
def needs(view: View, out: Listing) -> None:
    """The number that each pile takes next."""
    for pile in range(PILES):
        give(out, need_of(view.table, pile))


@SCHEMA.column()
def slot_chips(view: View, out: Listing) -> None:
    """The worth of the chips in each pile's slot."""
    for slot in view.table.slots:
        give(out, worth(slot.holds))


SCHEMA.column_of("draw_size")
SCHEMA.move_sums["cost"] = MoveSum(BOUGHT, "The worth of the chips that it handed over.")
SCHEMA.move_sums["payout"] = MoveSum(
    DOOR_PAID, "The worth of the chips that doors paid for it.", is_luck=True
)
SCHEMA.house_columns.append("house_chips")
