"""A finding as text, HTML, Markdown, CSV or JSON. Users' names stay text in all of them."""

import html
import io
import json
import math
import re
import shutil
import sys
import textwrap
from typing import Any, NamedTuple, get_args

import polars as pl
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from skipbo_sim.analysis.findings.digits import Unit, fits_plus_minus, in_a_cell, of_a_change
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import bounds_of
from skipbo_sim.analysis.statistics.intervals import Estimate
from skipbo_sim.support.encoding import for_stdout
from skipbo_sim.support.messages import printable
from skipbo_sim.support.spreadsheets import csv_text

_PROSE_WIDTH = 100
_GAP = 2  # Between columns.
_LONGEST_WORD = 20  # A longer one, such as a bot with its parameters, may be cut to fit.


class Cells(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    is_text: list[bool]  # Text lines up on the left, and numbers on the right.

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def least_width(self, at: int) -> int:
        """Text and headings fold between words. A number stays on one line with its interval."""
        column, is_text = self.column(at), self.is_text[at]
        words = " ".join([self.headings[at], *column * is_text]).split()
        folded = min(max(map(cell_len, words), default=0), _LONGEST_WORD)
        return max([folded, 1, *map(cell_len, column * (not is_text))])


def column_groups(least: list[int], width: int) -> list[list[int]]:
    """The columns of those widths that fit side by side. Each group repeats the first column."""
    groups = [[0]]
    for column in range(1, len(least)):
        needed = sum(least[at] + _GAP for at in groups[-1]) + least[column]
        if needed > width and len(groups[-1]) > 1:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _cell(row: dict[str, Any], name: str, finding: Finding) -> str | tuple[Estimate, Unit]:
    """Text, or a figure, whose form depends on the rest of the table."""
    value, bounds = row[name], bounds_of(name, list(row))
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return printable(value)
    if name.endswith("p_value"):
        return "< 0.001" if value < 0.001 else f"{value:.2g}"
    if isinstance(value, int) and bounds[0] not in row:
        return f"{value:,}"
    low, high = (math.nan if row.get(bound) is None else row[bound] for bound in bounds)
    row_unit: Unit = row["unit"] if row.get("unit") in get_args(Unit) else "number"
    unit = finding.units.get(name, row_unit)
    unit = of_a_change(row_unit) if unit == "change" else unit
    return Estimate(value, low, high), unit


def cells(finding: Finding) -> Cells:
    headings, rows = finding.headings, finding._rows
    if finding._printed_rows is not None:
        rows = rows[list(finding._printed_rows)]
    grid = [[_cell(row, name, finding) for name in headings] for row in rows.to_dicts()]
    # All intervals of a table are written one way. ± saves room, where there are many.
    bounded = sum(bounds_of(name, rows.columns)[0] in rows.columns for name in headings)
    compact = bounded > 2 and all(
        isinstance(cell, str) or fits_plus_minus(*cell) for row in grid for cell in row
    )
    return Cells(
        [printable(heading) for heading in headings.values()],
        [
            [cell if isinstance(cell, str) else in_a_cell(*cell, compact=compact) for cell in row]
            for row in grid
        ],
        [not rows[name].dtype.is_numeric() for name in headings],
    )


def prose(finding: Finding) -> list[str]:
    """The sentences, each warning, the conditions, and then any other readings."""
    warnings = [f"Warning: {warning}" for warning in finding.warnings]
    has_intervals = any(name.split("_")[-1] == "low" for name in finding._rows.columns)
    caption = finding._caption + " Intervals are 95%." * has_intervals
    paragraphs = [" ".join(finding.sentences), *warnings, caption]
    if finding._other_readings:
        heading, by_reading = finding._other_readings
        paragraphs += [heading, *(f"Under {name}: {found}" for name, found in by_reading.items())]
    return [printable(paragraph) for paragraph in paragraphs if paragraph]


def _grid(finding: Finding, width: int) -> list[str]:
    headings, rows, is_text = table = cells(finding)
    page, least = io.StringIO(), list(map(table.least_width, range(len(headings))))
    for group in column_groups(least, width):
        widths = {
            at: max(least[at], *map(cell_len, [headings[at], *table.column(at)])) for at in group
        }
        for _ in range(sum(widths.values()) + _GAP * (len(group) - 1) - width):
            widths[max(group, key=lambda at: (max(widths[at] - least[at], 0), widths[at]))] -= 1
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for at in group:
            side: Any = "left" if is_text[at] else "right"
            grid.add_column(Text(headings[at]), justify=side, overflow="fold", width=widths[at])
        for row in rows:
            grid.add_row(*(Text(row[at]) for at in group))
        Console(file=page, width=width, color_system=None, force_jupyter=False).print(grid, "")
    return [line.rstrip() for line in page.getvalue().splitlines()]


def as_text(finding: Finding) -> str:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
    title = textwrap.fill(printable(finding.title), width)
    after = [textwrap.fill(paragraph, min(width, _PROSE_WIDTH)) for paragraph in prose(finding)]
    return for_stdout("\n".join([title, "", *_grid(finding, width), *after]))


def as_html(finding: Finding) -> str:
    def safe(text: str) -> str:
        # Notebooks read what stands between dollar signs as mathematics, unless a tag parts them.
        return html.escape(text).replace("$", "<span>$</span>")

    def line(tag: str, texts: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{safe(text)}</{tag}>" for text in texts) + "</tr>"

    headings, rows, _ = cells(finding)
    body = "\n".join([line("th", headings), *(line("td", row) for row in rows)])
    after = "".join(f"<p>{safe(paragraph)}</p>" for paragraph in prose(finding))
    return f"<p><b>{safe(finding.title)}</b></p>\n<table>\n{body}\n</table>\n{after}"


def as_markdown(finding: Finding) -> str:
    def safe(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|#$~&])", r"\\\1", printable(text))

    headings, rows, is_text = cells(finding)
    rule = [":--" if left else "--:" for left in is_text]
    grid = [map(safe, headings), rule, *(map(safe, row) for row in rows)]
    lines = "\n".join(f"| {' | '.join(row)} |" for row in grid)
    return "\n\n".join([f"### {safe(finding.title)}", lines, *map(safe, prose(finding))])


def as_csv(finding: Finding) -> str:
    return csv_text(finding._rows).rstrip("\n")


def as_json(finding: Finding) -> str:
    return json.dumps(finding._rows.to_dicts(), indent=1)


def together(findings: dict[str, Finding]) -> Finding:
    """The rows of several tables as one, with a `table` column, for CSV and JSON."""
    named = (f._rows.select(pl.lit(name).alias("table"), pl.all()) for name, f in findings.items())
    return Finding(
        title="",
        table=pl.concat(named, how="diagonal_relaxed"),
        warnings=[warning for finding in findings.values() for warning in finding.warnings],
    )


FORMATS = {"text": as_text, "csv": as_csv, "json": as_json, "markdown": as_markdown}
