"""Which moves Jackpot's rules allow. All of it follows from the table and the mover's hand."""

from skipbo_sim.core.bits import has
from skipbo_sim.core.engine import LEGAL
from skipbo_sim.core.jit import inlined
from skipbo_sim.games.jackpot.cards import (
    NUMBERS,
    TOP_NUMBER,
    WILD,
    cards_that_are,
    is_jackpot,
    numbers_among,
)
from skipbo_sim.games.jackpot.moves import (
    BUY,
    DISCARD,
    FROM_STOCK,
    PASS,
    card_of,
    discard,
    door_of,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Chips, Hand, Table

(
    NO_SUCH_MOVE,
    NOT_THE_STOCK_CARD,
    NOT_IN_HAND,
    DOES_NOT_FIT,
    NO_SUCH_DOOR,
    BUYING_TWELVE,
    NOT_THE_NEXT_CARD,
    BUYING_FOR_HAND,
    BUYING_FOR_WILD,
    BUYING_HELD_NUMBER,
    NEEDLESS_PURPLE,
    TOO_FEW_CHIPS,
    MUST_PLAY,
    PASSING_WITH_CARDS,
) = range(1, 15)

FAULTS = {
    NO_SUCH_MOVE: "there is no such move",
    NOT_THE_STOCK_CARD: "only the top card of the stock can be played",
    NOT_IN_HAND: "that card is not in the hand",
    DOES_NOT_FIT: "a pile takes only the number that it needs, or a wild",
    NO_SUCH_DOOR: "only a Jackpot card opens a door, and only one that the slot has",
    BUYING_TWELVE: "12 can't be bought, since no card follows it",
    NOT_THE_NEXT_CARD: "a buy must be followed by the number after the one bought, or a wild",
    BUYING_FOR_HAND: "with buy_for_hand=false, only the stock card may follow a buy",
    BUYING_FOR_WILD: "with buy_for_wild=false, a wild may not follow a buy",
    BUYING_HELD_NUMBER: "with buy_held_number=false, a number in the hand can't be bought",
    NEEDLESS_PURPLE: "the price is covered without one of those purple chips",
    TOO_FEW_CHIPS: "the player doesn't have the chips for that payment",
    MUST_PLAY: "with must_play=true, there is no discarding while a card can be played",
    PASSING_WITH_CARDS: "only a player with an empty hand may pass",
}


@inlined
def numbers_needed(table: Table) -> int:
    numbers = 0
    for pile in range(PILES):
        numbers |= table.openings >> 16 * pile
    return numbers & NUMBERS


@inlined
def orange_due(price: int, purple: int) -> int:
    return max(0, price - PURPLE_WORTH * purple)


@inlined
def can_play_without_buying(table: Table, hand: Hand) -> bool:
    cards = hand.cards | 1 << table.seats[table.seat].stock_top
    return has(cards, WILD) or numbers_among(cards) & numbers_needed(table) != 0


@inlined
def may_discard(table: Table, hand: Hand) -> bool:
    return not (table.rules.must_play and can_play_without_buying(table, hand))


@inlined
def on_sale(table: Table, hand: Hand) -> int:
    """The numbers that the rules let this hand buy, whatever the player can afford."""
    held = 0 if table.rules.buy_held_number else numbers_among(hand.cards)
    return NUMBERS & ~(1 << TOP_NUMBER | held)


@inlined
def may_buy(table: Table, hand: Hand, number: int) -> bool:
    return has(on_sale(table, hand), number)


@inlined
def can_pay(chips: Chips, price: int, purple: int) -> bool:
    is_needed = PURPLE_WORTH * (purple - 1) < price
    return is_needed & (purple <= chips.purple) & (orange_due(price, purple) <= chips.orange)


@inlined
def prices_payable(chips: Chips, purple: int) -> int:
    """`can_pay` for all prices at once. Checking one move through this is slower."""
    cheapest = max(0, PURPLE_WORTH * (purple - 1)) + 1
    dearest = min(PURPLE_WORTH * purple + chips.orange, TOP_NUMBER)
    return (2 << dearest) - 1 & -1 << cheapest if purple <= chips.purple else 0


@inlined
def payment_fault(table: Table, price: int, purple: int) -> int:
    chips = table.seats[table.seat].chips
    if PURPLE_WORTH * (purple - 1) >= price:
        return NEEDLESS_PURPLE
    return LEGAL if can_pay(chips, price, purple) else TOO_FEW_CHIPS


@inlined
def _buy_fault(table: Table, hand: Hand, move: int) -> int:
    price, card = need_of(table, pile_of(move)), card_of(move)
    if not may_buy(table, hand, price):
        return BUYING_TWELVE if price == TOP_NUMBER else BUYING_HELD_NUMBER
    if not has(cards_that_are(price + 1), card):
        return NOT_THE_NEXT_CARD
    if not table.rules.buy_for_hand and not move & FROM_STOCK:
        return BUYING_FOR_HAND
    if not table.rules.buy_for_wild and card == WILD:
        return BUYING_FOR_WILD
    return payment_fault(table, price, purple_of(move))


@inlined
def _play_fault(table: Table, hand: Hand, move: int) -> int:
    card = card_of(move)
    if move & FROM_STOCK:
        if card != table.seats[table.seat].stock_top:
            return NOT_THE_STOCK_CARD
    elif not has(hand.cards, card):
        return NOT_IN_HAND
    if door_of(move) > (table.rules.doors - 1) * is_jackpot(card):
        return NO_SUCH_DOOR
    if move & BUY:
        return _buy_fault(table, hand, move)
    if purple_of(move):
        return NO_SUCH_MOVE
    return LEGAL if has(cards_that_are(need_of(table, pile_of(move))), card) else DOES_NOT_FIT


@inlined
def fault(table: Table, hand: Hand, move: int) -> int:
    if 0 <= move < DISCARD:
        return _play_fault(table, hand, move)
    if move == PASS:
        if hand.cards:
            return PASSING_WITH_CARDS
    elif move != discard(card_of(move)):
        return NO_SUCH_MOVE
    elif not has(hand.cards, card_of(move)):
        return NOT_IN_HAND
    elif not may_discard(table, hand):
        return MUST_PLAY
    return LEGAL
