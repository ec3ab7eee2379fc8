"""A study: questions, their runs and their report, from one file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skipbo_sim.analysis.catalogue import answer, tables_of
from skipbo_sim.analysis.conditions import (
    bots_words,
    house_words,
    rules_words,
    settings_words,
    shared_bots_words,
    shared_rules,
)
from skipbo_sim.analysis.findings.finding import Finding, OtherReadings
from skipbo_sim.analysis.metrics import EDGE_IN_WORDS
from skipbo_sim.engine.game import Game
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.lab.design.design import CONFIRM_FACTOR, USUAL_TRIES, design_job
from skipbo_sim.lab.design.handicap import handicap_job
from skipbo_sim.lab.experiments.catalogue import EXPERIMENTS, OWN_COMMANDS, experiment_job
from skipbo_sim.lab.experiments.jobs import Job, Setup, Store, store_for
from skipbo_sim.lab.experiments.sensitivity import sensitivity_job
from skipbo_sim.lab.experiments.sweep import sweep_job
from skipbo_sim.report.pdf import Chapter, Report, pdf_path, write_pdf
from skipbo_sim.runs.plan import Plan, read_count
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import InputError, known_name, plain_name
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import Settings
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import counted, listed

if TYPE_CHECKING:
    from skipbo_sim.lab.studies.study_file import QuestionSection, StudyFile

_DEFAULTS = {"game": DEFAULT_GAME, "bots": "greedy", "games": 100_000, "seed": 0}
_DEFAULTS |= dict.fromkeys(("players", "house_rules"))
_OF_A_DESIGN = ("want", "maximise", "minimise", "skill_bots", "tries", "best", "confirm")


@dataclass(frozen=True)
class _Question:
    ask: str | None
    on_page_one: bool
    job: Job
    usual: Plan  # Before the question varies anything.
    under_other_readings: dict[str, Job]
    left_out: list[str]  # A sentence on each reading under which it can't be asked.

    def answered(self, store: Store) -> Finding:
        finding = self.job.do(store)
        others = {name: _in_brief(job.do(store)) for name, job in self.under_other_readings.items()}
        finding = finding._with(sentences=[*finding.sentences, *self.left_out])
        if not others:
            return finding
        games = next(iter(self.under_other_readings.values())).plans[0].games
        heading = (
            f"Under other readings of the rules, from runs of {counted(games, 'game')}, rounded to"
            " the digits that their intervals support:"
        )
        return finding._with(_other_readings=OtherReadings(heading, others))


def _in_brief(finding: Finding) -> str:
    causes = (warning.partition(". ")[0].rstrip(".") for warning in finding.warnings)
    return " ".join([f"{finding.title}.", *(f"Warning: {cause}." for cause in causes)])


def _design_job(game: Game, setup: Setup, section: "QuestionSection", most: int | None) -> Job:
    given = section.model_dump(include=set(_OF_A_DESIGN), exclude_none=True)
    if most:
        confirm = read_count(
            given.get("confirm", CONFIRM_FACTOR * read_count(setup.games)), "confirm"
        )
        given |= {
            "confirm": min(confirm, most),
            "tries": min(given.get("tries", USUAL_TRIES), most),
        }
    return design_job(
        game, section.vary, given.pop("want", None), setup.bots, setup.games, **given,
        measures=section.measures, players=setup.players, seed=setup.seed, rules=setup.rules,
    )  # fmt: skip


def _job(setup: Setup, section: "QuestionSection", most: int | None) -> Job:
    tools = ("sweep", "sensitivity", "design", "handicap", *OWN_COMMANDS, *EXPERIMENTS)
    game = find_game(setup.game, setup.house_rules)
    tables = tables_of(game)
    show = known_name("thing to show", section.show, [*tools, *tables])
    if show == "design":
        return _design_job(game, setup, section, most)
    if misplaced := [name for name in _OF_A_DESIGN if getattr(section, name) is not None]:
        raise InputError(f'`{misplaced[0]}` is for a design. Add show = "design", or remove it.')
    if (show == "sweep") != (section.vary is not None):
        raise InputError('Give either `vary`, for a sweep, or `show`, as in show = "seats".')
    if section.measures and show not in ("sweep", "sensitivity"):
        raise InputError(f"`measures` is for a sweep or sensitivity, not for {show}. Remove it.")
    if show == "sweep":
        return sweep_job(setup, section.vary or {}, section.measures)
    if show == "sensitivity":
        return sensitivity_job(setup, section.measures)
    if show == "handicap":
        more: dict[str, Any] = {"players": setup.players, "seed": setup.seed, "rules": setup.rules}
        return handicap_job(game, setup.bots, setup.games, **more)
    if show in OWN_COMMANDS:
        return OWN_COMMANDS[show](setup)
    if show in EXPERIMENTS:
        return experiment_job(setup, show)
    plan = setup.plan()
    tables[show].check(plan)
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
    job, others, left_out = _job(setup, section, most), {}, []
    for name in names:
        under = _job_under(readings[name], smaller, section)
        if isinstance(under, Job):
            others[name] = under
        else:
            left_out.append(f'The reading "{name}" is left out: {under}.')
    try:
        usual = setup.plan()
    except InputError:  # Its rules may need the values that a sweep gives.
        usual = job.plans[0]
    return _Question(section.ask, section.on_page_one, job, usual, others, left_out)


def _job_under(reading: Settings, setup: Setup, section: "QuestionSection") -> Job | str:
    """The question under another reading of the rules, or why it can't be asked."""
    try:
        job = _job(setup.with_rules(reading), section, read_count(setup.games))
    except InputError as error:
        cause = str(error).partition(". ")[0].rstrip(".")
        return f"it sets {settings_words(reading)}, which doesn't go with this question ({cause})"
    varied = set(map(plain_name, section.vary or ()))
    replaced = [
        name
        for name, value in reading.items()
        if name in varied or any(plan.rules[name] != value for plan in job.plans)
    ]
    return f"this question sets {listed(replaced)} itself" if replaced else job


def _own_conditions(plans: list[Plan], page: Plan) -> str:
    """What all of a question's runs have that page one doesn't say, in brackets."""
    usual = page.game.changed_rules(page.rules, page.players)
    kept = {name: plans[0].rules[name] for name in usual if name in plans[0].rules}
    kept = {name: v for name, v in kept.items() if all(p.rules.get(name) == v for p in plans)}
    rules = {name: v for name, v in (kept | shared_rules(plans)).items() if usual.get(name) != v}
    games = {plan.game.name for plan in plans}
    words = [
        plans[0].game.title * (len(games) == 1 and page.game.name not in games),
        shared_bots_words(plans) * (bots_words(page) not in map(bots_words, plans)),
        settings_words(rules),
        house_words(plans) * (house_words(plans) != house_words([page])),
    ]
    return f" ({', '.join(filter(None, words))})" * any(words)


def _chapters(questions: list[_Question], findings: Sequence[Finding], page: Plan) -> list[Chapter]:
    """A question without `ask` belongs to the one before it."""
    chapters: list[Chapter] = []
    for question, finding in zip(questions, findings, strict=True):
        if question.ask or not chapters:
            chapters.append(Chapter(question.ask or "Findings", [], [], []))
        chapters[-1].parts.append(finding)
        if question.on_page_one:
            own = _own_conditions(question.job.plans, page)
            chapters[-1].answer.append(f"{finding.title}{own}.")
            chapters[-1].warnings.extend(finding.warnings)
    return chapters


def _played(page: Plan, games: int) -> str:
    return (
        f"From {games:,} games between bots. Unless an answer says otherwise, it is for"
        f" {page.game.title} with {bots_words(page)} and {rules_words(page)}. The next pages give"
        f" each answer with its interval, its chart and its table. {EDGE_IN_WORDS}"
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
        plans, page = [plan for job in every_job for plan in job.plans], questions[0].usual
        played = _played(page, store.games)
        command = ["skipbo-sim", "study", Path(path).as_posix(), "--report", pdf.name]
        command += ["--most-games", str(most)] * bool(most)
        title, chapters = (
            whole.title or plans[0].game.title,
            _chapters(questions, findings, page),
        )
        write_pdf(Report(title, [played], chapters, plans, [command_line(command)]), pdf)
        say(f"Wrote {pdf}")
    return findings
