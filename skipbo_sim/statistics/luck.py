"""Win rates with the luck of the cards taken out, which are narrower and no less true.

Luck averages zero over all games, but not over games picked by their cards or by how they went.
So `luck` is always that of all games, in wins, and summed in the same blocks as `wins`.
"""

from collections.abc import Callable, Hashable
from dataclasses import astuple, replace

import numpy as np
from scipy import special

from skipbo_sim.statistics.intervals import (
    NORMAL_REACH,
    Estimate,
    Ratio,
    rate,
    ratio,
    refined,
    share,
)
from skipbo_sim.support.arrays import Array


def luck_widens(wins: Array, luck: Array, tries: Array) -> bool:
    """Whether these blocks clearly vary more without their luck, over all their rates together."""
    played, adjusted = (ratio(top, tries, None).spreads[None] for top in (wins, wins - luck))
    added = np.nan_to_num(adjusted.residuals**2 - played.residuals**2).reshape(len(wins), -1)
    is_filled = np.broadcast_to((tries != 0) | (luck != 0), played.residuals.shape)
    found = ratio(added.sum(axis=1), is_filled.reshape(len(wins), -1).any(axis=1), None)
    return bool(found.value > found.critical_t * found.error)


def luck_to_take_out(wins: Array, luck: Array, tries: Array, is_asked: bool) -> Array:
    """All of it if the user asked. Otherwise zeros where it adds noise, as at a lopsided table.

    The even blocks go by the odd ones, and the odd by the even: a choice made on the same games
    would favour some luck over other luck, and so bias the rate.
    """
    if is_asked or len(luck) < 2 or not luck.any():
        return luck
    taken = luck.copy()
    for half in (0, 1):
        if luck_widens(wins[half::2], luck[half::2], tries[half::2]):
            taken[1 - half :: 2] = 0
    return taken


def _varying_blocks(found: Ratio) -> Array:
    """About how many blocks its spread rests on: with few wins, their number."""
    (spread,) = found.spreads.values()
    squares = np.nan_to_num(spread.residuals).round(14) ** 2
    return squares.sum(axis=0) ** 2 / np.maximum((squares**2).sum(axis=0), 1e-300)


def _own_interval(adjusted: Ratio, unseen: Array, deals: Array) -> Ratio:
    """Student's, with room for an unseen deal, and reaching further towards the middle.

    A rate varies most at a half, so one that came out nearer to an end seems steadier than it is.
    Wilson's interval allows for that in the same way.
    """
    least, most, variance = adjusted.least, adjusted.most, adjusted.error**2
    value = np.clip(adjusted.value, least, most)
    reach = np.hypot(adjusted.critical_t * adjusted.error, NORMAL_REACH * 2**0.5 * unseen)
    reach = np.nan_to_num(reach, nan=np.inf)  # A single deal rules nothing out.
    with np.errstate(divide="ignore", invalid="ignore"):
        variance_left = np.fmin(variance / adjusted.played.error**2, 1)
        weight = np.fmin(variance_left / (deals + 4), variance / ((value - least) * (most - value)))
    further = (least + most - 2 * value) * weight
    down, up = reach + np.maximum(-further, 0), reach + np.maximum(further, 0)
    t = adjusted.critical_t * abs(value) / np.where(value > 0, down, up)
    found = Estimate(value, value - down, value + up).within(least, most)
    return refined(adjusted, found, np.nan_to_num(2 * special.stdtr(adjusted.freedom, -t), nan=1))


def less_luck(played: Ratio, luck: Array, tries: Array, deals: Array = np.inf) -> Ratio:
    """`played` is wins per `tries`, or an edge or a change in those, with a bounded range.

    Only the result's `estimate` is clipped to that range, so that differences stay unbiased.
    """
    if not np.any(luck):
        return played
    ((seed, spread),) = played.spreads.items()
    lucky = ratio(luck, tries, seed)
    tries = np.maximum(np.broadcast_arrays(luck, tries)[1].sum(axis=0), 1)
    deals = np.clip(deals, 1, tries)
    # Where hardly a deal went against the rest, the blocks show the spread of the luck alone. So
    # allow for what one such deal would add, and for less the more of them were seen.
    unseen = np.minimum(played.most - played.least, 1) / deals / (1 + _varying_blocks(played))
    adjusted = replace(
        played.unrefined,
        value=played.value - lucky.value,
        spreads={seed: spread._replace(residuals=spread.residuals - lucky.spreads[seed].residuals)},
        least_step=np.maximum(np.maximum(played.least_step, 1 / tries), unseen),
        as_played=played,
    )
    found, has_luck = _own_interval(adjusted, unseen, deals), np.any(luck, axis=0)
    if has_luck.all():
        return found
    # A figure whose luck was left in, as that of a lopsided pairing among others, is as played.
    both = zip(astuple(found.estimate), astuple(played.estimate), strict=True)
    estimate = Estimate(*(np.where(has_luck, *each) for each in both))
    return refined(found, estimate, np.where(has_luck, found.p_value, played.p_value))


def win_rate(
    wins: Array,
    luck: Array,
    tries: Array,
    seed: Hashable,
    deals: Array = np.inf,
    *,
    independent: bool = False,
) -> Ratio:
    """With no luck, its estimate is that of `share`, and its differences are those of `rate`."""
    played = refined(rate(wins, tries, seed), share(wins, tries, deals, independent=independent))
    return less_luck(played, luck, tries, deals)


def luck_gain(*figures: Ratio) -> float | None:
    """How many times the games it would take to be as exact with luck left in. None if it was."""
    if all(one.as_played is None for one in figures):
        return None

    def gain_in(spread: Callable[[Ratio], Array]) -> float:
        both = np.hstack([[np.ravel(spread(one.played)), np.ravel(spread(one))] for one in figures])
        played, adjusted = (both[:, np.isfinite(both).all(axis=0)] ** 2).sum(axis=1)
        return float(played / adjusted) if adjusted else 1.0

    # Where all deals agree, the plain interval is wide out of caution, and not because of luck.
    in_variance = max(gain_in(lambda one: one.error), 1)
    return min(gain_in(lambda one: one.estimate.high - one.estimate.low), in_variance)
