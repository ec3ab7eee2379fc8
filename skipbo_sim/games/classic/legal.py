"""Which moves classic Skip-Bo allows. All of it follows from the table and the mover's hand."""

from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.games.classic.cards import WILD, cards_in, fits, is_in
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    PARTNERS,
    PASS,
    card_of,
    discard,
    from_hand,
    is_pass,
    is_play,
    pile_of,
    play,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Hand, Seat, Table
from skipbo_sim.native.bits import has, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.support.arrays import Array

# On a pile: each partner's stock card and top discards, and the number or a wild from the hand.
MAX_MOVES = PILES * (2 * (1 + DISCARD_PILES) + 2) + WILD * DISCARD_PILES

NO_SUCH_MOVE = 1
NOT_THE_STOCK_CARD = 2
NOT_THE_TOP_DISCARD = 3
NOT_IN_HAND = 4
DOES_NOT_FIT = 5
PASSING_WITH_CARDS = 6
DISCARDING_A_WILD = 7
NO_PARTNER = 8
NOT_THE_PARTNERS_CARD = 9

FAULTS = {
    NO_SUCH_MOVE: "there is no such move",
    NOT_THE_STOCK_CARD: "only the top card of the stock can be played",
    NOT_THE_TOP_DISCARD: "only the top card of one's own discard pile can be played",
    NOT_IN_HAND: "that card is not in the hand",
    DOES_NOT_FIT: "a pile takes only the number that it needs, or a wild",
    PASSING_WITH_CARDS: "only a player with an empty hand may pass",
    DISCARDING_A_WILD: "at this table, a wild can only be played",
    NO_PARTNER: "at this table, nobody has a partner",
    NOT_THE_PARTNERS_CARD: "only the top card of a partner's stock or discard pile can be played",
}


@inlined
def numbers_needed(table: Table) -> int:
    numbers = 0
    for pile in range(PILES):
        numbers |= 1 << table.needs[pile]
    return numbers


@inlined
def discardable(table: Table, cards: int) -> int:
    """Which cards of that set may be discarded."""
    return cards & ~((not table.rules.discard_wilds) << WILD)


@inlined
def top_card(player: Seat, source: int) -> int:
    """Of the stock or a discard pile."""
    return player.stock_top if source == FROM_STOCK else player.discards[source].card


@compiled
def _fault_of_partners_card(table: Table, move: int) -> int:
    if not (PARTNERS <= move < 2 * PARTNERS and is_play(move)) or from_hand(move):
        return NO_SUCH_MOVE
    if not table.rules.partners:
        return NO_PARTNER
    if card_of(move) != top_card(table.seats[partner_of(table, table.seat)], source_of(move)):
        return NOT_THE_PARTNERS_CARD
    return LEGAL if fits(card_of(move), table.needs[pile_of(move)]) else DOES_NOT_FIT


@inlined
def fault(table: Table, hand: Hand, move: int) -> int:
    if not 0 <= move < PASS:
        if not is_pass(move):
            return _fault_of_partners_card(table, move)
        return PASSING_WITH_CARDS if hand.queue else LEGAL
    card, source, player = card_of(move), source_of(move), table.seats[table.seat]
    if source == FROM_STOCK:
        if card != player.stock_top:
            return NOT_THE_STOCK_CARD
    elif source < FROM_HAND:
        if card != player.discards[source].card:
            return NOT_THE_TOP_DISCARD
    elif not is_in(hand.queue, card):
        return NOT_IN_HAND
    if not is_play(move):
        return LEGAL if discardable(table, 1 << card) else DISCARDING_A_WILD
    return LEGAL if fits(card, table.needs[pile_of(move)]) else DOES_NOT_FIT


@inlined
def _list_if(legal: bool, move: int, moves: Array, count: int) -> int:
    # Written either way, which spares the CPU a branch that it can't predict.
    moves[count] = move
    return count + legal


@inlined
def _list_open_cards(
    player: Seat, whose: int, number: int, pile: int, moves: Array, count: int
) -> int:
    top = player.stock_top
    count = _list_if(fits(top, number), play(top, FROM_STOCK, pile) | whose, moves, count)
    for source in range(DISCARD_PILES):
        top = player.discards[source].card
        count = _list_if(fits(top, number), play(top, source, pile) | whose, moves, count)
    return count


@compiled
def list_moves(table: Table, hand: Hand, moves: Array) -> int:
    player, held, count = table.seats[table.seat], cards_in(hand.queue), 0
    for pile in range(PILES):
        number = table.needs[pile]
        count = _list_open_cards(player, 0, number, pile, moves, count)
        count = _list_if(has(held, number), play(number, FROM_HAND, pile), moves, count)
        count = _list_if(has(held, WILD), play(WILD, FROM_HAND, pile), moves, count)
    if table.rules.partners:
        partner = table.seats[partner_of(table, table.seat)]
        for pile in range(PILES):
            count = _list_open_cards(partner, PARTNERS, table.needs[pile], pile, moves, count)
    count = _list_if(held == 0, PASS, moves, count)
    held = discardable(table, held)
    while held:
        for pile in range(DISCARD_PILES):
            moves[count + pile] = discard(lowest(held), pile)
        count += DISCARD_PILES
        held = without_lowest(held)
    return count
