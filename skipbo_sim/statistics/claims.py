"""What the games must show before a sentence may claim it. Every verdict is reached here.

| Claim | Ask |
|---|---|
| differs | `differs`, `differences`, `place_differences`, `side_of_zero` |
| largest | `Ranking` |
| fair, or equal | `is_fair`, `fairness`, `is_fairer`, `lies_within` |
| meets a want | `range_verdict`, and `largest_of` for a want about every seat |
| holds | `edges_under_change`, `amounts_under_change` |
| improves | `trends` |
| no verdict | `NO_VERDICT`, where no game had a winner |
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np
from scipy import special

from skipbo_sim.statistics.intervals import ALPHA, Estimate, Ratio, as_one
from skipbo_sim.support.arrays import Array

NO_VERDICT = "No game was finished, so there is no verdict"
AMOUNT_TOLERANCE = 0.25  # An amount holds if it stays within this share of what it was.
EDGE_FACTOR = 1.5  # An edge holds if it grows or shrinks by less than this factor.
NO_EDGE = 0.01  # An edge surely within this of zero is as good as none.
FEWEST_FOR_A_TREND = 5  # With fewer, even a rise at every step could be chance.
_MANY_FIGURES, _BLOCKS_FOR_MANY = 32, 256  # Tens of thousands of pairs would be slow in all blocks.

# From the places of two figures and the p-value of their difference, a better p-value.
Retest = Callable[[int, int, float], float]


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


def trends(series: Sequence[Array]) -> list[int]:
    """For each, 1 if its figures clearly rise in their order, -1 if they fall, and otherwise 0.

    The test is Mann and Kendall's. It goes by ranks, so one wild figure makes no trend.
    """
    from scipy.stats import kendalltau  # Slow to import.

    def test(figures: Array) -> tuple[float, float]:
        if len(figures) < FEWEST_FOR_A_TREND or np.ptp(figures) == 0:
            return 0, 1
        return kendalltau(np.arange(len(figures)), figures)

    values, p_values = np.array(list(map(test, series))).T
    return Differences(values, holm(p_values)).signs.astype(int).tolist()


class Ranking:
    """Figures in order. Any pair could have come out at an end, so all pairs are corrected for."""

    def __init__(self, figures: Ratio | Sequence[Ratio], retest: Retest | None = None) -> None:
        self._figures, self._retest = as_one(figures), retest
        # Largest first. Rounding keeps ties in their given order on every machine.
        self.order: list[int] = np.argsort(-self._figures.value.round(9), kind="stable").tolist()

    def gap(self, one: int, other: int) -> Ratio:
        return self._figures[one] - self._figures[other]

    @cached_property
    def gaps(self) -> Differences:
        """Indexed by [one, other]."""
        figures, count = self._figures, len(self.order)
        figures = figures.in_blocks(_BLOCKS_FOR_MANY) if count > _MANY_FIGURES else figures
        rows = ((figures[[one]] - figures[one + 1 :]).p_value for one in range(count - 1))
        p_values = np.hstack([[], *rows])
        if self._retest:
            pairs = zip(combinations(range(count), 2), p_values, strict=True)
            p_values = np.array([self._retest(*pair, p_value) for pair, p_value in pairs])
        return _of_pairs(figures.value[:, None] - figures.value, p_values)

    @property
    def widest_clear_gap(self) -> tuple[int, int] | None:
        """The larger and the smaller. The very ends may rest on too few games to be clear."""
        clear = np.where(self.gaps.signs > 0, self.gaps.values, 0)
        one, other = np.unravel_index(clear.round(9).argmax(), clear.shape)
        return (int(one), int(other)) if clear.any() else None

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


def widening(bounds: int) -> float:
    """How much wider intervals must be, for so many of their bounds to hold together at 95%."""
    return max(1, special.ndtri(ALPHA / bounds) / special.ndtri(ALPHA / 2))


def _widened(found: Estimate, bounds: int) -> Estimate:
    factor = widening(bounds)
    low, high = (found.value + (end - found.value) * factor for end in (found.low, found.high))
    return Estimate(found.value, low, high)


def largest_of(parts: Estimate) -> Estimate:
    """The largest of several figures. Any could be high by chance, so `low` allows for them all."""
    lows = _widened(parts, 2 * len(parts.value)).low
    return Estimate(parts.value.max(), lows.max(), parts.high.max())


def range_verdict(
    found: Estimate, least: float, most: float, candidates: int = 1
) -> Literal["met", "missed", "unclear"]:
    """Whether every figure surely lies in the range, or one surely outside it.

    Where several `candidates` each get a chance to pass, false passes total at most 5%.
    """
    if lies_within(_widened(found, candidates), least, most):
        return "met"
    sure = _widened(found, 2 * np.size(found.value))
    return "missed" if np.any((sure.low > most) | (sure.high < least)) else "unclear"


def is_fair(edges: Estimate, tolerance: float, finished: float = 1) -> bool:
    """Whether every edge is surely within the tolerance, so pass those of all seats.

    Edges are small anyway where few games have a winner. So the tolerance shrinks once the share
    of `finished` games is below a half.
    """
    tolerance *= min(1, 2 * finished)
    return bool(finished) and lies_within(edges, -tolerance, tolerance)


def fairness(
    edges: Ratio, tolerance: float, finished: float = 1
) -> Literal["fair", "unfair", "unclear"]:
    """Unfair takes a seat that clearly differs, and is surely outside the tolerance."""
    found = edges.estimate
    if is_fair(found, tolerance, finished):
        return "fair"
    is_outside = (found.low > tolerance) | (found.high < -tolerance)
    return "unfair" if np.any(is_outside & place_differences(edges).is_clear) else "unclear"


def is_fairer(after: Ratio, before: Ratio) -> bool:
    """Whether every seat's edge is clearly smaller than the largest one was, to either side."""
    largest = before[[int(abs(before.value).argmax())]]
    largest *= 1 if largest.value[0] > 0 else -1
    margins = largest - after, largest + after
    return all((Differences(one.value, one.p_value).signs > 0).all() for one in margins)


def _changes(before: Ratio, afters: Sequence[Ratio]) -> Array:
    return differences([after - before for after in afters]).is_clear


def _size_under_change(before: Ratio, after: Ratio, least: float, most: float) -> str:
    """Whether something positive stays between two multiples of what it was."""
    above, below = (after - before * most).estimate, (after - before * least).estimate
    if above.high <= 0 <= below.low:
        return "holds"
    return "shifts" if above.low > 0 or below.high < 0 else "unclear"


def amounts_under_change(before: Ratio, afters: Sequence[Ratio]) -> list[str]:
    """For each, one of "holds", "shifts" and "unclear"."""

    def verdict(after: Ratio, has_changed: bool) -> str:
        if before.value == after.value == 0 and after.blocks > 1:
            return "holds"
        size = _size_under_change(before, after, 1 - AMOUNT_TOLERANCE, 1 + AMOUNT_TOLERANCE)
        return size if has_changed or size == "holds" else "unclear"

    return list(map(verdict, afters, _changes(before, afters)))


def edges_under_change(before: Ratio, afters: Sequence[Ratio], finished: float = 1) -> list[str]:
    """As for amounts, or else "flips", "fades" or "appears"."""
    was, *signs = differences([before, *afters]).signs

    def verdict(after: Ratio, sign: float, has_changed: bool) -> str:
        if was * sign < 0:
            return "flips"
        if was and sign:
            size = _size_under_change(before * was, after * was, 1 / EDGE_FACTOR, EDGE_FACTOR)
            return size if has_changed or size == "holds" else "unclear"
        if all(is_fair(edge.estimate, NO_EDGE, finished) for edge in (before, after)):
            return "holds"
        # An edge that is not clear may only lack games, so it takes a clear change as well.
        if was != sign and has_changed:
            return "fades" if was else "appears"
        return "unclear"

    return list(map(verdict, afters, signs, _changes(before, afters)))
