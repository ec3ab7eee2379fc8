"""Typesetting. All text reaches the template as JSON data, so none of it is ever read as markup."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skipbo_sim.analysis.findings.charts import Plot, figure_of
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.formats import cells
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path, write_whole
from skipbo_sim.support.version import __version__

_TEMPLATE = Path(__file__).with_name("report.typ")

_METHOD = (
    "Bots played every game, and the engine checked each of their moves. A bot sees only what a"
    " player at the table can see. People play otherwise, so a finding holds for the bots that it"
    " names.",
    "A range in brackets, or after ±, is a 95% interval. Games that share a deal count as one"
    " sample. Where several seats, bots or settings are tested at once, Holm's correction applies.",
    "An observed table describes what happened, and shows no cause. An experiment changes one thing"
    " and plays the same deals again.",
    "Unfinished games are counted, never dropped.",
)


@dataclass(frozen=True)
class Chapter:
    heading: str
    findings: list[Finding]
    answer: list[str]  # The sentences that stand for it on page one.
    warnings: list[str]  # Those that the answer needs beside it.


@dataclass(frozen=True)
class Report:
    title: str
    played: Sequence[str]  # What was played, in a paragraph each.
    chapters: Sequence[Chapter]
    plans: Sequence[Plan]
    commands: Sequence[str]


def _svg(plot: Plot) -> str:
    import matplotlib

    image = io.StringIO()
    # Text stays text, and the same chart gives the same bytes.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "skipbo-sim"}):
        figure_of(plot.draw).savefig(image, format="svg", metadata={"Date": None})
    return image.getvalue()


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "title": finding.title,
        "text": " ".join(finding.sentences),
        "other_readings": finding._other_readings and finding._other_readings._asdict(),
        "warnings": list(finding.warnings),
        "caption": finding._caption,
        "chart": _svg(plot) if (plot := finding._plot()) else None,
        **cells(finding)._asdict(),
    }


def _chapter_data(chapter: Chapter) -> dict[str, Any]:
    return {
        "heading": chapter.heading,
        "answer": list(chapter.answer),
        "warnings": chapter.warnings,
        "findings": list(map(_finding_data, chapter.findings)),
    }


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


def pdf_path(out: str | Path) -> Path:
    """Where a report may go. Checked before the work, and so that no other file is overwritten."""
    path = user_path(out)
    if path.suffix.lower() != ".pdf" or path.is_dir():
        raise InputError(f"A report goes to a file whose name ends in .pdf, not to {path}.")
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
        "method": _METHOD,
        "games": [_game_data(game, report.plans) for game in games],
        "commands": list(report.commands),
    }
    pdf = typst.compile(
        str(_TEMPLATE),
        sys_inputs={"report": json.dumps(data)},
        font_paths=[str(Path(matplotlib.get_data_path(), "fonts", "ttf"))],
        ignore_system_fonts=True,
    )
    assert isinstance(pdf, bytes)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, pdf)
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}. Choose another place.") from None
    return path
