"""The records that a game of Skip-Buno-10 is kept in."""

from typing import TypeAlias

import numpy as np

from skipbo_sim.core.engine import state_layout, table_layout
from skipbo_sim.core.options import options_layout
from skipbo_sim.core.records import Record, layout
from skipbo_sim.core.streams import STREAM
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, DECK_SIZE, FACES, TOP_NUMBER
from skipbo_sim.games.skipbuno.counts import LOG, ROW
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, MAX_SEATS, OPTIONS, PILES

Table: TypeAlias = Record
Hand: TypeAlias = Record
State: TypeAlias = Record
Pile: TypeAlias = Record
Group: TypeAlias = Record
Phase: TypeAlias = Record

SET, RUN, COLOUR = range(3)  # The kinds of group.

# Every phase is a group of some kind and size, and most have a set before it.
PHASE = layout(set_size=np.int8, kind=np.int8, size=np.int8)

GROUP = layout(
    kind=np.int8,
    key=np.int8,  # A set's number, a run's lowest number, or a colour group's colour.
    size=np.int8,
    least=np.int8,  # The size at which it was laid.
    wilds=np.int8,
    owner=np.int8,
    # A run has its card at each number. A set has a count for each colour, and a colour group
    # for each number.
    cards=(np.int8, TOP_NUMBER + 1),
)

# `cards` has the card played as each number. An empty place needs 1, but also takes a 0.
PILE = layout(needs=np.int8, size=np.int8, cards=(np.int8, TOP_NUMBER + 1))

SEAT = layout(
    score=np.int32,
    turns=np.int32,  # Begun in this round.
    hand_size=np.int16,
    rounds_won=np.int8,
    phase_down=np.bool_,
)

# What has happened in this turn.
TURN = layout(
    barred_places=np.int64,  # Where the `taken` card can't go, for as long as it is in the hand.
    taken=np.int8,
    drawn=np.bool_,
    played=np.bool_,
    to_lay=np.int8,  # Cards still to come of a phase that is being laid.
    owes_wild=np.bool_,  # A wild was freed by a swap.
    reversed=np.bool_,
    skips=np.bool_,
    draw_twos=np.int8,
    uno_plays=np.int16,
)

TABLE = table_layout(
    options_layout(OPTIONS, MAX_SEATS),
    turn=TURN,
    round_turns=np.int32,
    round=np.int8,  # From 1, and so also the number of the phase.
    phase=PHASE,
    starter=np.int8,
    direction=np.int8,  # 1 is clockwise, and -1 the other way.
    lapses_happen=np.bool_,
    uno_top=np.int8,
    uno_size=np.int16,
    draw_size=np.int16,
    group_count=np.int8,
    splits=np.int8,
    seats=(SEAT, MAX_SEATS),
    piles=(PILE, PILES),
    groups=(GROUP, MAX_GROUPS),
    dead=(np.int8, CARD_KINDS),  # How many of each card lie in dead piles.
    uno_pile=(np.int8, DECK_SIZE),  # From the bottom up, `uno_top` included.
)

# `cards` and `faces` leave out the wilds; `copies` counts them too.
HAND = layout(cards=np.int64, faces=(np.int8, FACES), copies=(np.int8, CARD_KINDS))

DRAW_PILE = layout(cards=(np.int8, DECK_SIZE))  # In no order.

STATE = state_layout(
    TABLE,
    HAND,
    MAX_SEATS,
    ROW,
    # Starts each round's card stream, so that a round's deal doesn't depend on the play before it.
    rounds_stream=STREAM,
    draw_pile=DRAW_PILE,
    log=LOG,
)
