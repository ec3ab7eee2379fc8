"""For each rule, a position from pupil's games in which that rule alone changes the move."""

import re
from itertools import islice
from typing import Any, NamedTuple

from analyses.guides.drawing import WIDEST, draw
from analyses.guides.guide import Guide, Wanted
from analyses.guides.partings import decisions, judge_for
from skipbo_sim.coach.judging.lines import played_on
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.coach.tutoring.tutor import Line, in_full
from skipbo_sim.lab.rules_of_thumb.rule import RuleOfThumb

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


def _line(view: Any, move: Any, bot: str) -> Line:
    return played_on(view, move, lambda line: line.views[-1].ask(bot))


def _to_the_point(right: str, wrong: str) -> tuple[str, str]:
    """Where a discard goes is said only if that is the whole difference."""
    short = _ONTO_A_DISCARD_PILE.sub("", right), _ONTO_A_DISCARD_PILE.sub("", wrong)
    return (right, wrong) if short[0] == short[1] else short


def _rated(
    at_stake: float, view: Any, move: Any, other: Any, bot_without: str
) -> tuple[bool, float, Example]:
    """The plainest example has the lowest rating."""
    right, wrong = _line(view, move, "pupil"), _line(view, other, bot_without)
    example = Example(*draw(view), *_to_the_point(in_full(right), in_full(wrong)))
    effort = _PER_LETTER * len(example.right + example.wrong) + _PER_PIXEL * example.width
    # A line that a door's payout cuts short, or a hand with no real choice, teaches little.
    effort += _PER_FLAW * (bool(right.sample) + max(_FEW_CARDS - view.hand_size(), 0))
    return example.width > WIDEST, effort - min(at_stake, _ENOUGH_AT_STAKE), example


def _plainest(
    found: list[tuple[float, Any, Any, Any]], rule: RuleOfThumb, wanted: Wanted
) -> Example:
    rated = (_rated(*one, rule.bot_without) for one in sorted(found, key=lambda one: -one[0]))
    fitting = (one for one in rated if wanted.are_in(one[-1].right, one[-1].wrong, one[-1].svg))
    return min(islice(fitting, _TRIED))[-1]


def examples(guide: Guide) -> dict[str, Example]:
    """By switch. In each, master finds no better move than pupil's."""
    rules = guide.rules_of_thumb
    found: dict[str, list[tuple[float, Any, Any, Any]]] = {rule.switch: [] for rule in rules}
    judge = judge_for(guide)
    for _, view, move in decisions(guide, "pupil"):
        others = {rule.switch: view.ask(rule.bot_without) for rule in rules}
        if set(others.values()) == {move}:
            continue
        ranking = Ranking(view, judge)
        chance = ranking.choice_of(move).chance
        if chance < ranking.best.chance - _AS_GOOD:
            continue
        for switch, other in others.items():
            if (at_stake := chance - ranking.choice_of(other).chance) > 0:
                found[switch].append((at_stake, view, move, other))
    return {
        rule.switch: _plainest(found[rule.switch], rule, guide.example.get(rule.switch, Wanted()))
        for rule in rules
    }
