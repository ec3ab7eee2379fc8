"""When the draw pile runs low, only closing a building pile brings new cards.

Games stall when every pile waits for a number that lies deep in the stocks, and the wilds are gone.
"""

from skipbo_sim.games.classic.cards import HAND_SIZE, TOP_NUMBER
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.rules import PILES
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.ways import byte_for
from skipbo_sim.native.bits import how_many, int64
from skipbo_sim.native.jit import compiled, inlined


@inlined
def left_to_draw(table: Table) -> int:
    return int64(table.draw_size) + table.set_aside_size


@inlined
def cards_are_short(table: Table, few: int) -> bool:
    """Whether the hands and what is left to draw have fewer cards, and little is left to draw."""
    cards = left_to_draw(table)
    if cards >= HAND_SIZE:
        return False
    for seat in range(table.players):
        cards += table.seats[seat].hand_size
    return cards < few


@compiled
def open_cards(table: Table) -> int:
    """Every seat's stock card and top discards, as a set."""
    cards = 0
    for seat in range(table.players):
        cards |= 1 << table.seats[seat].stock_top | discard_tops(table.seats[seat].discards)
    return cards


@inlined
def has_closed(table: Table, needs: int) -> bool:
    """Whether a pile has started again on the way from the table to these needs."""
    closed = False
    for pile in range(PILES):
        closed |= byte_for(pile, needs) < table.needs[pile]
    return closed


@inlined
def gaps_to_close(needs: int, cards: int) -> int:
    """How many numbers those cards lack to close a pile, on the pile where that is fewest."""
    fewest = TOP_NUMBER
    for pile in range(PILES):
        fewest = min(fewest, how_many((2 << TOP_NUMBER) - (1 << byte_for(pile, needs)) & ~cards))
    return fewest
