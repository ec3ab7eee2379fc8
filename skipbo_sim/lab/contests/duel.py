"""The sequential test between two bots: when to look, and when to stop."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from scipy import special

from skipbo_sim.engine.luck import MOST_LUCK
from skipbo_sim.findings.measures import stacked
from skipbo_sim.lab.contests.pairing import as_edge
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.claims import is_fair, lies_within, side_of_zero
from skipbo_sim.statistics.intervals import Estimate, Ratio
from skipbo_sim.statistics.luck import luck_to_take_out, luck_widens, win_rate
from skipbo_sim.statistics.sequential import LUCK_CELLS, anytime_mean, luck_cells, samples_of
from skipbo_sim.support.arrays import Array

Verdict: TypeAlias = Literal["better", "worse", "equal", "undecided"]
# Of some deals: the games won, by [deal, bot], and the same for the luck in them.
Results: TypeAlias = tuple[Array, Array]

POWER = 0.95
# Looks fall on fixed deals, so nothing depends on which worker finishes first. Each comes a
# quarter more deals after the one before, within these. Luck is for slow games, where playing past
# the verdict costs more than a look does, so with it they come closer together.
_FEWEST_DEALS, _MOST_DEALS = 100, 1_000_000
_GROWTH, _GROWTH_WITH_LUCK = 4, 12
_BLOCKS = 256


@dataclass(frozen=True)
class SequentialTest:
    """What the deals so far show. Win rates are per seat held.

    A deal's score is the first bot's share of its games, with half of those that nobody won.
    """

    # How many deals had each outcome, by [first bot's wins, second bot's wins, cell of the luck].
    outcomes: Array
    sides: int
    margin: float
    # With luck: the score, the first bot's luck and the games, each summed by block of deals.
    sums: Array = None
    luck_is_asked: bool = False

    @classmethod
    def begun(
        cls, per_deal: int, sides: int, margin: float, has_luck: bool = False,
        luck_is_asked: bool = False,
    ) -> "SequentialTest":  # fmt: skip
        outcomes = np.zeros((per_deal + 1, per_deal + 1, LUCK_CELLS if has_luck else 1))
        sums = np.zeros((3, _BLOCKS)) if has_luck else None
        return cls(outcomes, sides, margin, sums, luck_is_asked)

    def after(self, wins: Array, luck: Array) -> "SequentialTest":
        """With the Results of the next deals."""
        (size, _, cells), per_deal = self.outcomes.shape, self._per_deal
        places, shares, sums = (wins[:, 0] * size + wins[:, 1]) * cells, None, None
        if self.has_luck:
            luck, score = (luck[:, 0] - luck[:, 1]) / 2, (per_deal + wins[:, 0] - wins[:, 1]) / 2
            # A bet is only fair if it is chosen before the deal, so the earlier ones decide.
            is_bet_on = self.luck_is_asked or not (self.deals and luck_widens(*self.sums))
            cell, shares = luck_cells(luck / per_deal * is_bet_on, self._most_luck)
            places, shares = (places + cell).ravel(), shares.ravel()
            by_deal = np.column_stack([score, luck, np.full(len(luck), per_deal)])
            sums = self.sums + folded(by_deal, _BLOCKS, self.deals).T
        more = np.bincount(places, shares, self.outcomes.size).reshape(self.outcomes.shape)
        return replace(self, outcomes=self.outcomes + more, sums=sums)

    @property
    def has_luck(self) -> bool:
        return self.sums is not None

    @property
    def _most_luck(self) -> float:
        return MOST_LUCK * self.sides / 2 * self.has_luck

    @cached_property
    def _luck_taken_out(self) -> Array:
        if not self.has_luck:
            return np.zeros(1)
        score, luck, games = self.sums
        return luck_to_take_out(score, luck, games, self.luck_is_asked)

    @property
    def fixed_score(self) -> Ratio:
        """As if the number of deals had been fixed: it tells what taking luck out was worth."""
        score, _, games = self.sums
        return win_rate(score, self._luck_taken_out, games, None, self.deals)

    def _mean(self, counts: Array, sign: int = 1) -> Estimate:
        """`sign` is -1 for the second bot, whose luck is the opposite."""
        luck = sign * self._luck_taken_out.sum() / self.games
        return anytime_mean(counts[:, ::sign], self._most_luck, luck)

    @property
    def deals(self) -> int:
        return round(self.outcomes.sum())

    @property
    def _per_deal(self) -> int:
        return len(self.outcomes) - 1

    @property
    def games(self) -> int:
        return self.deals * self._per_deal

    @property
    def unfinished(self) -> int:
        deals = self.outcomes.sum(axis=2).round()
        return self.games - int((np.indices(deals.shape) * deals).sum())

    @property
    def rates(self) -> Estimate:
        both = self._mean(self.outcomes.sum(axis=1)), self._mean(self.outcomes.sum(axis=0), -1)
        return stacked(both).scaled(2 / self.sides)

    @cached_property
    def _by_score(self) -> Array:
        """Deals by [score, cell of the luck], from losing all games to winning all."""
        leads = range(-self._per_deal, self._per_deal + 1)
        return np.array([self.outcomes.trace(-lead) for lead in leads])

    @cached_property
    def edge(self) -> Estimate:
        """The first bot's win rate less the second's."""
        return as_edge(self._mean(self._by_score)).scaled(2 / self.sides)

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
        scores, luck, deals = samples_of(self._by_score, self._most_luck)
        edges = (2 * (scores - luck) - 1) * 2 / self.sides
        error = np.sqrt((edges - self.edge.value) ** 2 @ deals) / self.deals
        return float((self.edge.high - self.edge.low) / 2 + special.ndtri(POWER) * error)


def play_until_decided(
    test: SequentialTest, play: Callable[[range], Results], most_deals: int
) -> SequentialTest:
    """Play deals in order until there is a verdict."""
    growth = _GROWTH_WITH_LUCK if test.has_luck else _GROWTH
    while True:
        more = min(max(test.deals // growth, _FEWEST_DEALS), _MOST_DEALS)
        test = test.after(*play(range(test.deals, most_deals)[:more]))
        if test.is_over or test.deals == most_deals:
            return test
