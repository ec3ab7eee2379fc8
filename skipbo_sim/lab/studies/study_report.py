"""A study's findings as a report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from skipbo_sim.analysis.conditions import (
    house_words,
    settings_words,
    shared_bots_words,
    shared_rules,
)
from skipbo_sim.lab.studies.questions import Answered
from skipbo_sim.report.content import Chapter, Report, Section
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.page import first_page
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.errors import plain_name

if TYPE_CHECKING:
    from skipbo_sim.lab.studies.study_file import StudyFile


def _own_conditions(plans: list[Plan], page: Plan) -> str:
    """What all of a question's runs have that the first page doesn't say."""
    usual = page.game.changed_rules(page.rules, page.players)
    kept = {name: plans[0].rules[name] for name in usual if name in plans[0].rules}
    kept = {name: v for name, v in kept.items() if all(p.rules.get(name) == v for p in plans)}
    rules = {name: v for name, v in (kept | shared_rules(plans)).items() if usual.get(name) != v}
    games = {plan.game.name for plan in plans}
    words = [
        plans[0].game.title * (len(games) == 1 and page.game.name not in games),
        shared_bots_words(plans),
        settings_words(rules),
        house_words(plans) * (house_words(plans) != house_words([page])),
    ]
    return ", ".join(filter(None, words))


def _chapters(answered: Sequence[Answered]) -> list[Chapter]:
    """A `topic` opens a chapter. In a study without any, an `ask` does."""
    has_topics, chapters = any(one.question.section.topic for one in answered), list[Chapter]()
    for question, finding, _ in answered:
        heading = question.section.topic if has_topics else question.section.ask
        if heading or not chapters:
            chapters.append(Chapter(heading or "Findings", []))
        chapters[-1].parts.append(Section(finding, finding._question * has_topics))
    return chapters


def _evidence(answered: Answered, section: Section, page: Plan) -> list[Evidence]:
    question, finding, at_levels = answered
    show, aside = plain_name(question.section.show), _own_conditions(question.job.plans, page)
    return [
        Evidence(show, found, job.plans, section, question.setup.seconds, aside)
        for job, found in [(question.job, finding), *at_levels]
    ] * question.section.on_page_one


def study_report(
    whole: "StudyFile", answered: Sequence[Answered], games: int, command: str
) -> Report:
    """Its first page is about the game, rules and number of players of the first question."""
    page, chapters = answered[0].question.usual, _chapters(answered)
    sections = (section for chapter in chapters for section in chapter.sections)
    pairs = zip(answered, sections, strict=True)
    evidence = [found for pair in pairs for found in _evidence(*pair, page)]
    dossier = Dossier(page, evidence, {*map(plain_name, whole.rules)})
    title = whole.title or page.game.title
    first = first_page(title, dossier, games, [whole.note] if whole.note else [])
    plans = [plan for one in answered for job in one.question.jobs for plan in job.plans]
    return Report(title, chapters, [first], plans, [command])
