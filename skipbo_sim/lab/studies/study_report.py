"""A study's findings as a report."""

from collections.abc import Sequence

from skipbo_sim.analysis.conditions import (
    bots_words,
    house_words,
    rules_words,
    settings_words,
    shared_bots_words,
    shared_rules,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.studies.questions import StudyQuestion
from skipbo_sim.report.content import Chapter, Report, Section
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.wording import counted


def _own_conditions(plans: list[Plan], page: Plan) -> str:
    """What all of a question's runs have that page one doesn't say."""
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
    return ", ".join(filter(None, words))


def _chapters(questions: Sequence[StudyQuestion], findings: Sequence[Finding]) -> list[Chapter]:
    """A `topic` opens a chapter. In a study without any, an `ask` does."""
    has_topics, page = any(one.section.topic for one in questions), questions[0].usual
    chapters: list[Chapter] = []
    for question, finding in zip(questions, findings, strict=True):
        asked = question.section
        heading = asked.topic if has_topics else asked.ask
        if heading or not chapters:
            chapters.append(Chapter(heading or "Findings", []))
        aside = _own_conditions(question.job.plans, page)
        section = Section(finding, finding._question * has_topics, asked.on_page_one, aside)
        chapters[-1].parts.append(section)
    return chapters


def study_report(
    title: str | None,
    note: str | None,
    questions: Sequence[StudyQuestion],
    findings: Sequence[Finding],
    games: int,
    command: str,
) -> Report:
    plans = [plan for question in questions for job in question.jobs for plan in job.plans]
    page = questions[0].usual
    played = (
        f"From {counted(games, 'game')} between bots. Unless it says otherwise, an answer is for"
        f" {page.game.title} with {bots_words(page)} and {rules_words(page)}."
        " Seat 1 plays first."
    )
    chapters = _chapters(questions, findings)
    return Report(
        title or page.game.title, chapters, [played], plans, [command], [note] if note else []
    )
