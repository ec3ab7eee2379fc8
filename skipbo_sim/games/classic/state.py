"""The records that a game of classic Skip-Bo is kept in."""

from typing import TypeAlias

import numpy as np

from skipbo_sim.core.engine import state_layout, table_layout
from skipbo_sim.core.options import options_layout
from skipbo_sim.core.records import Record, layout
from skipbo_sim.games.classic.cards import CARD_KINDS, DECK_SIZE
from skipbo_sim.games.classic.rules import DISCARD_PILES, MAX_SEATS, OPTIONS, PILES

Table: TypeAlias = Record
Seat: TypeAlias = Record
Hand: TypeAlias = Record
State: TypeAlias = Record
Tallies: TypeAlias = Record

# A card in a discard pile, and where in `table.covered` the one under it is. See discards.py.
DISCARDED = layout(card=np.uint8, under=np.uint8)

SEAT = layout(
    discards=(DISCARDED, DISCARD_PILES),  # The top of each; NO_CARD if it is empty.
    stock_top=np.uint8,
    stock_size=np.uint8,
    hand_size=np.uint8,
)

TABLE = table_layout(
    options_layout(OPTIONS),
    needs=(np.uint8, PILES),
    # The numbers that wilds stand for in each building pile, as a set.
    wilds_as=(np.uint16, PILES),
    seats=(SEAT, MAX_SEATS),
    draw_size=np.uint8,
    # The cards of the piles closed since the last shuffle: how many in all, and of each.
    set_aside_size=np.uint8,
    set_aside=(np.uint8, CARD_KINDS),
    has_played=np.bool_,  # In this turn.
    idle_turns=np.uint8,  # In a row, with no card played and none left to draw.
    free_place=np.uint8,
    covered=(DISCARDED, DECK_SIZE),
)

HAND = layout(queue=np.int64)

ROW = layout(stock_left=(np.int32, MAX_SEATS), score=(np.int32, MAX_SEATS))

STATE = state_layout(
    TABLE,
    HAND,
    MAX_SEATS,
    ROW,
    draw_pile=(np.uint8, DECK_SIZE),  # In no order.
    stocks=(np.uint8, DECK_SIZE),  # One after the other, each from the bottom up.
)

PLAY_SOURCES = ("discard pile", "hand", "stock")
TALLIES = layout(plays=(np.int64, len(PLAY_SOURCES)))  # Cards played, by where they came from.
