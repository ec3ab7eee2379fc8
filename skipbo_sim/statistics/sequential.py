"""Confidence sequences: intervals that hold however often they are looked at.

A claimed mean is refuted by betting against it (Waudby-Smith and Ramdas, "Estimating means of
bounded random variables by betting"). If the claim is true the bets are fair, and by Ville's
inequality the chance that they ever multiply the stake by 1/a is at most a. That is exact for any
number of samples and any distribution within the bounds.
"""

import numpy as np

from skipbo_sim.statistics.intervals import ALPHA, Estimate
from skipbo_sim.support.arrays import Array

# The stake is split evenly among bettors who each risk a fixed share of what they have. Bold ones
# find a large edge soon, and timid ones a small edge in the end.
_RISKS = 0.9 / 2.0 ** np.arange(12)[:, None]
_GOAL = np.log(len(_RISKS) / (ALPHA / 2))  # Each of the two bounds may be wrong half as often.
_LEAST = 1e-9


def _lower_bound(values: Array, counts: Array) -> float:
    from scipy.optimize import brentq

    def past_the_goal(claim: float) -> float:
        winnings = np.log1p(_RISKS * (values / claim - 1)) @ counts
        return np.logaddexp.reduce(winnings) - _GOAL

    return brentq(past_the_goal, _LEAST, 1, xtol=_LEAST) if past_the_goal(_LEAST) > 0 else 0.0


def anytime_mean(counts: Array) -> Estimate:
    """The mean of samples from 0 to 1, in equal steps. `counts` says how many had each value."""
    values = np.linspace(0, 1, len(counts))
    low, high = _lower_bound(values, counts), 1 - _lower_bound(1 - values, counts)
    return Estimate(np.average(values, weights=counts), np.float64(low), np.float64(high))
