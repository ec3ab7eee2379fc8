"""The records that a game of Jackpot is kept in."""

from typing import TypeAlias

import numpy as np

from skipbo_sim.core.engine import state_layout, table_layout
from skipbo_sim.core.options import options_layout
from skipbo_sim.core.records import Record, layout
from skipbo_sim.games.jackpot.cards import CARD_KINDS, TOP_NUMBER
from skipbo_sim.games.jackpot.rules import (
    MAX_COPIES,
    MAX_DOORS,
    MAX_SEATS,
    MAX_WILDS,
    OPTIONS,
    PILES,
)

Table: TypeAlias = Record
Hand: TypeAlias = Record
State: TypeAlias = Record
Chips: TypeAlias = Record
Tallies: TypeAlias = Record

MAX_DECK = TOP_NUMBER * MAX_COPIES + MAX_WILDS
WRITTEN_AT_ONCE = 8  # Places past the draw pile that adding cards to it may write over.
DECK_PLACES = 2 * MAX_DECK + WRITTEN_AT_ONCE
TOP_PAYOUT = 100  # Larger payouts are tallied with this one.

CHIPS = layout(orange=np.int16, purple=np.int16)

# What a watchful player knows of the unit. Amounts are chips' worth; turn 0 means never.
DOOR = layout(paid=np.int32, opened_on_turn=np.int32, entered_by_then=np.int32)
SLOT = layout(
    entered=np.int32,
    holds=CHIPS,  # What entered, less what was paid.
    left_behind=CHIPS,  # What it held just after `last_door` was opened.
    last_door=np.uint8,
    doors=(DOOR, MAX_DOORS),
)

SEAT = layout(chips=CHIPS, stock_top=np.uint8, stock_size=np.uint8, hand_size=np.uint8)

TABLE = table_layout(
    options_layout(OPTIONS, MAX_SEATS),
    openings=np.int64,  # What the piles need: see openings.py.
    seats=(SEAT, MAX_SEATS),
    draw_size=np.uint16,
    # The card played as each number, or NO_CARD where it was bought or the pile started above it.
    piles=(layout(cards=(np.uint8, 16)), PILES),
    # How many of each card were discarded or set aside since the last shuffle.
    set_aside=(np.uint8, CARD_KINDS),
    slots=(SLOT, PILES),
)

HAND = layout(cards=np.int64, copies=(np.uint8, CARD_KINDS))

_PER_SEAT = (np.int32, MAX_SEATS)
ROW = layout(
    chips_in_unit=np.int32,
    stock_left=_PER_SEAT,
    chips_left=_PER_SEAT,
    chips_spent=_PER_SEAT,
    chips_overpaid=_PER_SEAT,
    chips_won=_PER_SEAT,
    buys=_PER_SEAT,
    jackpots=_PER_SEAT,
)

STATE = state_layout(
    TABLE,
    HAND,
    MAX_SEATS,
    ROW,
    behind_doors=(CHIPS, (PILES, MAX_DOORS)),
    # The draw pile, in no order, fills this from the front. The stocks lie at the back. There is
    # room for both in full, since the stocks are dealt while the draw pile holds their cards.
    deck=(np.uint8, DECK_PLACES),
)

TALLIES = layout(
    payouts=(np.int64, TOP_PAYOUT + 1),  # Doors opened, by what they paid.
    prices=(np.int64, TOP_NUMBER),  # Buys, by the number bought.
)
