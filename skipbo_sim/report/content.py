"""What a report holds, before it is laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from skipbo_sim.findings.cells import Cells
from skipbo_sim.findings.finding import Finding
from skipbo_sim.runs.plan import Plan

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False)
class Section:
    """A question, its answer, a chart and a table."""

    finding: Finding
    question: str = ""
    on_page_one: bool = False
    aside: str = ""  # For page one: the conditions in which it differs from that page's.
    shares_conditions: bool = False  # Page one gives its conditions and warnings, once for all.


Part: TypeAlias = "Section | str | Cells | Figure"


@dataclass(frozen=True)
class Chapter:
    heading: str
    parts: list[Part]

    @property
    def sections(self) -> list[Section]:
        return [part for part in self.parts if isinstance(part, Section)]


@dataclass(frozen=True)
class Report:
    title: str
    chapters: Sequence[Chapter]
    # A user's own report has none of the rest, and so no page of answers.
    played: Sequence[str] = ()  # What was played, in a paragraph each.
    plans: Sequence[Plan] = ()
    commands: Sequence[str] = ()
    notes: Sequence[str] = ()  # For the foot of page one.
    runs: int = 0  # If it is on runs alone, how many. Several have a chapter each.

    @property
    def sections(self) -> list[Section]:
        return [section for chapter in self.chapters for section in chapter.sections]
