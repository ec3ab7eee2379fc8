"""Confidence sequences: intervals that hold however often they are looked at.

A claimed mean is refuted by betting against it (Waudby-Smith and Ramdas, "Estimating means of
bounded random variables by betting"). If the claim is true the bets are fair, and by Ville's
inequality the chance that they ever multiply the stake by 1/a is at most a. That is exact for any
number of samples and any distribution within the bounds.

Luck averages zero, so a bet on a sample less any share of its luck is just as fair, and steadier.
But the sample can then fall below zero, and a bettor must be able to pay for that.
"""

import numpy as np

from skipbo_sim.statistics.intervals import ALPHA, Estimate
from skipbo_sim.support.arrays import Array

# The stake is split among bettors who each risk a fixed share of what they have. Bold ones find a
# large edge soon, and timid ones a small edge in the end.
_BOLDEST = 0.9
_TIMIDITY = 2.0 ** np.arange(12)[:, None]
_EVEN_STAKES = np.ones(len(_TIMIDITY))
# Steadier samples call for bolder bets, so with luck taken out the most timid bettors get less.
_BOLD_STAKES = np.minimum(1, 32 / _TIMIDITY.ravel())
_LEAST = 1e-9
LUCK_CELLS = 257


def luck_cells(luck: Array, most_luck: float) -> tuple[Array, Array]:
    """Each luck as a mix of the two cells around it: their places, and the sample's shares in them.

    That keeps the mean. And as the log of a bet's return is concave, it can only cost the bettor.
    """
    exact = (luck / most_luck + 1) / 2 * (LUCK_CELLS - 1)
    below = np.minimum(exact.astype(np.int64), LUCK_CELLS - 2)
    return np.stack([below, below + 1]), np.stack([below + 1 - exact, exact - below])


def samples_of(counts: Array, most_luck: float) -> tuple[Array, Array, Array]:
    """The value, luck and count of each cell that isn't empty."""
    counts = counts.reshape(len(counts), -1)
    rows, cells = counts.nonzero()
    luck = np.linspace(-most_luck, most_luck, counts.shape[1])
    return np.linspace(0, 1, len(counts))[rows], luck[cells], counts[rows, cells]


def _lower_bound(values: Array, luck: Array, counts: Array, most_luck: float) -> float:
    from scipy.optimize import brentq

    # Against a claim of a half, each bets as much as without luck. What the boldest risks beyond
    # that is its reserve, and it takes out as much of the luck as the reserve can pay for.
    reserve = np.minimum(most_luck, (_TIMIDITY - 1) / 2)
    risks = _BOLDEST / _TIMIDITY * (1 + 2 * reserve)
    steadied = values + reserve * (1 - luck / (most_luck or 1))
    stakes = _BOLD_STAKES if most_luck else _EVEN_STAKES
    goal = np.log(stakes.sum() / (ALPHA / 2))  # Each of the two bounds may be wrong half as often.

    def past_the_goal(claim: float) -> float:
        winnings = np.log1p(risks * (steadied / (claim + reserve) - 1)) @ counts
        return np.logaddexp.reduce(winnings + np.log(stakes)) - goal

    if past_the_goal(_LEAST) <= 0:
        return 0.0
    return brentq(past_the_goal, _LEAST, 1, xtol=_LEAST) if past_the_goal(1) < 0 else 1.0


def anytime_mean(counts: Array, most_luck: float = 0, mean_luck: float = 0) -> Estimate:
    """The mean of samples from 0 to 1, in equal steps. `counts` says how many had each value.

    With `most_luck`, its second axis is the cell of the luck that the bets take out. The value
    has `mean_luck` taken out.
    """
    values, luck, counts = samples_of(counts, most_luck)
    low = _lower_bound(values, luck, counts, most_luck)
    high = 1 - _lower_bound(1 - values, -luck, counts, most_luck)
    value = np.clip(np.average(values, weights=counts) - mean_luck, 0, 1)
    return Estimate(value, np.minimum(low, value), np.maximum(high, value))
