"""A report as the data that report.typ sets: first pages, the sections, and the back."""

import io
import re
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from skipbo_sim.engine.game import Bot, Game
from skipbo_sim.findings import charts
from skipbo_sim.findings.cells import GAP, Cells, cells
from skipbo_sim.findings.digits import NEGLIGIBLE_HALF_WIDTH
from skipbo_sim.findings.figure import figure_of
from skipbo_sim.findings.finding import Finding
from skipbo_sim.report.content import Answer, Chapter, FirstPage, Picture, Report, Section
from skipbo_sim.report.first_page.numbers import whole
from skipbo_sim.report.first_page.players import KINDS
from skipbo_sim.report.tables import PAGE_LETTERS, column_letters, tables_data, variants_data
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.version import __version__

# Charts are drawn larger than they are printed, which makes their type as small as a table's.
_PAGE_INCHES, _CHART_INCHES = 8.4, 2.2
_WIDEST_BESIDE, _NARROWEST_BESIDE = 0.56, 0.4  # A table's share of the page, beside a chart.
_MOST_ROWS = 14  # A longer table goes to the back.

_METHOD = (
    "Bots played every game, and the engine checked each of their moves. A bot sees only what a"
    " player at the table can see. People play otherwise, so a finding holds for the bots that it"
    " names.",
    "A range in brackets, or after ±, is a 95% interval. An answer in bold leaves it to the table,"
    f" and other sentences leave it out where it is within {NEGLIGIBLE_HALF_WIDTH:.0%} of its"
    " figure. A point is one win in 100.",
    "Games that share a deal count as one sample. A difference is called clear if chance would give"
    " one as large less than once in 20 times (p < 0.05), with Holm's correction where several are"
    " tested at once.",
    "An observed table describes what happened, and shows no cause. An experiment changes one thing"
    " and plays the same deals again.",
)
_ON_LUCK = (
    "Where luck is taken out, each draw of a card is scored against what it could have been, and"
    " the sum is taken off the wins. That sum averages zero, so it narrows an interval without"
    " biasing the figure."
)
_OF_OUR_OWN = "Unfinished games are counted, never dropped."  # A user's filter may drop them.


def _svg(figure: Figure, **saving: Any) -> str:
    image = io.StringIO()
    # A user's figure keeps the look that they gave it, but their way of saving files is no part.
    usual = matplotlib.rcParamsDefault.find_all(r"^(svg|savefig)\.")
    # Text stays text, and the same chart gives the same bytes.
    with matplotlib.rc_context({**usual, "svg.fonttype": "none", "svg.hashsalt": "skipbo-sim"}):
        figure.savefig(image, format="svg", metadata={"Date": None}, **saving)
    return image.getvalue()


def _chart_share(plot: charts.Plot, table_letters: int) -> float:
    """Of the page's width. It is 1 if the table doesn't fit beside the chart."""
    table_share = max(table_letters / PAGE_LETTERS + 0.03, _NARROWEST_BESIDE)
    if table_share > _WIDEST_BESIDE or not isinstance(
        plot, charts.Dots | charts.Bars | charts.Lines
    ):
        return 1
    names = plot.names if isinstance(plot, charts.Dots) else [""]
    has_long_names = max(len(str(name)) for name in names) > 50 * (1 - table_share) + 5
    return 1 if has_long_names else 1 - table_share


def _caption(section: Section) -> str:
    finding = section.finding
    if not section.shares_conditions:
        return finding._caption
    return "Mind the warning on the first page." * bool(finding.warnings)


def _section_data(section: Section, *, has_a_back: bool) -> dict[str, Any]:
    finding, plot = section.finding, section.finding._plot()
    table = cells(finding, prefer_compact=True)
    is_at_the_back = has_a_back and bool(plot) and len(table.rows) > _MOST_ROWS
    share, svg = 1.0, None
    if plot:
        if not is_at_the_back:
            share = _chart_share(plot, sum(letters + GAP for letters in column_letters(table)))
        height = max(_CHART_INCHES, 0.2 * len(table.rows) * (share < 1))
        svg = _svg(figure_of(plot.draw, inches=(share * _PAGE_INCHES, height)))
    return {
        "kind": "section",
        "question": section.question,
        "answer": _as_a_sentence(finding),
        "text": " ".join(finding.sentences),
        "warnings": [] if section.shares_conditions else list(finding.warnings),
        "caption": _caption(section),
        "svg": svg,
        "chart_share": share,
        "tables": tables_data(table),
        "is_at_the_back": is_at_the_back,
    }


def _as_a_sentence(finding: Finding) -> str:
    is_open = finding.title[-1:].isalnum() or finding.title.endswith(("%", ")"))
    return finding.title + "." * is_open


def _own_part_data(part: str | Cells | Figure) -> dict[str, Any]:
    if isinstance(part, str):
        return {"kind": "text", "paragraphs": re.split(r"\n\s*\n", part.replace("\r\n", "\n"))}
    if isinstance(part, Cells):
        return {"kind": "table", "tables": tables_data(part)}
    return {"kind": "figure", "svg": _svg(part, bbox_inches="tight")}


def _picture_data(picture: Picture) -> dict[str, Any]:
    bars = [{"name": name, "share": share, "number": whole(share)} for name, share in picture.bars]
    return {"title": picture.title, "bars": bars, "fair": picture.fair}


def _first_page_data(page: FirstPage, labels: dict[Section, str]) -> dict[str, Any]:
    def of_answer(answer: Answer) -> dict[str, Any]:
        words = {name: value for name, value in vars(answer).items() if name != "sources"}
        picture = answer.picture and _picture_data(answer.picture)
        return words | {"picture": picture, "label": labels[answer.sources[0]]}

    others = [
        {
            "question": one.question or one.finding._question,
            "words": _as_a_sentence(one.finding),
            "aside": aside,
            "label": labels[one],
        }
        for one, aside in page.others
    ]
    return vars(page) | {"answers": list(map(of_answer, page.answers)), "others": others}


def _chapter_data(
    chapter: Chapter, labels: dict[Section, str], *, has_a_back: bool
) -> dict[str, Any]:
    parts = [
        _section_data(part, has_a_back=has_a_back) | {"label": labels[part]}
        if isinstance(part, Section)
        else _own_part_data(part)
        for part in chapter.parts
    ]
    return {"heading": chapter.heading, "conditions": chapter.conditions, "parts": parts}


def _bot_words(bot: Bot) -> str:
    kind = KINDS.get(bot.name)
    return bot.summary + (f' Its plain name is "{kind.name}".' if kind else "")


def _game_data(game: Game, plans: Sequence[Plan]) -> dict[str, Any]:
    players = (bot for plan in plans if plan.game is game for bot in plan.bots)
    played = {bot.get("bot") for bot in players}  # Users' own have no such name.
    return {
        "title": game.title,
        "bots": {bot.name: _bot_words(bot) for bot in game.bots if bot.name in played},
        "printed": game.printed_rules,
        "rulings": game.rulings,
        "guesses": [option.name for option in game.options if option.basis == "guess"],
    }


def report_data(report: Report) -> dict[str, Any]:
    games = dict.fromkeys(plan.game for plan in report.plans)
    labels = {section: f"section-{nth}" for nth, section in enumerate(report.sections)}
    variants = [one for section in report.sections for one in section.finding._variants]
    levels, readings = (
        [one for one in variants if one.kind == kind] for kind in ("Level of play", "Reading")
    )
    has_luck = any("Luck taken out" in one.finding.conditions for one in report.sections)
    return {
        "title": report.title,
        "version": __version__,
        "first_pages": [_first_page_data(page, labels) for page in report.first_pages],
        "chapters": [_chapter_data(one, labels, has_a_back=bool(games)) for one in report.chapters],
        "levels": variants_data(levels, side_by_side=True),
        "readings": variants_data(readings, side_by_side=False),
        "method": [*_METHOD, *[_ON_LUCK] * has_luck, *[_OF_OUR_OWN] * bool(games)],
        "games": [_game_data(game, report.plans) for game in games],
        "commands": list(report.commands),
    }
