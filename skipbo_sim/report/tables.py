"""Tables as the template takes them, cut to the width of a page."""

import re
from collections.abc import Sequence
from typing import Any

from skipbo_sim.findings.cells import Cells, column_groups, variant_cells, variant_notes
from skipbo_sim.findings.variants import Variant, Variants

PAGE_LETTERS = 122  # Across the page, in the type of a table.
_WIDEST_TEXT = 38  # Longer text folds.
_WITH_INTERVAL = re.compile(r"((?:[*?] )?[-+]?\d[\d,.]*%?)(?: (±[\d,.]+|\(\S+ to \S+\)))?")
_UNSIGNED_RANGE = re.compile(r"\(([\d,.]+) to ([\d,.]+)\)")
_SMALL_TYPE = 0.8  # That of an interval, against that of its figure.


def _in_two(cell: str, *, with_dash: bool) -> list[str]:
    """A figure with a true minus sign, and its interval."""
    if not (found := _WITH_INTERVAL.fullmatch(cell)):
        return [cell, ""]
    figure, interval = (text.replace("-", "\N{MINUS SIGN}") for text in found.groups(""))
    return [figure, interval.replace(" to ", "\N{EN DASH}") if with_dash else interval]


def _rows(table: Cells) -> list[list[list[str]]]:
    """Ranges have a dash, unless it could be taken for a sign."""
    figures = [
        cell for at, is_text in enumerate(table.is_text) if not is_text for cell in table.column(at)
    ]
    with_dash = all(_UNSIGNED_RANGE.search(cell) for cell in figures if " to " in cell)
    return [
        [
            [cell, ""] if is_text else _in_two(cell, with_dash=with_dash)
            for cell, is_text in zip(row, table.is_text, strict=True)
        ]
        for row in table.rows
    ]


def column_letters(table: Cells) -> list[int]:
    """How wide each column is. A heading may fold onto three lines."""
    rows, widths = _rows(table), []
    for at, heading in enumerate(table.headings):
        needed = [len(row[at][0]) + _SMALL_TYPE * len(row[at][1]) + 1 for row in rows]
        folded = [len(heading) / 3 + 3, *(1.1 * len(word) for word in heading.split())]
        widths.append(round(min(max(needed + folded), _WIDEST_TEXT)))
    return widths


def tables_data(table: Cells) -> list[dict[str, Any]]:
    """A table that is too wide for the page is cut into several."""
    rows, widths = _rows(table), column_letters(table)
    return [
        {
            "headings": [table.headings[at] for at in group],
            "is_text": [table.is_text[at] for at in group],
            "letters": [widths[at] for at in group],
            "rows": [[row[at] for at in group] for row in rows],
        }
        for group in column_groups(widths, PAGE_LETTERS, table.labels)
    ]


def _joined(several: Sequence[Variants]) -> Variants:
    """The key figures of many findings in one table. A label that comes again gets a number."""
    joined: dict[str, Variant] = {}
    taken: list[str] = []
    for variants in several:
        again = {label: taken.count(label) for label in variants.labels}
        taken += variants.labels
        for name, one in variants.by_name.items():
            figures = {
                label + f" ({again[label] + 1})" * bool(again[label]): figure
                for label, figure in one.figures.items()
            }
            first = joined.setdefault(name, one._replace(figures={}))
            joined[name] = first._replace(figures={**first.figures, **figures})
    return Variants(several[0].kind, joined)


def variants_data(several: Sequence[Variants], *, side_by_side: bool) -> dict[str, Any] | None:
    """A row for each level or reading, or a column if they stand `side_by_side`."""
    if not several:
        return None
    table = variant_cells(_joined(several))
    if side_by_side:
        headings, *rows = map(list, zip(table.headings, *table.rows, strict=True))
        table = Cells(headings, rows, [True, *[False] * len(table.rows)])
    return {"tables": tables_data(table), "note": " ".join(variant_notes(several))}
