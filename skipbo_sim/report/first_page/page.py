"""A first page, put together: who played, the answers, and what else was found."""

import textwrap
from collections.abc import Sequence

from skipbo_sim.analysis.conditions import CONFOUNDED, box_words
from skipbo_sim.report.content import Answer, FirstPage
from skipbo_sim.report.first_page import child, chips, faults, length, skill, starting, winning
from skipbo_sim.report.first_page.evidence import Dossier
from skipbo_sim.report.first_page.players import in_letters, kinds_at, rules_in_words, so_many
from skipbo_sim.support.messages import printable
from skipbo_sim.support.wording import capital, counted, listed

_QUESTIONS = (starting, length, skill, winning, child, chips, faults)
_FIXED_SEATS = "Different players kept their seats, so these games can't tell seat from skill."
_GAMES_WORDS = {
    "stock": "A stock is the pile that each player races to get rid of.",
    "phase": "A round goes to the first who has no cards left. A phase is a set of cards that you"
    " may lay down together.",
}
_TEXT_WIDTH = 100


def _said(answers: Sequence[Answer]) -> str:
    parts = ([*one.sentences, *one.tips, *one.caveats, one.to_do] for one in answers)
    return " ".join(map(" ".join, parts))


def _who_played(dossier: Dossier, answers: Sequence[Answer]) -> list[str]:
    """What the answers call the players, explained."""
    sentences, plan = [], dossier.usual
    if plan.bots[1:] and all(one.plan.bots == plan.bots for one in dossier.evidence):
        kinds = kinds_at(plan)
        table = [so_many(plan.lineup.count(bot), kind) for bot, kind in enumerate(kinds)]
        sentences.append(f"They were {listed(table)}.")
    said = " ".join([_said(answers), *sentences]).lower()
    played = dict.fromkeys(kind for one in dossier.evidence for kind in kinds_at(one.plan))
    named = [kind for kind in played if kind.name.lower() in said]
    sentences += [
        f"{capital(kind.several)} {kind.explained}." for kind in named if not kind.is_a_model
    ]
    if models := [f"{kind.several} {kind.explained}" for kind in named if kind.is_a_model]:
        sentences.append(
            f"{capital(', and '.join(models))}: that is our idea of how people play, and was not"
            " checked against real people."
        )
    return sentences


def _introduction(dossier: Dossier, games: int, answers: Sequence[Answer]) -> list[str]:
    plan, game = dossier.usual, dossier.usual.game
    of_the_box = {one.name for one in game.options if one.basis == "guess"}
    changed = game.changed_rules(plan.rules, plan.players)
    given = {
        name: value
        for name, value in plan.rules.items()
        if name in changed or name in of_the_box.intersection(dossier.counted)
    }
    rules = [rules_in_words(game, given) + box_words([plan])] if given else []
    if game.house_rules:
        rules.append(f"the house rules {printable(game.house_rules.name)}")
    sentences = [
        f"Computer players played {counted(games, 'game')} of {game.title}. This page is about"
        f" {in_letters(plan.players)} players"
        + (f", with {', and '.join(rules)}." if rules else " and the usual rules."),
        *_who_played(dossier, answers),
    ]
    sentences += [meaning for word, meaning in _GAMES_WORDS.items() if word in _said(answers)]
    if guessed := {one.name: one.default for one in dossier.guesses}:
        sentences.append(
            "The printed rules don't say all that is in the box, so we guessed:"
            f" {rules_in_words(game, guessed)}."
        )
    return sentences


def first_page(title: str, dossier: Dossier, games: int, notes: Sequence[str] = ()) -> FirstPage:
    """With those of the questions that the evidence can answer."""
    answers = [answer for question in _QUESTIONS if (answer := question.answer(dossier))]
    used = {section for answer in answers for section in answer.sources}
    others = {one.section: one.aside for one in dossier.evidence if one.section not in used}
    headlines = [*(answer.sources[0] for answer in answers), *others]
    warnings = dict.fromkeys(
        _FIXED_SEATS if warning == CONFOUNDED else warning
        for section in headlines
        for warning in section.finding.warnings
    )
    introduction = _introduction(dossier, games, answers)
    return FirstPage(title, introduction, answers, list(others.items()), list(warnings), notes)


def page_as_text(page: FirstPage) -> str:
    blocks = [[page.title, " ".join(page.introduction), *(f"Warning: {w}" for w in page.warnings)]]
    for one in page.answers:
        lines = [" ".join([one.verdict, *one.sentences])]
        lines += [f"{number}. {tip}" for number, tip in enumerate(one.tips, 1)]
        lines += [" ".join(one.caveats), one.to_do and f"What to do: {one.to_do}"]
        blocks.append([one.question, *(f"  {line}" for line in lines if line)])

    def wrapped(line: str) -> str:
        indent = "  " * line.startswith("  ")
        return textwrap.fill(printable(line), _TEXT_WIDTH, subsequent_indent=indent)

    return "\n\n".join("\n".join(map(wrapped, block)) for block in blocks)
