"""Figures as people say them: so many in 100, with a margin only where the games leave doubt."""

import math

from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import counted

_DOUBT_IN_100, _DOUBT_IN_AN_AMOUNT = 0.01, 0.1  # Half an interval that is wider gets a mention.
_ROUGH_IN_100 = 0.025
_MINUTES_BEFORE_HOURS = 120

TOO_FEW, NONE_FINISHED = "Too few games to tell.", "No game was finished, so we can't tell."
PLAY_MORE = "Let the computer play more games."


def whole(share: float) -> str:
    """Of 100. Only none and all are 0 and 100."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "under 1" if share < 0.5 else "over 99"
    return f"{100 * share:.0f}"


def _reach(found: Estimate) -> float:
    return float(max(found.high - found.value, found.value - found.low))


def is_rough(share: Estimate) -> bool:
    """Then it takes more games to say that there is no difference."""
    return _reach(share) > _ROUGH_IN_100


def doubt(share: Estimate) -> str:
    """In brackets after a space, or nothing."""
    if not _reach(share) > _DOUBT_IN_100:
        return ""
    return f" (give or take {round(100 * _reach(share))})"


def in_100(share: Estimate, noun: str = "") -> str:
    """As in "30 games in 100", or "30 in 100"."""
    number = whole(share.value)
    things = f" {noun}{'s' * (number not in ('1', 'under 1'))}" * bool(noun)
    return f"{number}{things} in 100{doubt(share)}"


def big(share: Estimate) -> str:
    """As an answer's one figure."""
    return "about " * is_rough(share) + f"{whole(share.value)} in 100"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}".removesuffix(".0")


def amount(found: Estimate, noun: str) -> str:
    """As in "4.2 chips"."""
    words = f"{number(found.value)} {noun}{'s' * (number(found.value) != '1')}"
    if _reach(found) > max(_DOUBT_IN_AN_AMOUNT * found.value, 0.05) and math.isfinite(found.high):
        return f"{words} (give or take {number(_reach(found))})"
    return words


def duration(minutes: float) -> str:
    if minutes < _MINUTES_BEFORE_HOURS:
        return counted(max(round(minutes), 1), "minute")
    return f"{round(minutes / 30) / 2:g} hours"


def are_apart(one: Estimate, other: Estimate) -> bool:
    """Stricter than a test of their difference, which the tables don't hold."""
    return bool(one.low > other.high or one.high < other.low)
