"""A finding as text, HTML, Markdown, CSV or JSON. Users' names stay text in all of them."""

import html
import io
import json
import re
import shutil
import sys
import textwrap
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from skipbo_sim.findings.cells import (
    GAP,
    Cells,
    cells,
    column_groups,
    variant_cells,
    variant_notes,
)
from skipbo_sim.findings.content import Content
from skipbo_sim.findings.tables import bounds_in
from skipbo_sim.support.messages import for_stdout, printable
from skipbo_sim.support.spreadsheets import csv_text

_PROSE_WIDTH = 100


def _prose(finding: Content) -> list[str]:
    """The sentences, each warning, and the conditions."""
    warnings = [f"Warning: {warning}" for warning in finding.warnings]
    has_intervals = any(bounds_in(finding._rows, name) for name in finding._rows.columns)
    caption = finding._caption + " Intervals are 95%." * has_intervals
    paragraphs = [" ".join(finding.sentences), *warnings, caption]
    return [printable(paragraph) for paragraph in paragraphs if paragraph]


def _blocks(finding: Content) -> list[tuple[Cells, list[str]]]:
    """Each table with the paragraphs that follow it. The finding's own comes first."""
    return [(cells(finding), _prose(finding))] + [
        (variant_cells(one), [printable(" ".join(variant_notes([one])))])
        for one in finding._variants
    ]


def _grid(table: Cells, width: int) -> list[str]:
    headings, rows, is_text, labels = table
    page, least = io.StringIO(), list(map(table.least_width, range(len(headings))))
    for group in column_groups(least, width, labels):
        widths = {
            at: max(least[at], *map(cell_len, [headings[at], *table.column(at)])) for at in group
        }
        for _ in range(sum(widths.values()) + GAP * (len(group) - 1) - width):
            widths[max(group, key=lambda at: (max(widths[at] - least[at], 0), widths[at]))] -= 1
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for at in group:
            side: Any = "left" if is_text[at] else "right"
            grid.add_column(Text(headings[at]), justify=side, overflow="fold", width=widths[at])
        for row in rows:
            grid.add_row(*(Text(row[at]) for at in group))
        Console(file=page, width=width, color_system=None, force_jupyter=False).print(grid, "")
    return [line.rstrip() for line in page.getvalue().splitlines()]


def _wrapped(text: str, width: int) -> str:
    """Options and paths stay whole, so that they can be copied."""
    return textwrap.fill(text, width, break_on_hyphens=False)


def as_text(finding: Content) -> str:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
    above = filter(None, [finding._question, finding.title])
    lines = [_wrapped(printable(text), width) for text in above]
    for table, paragraphs in _blocks(finding):
        lines += ["", *_grid(table, width)]
        lines += [_wrapped(paragraph, min(width, _PROSE_WIDTH)) for paragraph in paragraphs]
    return for_stdout("\n".join(lines))


def as_html(finding: Content) -> str:
    def safe(text: str) -> str:
        # Notebooks read what stands between dollar signs as mathematics, unless a tag parts them.
        return html.escape(text).replace("$", "<span>$</span>")

    def line(tag: str, texts: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{safe(text)}</{tag}>" for text in texts) + "</tr>"

    parts = [f"<h4>{safe(finding._question)}</h4>"] * bool(finding._question)
    parts.append(f"<p><b>{safe(finding.title)}</b></p>")
    for (headings, rows, *_), paragraphs in _blocks(finding):
        parts += ["<table>", line("th", headings), *(line("td", row) for row in rows), "</table>"]
        parts.append("".join(f"<p>{safe(paragraph)}</p>" for paragraph in paragraphs))
    return "\n".join(parts)


def as_markdown(finding: Content) -> str:
    def safe(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|#$~&])", r"\\\1", printable(text))

    parts = [f"## {safe(finding._question)}"] * bool(finding._question)
    parts.append(f"### {safe(finding.title)}")
    for (headings, rows, is_text, _), paragraphs in _blocks(finding):
        rule = [":--" if left else "--:" for left in is_text]
        grid = [map(safe, headings), rule, *(map(safe, row) for row in rows)]
        parts += ["\n".join(f"| {' | '.join(row)} |" for row in grid), *map(safe, paragraphs)]
    return "\n\n".join(parts)


def as_csv(finding: Content) -> str:
    return printable(csv_text(finding._rows)).rstrip("\n")


def as_json(finding: Content) -> str:
    return json.dumps(finding._rows.to_dicts(), indent=1)


FORMATS = {"text": as_text, "csv": as_csv, "json": as_json, "markdown": as_markdown}
