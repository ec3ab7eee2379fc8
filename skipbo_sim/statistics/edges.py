"""How far each seat, or each place in a round, is from a fair share of the wins."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
from scipy import special

from skipbo_sim.statistics.intervals import NORMAL_REACH, Estimate, Ratio, ratio, refined, share
from skipbo_sim.statistics.luck import less_luck
from skipbo_sim.support.arrays import Array


def _binomial_p_value(found: Array, tries: Array, fair: float) -> Array:
    """Twice the smaller tail of a share `found` of so many tries, which needn't be whole."""
    hits, misses = found * tries, (1 - found) * tries
    at_least = np.where(hits > 0, special.betainc(hits, misses + 1, fair), 1)
    at_most = np.where(misses > 0, special.betainc(misses, hits + 1, 1 - fair), 1)
    return np.minimum(2 * np.minimum(at_least, at_most), 1)


def _as_played(wins: Array, tries: Array, seed: Hashable, deals: int, independent: bool) -> Ratio:
    won, fair = wins.sum(axis=1, keepdims=True), 1 / wins.shape[1]
    plain = ratio(wins - won / wins.shape[1], tries[:, None], seed, -fair, 1 - fair)
    if not won.any():
        unknown = np.full(wins.shape[1], np.nan)
        return refined(plain, Estimate(plain.value, unknown, unknown), np.ones(wins.shape[1]))
    shares, decided = share(wins, won, deals, independent=independent), won.sum() / tries.sum()
    if independent:
        p_values = _binomial_p_value(shares.value, won.sum(), fair)
    else:
        # As many independent tries as would vary like these blocks, over all places together.
        spread = ratio(wins, won, seed)
        variance = np.mean((spread.error * spread.critical_t / NORMAL_REACH) ** 2)
        effective = fair * (1 - fair) / variance if variance > 1e-24 else min(deals, won.sum())
        p_values = np.maximum(_binomial_p_value(shares.value, effective, fair), plain.p_value)
    low, high = (shares.low - fair) * decided, (shares.high - fair) * decided
    if decided < 1:  # Then it is also uncertain how many tries have a winner.
        low, high = np.fmin(low, plain.estimate.low), np.fmax(high, plain.estimate.high)
    return refined(plain, Estimate(plain.value, low, high), p_values)


def edges_of(
    wins: Array,
    tries: Array,
    seed: Hashable,
    deals: int,
    *,
    independent: bool = False,
    luck: Array = 0,
) -> Ratio:
    """Wins by [block, place] per try by [block], less an equal share of the tries that were won.

    The test goes by how much equal places would vary, since one that happens to win little also
    seems to vary little. If nobody won, there is no interval. `luck` is taken out of the wins.
    """
    played = _as_played(wins, tries, seed, deals, independent)
    if not np.any(luck) or not wins.any():
        return played
    fair = wins.sum() / wins.shape[1] / tries.sum()  # The range is that of a rate, less this.
    edges = less_luck(replace(played, least=-fair, most=1 - fair), luck, tries[:, None], deals)
    t = abs(edges.value) / np.sqrt(np.mean(edges.error**2) + 1e-24)
    among_equals = 2 * special.stdtr(edges.freedom, -t)
    return refined(edges, edges.estimate, np.fmax(edges.p_value, among_equals))
