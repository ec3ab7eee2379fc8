"""Which moves Jackpot's rules allow. All of it follows from the table and the mover's hand.

Each rule stands once, most as a filter on a set of cards or numbers. To check a move, `fault`
passes a set with one member and reads why it was taken out. To list the moves, choices.py passes
every candidate and reads what is left. The compiler drops the half that is not read.
"""

from typing import NamedTuple

from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.games.jackpot.cards import (
    CARDS,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    cards_that_are,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.moves import (
    card_of,
    discard,
    door_of,
    from_stock,
    is_buy,
    is_pass,
    is_play,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import (
    price_of,
    prices_met,
)
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Chips, Hand, Table
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import inlined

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
    DISCARDING_A_WILD,
) = range(1, 16)

FAULTS = {
    NO_SUCH_MOVE: "there is no such move",
    NOT_THE_STOCK_CARD: "only the top card of the stock can be played",
    NOT_IN_HAND: "that card is not in the hand",
    DOES_NOT_FIT: "a pile takes only the number that it needs, or a wild",
    NO_SUCH_DOOR: "only a Jackpot card opens a door, and only one that the slot has",
    BUYING_TWELVE: "12 can't be bought, since no card follows it",
    NOT_THE_NEXT_CARD: "a buy must be followed by the number after the one bought, or a wild",
    BUYING_FOR_HAND: "at this table, only the stock card may follow a buy",
    BUYING_FOR_WILD: "at this table, a wild may not follow a buy",
    BUYING_HELD_NUMBER: "at this table, a number in the hand can't be bought",
    NEEDLESS_PURPLE: "the price is covered without one of those purple chips",
    TOO_FEW_CHIPS: "a buy must be paid in full",
    MUST_PLAY: "at this table, there is no discarding while a card can be played",
    PASSING_WITH_CARDS: "only a player with an empty hand may pass",
    DISCARDING_A_WILD: "at this table, a wild can only be played",
}


@inlined
def numbers_needed(table: Table) -> int:
    numbers = 0
    for pile in range(PILES):
        numbers |= table.openings >> 16 * pile
    return numbers & NUMBERS


@inlined
def can_play_without_buying(table: Table, hand: Hand) -> bool:
    cards = hand.cards | 1 << table.seats[table.seat].stock_top
    return has(cards, WILD) or numbers_among(cards) & numbers_needed(table) != 0


class Allowed(NamedTuple):
    members: int  # What the rules have left of a set.
    fault: int  # The first rule that took something out, or LEGAL.


@inlined
def _bar(allowed: Allowed, barred: int, fault: int) -> Allowed:
    first = fault if allowed.fault == LEGAL and allowed.members & barred else allowed.fault
    return Allowed(int64(allowed.members & ~barred), int64(first))


@inlined
def _all_of(members: int) -> Allowed:
    return Allowed(int64(members), int64(LEGAL))


@inlined
def playable(table: Table, hand: Hand, cards: int, is_on_stock: bool) -> Allowed:
    """Which of the cards may be played from there, on a pile that they fit."""
    if is_on_stock:
        return _bar(_all_of(cards), ~(1 << table.seats[table.seat].stock_top), NOT_THE_STOCK_CARD)
    return _bar(_all_of(cards), ~hand.cards, NOT_IN_HAND)


@inlined
def discardable(table: Table, hand: Hand, cards: int) -> Allowed:
    allowed = _bar(_all_of(cards), ~hand.cards, NOT_IN_HAND)
    if not table.rules.discard_wilds:
        allowed = _bar(allowed, 1 << WILD, DISCARDING_A_WILD)
    must_play = table.rules.must_play and can_play_without_buying(table, hand)
    return _bar(allowed, CARDS * must_play, MUST_PLAY)


@inlined
def on_sale(table: Table, hand: Hand, numbers: int) -> Allowed:
    """Which of the numbers this hand may buy, whatever the player can afford."""
    allowed = _bar(_all_of(numbers), 1 << TOP_NUMBER, BUYING_TWELVE)
    held = 0 if table.rules.buy_held_number else numbers_among(hand.cards)
    return _bar(allowed, held, BUYING_HELD_NUMBER)


@inlined
def may_follow_a_buy(table: Table, cards: int, is_on_stock: bool) -> Allowed:
    rules = table.rules
    allowed = _bar(
        _all_of(cards), CARDS * (not (rules.buy_for_hand or is_on_stock)), BUYING_FOR_HAND
    )
    return _bar(allowed, (not rules.buy_for_wild) << WILD, BUYING_FOR_WILD)


@inlined
def payment_fault(chips: Chips, price: int, purple: int) -> int:
    lowest, highest = prices_met(chips, purple)
    return NEEDLESS_PURPLE if price < lowest else TOO_FEW_CHIPS * (price > highest)


@inlined
def doors_for(table: Table, card: int) -> int:
    """In how many ways the card can be played on one pile."""
    return 1 + (table.rules.doors - 1) * is_jackpot(card)


@inlined
def may_pass(hand: Hand) -> bool:
    return not hand.cards


@inlined
def may_buy(table: Table, hand: Hand, number: int) -> bool:
    return has(on_sale(table, hand, NUMBERS).members, number)


@inlined
def _buy_fault(table: Table, hand: Hand, move: int) -> int:
    number, card = need_of(table, pile_of(move)), card_of(move)
    return (
        on_sale(table, hand, 1 << number).fault
        or NOT_THE_NEXT_CARD * (not has(cards_that_are(number + 1), card))
        or may_follow_a_buy(table, 1 << card, from_stock(move)).fault
        or payment_fault(table.seats[table.seat].chips, price_of(table, number), purple_of(move))
    )


@inlined
def _play_fault(table: Table, hand: Hand, move: int) -> int:
    card = card_of(move)
    broken = playable(table, hand, 1 << card, from_stock(move)).fault
    if broken != LEGAL:
        return broken
    if door_of(move) >= doors_for(table, card):
        return NO_SUCH_DOOR
    if is_buy(move):
        return _buy_fault(table, hand, move)
    if purple_of(move):
        return NO_SUCH_MOVE
    fitting = table.openings >> 16 * pile_of(move) | 1 << WILD
    return LEGAL if has(fitting, number_of(card)) else DOES_NOT_FIT


@inlined
def fault(table: Table, hand: Hand, move: int) -> int:
    if move >= 0 and is_play(move):
        return _play_fault(table, hand, move)
    if is_pass(move):
        return LEGAL if may_pass(hand) else PASSING_WITH_CARDS
    if move != discard(card_of(move)):
        return NO_SUCH_MOVE
    return discardable(table, hand, 1 << card_of(move)).fault
