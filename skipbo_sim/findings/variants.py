"""A finding's key figures again, with other bots or under other readings of the rules."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from skipbo_sim.findings.digits import Unit
from skipbo_sim.statistics.intervals import Estimate

# An estimate, or a result in words, such as "4, 6, 8, 10".
KeyFigure: TypeAlias = tuple[Estimate, Unit] | str
KeyFigures: TypeAlias = Mapping[str, KeyFigure]  # By a label that needs no context.


class Variant(NamedTuple):
    bots: str
    games: int
    figures: KeyFigures
    warnings: Sequence[str]


class Variants(NamedTuple):
    kind: Literal["Level of play", "Reading"]
    by_name: Mapping[str, Variant]

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for one in self.by_name.values() for label in one.figures))
