"""The report on one or more runs."""

from collections.abc import Sequence
from pathlib import Path

from skipbo_sim.analysis.catalogue import FAVOURED, answer, answers, questions_for
from skipbo_sim.analysis.common.minutes import read_seconds
from skipbo_sim.analysis.conditions import bots_words, conditions_of
from skipbo_sim.report.content import Chapter, Part, Report, Section
from skipbo_sim.report.pdf import pdf_path, write_pdf
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import listed


def _by_topic(run: StoredRun, seconds: object) -> dict[str, list[Part]]:
    """Page one has the first answer on each topic, and any other that is a headline."""
    questions, topics = {one.name: one for one in questions_for(run)}, dict[str, list[Part]]()
    for name, finding in (answers(run) | {"health": answer(run, "health", seconds)}).items():
        question = questions[name]
        sections = topics.setdefault(question.topic, [])
        is_main = question.is_headline or question.topic == FAVOURED or not sections
        sections.append(Section(finding, question.ask, is_main, shares_conditions=True))
    return topics


def report_runs(
    runs: Sequence[StoredRun], out: str | Path, title: str | None = None, seconds: object = None
) -> Path:
    path, plans = pdf_path(out), [run.plan for run in runs]
    if len(runs) == 1:
        played = [conditions_of(runs[0])]
        chapters = [Chapter(topic, parts) for topic, parts in _by_topic(runs[0], seconds).items()]
    else:
        played = [f"Run {nth}: {conditions_of(run)}" for nth, run in enumerate(runs, 1)]
        chapters = [
            Chapter(
                f"Run {nth}: {bots_words(run.plan)}",
                [section for parts in _by_topic(run, seconds).values() for section in parts],
            )
            for nth, run in enumerate(runs, 1)
        ]
    # New folders, since a reader has none of the writer's.
    folders = [f"run{nth}" for nth in range(1, len(runs) + 1)]
    commands = [run.plan.command(Path(folder)) for run, folder in zip(runs, folders, strict=True)]
    usual = read_seconds()
    changed = [f"{kind}={n:g}" for kind, n in read_seconds(seconds).items() if n != usual[kind]]
    flags = ["--out", path.name, *["--seconds", ",".join(changed)] * bool(changed)]
    commands.append(command_line(["skipbo-sim", "report", *folders, *flags]))
    title = title or listed(list(dict.fromkeys(plan.game.title for plan in plans)))
    return write_pdf(Report(title, chapters, played, plans, commands, runs=len(runs)), path)
