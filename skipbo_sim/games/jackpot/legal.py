"""Which moves Jackpot's rules allow. All of it follows from the table and the mover's hand."""

import numpy as np

from skipbo_sim.core.bits import has, lowest, without_lowest
from skipbo_sim.core.engine import LEGAL
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.records import Array
from skipbo_sim.games.jackpot.cards import (
    JACKPOT,
    NO_CARD,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    cards_that_are,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.moves import (
    BUY,
    DISCARD,
    FROM_STOCK,
    MAX_PURPLE,
    PASS,
    after_buying,
    card_of,
    discard,
    door_of,
    hand_play,
    opening,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import first_pile, openings_for, piles_taking
from skipbo_sim.games.jackpot.rules import MAX_DOORS, MAX_HAND, PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Chips, Hand, Table
from skipbo_sim.games.jackpot.unit import worth

# On a pile: a plain card, its twin by each door, a wild and the stock card; each also after a buy.
MAX_MOVES = PILES * (2 + 2 * MAX_DOORS) * (2 + MAX_PURPLE) + MAX_HAND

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
        numbers |= 1 << table.needs[pile]
    return numbers


@inlined
def orange_due(price: int, purple: int) -> int:
    return max(0, price - PURPLE_WORTH * purple)


@inlined
def can_play_without_buying(table: Table, hand: Hand) -> bool:
    cards = hand.cards | 1 << table.seats[table.seat].stock_top
    return has(cards, WILD) or numbers_among(cards) & numbers_needed(table) != 0


@inlined
def _on_sale(table: Table, hand: Hand) -> int:
    """The numbers that the rules let this hand buy, whatever the player can afford."""
    held = 0 if table.rules.buy_held_number else numbers_among(hand.cards)
    return NUMBERS & ~(1 << TOP_NUMBER | held)


@inlined
def may_buy(table: Table, hand: Hand, number: int) -> bool:
    return has(_on_sale(table, hand), number)


@inlined
def _can_pay(chips: Chips, price: int, purple: int) -> bool:
    is_needed = PURPLE_WORTH * (purple - 1) < price
    return is_needed & (purple <= chips.purple) & (orange_due(price, purple) <= chips.orange)


@inlined
def payment_fault(table: Table, price: int, purple: int) -> int:
    chips = table.seats[table.seat].chips
    if PURPLE_WORTH * (purple - 1) >= price:
        return NEEDLESS_PURPLE
    return LEGAL if _can_pay(chips, price, purple) else TOO_FEW_CHIPS


@inlined
def _buy_fault(table: Table, hand: Hand, move: int) -> int:
    price, card = table.needs[pile_of(move)], card_of(move)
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
    return LEGAL if has(cards_that_are(table.needs[pile_of(move)]), card) else DOES_NOT_FIT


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
    elif table.rules.must_play and can_play_without_buying(table, hand):
        return MUST_PLAY
    return LEGAL


# A play on a pile has one of four cards. The set of them has a member 16 * pile + way for each, so
# that listing is one short loop rather than a branch, often guessed wrong, for every pile and card.
_STOCK_CARD, _PLAIN_CARD, _WILD_CARD, _JACKPOT_CARD = range(4)
_USUAL_HAND = 5


@inlined
def _ways_to_play(openings: int, top: int, held: int) -> int:
    top_is = NUMBERS if top == WILD else 1 << number_of(top)
    return (
        piles_taking(openings, top_is) << _STOCK_CARD
        | piles_taking(openings, held & NUMBERS) << _PLAIN_CARD
        | piles_taking(openings, NUMBERS * has(held, WILD)) << _WILD_CARD
        | piles_taking(openings, held >> JACKPOT & NUMBERS) << _JACKPOT_CARD
    )


@inlined
def _play_of(pile: int, way: int, number: int, top: int) -> int:
    # All four side by side, since picking one by a shift takes no branch.
    cards = (
        (top | FROM_STOCK) << 16 * _STOCK_CARD
        | number << 16 * _PLAIN_CARD
        | WILD << 16 * _WILD_CARD
        | (number + JACKPOT) << 16 * _JACKPOT_CARD
    )
    return hand_play(cards >> 16 * way & 0xFFFF, pile)


@inlined
def _list_doors(table: Table, play: int, moves: Array, count: int) -> int:
    for door in range(MAX_DOORS):  # Those too many are written over.
        moves[np.uint64(count) + np.uint64(door)] = opening(play, door)
    return count + 1 + (table.rules.doors - 1) * is_jackpot(card_of(play))


@inlined
def _list_plays(table: Table, hand: Hand, moves: Array) -> int:
    top, count = table.seats[table.seat].stock_top, 0
    plays = _ways_to_play(openings_for(table, NUMBERS), top, hand.cards)
    while plays:
        pile, way = first_pile(plays), lowest(plays) & 3
        count = _list_doors(table, _play_of(pile, way, table.needs[pile], top), moves, count)
        plays = without_lowest(plays)
    return count


@inlined
def _list_buys(table: Table, hand: Hand, moves: Array, count: int) -> int:
    rules, player = table.rules, table.seats[table.seat]
    barred = (not rules.buy_for_wild) << WILD
    top = NO_CARD if has(barred, player.stock_top) else player.stock_top
    held = hand.cards & ~barred if rules.buy_for_hand else 0
    affordable = (2 << min(worth(player.chips), TOP_NUMBER)) - 1
    after_a_buy = openings_for(table, _on_sale(table, hand) & affordable) << 1
    buys = _ways_to_play(after_a_buy, top, held)
    while buys:
        pile, way = first_pile(buys), lowest(buys) & 3
        price = table.needs[pile]
        for purple in range(min(player.chips.purple, MAX_PURPLE) + 1):
            buy = after_buying(_play_of(pile, way, price + 1, top), purple)
            doors = _list_doors(table, buy, moves, count) - count
            count += doors * _can_pay(player.chips, price, purple)
        buys = without_lowest(buys)
    return count


@inlined
def _list_discards(held: int, moves: Array, count: int) -> int:
    looked_at = 0
    # A loop that mostly has one length ends where the CPU guesses it will.
    while looked_at < _USUAL_HAND or held:
        moves[np.uint64(count)] = discard(lowest(held))
        count += held != 0
        held, looked_at = without_lowest(held), looked_at + 1
    return count


@inlined
def list_moves(table: Table, hand: Hand, moves: Array) -> int:
    count = _list_buys(table, hand, moves, _list_plays(table, hand, moves))
    if not hand.cards:
        moves[count] = PASS
        return count + 1
    if table.rules.must_play and can_play_without_buying(table, hand):
        return count
    return _list_discards(hand.cards, moves, count)
