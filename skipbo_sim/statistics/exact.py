"""Exact tests of two groups, for samples too small to tell their own spread.

Each p-value is twice the tail on the side that `is_higher` names, so a test can't find a
difference that runs against the one that it is asked about.
"""

import functools

import numpy as np
from scipy import special

from skipbo_sim.support.arrays import Array


def sign_test(gaps: Array, is_higher: bool) -> float:
    """For one group less the other, in the deals that they share."""
    against = np.count_nonzero(gaps < 0 if is_higher else gaps > 0)
    return min(1, 2 * special.bdtr(against, np.count_nonzero(gaps), 0.5))


def _log_ways(of: int, picked: Array) -> Array:
    return -np.log(of + 1) - special.betaln(picked + 1, of - picked + 1)


@functools.lru_cache(4096)  # Among many small groups, the same counts come again and again.
def fishers_test(hits: tuple[int, int], tries: tuple[int, int], is_higher: bool) -> float:
    """For the rates of two groups that share no deals."""
    higher = 0 if is_higher else 1
    seen_or_more = np.arange(hits[higher], min(sum(hits), tries[higher]) + 1)
    # scipy.stats has these odds too, but is slow to import and to call.
    ways = _log_ways(tries[higher], seen_or_more)
    ways += _log_ways(tries[1 - higher], sum(hits) - seen_or_more)
    return min(1, 2 * np.exp(ways - _log_ways(sum(tries), sum(hits))).sum())


def median_test(one: Array, other: Array, is_higher: bool) -> float:
    """Mood's: Fisher's test of how many of each group lie above the median of both."""
    both = np.concatenate([one, other])
    median = np.sort(both)[len(both) // 2]
    # Values at the median go to the smaller side.
    is_above, is_below = both > median, both < median
    is_high = is_above if np.count_nonzero(is_above) > np.count_nonzero(is_below) else ~is_below
    hits = int(np.count_nonzero(is_high[: len(one)])), int(np.count_nonzero(is_high[len(one) :]))
    return fishers_test(hits, (len(one), len(other)), is_higher)
