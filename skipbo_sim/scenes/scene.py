"""The table as plain data. The browser's page and the notebook's picture are both drawn from it.

A game describes what lies where, and by which clicks each move is made. So whoever draws a scene
needs to know no rule.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skipbo_sim.support.arrays import Array

HAND = "hand"  # The id of every seat's hand.
MOVER = -2  # In a Telling, the seat that made the move.


@dataclass(frozen=True)
class Card:
    name: str  # In words, as in "red 5".
    face: str  # What is printed large.
    colour: str  # red, yellow, green, blue, wild or back.
    caption: str = ""  # A word below the face.
    suited: bool = False  # Its colour matters, so it also shows that colour's shape.
    code: int = -1  # The game's number for it, by which a Gesture names it.


BACK = Card("a card, face down", "", "back")


@dataclass(frozen=True)
class Chips:
    orange: int
    purple: int
    worth: int


@dataclass(frozen=True)
class Slot:
    """Chips that lie unseen behind doors."""

    chips: Chips
    known_empty: tuple[bool, ...]  # For each door.


@dataclass(frozen=True)
class Spot:
    """A place for cards. Its id is its own within a seat's area, and within the middle."""

    id: str
    label: str
    cards: Sequence[Card]  # From the bottom up, or from left to right.
    # Of a stack only the top card shows. Of a column all do, but only the top one can be moved.
    spread: Literal["stack", "column", "row"] = "stack"
    count: int | None = None  # How many cards there are, if that is to be shown.
    note: str = ""
    slot: Slot | None = None


@dataclass(frozen=True)
class Area:
    """A player's part of the table, or a row in the middle."""

    spots: Sequence[Spot]
    notes: Sequence[str] = ()
    chips: Chips | None = None


@dataclass(frozen=True)
class Scene:
    middle: Sequence[Area]
    seats: Sequence[Area]
    heading: str = ""  # What everybody is playing for, where that changes.
    prompt: str = ""  # What the seat to move can do now.
    # The moves that need no card, as a Gesture's target and the words on its button.
    buttons: Sequence[tuple[str, str]] = ()
    # While a deed of several moves is under way: the words on a button that completes it.
    shortcut: str = ""


class Gesture(NamedTuple):
    """How a move is made: a card is picked from one spot, and put on another.

    Without a card it is a click on the target. Without a target it is a click on the card.
    """

    source: str = ""
    card: Card | None = None
    target: str = ""


@dataclass(frozen=True)
class Choice:
    """An answer that tells apart the moves with one gesture."""

    question: str
    answer: str
    note: str = ""
    card: Card | None = None  # A picture for the answer,
    chips: Chips | None = None  # or this one.
    always_asked: bool = False  # Even if there is no other answer.


class Telling(NamedTuple):
    """What a seat did or underwent, in the past tense, so that it reads on from "You" too."""

    seat: int  # From 0, or MOVER. NONE for a sentence that is whole.
    words: str
    stops_play: bool = False  # The table changes so much that players need a moment.


@dataclass(frozen=True)
class Scenery:
    """What a game provides to be seen and played. Records arrive unpacked."""

    # (table, the hands that show by seat from 0, the array of events so far).
    scene: Callable[[Any, Mapping[int, Any], Array], Scene]
    # (move), for every well-formed move.
    gesture: Callable[[int], Gesture]
    # (table, a legal move): a word or two for its target, and what is left to choose.
    choices: Callable[[Any, int], tuple[str, Sequence[Choice]]]
    # (move, its events). It never names a card that was drawn.
    tell: Callable[[int, Sequence[Any]], Sequence[Telling]]
    # When no move of a gesture is legal, these faults explain it worst, the very worst first.
    vague_faults: Sequence[int]
    # The kinds of event, a draw aside, that show everybody something that was hidden.
    revealing_events: Sequence[int]
    ending_targets: Sequence[str]  # The spots where a card ends the turn, and isn't played.
    pitch: str  # The game in one sentence.
    emblem: Sequence[Card]  # Three cards that stand for it.
    length_option: tuple[str, str]  # The rule option that makes a game longer, and its label.
    handicap_option: str  # One for each seat, of which less is better.
    unplayable_options: Sequence[str] = ()  # The browser's table can't show a game with these on.
