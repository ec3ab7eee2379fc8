"""The records that a game of Jackpot is kept in."""

from typing import Annotated, TypeAlias

from skipbo_sim.engine.contract import BaseState, BaseTable
from skipbo_sim.games.jackpot.cards import CARD_KINDS, TOP_NUMBER
from skipbo_sim.games.jackpot.rules import (
    MAX_COPIES,
    MAX_DOORS,
    MAX_SEATS,
    MAX_STOCK,
    MAX_WILDS,
    PILES,
    Rules,
)
from skipbo_sim.games.shared.deck import deck_places
from skipbo_sim.games.shared.last_turn import LastTurn
from skipbo_sim.native.records import ArrayOf, Int16, Int32, Record, UInt8, UInt16

MAX_DECK = TOP_NUMBER * MAX_COPIES + MAX_WILDS
TOP_PAYOUT = 100  # Larger payouts are tallied with this one.


class Chips(Record):
    orange: Int16
    purple: Int16


class Door(Record):
    """What a watchful player knows of it. Amounts are chips' worth."""

    paid: Int32
    opened_on_turn: Int32  # 0 if it never was.
    entered_by_then: Int32


class Slot(Record):
    entered: Int32
    holds: Chips  # What entered, less what was paid.
    left_behind: Chips  # What it held just after `last_door` was opened.
    last_door: UInt8
    doors: Annotated[ArrayOf[Door], MAX_DOORS]


class Pile(Record):
    # The card played as each number, or NO_CARD where it was bought or the pile started above it.
    cards: Annotated[ArrayOf[UInt8], 16]


class Seat(Record):
    chips: Chips
    stock_top: UInt8
    stock_size: UInt8
    hand_size: UInt8


class Table(BaseTable):
    rules: Rules
    openings: int  # What the piles need: see openings.py.
    seats: Annotated[ArrayOf[Seat], MAX_SEATS]
    draw_size: UInt16
    pools: UInt8  # See shared/deck.py.
    piles: Annotated[ArrayOf[Pile], PILES]
    # How many of each card were discarded or set aside since the last shuffle.
    set_aside: Annotated[ArrayOf[UInt8], CARD_KINDS]
    slots: Annotated[ArrayOf[Slot], PILES]
    last_turns: Annotated[ArrayOf[LastTurn], MAX_SEATS]


class Hand(Record):
    cards: int  # As a set.
    copies: Annotated[ArrayOf[UInt8], CARD_KINDS]


_PerSeat: TypeAlias = Annotated[ArrayOf[Int32], MAX_SEATS]


class Row(Record):
    chips_in_unit: Int32
    stock_left: _PerSeat
    chips_left: _PerSeat
    chips_spent: _PerSeat
    chips_overpaid: _PerSeat
    chips_won: _PerSeat
    buys: _PerSeat
    jackpots: _PerSeat


class RawState(BaseState):
    table: Table
    hands: Annotated[ArrayOf[Hand], MAX_SEATS]
    row: Row
    behind_doors: Annotated[ArrayOf[Chips], PILES, MAX_DOORS]
    deck: Annotated[ArrayOf[UInt8], deck_places(MAX_DECK, MAX_SEATS * MAX_STOCK)]


class Tallies(Record):
    payouts: Annotated[ArrayOf[int], TOP_PAYOUT + 1]  # Doors opened, by what they paid.
    prices: Annotated[ArrayOf[int], TOP_NUMBER]  # Buys, by the number bought.
