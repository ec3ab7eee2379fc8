"""What master keeps beside the table as it looks ahead. A door counts as its expected payout."""

from typing import Annotated

from skipbo_sim.bots.network.model import BasePosition
from skipbo_sim.engine.contract import next_seat
from skipbo_sim.games.jackpot.bots.doors import door_payout, richest_door
from skipbo_sim.games.jackpot.bots.plans import standing_still
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    JACKPOT,
    NO_CARD,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.deck import count_unseen, strike_out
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
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Int16, UInt8

_ABOUT_TO_WIN = 3  # Stock cards.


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
def _open_door(position: Position, pile: int, door: int) -> None:
    table = position.table
    halves = int(2 * door_payout(table, pile, door) + 0.5)
    pay_out(table, table.seat, pile, door, (halves + position.half_chip) // 2, 0)
    position.half_chip ^= halves & 1 != 0
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        pay_out(table, table.seat, pile, door, 0, 0)


@inlined
def follow(position: Position, move: int, outcome: int) -> int:
    opens = is_play(move) and is_jackpot(card_of(move))
    if opens:
        _open_door(position, pile_of(move), door_of(move))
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
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    return standing_still(table)
