"""What master keeps beside the table as it looks ahead. A door counts as its expected payout."""

from typing import Annotated

from skipbo_sim.bots.network.model import BasePosition
from skipbo_sim.engine.contract import GOES_ON, next_seat
from skipbo_sim.games.jackpot.bots.doors import door_payout, richest_door
from skipbo_sim.games.jackpot.bots.master.gamble import gamble_on
from skipbo_sim.games.jackpot.bots.plans import standing_still
from skipbo_sim.games.jackpot.bots.routes import (
    steps_held,
    way_between,
    within_reach,
)
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    JACKPOT,
    NO_CARD,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.deck import add_to_hand, count_unseen, strike_out
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.moves import (
    card_of,
    door_of,
    from_stock,
    is_buy,
    is_play,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import price_of, purple_to_pay
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import door_after, doors_opened, pay_out
from skipbo_sim.games.shared.imagine import Unseen
from skipbo_sim.games.shared.race_features import plenty_of
from skipbo_sim.games.shared.reach import reach_with, steps_from_a_pile, steps_to
from skipbo_sim.native.bits import has, how_many, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int16, UInt8
from skipbo_sim.support.arrays import Array

_ABOUT_TO_WIN = 3  # Stock cards.
_BUYS_ON_A_WAY, _CHEAP = 2, 3


class Position(BasePosition):
    table: Table
    hand: Hand
    numbers_at_first: int  # Those in the hand before any of the moves.
    plenty: Annotated[ArrayOf[UInt8], 16]  # Of each number and of wilds, among the unseen cards.
    richest: Annotated[ArrayOf[UInt8], PILES]  # Each slot's best door,
    prizes: Annotated[ArrayOf[Int16], PILES]  # and what it pays on average, in half chips.
    half_chip: bool  # Whether the doors just opened are worth half a chip more than was counted.


@inlined
def _look_at_slot(position: Position, pile: int) -> None:
    door, payout = richest_door(position.table, pile)
    position.richest[pile], position.prizes[pile] = door, int(2 * payout + 0.5)


@inlined
def survey(position: Position) -> None:
    unseen, total = scratch(Unseen).copies, 0
    count_unseen(position.table, unseen)
    strike_out(position.hand, unseen)
    for card in range(NO_CARD + 1, CARD_KINDS):
        total += unseen[card]
    for number in range(1, WILD + 1):
        position.plenty[number] = plenty_of(unseen[number] + unseen[number + JACKPOT], total)
    for pile in range(PILES):
        _look_at_slot(position, pile)
    position.numbers_at_first, position.half_chip = numbers_among(position.hand.cards), False


@inlined
def _open_door(position: Position, pile: int, door: int, goes_on: bool) -> None:
    table = position.table
    halves = int(2 * door_payout(table, pile, door) + 0.5)
    if goes_on and table.seats[table.seat].stock_size == 1:
        position.wins_by_chance, otherwise = gamble_on(table, position.hand, pile, door)
        halves = 2 * otherwise if position.wins_by_chance else halves
    pay_out(table, table.seat, pile, door, (halves + position.half_chip) // 2, 0)
    position.half_chip ^= halves & 1 != 0
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        pay_out(table, table.seat, pile, door, 0, 0)


@inlined
def follow(position: Position, move: int, outcome: int) -> int:
    opens = is_play(move) and is_jackpot(card_of(move))
    if opens:
        _open_door(position, pile_of(move), door_of(move), outcome == GOES_ON)
    if opens or is_buy(move):
        _look_at_slot(position, pile_of(move))
    return outcome


@inlined
def is_worth_trying(position: Position, move: int) -> bool:
    """One door and one payment for a play. A stock card that fits goes first."""
    table, card, pile = position.table, card_of(move), pile_of(move)
    player, number, buys = table.seats[table.seat], need_of(table, pile), is_buy(move)
    # A stock card that fits is held back only to block somebody who is about to win.
    fits = has(numbers_needed(table), number_of(player.stock_top))
    is_free = not fits or table.seats[next_seat(table)].stock_size <= _ABOUT_TO_WIN
    if not is_play(move):
        return is_free and not (card == WILD and numbers_among(position.hand.cards))
    if is_jackpot(card) and door_of(move) != int64(position.richest[pile]):
        return False
    price = price_of(table, number) if buys else 0
    if buys and purple_of(move) != purple_to_pay(price, player.chips.orange, player.chips.purple):
        return False
    return is_free or (from_stock(move) and (not buys or is_jackpot(card)))


@inlined
def _has_a_reason(position: Position, move: int, held: int, is_on_the_way: bool) -> bool:
    """For spending a wild or chips: the stock card, a block, a door, or playing the hand out."""
    table, card, wilds = position.table, card_of(move), int64(position.hand.copies[WILD])
    needs, theirs = need_of(table, pile_of(move)), table.seats[next_seat(table)].stock_top
    if has(held, needs) and not is_jackpot(card):
        return False
    has_next = has(held, needs + 1 + is_buy(move))
    if is_on_the_way or steps_to(needs, number_of(theirs)) <= is_buy(move) + has_next:
        return True
    if card != WILD and (is_jackpot(card) or price_of(table, needs) <= _CHEAP):
        return True
    playable = how_many(held & reach_with(numbers_needed(table), held & NUMBERS))
    stuck = table.seats[table.seat].hand_size - wilds - playable
    return stuck == 0 or (stuck == 1 and (card != WILD or has_next))


@inlined
def keep_promising(position: Position, moves: Array, count: int) -> int:
    """If the hand has all the cards up to the stock card, those are all that it tries."""
    table, held, wilds = position.table, steps_held(position.hand), position.hand.copies[WILD]
    target, kept = number_of(table.seats[table.seat].stock_top), 0
    steps = steps_from_a_pile(numbers_needed(table), target) if target < WILD else 0
    start = (target + TOP_NUMBER - 1 - steps) % TOP_NUMBER + 1
    gaps = way_between(start, target) & ~held if steps else 0
    is_near = (
        steps and how_many(gaps) <= wilds + _BUYS_ON_A_WAY and within_reach(gaps, int64(wilds))
    )
    is_free = steps and not gaps and table.seats[next_seat(table)].stock_size > _ABOUT_TO_WIN
    for place in range(count):
        move = int64(moves[place])
        is_on_the_way = is_near != 0 and is_play(move) and need_of(table, pile_of(move)) == start
        spends = is_play(move) and not from_stock(move) and (card_of(move) == WILD or is_buy(move))
        if is_free:
            is_promising = is_on_the_way and not spends
        else:
            is_promising = not spends or _has_a_reason(position, move, held, is_on_the_way)
        if is_promising:
            moves[kept], kept = move, kept + 1
    return kept


@inlined
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    return standing_still(table)


@inlined
def veil(position: Position, last: Position, unseen: ArrayOf[int]) -> int:
    seat = position.table.seat
    player, before = position.table.seats[seat], last.table.seats[seat]
    cards = int64(player.hand_size) - before.hand_size + (before.stock_top == NO_CARD)
    player.hand_size, player.stock_top = before.hand_size, before.stock_top
    copy_record(position.hand, last.hand)
    count_unseen(position.table, unseen)
    strike_out(position.hand, unseen)
    position.numbers_at_first = numbers_among(position.hand.cards)
    return cards


@inlined
def take_in(position: Position, card: int) -> None:
    player = position.table.seats[position.table.seat]
    if player.stock_top == NO_CARD:
        player.stock_top = card
    else:
        add_to_hand(position.hand, card)
        player.hand_size += 1
        position.numbers_at_first = numbers_among(position.hand.cards)
