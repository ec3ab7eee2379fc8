"""What a person is asked before a game in the browser. Every other rule option is folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from skipbo_sim.support.options import Settings


@dataclass(frozen=True)
class Variant:
    words: str
    rules: Settings = field(default_factory=dict)  # Those that differ from the defaults.
    note: str = ""
    warning: str = ""


@dataclass(frozen=True)
class Question:
    title: str
    variants: Sequence[Variant]  # The first is the default.


@dataclass(frozen=True)
class Menu:
    """Each pair is a rule option and its label."""

    length: tuple[str, str]  # What makes a game longer.
    handicap: tuple[str, str]  # An option with a value for each seat, where less is easier.
    questions: Sequence[Question] = ()
    deck: Sequence[tuple[str, str]] = ()  # What the deck is made of.
