"""What the table says, as plain data: of a move, of the score, and of the rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from skipbo_sim.support.wording import listed

MOVER = -2  # In a Telling, the seat that made the move.

Name: TypeAlias = Callable[[int], str]  # Of a seat from 0, within a sentence: "you" or "seat 3".


def whose(name: str) -> str:
    return "your" if name == "you" else f"{name}'s"


def together(seats: Iterable[int], name: Name) -> str:
    return listed(sorted(map(name, seats), key=lambda one: one != "you"))


class Telling(NamedTuple):
    """What a seat did or underwent, in the past tense, so that it reads on from "You" too."""

    seat: int  # From 0, or MOVER. NONE for a sentence that is whole.
    words: str
    stops_play: bool = False  # The table changes so much that players need a moment.
    # A summary merges the tellings that share a gist. If that has "{}", it is said with their
    # count, as in "played 3 cards"; if not, only the last is said. "" never merges, None omits it.
    gist: str | None = ""
    is_aside: bool = False  # A whole sentence, which is said to that seat alone.


def aside(seat: int, sentence: str, gist: str = "") -> Telling:
    return Telling(seat, sentence, gist=gist, is_aside=True)


@dataclass(frozen=True)
class Passage:
    """A part of the rules."""

    title: str
    sentences: Sequence[str]
    folded: bool = False  # Few players need it.
