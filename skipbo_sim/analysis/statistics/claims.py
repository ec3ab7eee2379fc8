"""What the games must show before a sentence may claim it. Every verdict is reached here.

| Claim | Ask |
|---|---|
| differs | `differs`, `differences`, `place_differences`, `side_of_zero` |
| largest | `Ranking` |
| fair, or equal | `fairness`, `lies_within` |
| holds | `edges_under_change`, `amount_under_change` |
| no verdict | `NO_VERDICT`, where no game had a winner |
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from skipbo_sim.analysis.statistics.intervals import ALPHA, Estimate, Ratio
from skipbo_sim.support.arrays import Array

NO_VERDICT = "No game was finished, so there is no verdict"
AMOUNT_TOLERANCE = 0.25  # An amount holds if it stays within this share of what it was.
EDGE_FACTOR = 1.5  # An edge holds if it grows or shrinks by less than this factor.
NO_EDGE = 0.01  # An edge surely within this of zero is as good as none.


def holm(p_values: Array) -> Array:
    """P-values corrected for being looked at together."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)]


@dataclass(frozen=True)
class Differences:
    """Differences from zero, with p-values that are corrected for their number."""

    values: Array
    p_values: Array

    @property
    def is_clear(self) -> Array:
        return self.p_values < ALPHA

    @property
    def signs(self) -> Array:
        """1 or -1 for a clear difference, and otherwise 0."""
        return np.where(self.is_clear, np.sign(self.values), 0)


def _each(ratios: Ratio | Sequence[Ratio]) -> list[Ratio]:
    if isinstance(ratios, Ratio):
        return [ratios[nth] for nth in range(len(ratios.value))]
    return list(ratios)


def differs(gap: Ratio) -> bool:
    """For a single difference, chosen before the games were seen."""
    return bool(Differences(gap.value, gap.p_value).is_clear)


def differences(gaps: Ratio | Sequence[Ratio]) -> Differences:
    values, p_values = np.array([(gap.value, gap.p_value) for gap in _each(gaps)]).T
    return Differences(values, holm(p_values))


def place_differences(edges: Ratio) -> Differences:
    """Which seats or places differ from a fair share. The edges of two are one question."""
    return differences(edges) if len(edges.value) > 2 else Differences(edges.value, edges.p_value)


def pair_differences(gaps: Ratio) -> Differences:
    """For gaps indexed by [one, other], which hold each pair twice."""
    return _of_pairs(gaps.value, gaps.p_value[np.triu_indices(len(gaps.value), 1)])


def _of_pairs(gaps: Array, p_values: Array) -> Differences:
    corrected = np.zeros(gaps.shape)
    corrected[np.triu_indices(len(gaps), 1)] = holm(p_values)
    return Differences(gaps, corrected + corrected.T + np.eye(len(gaps)))


def side_of_zero(found: Estimate) -> int:
    """1, -1 or 0, for an interval that is its own test, such as a confidence sequence."""
    return int(found.low > 0) - int(found.high < 0)


class Ranking:
    """Figures in order. Any pair could have come out at an end, so all pairs are corrected for."""

    def __init__(self, figures: Ratio | Sequence[Ratio]) -> None:
        self._figures = _each(figures)
        self._values = np.array([figure.value for figure in self._figures])
        # Largest first. Rounding keeps ties in their given order on every machine.
        self.order: list[int] = np.argsort(-self._values.round(9), kind="stable").tolist()

    def gap(self, one: int, other: int) -> Ratio:
        return self._figures[one] - self._figures[other]

    @cached_property
    def gaps(self) -> Differences:
        """Indexed by [one, other]."""
        pairs = combinations(range(len(self.order)), 2)
        p_values = np.array([self.gap(*pair).p_value for pair in pairs])
        return _of_pairs(self._values[:, None] - self._values, p_values)

    def rivals_of(self, one: int) -> list[int]:
        """The others that don't clearly differ from this one, largest first."""
        is_clear = self.gaps.is_clear[one]
        return [other for other in self.order if other != one and not is_clear[other]]

    @property
    def largest(self) -> int | None:
        """None unless it clearly leads every other."""
        return None if self.rivals_of(self.order[0]) else self.order[0]

    @property
    def smallest(self) -> int | None:
        return None if self.rivals_of(self.order[-1]) else self.order[-1]


def lies_within(found: Estimate, least: float, most: float) -> bool:
    """Whether every interval does, as a whole."""
    return bool(np.all((least <= found.low) & (found.high <= most)))


def fairness(
    edges: Estimate, tolerance: float, finished: float = 1
) -> Literal["fair", "unfair", "unclear"]:
    """Fair means that every edge is surely within the tolerance, so pass those of all seats.

    Edges are small anyway where few games have a winner. So the tolerance shrinks once the share
    of `finished` games is below a half.
    """
    tolerance *= min(1, 2 * finished)
    if finished and lies_within(edges, -tolerance, tolerance):
        return "fair"
    is_outside = (edges.low > tolerance) | (edges.high < -tolerance)
    return "unfair" if finished and np.any(is_outside) else "unclear"


def _size_under_change(before: Ratio, after: Ratio, least: float, most: float) -> str:
    """Whether something positive stays between two multiples of what it was."""
    above, below = (after - before * most).estimate, (after - before * least).estimate
    if above.high <= 0 <= below.low:
        return "holds"
    return "shifts" if above.low > 0 or below.high < 0 else "unclear"


def amount_under_change(before: Ratio, after: Ratio) -> str:
    """One of "holds", "shifts" and "unclear"."""
    return _size_under_change(before, after, 1 - AMOUNT_TOLERANCE, 1 + AMOUNT_TOLERANCE)


def edges_under_change(before: Ratio, afters: Sequence[Ratio]) -> list[str]:
    """As for an amount, or else "flips", "fades" or "appears"."""
    was, *signs = differences([before, *afters]).signs

    def verdict(after: Ratio, sign: float) -> str:
        if was * sign < 0:
            return "flips"
        if was and sign:
            return _size_under_change(before * was, after * was, 1 / EDGE_FACTOR, EDGE_FACTOR)
        if all(lies_within(edge.estimate, -NO_EDGE, NO_EDGE) for edge in (before, after)):
            return "holds"
        # An edge that is not clear may only lack games, so it takes a clear change as well.
        if was != sign and differs(after - before):
            return "fades" if was else "appears"
        return "unclear"

    return list(map(verdict, afters, signs))
