"""Ratings from head-to-head wins (Bradley and Terry's model), and cycles that defy any rating."""

from collections.abc import Hashable

import numpy as np
from scipy import special

from skipbo_sim.statistics.intervals import Ratio, Spread
from skipbo_sim.support.arrays import Array

ELO = 400 / np.log(10)  # Rating points per unit of log odds.
# Half a win for both sides of each pairing keeps a bot that never wins, or never loses, finite.
_HEAD_START = 0.5


def _chances(strengths: Array) -> Array:
    return special.expit(strengths[:, None] - strengths)


def _surplus(wins: Array, chances: Array) -> Array:
    """Each bot's wins, less those expected of it."""
    return (wins - (wins + wins.swapaxes(-1, -2)) * chances).sum(axis=-1)


def _information(wins: Array, chances: Array) -> Array:
    spread = (wins + wins.T) * chances * chances.T
    return np.diag(spread.sum(axis=1)) - spread


def _less_luck(wins: Array, luck: Array) -> Array:
    """No rating fits fewer wins than none, so each pairing's total is clipped, as its rate is."""
    games = wins + wins.swapaxes(1, 2)
    total, finished = (wins - luck).sum(axis=0), games.sum(axis=0)
    return wins - luck + (total.clip(0, finished) - total) * games / np.maximum(finished, 1)


def ratings(wins: Array, seed: Hashable = None, luck: Array = None) -> Ratio:
    """Elo ratings with the first bot at 0, from wins indexed by [block of deals, winner, loser].

    Each block moves the fit through all its games at once (a sandwich estimate), so games that
    share a deal are one sample, even in different pairings. `luck` is indexed alike, and taken out.
    """
    from scipy.optimize import root

    bots = wins.shape[1]
    wins = wins if luck is None else _less_luck(wins, luck)
    each = np.eye(bots)
    head_start = _HEAD_START * (1 - each)
    total = wins.sum(axis=0) + head_start
    fit = root(
        lambda others: _surplus(total, _chances(np.r_[0, others]))[1:],
        np.zeros(bots - 1),
        jac=lambda others: -_information(total, _chances(np.r_[0, others]))[1:, 1:],
        method="lm",
    )
    strengths = np.r_[0, fit.x]
    chances = _chances(strengths)
    # The half wins count as uncertain too. Else a bot with hardly a win would look well known.
    doubt = (np.sqrt(head_start) * (1 - chances))[..., None] * (each[:, None] - each)
    surpluses = np.vstack([_surplus(wins, chances), doubt.reshape(-1, bots)])[:, 1:]
    residuals = np.linalg.solve(_information(total, chances)[1:, 1:], surpluses.T).T
    blocks = np.full(bots, wins.any(axis=(1, 2)).sum())
    of_deals, of_half_wins = np.split(np.insert(residuals, 0, 0, axis=1), [len(wins)])
    parts = {seed: of_deals, "half wins": of_half_wins}
    spreads = {name: Spread(part, np.zeros_like(part)) for name, part in parts.items()}
    return Ratio(strengths, spreads, blocks) * ELO


def circles(beats: Array) -> list[Array]:
    """The groups in which each bot beats each other one, directly or by way of others."""
    from scipy.sparse.csgraph import connected_components

    count, group_of = connected_components(beats, connection="strong")
    return [np.flatnonzero(group_of == group) for group in range(count)]


def cycles(beats: Array) -> list[list[int]]:
    """The shortest cycle in each circle: each bot beats the next, and the last beats the first."""
    from scipy.sparse.csgraph import shortest_path

    steps, before = shortest_path(beats, unweighted=True, return_predecessors=True)
    found = []
    for circle in circles(beats):
        closing = [(steps[a, b], a, b) for a in circle for b in circle if beats[b, a]]
        if closing:
            _, first, last = min(closing)
            cycle = [int(last)]
            while cycle[0] != first:
                cycle.insert(0, int(before[first, cycle[0]]))
            found.append(cycle)
    return found
