"""A study: questions, their runs and their report, from one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skipbo_sim.analysis.catalogue import answer, tables_of
from skipbo_sim.analysis.conditions import bots_words, rules_words
from skipbo_sim.analysis.findings.finding import Finding, OtherReadings
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.lab.experiments.catalogue import EXPERIMENTS, OWN_COMMANDS, experiment_job
from skipbo_sim.lab.experiments.jobs import Job, Setup, Store, store_for
from skipbo_sim.lab.experiments.sensitivity import sensitivity_job
from skipbo_sim.lab.experiments.sweep import sweep_job
from skipbo_sim.report.pdf import Chapter, Report, pdf_path, write_pdf
from skipbo_sim.runs.plan import Plan, read_count
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import InputError, known_name
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import counted

if TYPE_CHECKING:
    from skipbo_sim.lab.studies.study_file import QuestionSection, StudyFile

_DEFAULTS = {"game": DEFAULT_GAME, "bots": "greedy", "games": 100_000, "players": None, "seed": 0}


@dataclass(frozen=True)
class _Question:
    ask: str | None
    on_page_one: bool
    job: Job
    under_other_readings: dict[str, Job]

    def answered(self, store: Store) -> Finding:
        finding = self.job.do(store)
        if not self.under_other_readings:
            return finding
        others = {name: _in_brief(job.do(store)) for name, job in self.under_other_readings.items()}
        games = next(iter(self.under_other_readings.values())).plans[0].games
        heading = (
            f"Under other readings of the rules, from runs of {counted(games, 'game')}, rounded to"
            " the digits that their intervals support:"
        )
        return finding._with(_other_readings=OtherReadings(heading, others))


def _in_brief(finding: Finding) -> str:
    causes = (warning.partition(". ")[0].rstrip(".") for warning in finding.warnings)
    return " ".join([f"{finding.title}.", *(f"Warning: {cause}." for cause in causes)])


def _job(setup: Setup, section: "QuestionSection") -> Job:
    tools = ("sweep", "sensitivity", *OWN_COMMANDS, *EXPERIMENTS)
    show = known_name("thing to show", section.show, [*tools, *tables_of(find_game(setup.game))])
    if (show == "sweep") != (section.vary is not None):
        raise InputError('Give either `vary`, for a sweep, or `show`, as in show = "seats".')
    if section.measures and show not in ("sweep", "sensitivity"):
        raise InputError(f"`measures` is for a sweep or sensitivity, not for {show}. Remove it.")
    if show == "sweep":
        return sweep_job(setup, section.vary or {}, section.measures)
    if show == "sensitivity":
        return sensitivity_job(setup, section.measures)
    if show in OWN_COMMANDS:
        return OWN_COMMANDS[show](setup)
    if show in EXPERIMENTS:
        return experiment_job(setup, show)
    plan = setup.plan()
    return Job([plan], lambda store: answer(store.run(plan), show))


def _question(whole: "StudyFile", section: "QuestionSection", most: int | None) -> _Question:
    def setting(name: str, default: Any) -> Any:
        given = (getattr(section, name), getattr(whole, name), default)
        return next((value for value in given if value is not None), None)

    setup = Setup(**{name: setting(name, default) for name, default in _DEFAULTS.items()})
    setup = setup.with_rules(whole.rules).with_rules(section.rules)
    if most:
        setup = replace(setup, games=min(most, read_count(setup.games)))
    readings = find_game(setup.game).other_readings
    names = [known_name("reading", name, readings) for name in setting("also_under", [])]
    games = read_count(setup.games)
    smaller = replace(
        setup, games=min(games, read_count(setting("also_games", games), "also_games"))
    )
    others = {name: _job(smaller.with_rules(readings[name]), section) for name in names}
    return _Question(section.ask, section.on_page_one, _job(setup, section), others)


def _chapters(questions: list[_Question], findings: Sequence[Finding]) -> list[Chapter]:
    """A question without `ask` belongs to the one before it."""
    chapters: list[Chapter] = []
    for question, finding in zip(questions, findings, strict=True):
        if question.ask or not chapters:
            chapters.append(Chapter(question.ask or "Findings", [], [], []))
        chapters[-1].findings.append(finding)
        if question.on_page_one:
            chapters[-1].answer.append(f"{finding.title}.")
            chapters[-1].warnings.extend(finding.warnings)
    return chapters


def _played(first: Plan, games: int) -> str:
    return (
        f"From {games:,} games between bots, starting from {bots_words(first)} and"
        f" {rules_words(first)}. The next pages give each answer with its interval, its chart and"
        " table, and the bots and rules that it holds for. An edge is a win rate less a fair share,"
        " in percentage points."
    )


def study(
    path: str | Path,
    *,
    report: str | Path | None = None,
    most_games: int | float | str | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> list[Finding]:
    """Answer the questions of a study file, in order, and write the PDF `report` if one is named.

    `most_games` caps every run, for a quick trial. With `out`, the same call resumes.
    """
    from skipbo_sim.lab.studies.study_file import read_study

    whole, questions = read_study(path), []
    pdf = None if report is None else pdf_path(report)
    most = None if most_games is None else read_count(most_games, "most_games")
    for number, section in enumerate(whole.question, 1):
        try:
            questions.append(_question(whole, section, most))
        except InputError as error:
            raise InputError(f"In {path}, question {number}: {error}") from None
    every_job = [job for q in questions for job in (q.job, *q.under_other_readings.values())]
    with store_for(every_job, Workers(jobs, scheduler), out) as store:
        findings = [question.answered(store) for question in questions]
    if pdf:
        plans = [plan for job in every_job for plan in job.plans]
        played = _played(plans[0], store.games)
        command = ["skipbo-sim", "study", Path(path).as_posix(), "--report", pdf.name]
        command += ["--most-games", str(most)] * bool(most)
        title, chapters = whole.title or plans[0].game.title, _chapters(questions, findings)
        write_pdf(Report(title, [played], chapters, plans, [command_line(command)]), pdf)
        say(f"Wrote {pdf}")
    return findings
