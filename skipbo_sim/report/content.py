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
    shares_conditions: bool = False  # The report gives its conditions and warnings once for all.


Part: TypeAlias = "Section | str | Cells | Figure"


@dataclass(frozen=True)
class Chapter:
    heading: str
    parts: list[Part]
    conditions: str = ""  # For its sections that share them, and those of the next chapters.

    @property
    def sections(self) -> list[Section]:
        return [part for part in self.parts if isinstance(part, Section)]


@dataclass(frozen=True)
class Picture:
    """A few bars, each with its number."""

    title: str
    bars: Sequence[tuple[str, float]]  # Their names, and shares from 0 to 1.
    fair: float | None = None  # Where a line stands.


@dataclass(frozen=True)
class Answer:
    """To one question of a first page, in words that need no looking up."""

    question: str
    verdict: str
    sentences: Sequence[str] = ()
    tips: Sequence[str] = ()  # A numbered list.
    figure: str = ""
    figure_means: str = ""
    to_do: str = ""
    caveats: Sequence[str] = ()
    picture: Picture | None = None
    sources: Sequence[Section] = ()  # The first has the headline's details.


@dataclass(frozen=True)
class FirstPage:
    title: str
    introduction: Sequence[str]  # Its paragraphs.
    answers: Sequence[Answer]
    # Findings that answer none of its questions, each with the conditions that are its own.
    others: Sequence[tuple[Section, str]]
    warnings: Sequence[str]
    notes: Sequence[str]  # For its foot.


@dataclass(frozen=True)
class Report:
    title: str
    chapters: Sequence[Chapter]
    # A user's own report has none of the rest.
    first_pages: Sequence[FirstPage] = ()
    plans: Sequence[Plan] = ()
    commands: Sequence[str] = ()

    @property
    def sections(self) -> list[Section]:
        return [section for chapter in self.chapters for section in chapter.sections]
