"""The table as plain data. The browser's page and the notebook's picture are both drawn from it.

A game describes what lies where, and by which clicks each move is made. So whoever draws a scene
needs to know no rule.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from skipbo_sim.scenes.voice import Name, Passage, Telling
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import Settings

HAND = "hand"  # The id of every seat's hand.
# Before a spot's id in a gesture: it is in the area of the mover's partner, or of another player.
PARTNERS, OTHERS = "partner-", "other-"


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
    owner: int | None = None  # Of a spot in the middle: the seat, from 1, that laid it.
    takeable: Sequence[int] = ()  # The codes of the cards that may be taken from it.


@dataclass(frozen=True)
class Area:
    """A player's part of the table, or a row in the middle."""

    spots: Sequence[Spot]
    notes: Sequence[str] = ()
    chips: Chips | None = None
    partner: int | None = None  # A seat, from 1.


@dataclass(frozen=True)
class Scene:
    middle: Sequence[Area]
    seats: Sequence[Area]
    heading: str = ""  # What everybody is playing for, where that changes.
    prompt: str = ""  # What the seat to move can do now.
    # The moves that need no card, as a Gesture's target and the words on its button.
    buttons: Sequence[tuple[str, str]] = ()
    # While a step of several moves is under way, such as laying a phase: the button that ends it.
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
    rank: int = 0  # Answers with a lower one are offered first.
    door: int = 0  # The first that it opens, from 1.


@dataclass(frozen=True)
class Cost:
    card: Card
    points: int


@dataclass(frozen=True)
class Round:
    """One that has ended."""

    number: int
    title: str
    why: str  # How it came to end.
    points: Sequence[int]  # By seat, and so are the totals.
    totals: Sequence[int]
    mine: str = ""  # What it meant for the reader,
    cards: Sequence[Cost] = ()  # and which of their cards counted.


@dataclass(frozen=True)
class Standing:
    seat: int  # From 1.
    place: int
    total: int


@dataclass(frozen=True)
class Sheet:
    """The score."""

    note: str  # What wins.
    standings: Sequence[Standing]  # The best first.
    rounds: Sequence[Round]


@dataclass(frozen=True)
class Scenery:
    """What a game provides to be seen and played. Records arrive unpacked."""

    # (table, the hands that show by seat from 0, the array of events so far).
    scene: Callable[[Any, Mapping[int, Any], Array], Scene]
    # (move), for every well-formed move.
    gesture: Callable[[int], Gesture]
    # (table, hand, a legal move): a word or two for its target, and each way to choose the rest.
    choices: Callable[[Any, Any, int], tuple[str, Sequence[Sequence[Choice]]]]
    # (the table before it, move, its events, name). Only an aside names a card that was drawn.
    tell: Callable[[Any, int, Sequence[Any], Name], Sequence[Telling]]
    # (table, the array of events so far, name, the reader's seat from 0 or None).
    sheet: Callable[[Any, Array, Name, int | None], Sheet | None]
    # (table, the array of events, name), once the game is over: how it came to end that way.
    ending: Callable[[Any, Array, Name], Sequence[str]]
    # (table): what a newcomer needs for their first turn, in three sentences or so.
    welcome: Callable[[Any], Sequence[str]]
    # (rules, players): the rules in force, and how to play them at this table.
    rulebook: Callable[[Settings, int], Sequence[Passage]]
    # (table, a gesture that is no move): the rule against it.
    no_move: Callable[[Any, Gesture], str]
    # (table): what the places take now, for a card that has nothing but `misfits` against it.
    wanted: Callable[[Any], str]
    misfits: Sequence[int]
    # When no move of a gesture is legal, these faults explain it worst, the very worst first.
    vague_faults: Sequence[int]
    # The kinds of event, a draw aside, that show everybody something that was hidden.
    revealing_events: Sequence[int]
    ending_targets: Sequence[str]  # The spots where a card ends the turn, and isn't played.
    pitch: str  # The game in one sentence.
    emblem: Sequence[Card]  # Three cards that stand for it.
