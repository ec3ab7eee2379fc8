"""Medians and other quantiles of whole numbers, with intervals."""

from collections.abc import Mapping

import numpy as np
from scipy import special

from skipbo_sim.statistics.intervals import ALPHA, Estimate, share
from skipbo_sim.support.arrays import Array

_UNKNOWN = Estimate(np.nan, np.nan, np.nan)


def quantile(counts: Mapping[int, int], level: float, deals: int) -> Estimate:
    """From how often each value came. A deal counts as one sample, which errs on the wide side."""
    if not counts:
        return _UNKNOWN
    values = sorted(counts)
    so_far = np.cumsum([counts[value] for value in values])
    size = min(so_far[-1], deals)
    # The order statistics that hold the quantile between them, by the binomial distribution.
    ranks = np.ceil(special.bdtrik([ALPHA / 2, 1 - ALPHA / 2], size, level)) + np.array([0, 1])
    places = np.searchsorted(so_far / so_far[-1], [level, *np.clip(ranks / size, 0, 1)])
    value, low, high = (values[at] for at in places)
    return Estimate(value, low, high) if size > 1 else Estimate(value, np.nan, np.nan)


def tallied_quantile(counts: Array, level: float, deals: int) -> Estimate:
    """From counts by [block, value]. NaN for the last value, which stands for all larger ones."""
    if not counts.any():
        return _UNKNOWN
    so_far = share(counts.cumsum(axis=1), counts.sum(axis=1, keepdims=True), deals)
    reached = (side[:-1] >= level for side in (so_far.value, so_far.high, so_far.low))
    return Estimate(*(float(at.argmax()) if at.any() else np.nan for at in reached))
