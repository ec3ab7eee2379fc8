"""The records that a game of Skip-Buno-10 is kept in."""

from typing import Annotated, TypeAlias

from skipbo_sim.engine.contract import BaseState, BaseTable
from skipbo_sim.engine.streams import Stream
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, DECK_SIZE, FACES, TOP_NUMBER
from skipbo_sim.games.skipbuno.counts import Counts, Row
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, MAX_SEATS, PILES, Rules
from skipbo_sim.native.records import ArrayOf, Int8, Int16, Int32, Record

SET, RUN, COLOUR = range(3)  # The kinds of group.

_ByNumber: TypeAlias = Annotated[ArrayOf[Int8], TOP_NUMBER + 1]


class Phase(Record):
    """A group of some kind and size. Most phases have a set before it."""

    set_size: Int8
    kind: Int8
    size: Int8


class Group(Record):
    kind: Int8
    key: Int8  # A set's number, a run's lowest number, or a colour group's colour.
    size: Int8
    least: Int8  # The size at which it was laid.
    wilds: Int8
    owner: Int8
    # A run has its card at each number. A set has a count for each colour, and a colour group
    # for each number.
    cards: _ByNumber


class Pile(Record):
    needs: Int8  # An empty place needs 1, but also takes a 0.
    size: Int8
    cards: _ByNumber  # The card played as each number.


class Seat(Record):
    score: Int32
    turns: Int32  # Begun in this round.
    hand_size: Int16
    rounds_won: Int8
    phase_down: bool
    # As their last turn ended, which hints at their hand. Zeros if that isn't known.
    needed: Int16  # By the Skip-Bo piles, as a set.
    passed_on: Int8  # One more than the Uno pile's colour, if they played nothing on it.


class Turn(Record):
    """What has happened in this turn."""

    barred_places: int  # Where the `taken` card can't go, for as long as it is in the hand.
    taken: Int8
    drawn: bool
    played: bool
    to_lay: Int8  # Cards still to come of a phase that is being laid.
    owes_wild: bool  # A wild was freed by a swap.
    must_answer: bool  # The `draw_twos` are due from this player, unless they stack another.
    reversed: bool
    skips: bool  # By a Skip or a Draw 2.
    played_skip: bool
    uno_plays: Int16
    draw_twos: Int32  # With those that they were stacked on.


class Table(BaseTable):
    rules: Rules
    turn: Turn
    round_turns: Int32
    round: Int8  # From 1, and so also the number of the phase.
    phase: Phase
    starter: Int8
    direction: Int8  # 1 is clockwise, and -1 the other way.
    lapses_happen: bool
    uno_top: Int8
    uno_size: Int16
    draw_size: Int16
    group_count: Int8
    splits: Int8
    seats: Annotated[ArrayOf[Seat], MAX_SEATS]
    piles: Annotated[ArrayOf[Pile], PILES]
    groups: Annotated[ArrayOf[Group], MAX_GROUPS]
    dead: Annotated[ArrayOf[Int8], CARD_KINDS]  # How many of each card lie in dead piles.
    uno_pile: Annotated[ArrayOf[Int8], DECK_SIZE]  # From the bottom up, `uno_top` included.


class Hand(Record):
    cards: int  # As a set, without the wilds.
    faces: Annotated[ArrayOf[Int8], FACES]  # How many of each, without the wilds.
    copies: Annotated[ArrayOf[Int8], CARD_KINDS]


class DrawPile(Record):
    cards: Annotated[ArrayOf[Int8], DECK_SIZE]  # In no order.


class RawState(BaseState):
    table: Table
    hands: Annotated[ArrayOf[Hand], MAX_SEATS]
    row: Row
    # Starts each round's card stream, so that a round's deal doesn't depend on the play before it.
    rounds_stream: Stream
    draw_pile: DrawPile
    counts: Counts
