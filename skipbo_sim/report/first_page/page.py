"""A first page, put together: who played, the answers, and what else was found."""

import textwrap
from collections.abc import Sequence

from skipbo_sim.analysis.conditions import CONFOUNDED, box_words
from skipbo_sim.report.content import Answer, FirstPage, Section
from skipbo_sim.report.first_page import child, chips, faults, length, skill, starting, winning
from skipbo_sim.report.first_page.evidence import Dossier
from skipbo_sim.report.first_page.players import in_letters, kinds_at, rules_in_words, so_many
from skipbo_sim.support.messages import printable
from skipbo_sim.support.wording import capital, counted, listed

_QUESTIONS = (starting, length, skill, winning, child, chips, faults)
_FIXED_SEATS = "Different players kept their seats, so these games can't tell seat from skill."
_A_RACE = (
    "Each player races to get rid of their stock, a pile of cards, by playing its top card on"
    " shared piles that count up from 1 to 12. A wild is any number."
)
_THE_GAME = {
    "jackpot": f"{_A_RACE} Chips buy a number that you lack, and drop into a slot, behind one of"
    " its doors. A Jackpot card lets you open a door and keep the chips.",
    "classic": _A_RACE,
    "skipbuno": "It mixes Skip-Bo, Uno and Phase 10. A round goes to whoever first gets rid of"
    " their cards: on the Uno pile, on the Skip-Bo piles, or in a phase (a combination of cards,"
    " such as two sets of three equal numbers)."
    " The others count what they still hold, and the lowest total after the last round wins.",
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
    models = [kind for kind in named if kind.is_a_model]
    for kinds in (models, [kind for kind in named if kind not in models]):
        if kinds:
            sentences.append(capital("; ".join(f"{k.several} {k.explained}" for k in kinds)) + ".")
        if kinds and kinds is models:
            sentences.append("We have not checked that against real people.")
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
    game_words = [
        f"This page is about {game.title} for {in_letters(plan.players)} players"
        + (f", with {', and '.join(rules)}." if rules else "."),
        _THE_GAME.get(game.name, ""),
    ]
    if guessed := {one.name: one.default for one in dossier.guesses}:
        game_words.append(
            "The printed rules don't say all that is in the box, so we guessed:"
            f" {rules_in_words(game, guessed)}."
        )
    played = f"All the players were computer programs, and they played {counted(games, 'game')}."
    return [" ".join(filter(None, game_words)), " ".join([played, *_who_played(dossier, answers)])]


def _warnings(sections: Sequence[Section]) -> list[str]:
    """One on unfinished games stands for all, which differ only in their figures."""
    found = [warning for section in sections for warning in section.finding.warnings]
    repeats = [warning for warning in found if "unfinished" in warning.lower()]
    kept = (one for one in dict.fromkeys(found) if one not in repeats or one == repeats[0])
    return [_FIXED_SEATS if warning == CONFOUNDED else warning for warning in kept]


def first_page(title: str, dossier: Dossier, games: int, notes: Sequence[str] = ()) -> FirstPage:
    """With those of the questions that the evidence can answer."""
    answers = [answer for question in _QUESTIONS if (answer := question.answer(dossier))]
    used = {section for answer in answers for section in answer.sources}
    others = {one.section: one.aside for one in dossier.evidence if one.section not in used}
    warnings = _warnings([*(answer.sources[0] for answer in answers), *others])
    introduction = _introduction(dossier, games, answers)
    return FirstPage(title, introduction, answers, list(others.items()), warnings, notes)


def page_as_text(page: FirstPage) -> str:
    blocks = [[page.title, *page.introduction, *(f"Warning: {w}" for w in page.warnings)]]
    for one in page.answers:
        lines = [" ".join([one.verdict, *one.sentences])]
        lines += [f"{number}. {tip}" for number, tip in enumerate(one.tips, 1)]
        lines += [" ".join(one.caveats), one.to_do and f"What to do: {one.to_do}"]
        blocks.append([one.question, *(f"  {line}" for line in lines if line)])

    def wrapped(line: str) -> str:
        indent = "  " * line.startswith("  ")
        return textwrap.fill(printable(line), _TEXT_WIDTH, subsequent_indent=indent)

    return "\n\n".join("\n".join(map(wrapped, block)) for block in blocks)
