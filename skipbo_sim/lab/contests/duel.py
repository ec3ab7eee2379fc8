"""The sequential test between two bots: when to look, and when to stop."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from skipbo_sim.findings.measures import stacked
from skipbo_sim.lab.contests.pairing import as_edge
from skipbo_sim.statistics.claims import is_fair, lies_within, side_of_zero
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.statistics.sequential import anytime_mean
from skipbo_sim.support.arrays import Array

Verdict: TypeAlias = Literal["better", "worse", "equal", "undecided"]

POWER = 0.95
# Looks fall on fixed deals, so nothing depends on which worker finishes first. Each comes a
# quarter more deals after the one before, within these.
_FEWEST_DEALS, _MOST_DEALS = 100, 1_000_000


@dataclass(frozen=True)
class SequentialTest:
    """What the deals so far show. Win rates are per seat held."""

    # How many deals had each outcome, indexed by [first bot's wins, second bot's wins].
    outcomes: Array
    sides: int
    margin: float

    @property
    def deals(self) -> int:
        return int(self.outcomes.sum())

    @property
    def _per_deal(self) -> int:
        return len(self.outcomes) - 1

    @property
    def games(self) -> int:
        return self.deals * self._per_deal

    @property
    def unfinished(self) -> int:
        return self.games - int((np.indices(self.outcomes.shape) * self.outcomes).sum())

    @property
    def rates(self) -> Estimate:
        both = [anytime_mean(self.outcomes.sum(axis=other)) for other in (1, 0)]
        return stacked(both).scaled(2 / self.sides)

    @property
    def _by_lead(self) -> Array:
        """Deals by the first bot's wins less the second's, from losing all to winning all."""
        first, second = np.indices(self.outcomes.shape)
        return np.bincount((first - second + self._per_deal).ravel(), self.outcomes.ravel())

    @cached_property
    def edge(self) -> Estimate:
        """The first bot's win rate less the second's."""
        return as_edge(anytime_mean(self._by_lead)).scaled(2 / self.sides)

    @property
    def is_within_margin(self) -> bool:
        return is_fair(self.edge, self.margin, 1 - self.unfinished / self.games)

    @property
    def verdict(self) -> Verdict:
        """On the first bot."""
        if side := side_of_zero(self.edge):
            return "better" if side > 0 else "worse"
        return "equal" if self.is_within_margin else "undecided"

    @property
    def is_over(self) -> bool:
        """With a verdict, or without one after so many unfinished games that none is to be had."""
        is_stalled = self.unfinished == self.games and lies_within(
            self.edge, -self.margin, self.margin
        )
        return self.verdict != "undecided" or is_stalled

    @property
    def edge_in_reach(self) -> float:
        """The smallest true edge that so many deals find with a chance of POWER or more."""
        edges = np.linspace(-1, 1, 2 * self._per_deal + 1) * 2 / self.sides
        error = np.sqrt((edges - self.edge.value) ** 2 @ self._by_lead) / self.deals
        return float((self.edge.high - self.edge.low) / 2 + special.ndtri(POWER) * error)


def outcomes_of(wins: Array, per_deal: int) -> Array:
    """From each deal's wins, indexed by [deal, bot]."""
    size = per_deal + 1
    return np.bincount(wins[:, 0] * size + wins[:, 1], minlength=size**2).reshape(size, size)


def play_until_decided(
    play: Callable[[range], Array], most_deals: int, sides: int, margin: float
) -> SequentialTest:
    """Play deals in order until there is a verdict. `play` gives the outcomes of some."""
    done, outcomes = 0, 0
    while True:
        deals = range(done, most_deals)[: min(max(done // 4, _FEWEST_DEALS), _MOST_DEALS)]
        done, outcomes = deals.stop, outcomes + play(deals)
        test = SequentialTest(outcomes, sides, margin)
        if test.is_over or done == most_deals:
            return test
