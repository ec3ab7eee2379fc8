"""A position file's fields as things to click, for setting up a real table in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from skipbo_sim.scenes.scene import Card

SEAT = "*"  # In a path, the index of the seat that the field is for.

Palette = Sequence[tuple[str | int, Card | None]]  # What the file says, and the card that shows.


@dataclass(frozen=True)
class Field:
    path: tuple[str | int, ...]  # Where it stands in the file.
    label: str
    # A `pile` is listed from its top card down. `groups` are any number of rows of cards.
    kind: Literal["card", "cards", "pile", "groups", "number", "switch", "choice"]
    start: object = None  # None leaves it out of the file.
    palette: Palette = ()
    low: int = 0
    only_with: str = ""  # A rule option, without which the field is left out.


@dataclass(frozen=True)
class Section:
    title: str
    fields: Sequence[Field]


@dataclass(frozen=True)
class Form:
    """As it starts, it holds a possible position."""

    middle: Sequence[Section]
    you: Sequence[Field]
    opponent: Sequence[Field]
    more: Sequence[Section]  # What most people can leave alone.
