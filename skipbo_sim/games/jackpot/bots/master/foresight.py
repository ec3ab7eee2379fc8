"""What the mover can know of the position after a move. A door counts as its expected payout."""

from typing import Annotated

from skipbo_sim.bots.network.model import DRAWS, GOES_ON, TURN_ENDS, TURNS_UP, WINS, BasePosition
from skipbo_sim.engine.contract import next_seat
from skipbo_sim.games.jackpot.bots.doors import door_payout, richest_door
from skipbo_sim.games.jackpot.bots.plans import standing_still
from skipbo_sim.games.jackpot.bots.tactics import purple_to_pay
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    JACKPOT,
    NO_CARD,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.deck import take_from_hand
from skipbo_sim.games.jackpot.imagine import Unseen, count_unseen
from skipbo_sim.games.jackpot.legal import numbers_needed, orange_due, price_of
from skipbo_sim.games.jackpot.moves import (
    BUY,
    DISCARD,
    FROM_STOCK,
    PASS,
    card_of,
    door_of,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import need_of, start_pile
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import (
    add_chips,
    door_after,
    doors_opened,
    note_entry,
    note_opening,
)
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
    count_unseen(position.table, position.hand, unseen)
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
    slot, halves = table.slots[pile], int(2 * door_payout(table, pile, door) + 0.5)
    chips = (halves + position.half_chip) // 2
    position.half_chip ^= halves & 1 != 0
    add_chips(table.seats[table.seat].chips, chips, 0)
    add_chips(slot.holds, -chips, 0)
    note_opening(table, pile, door, chips)
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        note_opening(table, pile, door, 0)


@inlined
def foresee(position: Position, move: int) -> int:
    table, card, pile = position.table, card_of(move), pile_of(move)
    player, number = table.seats[table.seat], need_of(table, pile)
    if move != PASS and not move & FROM_STOCK:
        take_from_hand(position.hand, card)
        player.hand_size -= 1
    if move >= DISCARD:
        return TURN_ENDS
    if move & BUY:
        orange, purple = orange_due(price_of(table, number), purple_of(move)), purple_of(move)
        add_chips(player.chips, -orange, -purple)
        note_entry(table.slots[pile], orange, purple)
        number += 1
    start_pile(table, pile, number % TOP_NUMBER + 1)
    if is_jackpot(card):
        _open_door(position, pile, door_of(move))
    if is_jackpot(card) or move & BUY:
        _look_at_slot(position, pile)
    if move & FROM_STOCK:
        player.stock_size -= 1
        player.stock_top = NO_CARD
        return TURNS_UP if player.stock_size else WINS
    return GOES_ON if player.hand_size else DRAWS


@inlined
def is_worth_trying(position: Position, move: int) -> bool:
    """One door and one payment for a play. A stock card that fits goes first."""
    table, card, pile = position.table, card_of(move), pile_of(move)
    player, number, buys = table.seats[table.seat], need_of(table, pile), move & BUY != 0
    # A stock card that fits is held back only to block somebody who is about to win.
    fits = has(numbers_needed(table), number_of(player.stock_top))
    is_free = not fits or table.seats[next_seat(table)].stock_size <= _ABOUT_TO_WIN
    if move >= DISCARD:
        return is_free and not (card == WILD and numbers_among(position.hand.cards))
    if is_jackpot(card) and door_of(move) != int64(position.richest[pile]):
        return False
    if buys and purple_of(move) != purple_to_pay(player.chips, price_of(table, number)):
        return False
    return is_free or (move & FROM_STOCK != 0 and (not buys or is_jackpot(card)))


@inlined
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    return standing_still(table)
