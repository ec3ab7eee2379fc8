"""The report on one or more runs."""

from collections.abc import Sequence
from pathlib import Path

from skipbo_sim.analysis.catalogue import answers
from skipbo_sim.analysis.conditions import bots_words, conditions_of
from skipbo_sim.report.pdf import Chapter, Report, pdf_path, write_pdf
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import listed


def _chapter(run: StoredRun, heading: str) -> Chapter:
    findings = list(answers(run).values())
    summary = [" ".join(finding.sentences[:1]) or f"{finding.title}." for finding in findings]
    warnings = [warning for finding in findings for warning in finding.warnings]
    return Chapter(heading, [*findings], summary, warnings)


def report_runs(runs: Sequence[StoredRun], out: str | Path, title: str | None = None) -> Path:
    path, plans = pdf_path(out), [run.plan for run in runs]
    if len(runs) == 1:
        played, chapters = [conditions_of(runs[0])], [_chapter(runs[0], "What the games show")]
    else:
        played = [f"Run {nth}: {conditions_of(run)}" for nth, run in enumerate(runs, 1)]
        chapters = [
            _chapter(run, f"Run {nth}: {run.plan.game.title}, {bots_words(run.plan)}")
            for nth, run in enumerate(runs, 1)
        ]
    # New folders, since a reader has none of the writer's.
    folders = [f"run{nth}" for nth in range(1, len(runs) + 1)]
    commands = [run.plan.command(Path(folder)) for run, folder in zip(runs, folders, strict=True)]
    commands.append(command_line(["skipbo-sim", "report", *folders, "--out", path.name]))
    title = title or listed(list(dict.fromkeys(plan.game.title for plan in plans)))
    return write_pdf(Report(title, played, chapters, plans, commands), path)
