"""A report of a user's own: any findings, with their text, tables and figures between."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skipbo_sim.findings.cells import Cells
from skipbo_sim.findings.collection import Findings
from skipbo_sim.findings.finding import Finding
from skipbo_sim.report.content import Chapter, Part, Report, Section
from skipbo_sim.report.own_tables import own_cells
from skipbo_sim.report.pdf import pdf_path, write_pdf
from skipbo_sim.support.errors import InputError, shown

MAX_PARTS, MAX_CELLS = 1000, 50_000


def _check_size(rows: int, columns: int, where: str) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table in {where} has more than {MAX_CELLS:,} cells, too many to print. Sum it up"
            " with sim.estimate, or take its first rows with head."
        )


def _table(given: Any, where: str) -> Cells:
    if isinstance(given, pl.Series | pd.Series):
        given = given.to_frame("" if given.name is None else str(given.name))
    if isinstance(given, pl.LazyFrame):
        given = given.head(MAX_CELLS // max(len(given.collect_schema()), 1) + 1).collect()
    _check_size(len(given), len(given.columns), where)
    if not len(given.columns):
        raise InputError(f"The table in {where} has no columns. Leave it out.")
    return own_cells(given)


def _parts(given: Any, where: str = "the report") -> Iterator[Part]:
    if isinstance(given, Finding):
        _check_size(len(given._printed_rows or given._rows), len(given.headings), where)
        yield Section(given, given._question)
    elif isinstance(given, str | Figure):
        yield given
    elif isinstance(given, Axes):
        yield given.figure.figure
    elif isinstance(given, pl.DataFrame | pl.LazyFrame | pl.Series | pd.DataFrame | pd.Series):
        yield _table(given, where)
    elif isinstance(given, Findings):
        yield from map(Section, given._headlines)
    elif isinstance(given, Iterable) and not isinstance(given, Mapping | bytes):
        for number, part in enumerate(given, 1):
            if number > MAX_PARTS:
                raise InputError(f"A report has at most {MAX_PARTS:,} parts. Write several.")
            yield from _parts(part, f"part {number} of {where}")
    else:
        raise InputError(
            f"{shown(given)}, in {where}, can't go into a report. Give a finding, a run, a text, a"
            " polars or pandas table, or a matplotlib figure."
        )


def write_report(parts: Any, out: str | Path, *, title: str | None = None) -> Path:
    """Write findings, texts, polars or pandas tables and matplotlib figures to a PDF, in order.

    `parts` is a list of them, or a dict of such lists by chapter heading. Text is printed as it
    is, and never read as markup. An empty line in it starts a paragraph.
    """
    path = pdf_path(out)
    if not isinstance(title, str | None):
        raise InputError(f"Give text for the title, not {shown(title)}.")
    chapters = []
    for heading, given in parts.items() if isinstance(parts, Mapping) else [("", parts)]:
        where = f"the chapter {shown(heading)}" if heading else "the report"
        if not (found := list(_parts(given, where))):
            raise InputError(f"There is nothing in {where}. Give it a finding or a text.")
        chapters.append(Chapter(str(heading), found))
    if not chapters:
        raise InputError("There is nothing in the report. Give it a finding or a text.")
    return write_pdf(Report(title or "Findings", chapters), path)
