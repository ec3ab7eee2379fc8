"""Estimates with 95% intervals, from sums over independent blocks of deals.

Every array has the blocks along its first axis; further axes give further estimates. Whatever
shares a deal is in one block, so seats and seatings are never taken for independent samples.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from skipbo_sim.support.arrays import Array

ALPHA = 0.05


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what the games can't tell, such as any spread from a single deal."""

    value: Array
    low: Array
    high: Array

    def __getitem__(self, index: object) -> "Estimate":
        return Estimate(self.value[index], self.low[index], self.high[index])

    def is_clearly_largest(self, index: int) -> bool:
        return bool((self.low[index] > np.delete(self.high, index)).all())

    def is_clearly_smallest(self, index: int) -> bool:
        return bool((self.high[index] < np.delete(self.low, index)).all())

    def scaled(self, factor: Array) -> "Estimate":
        """For factors above zero."""
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def within(self, least: float, most: float) -> "Estimate":
        """For a quantity that can't lie outside that range, however few games there are."""
        return Estimate(self.value, np.maximum(self.low, least), np.minimum(self.high, most))

    def columns(self, name: str, *, main: bool = False) -> dict[str, Array]:
        """For a table. The bounds of its main estimate are plain `low` and `high`."""
        prefix = "" if main else f"{name}_"
        named = {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}
        return {column: np.ravel(values).astype(float) for column, values in named.items()}


@dataclass(frozen=True)
class Ratio:
    """A ratio of totals, and how each block pulls on it (the delta method).

    Ratios over the same blocks can be subtracted, which pairs them deal by deal.
    """

    value: Array
    pulls: Array
    blocks: Array  # How many blocks it rests on.

    def __getitem__(self, index: int | slice | list[int]) -> "Ratio":
        return Ratio(self.value[index], self.pulls[:, index], self.blocks[index])

    def __sub__(self, other: "Ratio") -> "Ratio":
        blocks = np.minimum(self.blocks, other.blocks)
        return Ratio(self.value - other.value, self.pulls - other.pulls, blocks)

    def __add__(self, other: "Ratio") -> "Ratio":
        return self - other * -1

    def __mul__(self, factor: float) -> "Ratio":
        return Ratio(self.value * factor, self.pulls * factor, self.blocks)

    @property
    def _freedom(self) -> Array:
        return np.where(self.blocks > 1, self.blocks - 1, np.nan)

    @property
    def error(self) -> Array:
        """The standard error."""
        return np.sqrt((self.pulls**2).sum(axis=0) * self.blocks / self._freedom)

    @property
    def estimate(self) -> Estimate:
        reach = special.stdtrit(self._freedom, 1 - ALPHA / 2) * self.error
        return Estimate(self.value, self.value - reach, self.value + reach)

    @property
    def p_value(self) -> Array:
        """Two-sided, against a true value of zero."""
        # A few blocks that happen to agree are no proof: nothing beats the odds of their signs.
        floor = np.minimum(1, 2.0 ** (1 - self.blocks))
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(np.abs(self.value) < 1e-12, 0, np.abs(self.value) / self.error)
        return np.maximum(np.nan_to_num(2 * special.stdtr(self._freedom, -t), nan=1.0), floor)


def ratio(top: Array, bottom: Array) -> Ratio:
    top, bottom = np.broadcast_arrays(top, bottom)
    with np.errstate(divide="ignore", invalid="ignore"):
        total = bottom.sum(axis=0)
        value = np.where(total > 0, top.sum(axis=0) / total, np.nan)
        return Ratio(value, (top - value * bottom) / total, (bottom != 0).sum(axis=0))


def mean(top: Array, bottom: Array) -> Estimate:
    """`top` per `bottom`, for things that are never negative."""
    found = ratio(top, bottom).estimate
    return Estimate(found.value, np.maximum(found.low, 0), found.high)


def share(
    hits: Array, tries: Array, deals: float = np.inf, *, independent: bool = False
) -> Estimate:
    """A rate from 0 to 1, with a Jeffreys interval, which stays sound near both ends.

    Unless the tries are independent, their number is replaced by the number of independent ones
    that would vary as much as the blocks do (after Korn and Graubard). Blocks that all agree, as
    on something never seen, show no spread to go by. Then the tries count for `deals` at most.
    """
    found = ratio(hits, tries)
    rate, size = found.value, np.broadcast_arrays(hits, tries)[1].sum(axis=0)
    if not independent:
        widening = special.stdtrit(found._freedom, 1 - ALPHA / 2) / special.ndtri(1 - ALPHA / 2)
        with np.errstate(divide="ignore", invalid="ignore"):
            effective = rate * (1 - rate) / (found.error * widening) ** 2
        agreeing = np.where(found.blocks > 1, np.minimum(size, deals), 1)
        size = np.where(found.error > 1e-12, effective, agreeing)
    low, high = special.betaincinv(
        rate * size + 0.5,
        (1 - rate) * size + 0.5,
        np.reshape([ALPHA / 2, 1 - ALPHA / 2], (2,) + (1,) * np.ndim(rate)),
    )
    return Estimate(rate, np.minimum(low, rate), np.maximum(high, rate))


def jackknife(statistic: Callable[..., Array], *sums: Array) -> Estimate:
    """For a statistic of totals that is no simple ratio: leave out each block in turn."""
    totals, blocks = [one.sum(axis=0) for one in sums], len(sums[0])
    without = np.array(
        [statistic(*(t - s[b] for t, s in zip(totals, sums, strict=True))) for b in range(blocks)]
    )
    value, middle = statistic(*totals), without.mean(axis=0)
    unbiased = blocks * value - (blocks - 1) * middle
    pulls = (without - middle) * (blocks - 1) / blocks
    return Ratio(unbiased, pulls, np.full(np.shape(value), blocks)).estimate


def holm(p_values: Array) -> Array:
    """P-values corrected for being looked at together."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)]
