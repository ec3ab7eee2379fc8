"""A query's estimates and tests, from the sums of its groups."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import special

from skipbo_sim.analysis.conditions import FEW_DEALS
from skipbo_sim.analysis.estimates.query import Query
from skipbo_sim.analysis.estimates.sums import Blocks, Group
from skipbo_sim.findings.digits import Unit
from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.exact import fishers_test, median_test, sign_test
from skipbo_sim.statistics.intervals import Estimate, Ratio, mean, rate, ratio, refined, share
from skipbo_sim.statistics.luck import less_luck
from skipbo_sim.support.arrays import Array

_UNLIKE = 1.5  # Blocks are unlike if those of one group weigh so many times more.


@dataclass(frozen=True)
class Figures:
    """The estimates of a query's groups, in their order."""

    query: Query
    groups: list[Group]
    blocks: Blocks

    @cached_property
    def keys(self) -> pl.DataFrame:
        return pl.concat(group.key for group in self.groups)

    @cached_property
    def sums(self) -> tuple[Array, Array]:
        """Indexed by [block, group]."""
        tops, bottoms = zip(*((group.tops, group.bottoms) for group in self.groups), strict=True)
        return np.column_stack(tops), np.column_stack(bottoms)

    @cached_property
    def _luck(self) -> Array:
        """What is taken out, indexed like the sums."""
        return np.column_stack([group.luck for group in self.groups]) * self.query.takes_luck_out

    @cached_property
    def deals(self) -> Array:
        return np.array([group.deals for group in self.groups])

    @property
    def rows(self) -> int:
        return sum(group.rows for group in self.groups)

    @property
    def heading(self) -> str:
        value, per = self.query.value, self.query.per
        if per:
            return f"{value} per {per}"
        return f"{'Share' if self.query.is_share else 'Mean'}: {value}"

    @property
    def unit(self) -> Unit:
        return "percent" if self.query.is_share else "number"

    @property
    def is_testable(self) -> Array:
        return (self.deals > 1) & np.isfinite(self.found.value)

    @property
    def _events(self) -> Array:
        return np.sum([group.events for group in self.groups], axis=0)

    @property
    def _is_signed(self) -> bool:
        return any(group.has_negatives for group in self.groups)

    @cached_property
    def _is_rate(self) -> bool:
        """Whether every value is 0 or 1."""
        events, sizes, squares = self._events
        return events == sizes == squares and not (self.query.per or self._is_signed)

    def _ratio(self, tops: Array, bottoms: Array, luck: Array = 0) -> Ratio:
        """A group that saw no event must not seem sure that there are none."""
        if self._is_rate:
            played = replace(rate(tops, bottoms, None), least_step=1 / np.maximum(self.deals, 1))
            played = refined(played, share(tops, bottoms, self.deals))
            return less_luck(played, luck, bottoms, self.deals)
        events, sizes, squares = self._events
        with np.errstate(divide="ignore"):
            step = squares / sizes / bottoms.sum(axis=0) if 0 < events < self.rows / 2 else 0
        return replace(ratio(tops, bottoms, None), least_step=step)

    @cached_property
    def paired(self) -> Ratio:
        """For differences between the groups."""
        return self._ratio(*self.sums, self._luck)

    @property
    def paired_across_frames(self) -> Ratio:
        """For differences from the estimate of another frame, which may hold other deals."""
        return self._ratio(*map(self.blocks.as_fixed, (*self.sums, self._luck)))

    @cached_property
    def found(self) -> Estimate:
        return self.paired.estimate if self._is_rate or self._is_signed else mean(*self.sums)

    @cached_property
    def _filled(self) -> list[Array]:
        """The blocks that each group has rows in."""
        return [np.flatnonzero(group.bottoms) for group in self.groups]

    def _values(self, at: int, blocks: Array) -> Array:
        return self.groups[at].tops[blocks] / self.groups[at].bottoms[blocks]

    def _by_the_larger_groups_spread(self, one: int, other: int) -> float:
        """A test for blocks of unlike weight, which an exact test takes to be alike.

        One skewed value mostly lies below the mean of many, even if both groups are the same.
        """
        totals = {at: self.groups[at].bottoms[self._filled[at]].sum() for at in (one, other)}
        light, heavy = sorted(total / len(self._filled[at]) for at, total in totals.items())
        small, large = sorted(totals, key=totals.__getitem__)
        error = self.paired.error[large] * np.sqrt(1 + totals[large] / totals[small])
        if heavy < _UNLIKE * light or not error > 0:
            return 0
        return 2 * special.ndtr(-abs(self.found.value[one] - self.found.value[other]) / error)

    def p_value(self, one: int, other: int, students: float) -> float:
        """Given that of Student's test, which a small group may pass by varying little."""
        pair = self.groups[one], self.groups[other]
        if min(group.deals for group in pair) >= FEW_DEALS or self.paired.as_played:
            return students
        mine, theirs = self._filled[one], self._filled[other]
        shared = mine[pair[1].bottoms[mine] != 0]
        is_higher = self.found.value[one] > self.found.value[other]
        if 2 * len(shared) > max(len(mine), len(theirs)):
            exact = sign_test(self._values(one, shared) - self._values(other, shared), is_higher)
        elif self._is_rate:
            tries = pair[0].deals, pair[1].deals
            hits = np.rint(self.found.value[[one, other]] * tries).astype(int)
            exact = fishers_test(tuple(hits), tries, is_higher)
        else:
            exact = median_test(self._values(one, mine), self._values(other, theirs), is_higher)
        # Only of plain wins and losses does an exact test speak of the mean itself.
        is_plain = self._is_rate and all(group.rows == group.deals for group in pair)
        is_paired_or_apart = len(shared) in (0, max(group.deals for group in pair))
        if is_plain and is_paired_or_apart:
            return exact
        return max(exact, students, self._by_the_larger_groups_spread(one, other))

    def ranking(self, places: Array) -> Ranking:
        return Ranking(
            self.paired[places], lambda one, other, p: self.p_value(places[one], places[other], p)
        )
