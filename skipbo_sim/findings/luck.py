"""The few words in which a finding says that luck was taken out of its win rates."""

from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.statistics.luck import luck_gain
from skipbo_sim.support.wording import counted

_SLIGHT = 1.1  # A smaller gain or loss is not worth a figure.


def gain_words(games: int, gain: float | None, *, unit: str = "game", of: str = "") -> str:
    """A sentence after a space. `gain` is as `luck_gain` gives it.

    `of` names the figures that it is about, if the finding has others too.
    """
    if gain is None:
        return " Luck left in: taking it out would not narrow the intervals."
    taken_out = " Luck taken out" + f" of {of}" * bool(of)
    if gain < 1 / _SLIGHT:
        return f"{taken_out}, which widened the intervals."
    if gain < _SLIGHT:
        return f"{taken_out}, which gained little."
    worth = round(float(f"{games * gain:.2g}"))
    return f"{taken_out}: as exact as {counted(worth, unit)}."


def luck_words(
    has_luck: bool, games: int, *figures: Ratio, unit: str = "game", of: str = ""
) -> str:
    """For the end of the conditions. `figures` are the finding's main ones, from so many games."""
    return gain_words(games, luck_gain(*figures), unit=unit, of=of) if has_luck else ""
