"""The report on one or more runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from skipbo_sim.analysis.catalogue import answer, answers, questions_for
from skipbo_sim.analysis.common.minutes import read_seconds
from skipbo_sim.analysis.conditions import bots_words, conditions_of
from skipbo_sim.report.content import Chapter, FirstPage, Report, Section
from skipbo_sim.report.first_page import skill
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.page import first_page
from skipbo_sim.report.pdf import pdf_path, write_pdf
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import listed

_FOR_THE_FIRST_PAGE = ("seats", "starter", "bots", "chips", "jackpots", "health")


def _what_is_missing(page: FirstPage, game: str) -> str:
    has_skill = any(one.question == skill.QUESTION for one in page.answers)
    missing = [*["how much is luck"] * (not has_skill), "how to win more", "how to help a child"]
    return (
        f"These games can't tell {listed(missing, 'or')}. To find out, start by typing this in a"
        f" terminal: skipbo-sim box my-box.toml --new --game {game}"
    )


def _on_a_run(run: StoredRun, title: str, seconds: object) -> tuple[FirstPage, list[Chapter]]:
    questions = {one.name: one for one in questions_for(run)}
    topics, evidence = dict[str, Chapter](), []
    for name, finding in (answers(run) | {"health": answer(run, "health", seconds)}).items():
        question = questions[name]
        topic, section = question.topic, Section(finding, question.ask, not question.is_by_name)
        topics.setdefault(topic, Chapter(topic, [])).parts.append(section)
        if name in _FOR_THE_FIRST_PAGE:
            evidence.append(Evidence(name, finding, [run.plan], section, seconds))
    first, *others = topics.values()
    page = first_page(title, Dossier(run.plan, evidence), run.games)
    page = replace(page, notes=[_what_is_missing(page, run.plan.game.name)])
    return page, [replace(first, conditions=conditions_of(run)), *others]


def report_runs(
    runs: Sequence[StoredRun], out: str | Path, title: str | None = None, seconds: object = None
) -> Path:
    """Each run gets a first page. Several runs then have a chapter each."""
    path, plans = pdf_path(out), [run.plan for run in runs]
    title = title or listed(list(dict.fromkeys(plan.game.title for plan in plans)))
    pages, chapters = [], []
    for nth, run in enumerate(runs, 1):
        page, topics = _on_a_run(run, f"{title}: run {nth}" if runs[1:] else title, seconds)
        if runs[1:]:
            parts = [part for topic in topics for part in topic.parts]
            topics = [Chapter(f"Run {nth}: {bots_words(run.plan)}", parts, conditions_of(run))]
        pages.append(page)
        chapters += topics
    # New folders, since a reader has none of the writer's.
    folders = [f"run{nth}" for nth in range(1, len(runs) + 1)]
    commands = [run.plan.command(Path(folder)) for run, folder in zip(runs, folders, strict=True)]
    usual = read_seconds()
    changed = [f"{kind}={n:g}" for kind, n in read_seconds(seconds).items() if n != usual[kind]]
    flags = ["--out", path.name, *["--seconds", ",".join(changed)] * bool(changed)]
    commands.append(command_line(["skipbo-sim", "report", *folders, *flags]))
    return write_pdf(Report(title, chapters, pages, plans, commands), path)
