"""The stock cards that a side plays for. Without partners, all of these are about one seat's."""

from skipbo_sim.games.classic.bots.distance import as_bytes, way_to
from skipbo_sim.games.classic.cards import NO_CARD, WILD
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.moves import FROM_STOCK, PARTNERS, play
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Table
from skipbo_sim.native.bits import either, how_many, int64
from skipbo_sim.native.jit import inlined


@inlined
def stock_numbers(table: Table, seat: int) -> tuple[int, int]:
    """The numbers on the side's stocks. A lone one comes twice, and with none both are WILD."""
    own, theirs = table.seats[seat].stock_top, table.seats[partner_of(table, seat)].stock_top
    first = either(NO_CARD < own < WILD, int64(own), int64(theirs)) or WILD
    return first, either(NO_CARD < theirs < WILD, int64(theirs), first)


@inlined
def nearer(needs: int, first: int, second: int) -> int:
    return either(how_many(way_to(needs, second)) < how_many(way_to(needs, first)), second, first)


@inlined
def target_of(table: Table, seat: int) -> int:
    """The side's stock card that the fewest plays lead to; WILD if it shows no number."""
    if not table.rules.partners:
        return int64(table.seats[seat].stock_top)
    first, second = stock_numbers(table, seat)
    return nearer(as_bytes(table.needs), first, second)


@inlined
def has_wild_stock_card(table: Table) -> bool:
    partner = table.seats[partner_of(table, table.seat)]
    return (table.seats[table.seat].stock_top == WILD) | (partner.stock_top == WILD)


@inlined
def side_discard_tops(table: Table, seat: int) -> int:
    tops = int64(discard_tops(table.seats[seat].discards))
    if table.rules.partners:
        tops |= discard_tops(table.seats[partner_of(table, seat)].discards)
    return tops


@inlined
def stock_play(table: Table, card: int, pile: int) -> int:
    """From the longer stock if both show the card, since two stocks give two cards to play for."""
    own, partner = table.seats[table.seat], table.seats[partner_of(table, table.seat)]
    is_theirs = partner.stock_top == card and partner.stock_size > own.stock_size
    return play(card, FROM_STOCK, pile) | PARTNERS * (is_theirs or own.stock_top != card)
