"""Typesetting. All text reaches the template as JSON data, so none of it is ever read as markup."""

import io
import json
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import polars as pl

from skipbo_sim.analysis.findings.charts import figure_of
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.formats import Cells, cells, column_groups
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path, write_whole
from skipbo_sim.support.messages import printable
from skipbo_sim.support.version import __version__

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TEMPLATE = Path(__file__).with_name("report.typ")
_LETTERS_ACROSS, _WIDEST_COLUMN = 104, 28  # In the small type of a wide table.

_METHOD = (
    "Bots played every game, and the engine checked each of their moves. A bot sees only what a"
    " player at the table can see. People play otherwise, so a finding holds for the bots that it"
    " names.",
    "A range in brackets, or after ±, is a 95% interval. Games that share a deal count as one"
    " sample. Where several seats, bots or settings are tested at once, Holm's correction applies.",
    "An observed table describes what happened, and shows no cause. An experiment changes one thing"
    " and plays the same deals again.",
)
_OF_OUR_OWN = "Unfinished games are counted, never dropped."  # A user's filter may drop them.


Part: TypeAlias = "Finding | str | pl.DataFrame | Figure"


@dataclass(frozen=True)
class Chapter:
    heading: str
    parts: list[Part]
    answer: list[str]  # The sentences that stand for it on page one.
    warnings: list[str]  # Those that the answer needs beside it.


@dataclass(frozen=True)
class Report:
    title: str
    played: Sequence[str]  # What was played, in a paragraph each.
    chapters: Sequence[Chapter]
    plans: Sequence[Plan]
    commands: Sequence[str]


def _svg(figure: "Figure", **saving: Any) -> str:
    import matplotlib

    image = io.StringIO()
    # Text stays text, and the same chart gives the same bytes.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "skipbo-sim"}):
        figure.savefig(image, format="svg", metadata={"Date": None}, **saving)
    return image.getvalue()


def _letters_needed(table: Cells, at: int) -> int:
    """Here an interval may go below its figure, and text should not fold at every word."""
    pieces = table.headings[at].split()
    pieces += [piece for cell in table.column(at) for piece in cell.split(" (")]
    return min(max(map(len, pieces), default=1), _WIDEST_COLUMN)


def _tables_data(finding: Finding) -> list[dict[str, Any]]:
    """A table that is too wide for the page is cut into several."""
    table = cells(finding)
    widths = [_letters_needed(table, at) for at in range(len(table.headings))]
    return [
        {
            "headings": [table.headings[at] for at in group],
            "is_text": [table.is_text[at] for at in group],
            "rows": [[row[at] for at in group] for row in table.rows],
        }
        for group in column_groups(widths, _LETTERS_ACROSS)
    ]


def _part_data(part: Part) -> dict[str, Any]:
    if isinstance(part, str):
        return {"kind": "text", "paragraphs": re.split(r"\n\s*\n", part.replace("\r\n", "\n"))}
    if isinstance(part, pl.DataFrame):
        return {"kind": "table", "tables": _tables_data(Finding(title="", table=part))}
    if not isinstance(part, Finding):
        return {"kind": "figure", "svg": _svg(part, bbox_inches="tight")}
    plot = part._plot()
    return {
        "kind": "finding",
        "title": part.title,
        "text": " ".join(part.sentences),
        "other_readings": part._other_readings and part._other_readings._asdict(),
        "warnings": list(part.warnings),
        "caption": part._caption,
        "svg": plot and _svg(figure_of(plot.draw)),
        "tables": _tables_data(part),
    }


def _chapter_data(chapter: Chapter) -> dict[str, Any]:
    return {
        "heading": chapter.heading,
        "answer": list(chapter.answer),
        "warnings": chapter.warnings,
        "parts": list(map(_part_data, chapter.parts)),
    }


def _printable(data: Any) -> Any:
    """Characters that no font has a shape for are spelled out, as in a terminal."""
    if isinstance(data, dict):
        return {key: value if key == "svg" else _printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_printable, data))
    return printable(re.sub(r"[^\S\n]", " ", data)) if isinstance(data, str) else data


def _game_data(game: Game, plans: Sequence[Plan]) -> dict[str, Any]:
    players = (bot for plan in plans if plan.game is game for bot in plan.bots)
    played = {bot.get("bot") for bot in players}  # Users' own have no such name.
    return {
        "title": game.title,
        "bots": {bot.name: bot.summary for bot in game.bots if bot.name in played},
        "printed": game.printed_rules,
        "rulings": game.rulings,
        "guesses": [option.name for option in game.options if option.basis == "guess"],
    }


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"Can't write {path}: {error.strerror}. Choose another place.")


def pdf_path(out: str | Path) -> Path:
    """Where a report may go. Checked before the work, and so that no other file is overwritten."""
    path = user_path(out)
    if path.suffix.lower() != ".pdf" or path.is_dir():
        raise InputError(f"A report goes to a file whose name ends in .pdf, not to {path}.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(path, error) from None
    return path


def write_pdf(report: Report, out: str | Path) -> Path:
    import matplotlib
    import typst

    path, games = pdf_path(out), dict.fromkeys(plan.game for plan in report.plans)
    data = {
        "title": report.title,
        "version": __version__,
        "played": list(report.played),
        "chapters": list(map(_chapter_data, report.chapters)),
        "method": [*_METHOD, *[_OF_OUR_OWN] * bool(report.plans)],
        "games": [_game_data(game, report.plans) for game in games],
        "commands": list(report.commands),
    }
    pdf = typst.compile(
        str(_TEMPLATE),
        sys_inputs={"report": json.dumps(_printable(data))},
        font_paths=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        ignore_system_fonts=True,
    )
    assert isinstance(pdf, bytes)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, pdf)
    except OSError as error:
        raise _unwritable(path, error) from None
    return path
