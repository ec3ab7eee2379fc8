"""The few words in which a finding says that luck was taken out of its win rates."""

from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.statistics.luck import luck_gain

_SLIGHT = 1.1  # A smaller gain or loss is not worth a figure.


def gain_words(games: int, gain: float | None) -> str:
    """A sentence after a space. `gain` is as `luck_gain` gives it."""
    if gain is None:
        return " Luck left in: taking it out would not narrow the intervals."
    if gain < 1 / _SLIGHT:
        return " Luck taken out, which widened the intervals."
    if gain < _SLIGHT:
        return " Luck taken out, which gained little."
    return f" Luck taken out: as exact as {float(f'{games * gain:.2g}'):,.0f} games."


def luck_words(has_luck: bool, games: int, *figures: Ratio) -> str:
    """For the end of the conditions. `figures` are the finding's main ones, from so many games."""
    return gain_words(games, luck_gain(*figures)) if has_luck else ""
