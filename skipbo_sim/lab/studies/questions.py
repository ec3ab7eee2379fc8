"""A study's questions as jobs, checked before anything is played."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from skipbo_sim.analysis.catalogue import answer, tables_of
from skipbo_sim.analysis.common.minutes import read_seconds
from skipbo_sim.analysis.conditions import bots_words, settings_words
from skipbo_sim.findings.cells import key_figures
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.variants import Variant, Variants
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.design import CONFIRM_FACTOR, USUAL_TRIES, design_job
from skipbo_sim.lab.design.handicap import handicap_job
from skipbo_sim.lab.design.head_start import head_start_job
from skipbo_sim.lab.experiments.catalogue import EXPERIMENTS, OWN_COMMANDS, experiment_job
from skipbo_sim.lab.experiments.sensitivity import OURS, sensitivity_job
from skipbo_sim.lab.experiments.sweep import sweep_job
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.lab.rules_of_thumb.worth import rules_of_thumb_job
from skipbo_sim.lab.studies.design_words import told_plainly
from skipbo_sim.runs.plan import Plan, read_count
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError, known_name, plain_name
from skipbo_sim.support.options import Settings
from skipbo_sim.support.wording import listed

if TYPE_CHECKING:
    from skipbo_sim.lab.studies.study_file import QuestionSection, StudyFile

_DEFAULTS = {"game": DEFAULT_GAME, "bots": DEFAULT_BOT, "games": 100_000, "seed": 0}
_DEFAULTS |= dict.fromkeys(("players", "house_rules", "seconds", "luck"))
_TOOLS: dict[str, Callable[[Setup], Job]] = {
    "handicap": handicap_job,
    "head_start": head_start_job,
    "rules_of_thumb": rules_of_thumb_job,
    **OWN_COMMANDS,
}
_OF_A_DESIGN = ("want", "maximise", "minimise", "skill_bots", "tries", "best", "confirm")


@dataclass(frozen=True)
class StudyQuestion:
    section: "QuestionSection"
    setup: Setup
    job: Job
    usual: Plan  # Before the question varies anything.
    at_levels: dict[str, Job]
    under_readings: dict[str, Job]
    left_out: list[str]  # A sentence on each reading under which it can't be asked.

    @property
    def jobs(self) -> list[Job]:
        return [self.job, *self.at_levels.values(), *self.under_readings.values()]

    def answered(self, store: Store) -> "Answered":
        def variant(job: Job, found: Finding) -> Variant:
            plan = job.plans[0]
            bots = bots_words(plan) if plan.bots[1:] else plan.bot_names[0]
            return Variant(bots, plan.games, key_figures(found), found.warnings)

        finding = self.job.done_in(store)
        at_levels = {name: (job, job.done_in(store)) for name, job in self.at_levels.items()}
        readings = {
            name: variant(job, job.done_in(store)) for name, job in self.under_readings.items()
        }
        variants = [
            Variants("Level of play", {name: variant(*one) for name, one in at_levels.items()}),
            Variants("Reading", readings),
        ]
        finding = finding._with(
            sentences=[*finding.sentences, *self.left_out],
            _question=self.section.ask or "",
            _variants=[one for one in variants if one.by_name],
        )
        return Answered(self, finding, list(at_levels.values()))


class Answered(NamedTuple):
    question: StudyQuestion
    finding: Finding
    at_levels: list[tuple[Job, Finding]]


def _design_job(setup: Setup, section: "QuestionSection", most: int | None) -> Job:
    given = section.model_dump(include=set(_OF_A_DESIGN), exclude_none=True)
    if most:
        confirm = read_count(
            given.get("confirm", CONFIRM_FACTOR * read_count(setup.games)), "confirm"
        )
        given |= {
            "confirm": min(confirm, most),
            "tries": min(given.get("tries", USUAL_TRIES), most),
        }
    want = given.pop("want", None)
    job = design_job(setup, section.vary, want, measures=section.measures, **given)
    return job._replace(
        do=lambda store: told_plainly(job.do(store), setup, job.plans, want, section.vary or ())
    )


def _job(setup: Setup, section: "QuestionSection", most: int | None) -> Job:
    tools = ("sweep", "sensitivity", "design", *_TOOLS, *EXPERIMENTS)
    tables = tables_of(setup.find_game())
    show = known_name("thing to show", section.show, [*tools, *tables])
    if show == "design":
        return _design_job(setup, section, most)
    given = [name for name in _OF_A_DESIGN if getattr(section, name) is not None]
    if misplaced := [name for name in given if (show, name) != ("sweep", "skill_bots")]:
        raise InputError(f'`{misplaced[0]}` is for a design. Add show = "design", or remove it.')
    if (show == "sweep") != (section.vary is not None):
        raise InputError('Give either `vary`, for a sweep, or `show`, as in show = "seats".')
    if section.measures and show not in ("sweep", "sensitivity"):
        raise InputError(f"`measures` is for a sweep or sensitivity, not for {show}. Remove it.")
    if show == "sweep":
        return sweep_job(setup, section.vary, section.measures, section.skill_bots)
    if show == "sensitivity":
        return sensitivity_job(setup, section.measures)
    if show in _TOOLS:
        return _TOOLS[show](setup)
    if show in EXPERIMENTS:
        return experiment_job(setup, show)
    plan = setup.plan()
    tables[show].check(plan)
    seconds = read_seconds(setup.seconds) if tables[show].is_timed else None
    return Job([plan], lambda store: answer(store.run(plan), show, seconds))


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


def _levels(whole: "StudyFile", section: "QuestionSection") -> list[str]:
    if section.at_levels and not whole.levels:
        raise InputError(
            "`at_levels` needs levels of play. Add a table [levels], with lines such as"
            ' weak = { bots = "greedy" }.'
        )
    if isinstance(section.at_levels, bool):
        return list(whole.levels) * section.at_levels
    names = {plain_name(name): name for name in whole.levels}
    return [names[known_name("level", name, names)] for name in section.at_levels]


def read_question(
    whole: "StudyFile", section: "QuestionSection", most: int | None
) -> StudyQuestion:
    def setting(name: str, default: Any) -> Any:
        given = (getattr(section, name), getattr(whole, name), default)
        return next((value for value in given if value is not None), None)

    setup = Setup(**{name: setting(name, default) for name, default in _DEFAULTS.items()})
    setup = setup.with_rules(whole.rules).with_rules(section.rules)
    if most:
        setup = replace(setup, games=min(most, read_count(setup.games)))

    def with_others(bots: object, games: object, key: str) -> Setup:
        """Never with more games than the question has."""
        own = read_count(setup.games)
        fewer = own if games is None else min(own, read_count(games, key))
        return replace(setup, bots=setup.bots if bots is None else bots, games=fewer)

    job, at_levels, under_readings, left_out = _job(setup, section, most), {}, {}, []
    for name in _levels(whole, section):
        at = with_others(whole.levels[name].bots, whole.levels[name].games, "games")
        at_levels[name] = _job(at, section, most)
    readings = find_game(setup.game).other_readings
    smaller = with_others(setting("also_bots", None), setting("also_games", None), "also_games")
    names = setting("also_under", [])
    for name in readings if names == "all" else [known_name("reading", n, readings) for n in names]:
        under = _job_under(readings[name], smaller, section)
        if isinstance(under, Job):
            under_readings[name] = under
        else:
            left_out.append(f'The reading "{name}" is left out: {under}.')
    if under_readings:
        under_readings = {OURS: _job(smaller, section, read_count(smaller.games))} | under_readings
    try:
        usual = setup.plan()
    except InputError:  # Its rules may need the values that a sweep gives.
        usual = job.plans[0]
    return StudyQuestion(section, setup, job, usual, at_levels, under_readings, left_out)
