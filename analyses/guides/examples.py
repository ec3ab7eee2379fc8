"""For each rule, a position from pupil's games in which that rule alone changes the move."""

import re
from itertools import islice
from typing import Any, NamedTuple, cast

from analyses.guides.drawing import WIDEST, draw
from analyses.guides.guide import Guide, Rule
from analyses.guides.partings import decisions
from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.lines import follow
from skipbo_sim.coach.tutor import sentences_for

_TRIED = 150  # Positions for each rule: those in which master sees the most at stake.
_ENOUGH_AT_STAKE = 0.06  # Beyond this, a shorter example is the better one.
_PER_LETTER, _PER_PIXEL, _PER_FLAW = 2e-4, 5e-5, 0.03
_FEW_CARDS = 3
_AS_GOOD = 0.003
_ONTO_A_DISCARD_PILE = re.compile(r" on discard pile \d")


class Example(NamedTuple):
    svg: str
    width: float
    right: str
    wrong: str


class _Asked(NamedTuple):
    """Stands in for the coach's judge, so that a line goes on as this bot would play it."""

    bot: str

    def move(self, view: Any) -> Any:
        return view.ask(self.bot)


def _to_the_point(right: str, wrong: str) -> tuple[str, str]:
    """Where a discard goes is said only if that is the whole difference."""
    short = _ONTO_A_DISCARD_PILE.sub("", right), _ONTO_A_DISCARD_PILE.sub("", wrong)
    return (right, wrong) if short[0] == short[1] else short


def _rated(
    at_stake: float, view: Any, move: Any, other: Any, bot_without: str
) -> tuple[bool, float, Example]:
    """The plainest example has the lowest rating."""
    right, wrong = (
        follow(view, first, cast(Judge, _Asked(bot)))
        for first, bot in ((move, "pupil"), (other, bot_without))
    )
    example = Example(*draw(view), *_to_the_point(sentences_for(right), sentences_for(wrong)))
    effort = _PER_LETTER * len(example.right + example.wrong) + _PER_PIXEL * example.width
    # A line that a door's payout cuts short, or a hand with no real choice, teaches little.
    effort += _PER_FLAW * (bool(right.endings) + max(_FEW_CARDS - view.hand_size(), 0))
    return example.width > WIDEST, effort - min(at_stake, _ENOUGH_AT_STAKE), example


def _plainest(found: list[tuple[float, Any, Any, Any]], rule: Rule) -> Example:
    rated = (_rated(*one, rule.bot_without) for one in sorted(found, key=lambda one: -one[0]))
    fitting = (one for one in rated if rule.do in one[-1].right and rule.dont in one[-1].wrong)
    return min(islice(fitting, _TRIED))[-1]


def examples(guide: Guide) -> dict[str, Example]:
    """By switch. In each, master finds no better move than pupil's."""
    found: dict[str, list[tuple[float, Any, Any, Any]]] = {rule.switch: [] for rule in guide.rule}
    for _, view, move in decisions(guide, "pupil"):
        others = {rule.switch: view.ask(rule.bot_without) for rule in guide.rule}
        if set(others.values()) == {move}:
            continue
        chance = view.win_chance(move)
        if chance < view.win_chance(view.ask("master")) - _AS_GOOD:
            continue
        for switch, other in others.items():
            if other != move and (at_stake := chance - view.win_chance(other)) > 0:
                found[switch].append((at_stake, view, move, other))
    return {rule.switch: _plainest(found[rule.switch], rule) for rule in guide.rule}
