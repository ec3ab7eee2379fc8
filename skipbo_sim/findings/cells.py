"""A finding's tables as they are printed: a text for each cell."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from rich.cells import cell_len

from skipbo_sim.findings.content import Content
from skipbo_sim.findings.digits import Unit, fits_plus_minus, in_a_cell, of_a_change
from skipbo_sim.findings.tables import bounds_in
from skipbo_sim.findings.variants import KeyFigure, KeyFigures, Variants
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.messages import printable
from skipbo_sim.support.wording import counted, listed

GAP = 2  # Between columns.
_LONGEST_WORD = 20  # A longer one, such as a bot with its parameters, may be cut to fit.
_MOST_KEY_FIGURES, _MOST_WARNINGS = 12, 3


class Cells(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    is_text: list[bool]  # Text lines up on the left, and numbers on the right.
    labels: int = 1  # So many of the first columns say what a row is about.

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def least_width(self, at: int) -> int:
        """Text and headings fold between words. A number stays on one line with its interval."""
        column, is_text = self.column(at), self.is_text[at]
        words = " ".join([self.headings[at], *column * is_text]).split()
        folded = min(max(map(cell_len, words), default=0), _LONGEST_WORD)
        return max([folded, 1, *map(cell_len, column * (not is_text))])


def column_groups(least: list[int], width: int, labels: int = 1) -> list[list[int]]:
    """The columns of those widths that fit side by side. Each group repeats the rows' labels."""
    groups = [list(range(labels))]
    for column in range(labels, len(least)):
        needed = sum(least[at] + GAP for at in groups[-1]) + least[column]
        if needed > width and len(groups[-1]) > labels:
            groups.append(list(range(labels)))
        groups[-1].append(column)
    return groups


def _cell(row: dict[str, Any], name: str, bounds: Sequence[str], finding: Content) -> KeyFigure:
    """Text, or a figure, whose form depends on the rest of the table."""
    value = row[name]
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return printable(value)
    if name.endswith("p_value"):
        return "< 0.001" if value < 0.001 else f"{value:.2g}"
    if isinstance(value, int) and not bounds:
        return f"{value:,}"
    low, high = [math.nan if row[one] is None else row[one] for one in bounds] or [math.nan] * 2
    row_unit: Unit = row["unit"] if row.get("unit") in get_args(Unit) else "number"
    unit = finding.units.get(name, row_unit)
    unit = of_a_change(row_unit) if unit == "change" else unit
    if unit == "number" and not bounds and float(value).is_integer():
        return f"{value:z,.0f}"
    return Estimate(value, low, high), unit


def _texts(grid: Sequence[Sequence[KeyFigure]], *, prefer_compact: bool) -> list[list[str]]:
    """All intervals of a table are written one way."""
    figures = [cell for row in grid for cell in row if not isinstance(cell, str)]
    compact = prefer_compact and all(fits_plus_minus(*figure) for figure in figures)
    return [
        [
            printable(cell) if isinstance(cell, str) else in_a_cell(*cell, compact=compact)
            for cell in row
        ]
        for row in grid
    ]


def _printed_rows(finding: Content) -> list[dict[str, Any]]:
    rows, printed = finding._rows, finding._printed_rows
    return (rows if printed is None else rows[list(printed)]).to_dicts()


def cells(finding: Content, *, prefer_compact: bool = False) -> Cells:
    names, printed = list(finding.headings), _printed_rows(finding)
    bounds = {name: bounds_in(finding._rows, name) for name in names}
    grid = [[_cell(row, name, bounds[name], finding) for name in names] for row in printed]
    bounded = sum(map(bool, bounds.values()))  # ± saves room, where there are many.
    rows = _texts(grid, prefer_compact=prefer_compact or bounded > 2)
    for name, marks in (finding._marks or {}).items():
        for row, mark in zip(rows, marks, strict=True):
            row[names.index(name)] = f"{mark} {row[names.index(name)]}".strip()
    if finding._grouped_by in names:
        at = names.index(finding._grouped_by)
        for nth in range(1, len(rows)):
            rows[nth][at] *= grid[nth][at] != grid[nth - 1][at]
    return Cells(
        [printable(heading) for heading in finding.headings.values()],
        rows,
        [not finding._rows[name].dtype.is_numeric() for name in names],
    )


def key_figures(finding: Content) -> KeyFigures:
    """Those that it names, or else the first column of estimates in its table."""
    if finding._key_figures is not None:
        return finding._key_figures
    names = list(finding.headings)
    main = next((name for name in names if bounds_in(finding._rows, name)), names[-1])

    def label(row: dict[str, Any]) -> str:
        keys = names[: names.index(main)]
        where = ", ".join(f"{finding.headings[name].lower()} {row[name]}" for name in keys)
        return finding.headings[main] + f" ({where})" * bool(keys)

    rows = _printed_rows(finding)[:_MOST_KEY_FIGURES]
    return {label(row): _cell(row, main, bounds_in(finding._rows, main), finding) for row in rows}


def variant_cells(variants: Variants) -> Cells:
    """A row for each level of play or reading, and a column for each key figure."""
    labels = variants.labels
    grid = [
        [name, *(one.figures.get(label, "") for label in labels)]
        for name, one in variants.by_name.items()
    ]
    return Cells(
        [variants.kind, *map(printable, labels)],
        _texts(grid, prefer_compact=True),
        [True, *[False] * len(labels)],
    )


def variant_notes(several: Sequence[Variants]) -> list[str]:
    """What was played for those tables, which are of one kind, and what to beware of."""
    played = [(name, one) for variants in several for name, one in variants.by_name.items()]
    sizes: dict[str, list[int]] = {}
    for name, one in played:
        who = f"{name} is {one.bots}" if several[0].kind == "Level of play" else one.bots
        sizes.setdefault(who, []).append(one.games)

    def games(counts: list[int]) -> str:
        return f"{min(counts):,} to " * (min(counts) < max(counts)) + counted(max(counts), "game")

    causes = dict.fromkeys(
        f"Warning ({name}): {warning.partition('. ')[0].rstrip('.')}."
        for name, one in played
        for warning in one.warnings
    )
    more = len(causes) - _MOST_WARNINGS
    return [
        "Played by " * (several[0].kind == "Reading")
        + listed([f"{who} ({games(counts)} a run)" for who, counts in sizes.items()])
        + ".",
        *list(causes)[:_MOST_WARNINGS],
        *[f"That leaves out {counted(more, 'more warning')}."] * (more > 0),
    ]
