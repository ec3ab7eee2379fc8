"""The errors of two judges against playouts, with the playouts' own noise taken out."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from skipbo_sim.statistics.intervals import Estimate, ratio
from skipbo_sim.support.arrays import Array

CLOSE = 0.02  # Two moves are close if either judge puts them nearer than this.
_RESAMPLES = 4000


class Judged(NamedTuple):
    """One decision."""

    rates: Array  # By [move, block]: the share of playouts won. The blocks are independent.
    chances: Array  # By [judge, move].
    chosen: Array  # By judge: the place of its move.


class Errors(NamedTuple):
    """Each has the first judge's, the second's, and the second's less the first's."""

    gap: Estimate
    close_gap: Estimate
    chance: Estimate
    given_away: Estimate
    gap_ratio: Estimate  # One number: the second's error in the gap, over the first's.
    noise: float  # The standard error of a rolled-out gap.


def _noise(rates: Array) -> Array:
    """The variance of the mean over the blocks."""
    return rates.var(axis=-1, ddof=1) / rates.shape[-1]


def squared_errors(said: Array, rates: Array) -> Array:
    """Unbiased, and so at times below zero. With two blocks it is the product of their errors."""
    return (said - rates.mean(axis=-1)) ** 2 - _noise(rates)


def given_away(decision: Judged) -> Array:
    """By judge. Half of the blocks pick the best move and the others score it, in every split."""
    rates, blocks = decision.rates, decision.rates.shape[1]
    splits = combinations(range(blocks), blocks // 2)
    picks = np.array([np.bincount(half, minlength=blocks) for half in splits]).T
    picking, scoring = rates @ picks, rates @ (1 - picks) / (blocks - blocks // 2)
    is_best = np.isclose(picking, picking.max(axis=0), rtol=0, atol=1e-12)
    best = (scoring * is_best).sum(axis=0) / is_best.sum(axis=0)
    return best.mean() - rates[decision.chosen].mean(axis=1)


def _sums(decision: Judged) -> list[Array]:
    first, second = np.triu_indices(len(decision.rates), 1)
    said = decision.chances[:, first] - decision.chances[:, second]
    rates = decision.rates[first] - decision.rates[second]
    squares, is_close = squared_errors(said, rates), abs(said).min(axis=0) < CLOSE
    return [
        squares.mean(axis=1),
        (squares * is_close).mean(axis=1),
        np.full(2, is_close.mean()),
        squared_errors(decision.chances, decision.rates).mean(axis=1),
        given_away(decision),
        np.full(2, _noise(rates).mean()),
    ]


def _from_resamples(values: Array) -> Estimate:
    """The first is from the decisions as they are."""
    return Estimate(values[0], *np.quantile(values[1:], [0.025, 0.975], axis=0, method="nearest"))


def errors_of(decisions: Sequence[Judged]) -> Errors:
    """Every decision weighs the same. The intervals come from resampling whole decisions."""
    count, sums = len(decisions), np.array([_sums(one) for one in decisions])
    resampled = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    means = np.tensordot(np.vstack([np.ones(count), resampled]), sums, 1) / count
    gap, close_gap, close, chance, lost, noise = means.swapaxes(0, 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        roots = np.sqrt(np.maximum([gap, close_gap / close, chance], 0))
        gap_ratio = roots[0, :, 1] / np.maximum(roots[0, :, 0], 1e-12)
    paired = (np.column_stack([one, np.diff(one)]) for one in (*roots, lost))
    return Errors(*map(_from_resamples, (*paired, gap_ratio)), float(np.sqrt(noise[0, 0])))


def per(tops: Sequence[float], bottoms: Sequence[float]) -> Estimate:
    """A ratio of totals, with one number of each for every game."""
    return ratio(np.array(tops, float), np.array(bottoms, float), None).estimate
