"""Estimates with 95% intervals, from sums over independent blocks of deals.

Every array has the blocks along its first axis; further axes give further estimates. Whatever
shares a deal is in one block, so seats and seatings are never taken for independent samples.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from skipbo_sim.statistics.blocks import blocks_for, folded
from skipbo_sim.support.arrays import Array

ALPHA = 0.05
NORMAL_REACH = special.ndtri(1 - ALPHA / 2)  # In standard errors, of a large sample.


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what the games can't tell, such as any spread from a single deal."""

    value: Array
    low: Array
    high: Array

    def __getitem__(self, index: object) -> "Estimate":
        return Estimate(self.value[index], self.low[index], self.high[index])

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)

    def scaled(self, factor: Array) -> "Estimate":
        """For factors above zero."""
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def within(self, least: Array, most: Array) -> "Estimate":
        """For a quantity that can't lie outside that range, however few games there are."""
        return Estimate(self.value, np.clip(self.low, least, most), np.clip(self.high, least, most))

    def columns(self, name: str, *, main: bool = False) -> dict[str, Array]:
        """For a table. The bounds of its main estimate are plain `low` and `high`."""
        prefix = "" if main else f"{name}_"
        named = {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}
        return {column: np.ravel(values).astype(float) for column, values in named.items()}


class Spread(NamedTuple):
    """What each block of one seed's deals adds to a ratio."""

    residuals: Array  # How far the block moves the ratio (the delta method). They sum to zero.
    weights: Array  # The block's share of the sample.

    def folded(self, blocks: int) -> "Spread":
        return Spread(folded(self.residuals, blocks), folded(self.weights, blocks))

    def paired_with(self, other: "Spread") -> "Spread":
        blocks = blocks_for(min(len(self.residuals), len(other.residuals)))
        mine, theirs = self.folded(blocks), other.folded(blocks)
        return Spread(mine.residuals + theirs.residuals, (mine.weights + theirs.weights) / 2)


@dataclass(frozen=True)
class Ratio:
    """A ratio of totals, which knows the deals that it rests on.

    In a sum or difference, deals of the same seed are paired, in the coarser blocks of the two.
    Deals of different seeds are independent.
    """

    value: Array
    spreads: Mapping[Hashable, Spread]  # By seed.
    blocks: Array  # How many blocks it rests on.
    least: Array = -np.inf  # The possible range.
    most: Array = np.inf
    least_step: Array = 0  # What one more event would add, even if none was seen.
    # If luck was taken out of it, the same with luck left in.
    as_played: "Ratio | None" = field(default=None, kw_only=True)

    @property
    def played(self) -> "Ratio":
        return self.as_played or self

    @property
    def unrefined(self) -> "Ratio":
        return Ratio(self.value, self.spreads, *self._facts, as_played=self.as_played)

    @property
    def _facts(self) -> tuple[Array, ...]:
        """The fields from `blocks` to `least_step`, each in the shape of the value."""
        facts = self.blocks, self.least, self.most, self.least_step
        return tuple(np.broadcast_to(fact, np.shape(self.value)) for fact in facts)

    def __getitem__(self, index: Any) -> "Ratio":
        """As numpy indexes the values."""
        at = (slice(None), *np.index_exp[index])
        spreads = {
            seed: Spread(one.residuals[at], one.weights[at]) for seed, one in self.spreads.items()
        }
        facts, played = (fact[index] for fact in self._facts), self.as_played
        return Ratio(self.value[index], spreads, *facts, as_played=played and played[index])

    def in_blocks(self, most: int) -> "Ratio":
        """Folded into fewer blocks, which are quicker to work with."""
        spreads = {seed: one.folded(most) for seed, one in self.spreads.items()}
        blocks = np.minimum(self.blocks, most)
        if all(one.weights.any() for one in spreads.values()):
            filled = sum((one.weights != 0).sum(axis=0) for one in spreads.values())
            blocks = np.minimum(blocks, filled)
        return Ratio(self.value, spreads, blocks, *self._facts[1:])

    def __add__(self, other: "Ratio") -> "Ratio":
        spreads = dict(self.spreads)
        for seed, spread in other.spreads.items():
            spreads[seed] = spreads[seed].paired_with(spread) if seed in spreads else spread
        blocks = np.minimum(self.blocks, other.blocks)
        return Ratio(
            self.value + other.value,
            spreads,
            blocks,
            self.least + other.least,
            self.most + other.most,
            np.maximum(self.least_step, other.least_step),
            as_played=self.played + other.played if self.as_played or other.as_played else None,
        )

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + other * -1

    def __mul__(self, factor: float) -> "Ratio":
        spreads = {
            seed: Spread(one.residuals * factor, one.weights) for seed, one in self.spreads.items()
        }
        ends = (self.least, self.most) if factor > 0 else (self.most, self.least)
        least, most = (end * factor for end in ends)
        step, played = self.least_step * abs(factor), self.as_played and self.as_played * factor
        return Ratio(self.value * factor, spreads, self.blocks, least, most, step, as_played=played)

    @property
    def freedom(self) -> Array:
        return np.where(self.blocks > 1, self.blocks - 1, np.nan)

    @property
    def critical_t(self) -> Array:
        """How many standard errors a 95% interval reaches to each side."""
        return special.stdtrit(self.freedom, 1 - ALPHA / 2)

    @cached_property
    def error(self) -> Array:
        """The standard error."""
        squares = sum((one.residuals**2).sum(axis=0) for one in self.spreads.values())
        return np.sqrt(squares * self.blocks / self.freedom)

    @cached_property
    def _steps(self) -> tuple[Array, Array]:
        """How many blocks add something to the value, and the typical size of what they add.

        The size is 0 unless the value moves in visible steps, which a bell curve describes badly:
        many blocks add nothing, or all add the same amount up or down.
        """
        share = self.value / len(self.spreads)
        sizes = abs(
            np.concatenate([one.residuals + share * one.weights for one in self.spreads.values()])
        )
        largest = sizes.max(axis=0)
        count = (sizes > 1e-9 * largest).sum(axis=0)
        typical = np.sqrt((sizes**2).sum(axis=0) / np.maximum(count, 1))
        is_stepped = (count <= 0.75 * self.blocks) | (typical >= largest * (1 - 1e-9))
        return count, np.where(is_stepped, typical, 0)

    @property
    def estimate(self) -> Estimate:
        # One more step each way, as Bonett and Price add to a difference of paired rates.
        step = np.maximum(self._steps[1], self.least_step)
        half_width = self.critical_t * np.hypot(self.error, 2**0.5 * step)
        # Only taking luck out can move a value beyond what is possible.
        value = np.clip(self.value, self.least, self.most) if self.as_played else self.value
        return Estimate(value, value - half_width, value + half_width).within(self.least, self.most)

    @property
    def p_value(self) -> Array:
        """Two-sided, against a true value of zero: Student's test, or the sign test if stricter."""
        (count, step), size = self._steps, np.abs(self.value)
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(size < 1e-12, 0, size / np.hypot(self.error, 2**0.5 * self.least_step))
            students = 2 * special.stdtr(self.freedom, -t)
            # Without steps, this leaves the odds that all blocks agree, which no test can beat.
            agreeing = np.minimum((count + size / step) / 2, count)
        signs = 2 * special.betainc(agreeing, count - agreeing + 1, 0.5)
        return np.minimum(np.nan_to_num(np.maximum(students, signs), nan=1.0), 1)


@dataclass(frozen=True, kw_only=True)
class RefinedRatio(Ratio):
    """A ratio with a better interval and test of its own, which a difference doesn't inherit."""

    own_estimate: Estimate
    own_p_value: Array

    def __getitem__(self, index: Any) -> "RefinedRatio":
        return refined(
            super().__getitem__(index), self.own_estimate[index], self.own_p_value[index]
        )

    @property
    def estimate(self) -> Estimate:
        return self.own_estimate

    @property
    def p_value(self) -> Array:
        return self.own_p_value


def refined(plain: Ratio, estimate: Estimate, p_value: Array = None) -> RefinedRatio:
    p_value = plain.p_value if p_value is None else p_value
    return RefinedRatio(**vars(plain.unrefined), own_estimate=estimate, own_p_value=p_value)


def as_one(ratios: Ratio | Sequence[Ratio]) -> Ratio:
    """Single ratios over the same blocks, side by side."""
    if isinstance(ratios, Ratio):
        return ratios
    spreads = {}
    for seed in ratios[0].spreads:
        residuals, weights = zip(*(one.spreads[seed] for one in ratios), strict=True)
        spreads[seed] = Spread(np.column_stack(residuals), np.column_stack(weights))
    facts = map(np.array, zip(*(one._facts for one in ratios), strict=True))
    has_luck = any(one.as_played for one in ratios)
    played = as_one([one.played for one in ratios]) if has_luck else None
    return Ratio(np.array([one.value for one in ratios]), spreads, *facts, as_played=played)


def changes_from_first(ratios: Ratio | Sequence[Ratio]) -> Estimate:
    """Paired by deal. The first one's own is exactly zero."""
    ratios = as_one(ratios)
    found = (ratios - ratios[[0]]).estimate
    found.low[0] = found.high[0] = found.value[0]
    return found


def ratio(
    top: Array, bottom: Array, seed: Hashable, least: Array = -np.inf, most: Array = np.inf
) -> Ratio:
    """`seed` is that of the deals, or any other name that sums over the same deals share."""
    top, bottom = np.broadcast_arrays(top, bottom)
    with np.errstate(divide="ignore", invalid="ignore"):
        total = bottom.sum(axis=0)
        value = np.where(total > 0, top.sum(axis=0) / total, np.nan)
        spread = Spread((top - value * bottom) / total, bottom / total)
    return Ratio(value, {seed: spread}, (bottom != 0).sum(axis=0), least, most)


def rate(hits: Array, tries: Array, seed: Hashable) -> Ratio:
    """A ratio from 0 to 1, to compare with others. Its own interval is `share`."""
    total = np.broadcast_arrays(hits, tries)[1].sum(axis=0)
    return replace(ratio(hits, tries, seed, 0, 1), least_step=1 / np.maximum(total, 1))


def mean(top: Array, bottom: Array) -> Estimate:
    """`top` per `bottom`, never negative. If many blocks have none, Fay and Feuer's interval."""
    found = ratio(top, bottom, None, least=0)
    value, half_width = found.value, found.critical_t * found.error
    top, bottom = np.broadcast_arrays(top, bottom)
    with np.errstate(divide="ignore", invalid="ignore"):
        # What one more event would add. With none seen, an event counts 1.
        squares, total = (top.astype(float) ** 2).sum(axis=0), top.sum(axis=0)
        step = np.where(total > 0, squares / total, 1) / bottom.sum(axis=0)
        variance = (half_width / NORMAL_REACH) ** 2

        def gamma(middle: Array, variance: Array, level: float) -> Array:
            return special.gammaincinv(middle**2 / variance, level) * variance / middle

        low = np.where((value == 0) & (found.blocks > 1), 0, gamma(value, variance, ALPHA / 2))
        high = gamma(value + step, variance + step**2, 1 - ALPHA / 2)
    is_rare = (top != 0).sum(axis=0) <= 0.75 * found.blocks
    low, high = (
        np.where(is_rare, low, value - half_width),
        np.where(is_rare, high, value + half_width),
    )
    return Estimate(value, low, high).within(0, np.inf)


def skewed_mean(top: Array, bottom: Array) -> Estimate:
    """`top` per `bottom`, never negative, where rare blocks add much and noise may subtract.

    A few blocks mostly lack the large ones, and so look both lower and steadier than the truth.
    The interval therefore reaches further up, as it would on a log scale, by half at most.
    """
    found = ratio(top, bottom, None).estimate
    value, reach = np.maximum(found.value, 0), found.high - found.value
    stretch = 1 + reach / np.maximum(np.maximum(value, reach), np.finfo(float).tiny) / 2
    return Estimate(value, np.maximum(found.low, 0), value + reach * stretch)


def share(
    hits: Array, tries: Array, deals: Array = np.inf, *, independent: bool = False
) -> Estimate:
    """A rate from 0 to 1, with a Jeffreys interval, which stays sound near both ends.

    Unless the tries are independent, their number is replaced by the number of independent ones
    that would vary as much as the blocks do (after Korn and Graubard). Blocks that all agree, as
    on something never seen, show no spread to go by. Then the tries count for `deals` at most.
    """
    found = ratio(hits, tries, None)
    value, size = found.value, np.broadcast_arrays(hits, tries)[1].sum(axis=0)
    if not independent:
        widening = found.critical_t / NORMAL_REACH
        with np.errstate(divide="ignore", invalid="ignore"):
            effective = value * (1 - value) / (found.error * widening) ** 2
        agreeing = np.where(found.blocks > 1, np.minimum(size, deals), 1)
        size = np.where(found.error > 1e-12, effective, agreeing)
    low, high = special.betaincinv(
        value * size + 0.5,
        (1 - value) * size + 0.5,
        np.reshape([ALPHA / 2, 1 - ALPHA / 2], (2,) + (1,) * np.ndim(value)),
    )
    return Estimate(value, np.minimum(low, value), np.maximum(high, value))


def jackknife(statistic: Callable[..., Array], *sums: Array) -> Estimate:
    """For a statistic of totals that is no simple ratio: leave out each block in turn."""
    totals, blocks = [one.sum(axis=0) for one in sums], len(sums[0])
    without = np.array(
        [statistic(*(t - s[b] for t, s in zip(totals, sums, strict=True))) for b in range(blocks)]
    )
    value, middle = statistic(*totals), without.mean(axis=0)
    unbiased = blocks * value - (blocks - 1) * middle
    spread = Spread((without - middle) * (blocks - 1) / blocks, np.zeros_like(without))
    return Ratio(unbiased, {None: spread}, np.full(np.shape(value), blocks)).estimate
