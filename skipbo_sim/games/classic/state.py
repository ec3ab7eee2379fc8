"""The records that a game of classic Skip-Bo is kept in."""

from typing import Annotated

from skipbo_sim.engine.contract import BaseState, BaseTable
from skipbo_sim.games.classic.cards import CARD_KINDS, MAX_DECK
from skipbo_sim.games.classic.rules import DISCARD_PILES, MAX_SEATS, MAX_STOCK, PILES, Rules
from skipbo_sim.games.shared.deck import deck_places
from skipbo_sim.games.shared.last_turn import LastTurn
from skipbo_sim.native.records import ArrayOf, Int32, Record, UInt8, UInt16

PLAY_SOURCES = ("discard pile", "hand", "stock")


class Discarded(Record):
    """A card in a discard pile. See discards.py."""

    card: UInt8
    under: UInt8  # Where in `table.covered` the card under it is.


class Seat(Record):
    discards: Annotated[ArrayOf[Discarded], DISCARD_PILES]  # The tops; NO_CARD for an empty pile.
    stock_top: UInt8
    stock_size: UInt8
    hand_size: UInt8


class Match(Record):
    """A single game is round 1, and leaves the rest at 0."""

    round: Int32
    turns_before: Int32  # Those of the earlier rounds.
    scores: Annotated[ArrayOf[UInt16], MAX_SEATS]  # Partners both have their side's.
    starter: UInt8  # Of this round.
    rounds_unwon: UInt8  # In a row.


class Table(BaseTable):
    rules: Rules
    match: Match
    needs: Annotated[ArrayOf[UInt8], PILES]
    # The numbers that wilds stand for in each building pile, as a set.
    wilds_as: Annotated[ArrayOf[UInt16], PILES]
    seats: Annotated[ArrayOf[Seat], MAX_SEATS]
    draw_size: UInt8
    pools: UInt8  # See shared/deck.py.
    # The cards of the piles closed since the last shuffle: how many in all, and of each.
    set_aside_size: UInt8
    set_aside: Annotated[ArrayOf[UInt8], CARD_KINDS]
    has_played: bool  # In this turn.
    idle_turns: UInt8  # In a row, with no card played and none left to draw.
    free_place: UInt8
    covered: Annotated[ArrayOf[Discarded], MAX_DECK]
    last_turns: Annotated[ArrayOf[LastTurn], MAX_SEATS]


class Hand(Record):
    queue: int  # See cards.py.


class Row(Record):
    rounds: Int32
    stock_left: Annotated[ArrayOf[Int32], MAX_SEATS]
    score: Annotated[ArrayOf[Int32], MAX_SEATS]


class RawState(BaseState):
    table: Table
    hands: Annotated[ArrayOf[Hand], MAX_SEATS]
    row: Row
    deck: Annotated[ArrayOf[UInt8], deck_places(MAX_DECK, MAX_SEATS * MAX_STOCK)]


class Tallies(Record):
    plays: Annotated[ArrayOf[int], len(PLAY_SOURCES)]  # Cards played, by where they came from.
