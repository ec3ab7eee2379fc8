"""Games whose truth is known, drawn straight as sums by block so that a million cost little.

Each check draws one run of so many games and players, and says for each test or interval whether it
was wrong: a false alarm, or a miss of the truth.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy import stats

import skipbo_sim as sim
from skipbo_sim.analysis.common.luck import BLOCKS as LUCK_BLOCKS
from skipbo_sim.analysis.common.luck import shares_of
from skipbo_sim.engine.observers import TALLY_BLOCKS
from skipbo_sim.lab.contests.duel import Results, SequentialTest, play_until_decided
from skipbo_sim.statistics import claims
from skipbo_sim.statistics.blocks import blocks_for, folded
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.intervals import (
    Estimate,
    Ratio,
    jackknife,
    mean,
    rate,
    ratio,
    share,
)
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.statistics.quantiles import quantile, tallied_quantile
from skipbo_sim.statistics.ratings import ratings
from skipbo_sim.support.arrays import Array

Dice = np.random.Generator
Wrong = dict[str, bool]
Check = Callable[[Dice, int, int], Wrong]

_TURNS = stats.nbinom(8, 8 / 48)  # Like a game's length: 40 on average, with a tail to the right.


def _deals_by_block(deals: int, blocks: int | None = None) -> Array:
    blocks = blocks or blocks_for(deals)
    return deals // blocks + (np.arange(blocks) < deals % blocks)


def _misses(found: Estimate, truth: float) -> bool:
    """No interval at all claims nothing."""
    return bool(found.low > truth + 1e-12 or found.high < truth - 1e-12)


def _wins(dice: Dice, deals: Array, per_deal: int, chances: Array) -> Array:
    """By [block, seat]. In half of the deals, one seat has the cards to win every game."""
    lopsided = dice.binomial(deals, 0.5) * (per_deal > 1)
    others = dice.multinomial((deals - lopsided) * per_deal, chances)
    return others + per_deal * dice.multinomial(lopsided, chances) if per_deal > 1 else others


def _edges(dice: Dice, deals: int, chances: Array, seed: int = 0) -> Ratio:
    games = _deals_by_block(deals)
    return edges_of(_wins(dice, games, 1, chances), games, seed, deals, independent=True)


def _equal_places(wins: Array, deals: Array, per_deal: int, kind: str) -> Wrong:
    games, players = deals * per_deal, wins.shape[1]
    independent = per_deal == 1
    edges = edges_of(wins, games, 0, deals.sum(), independent=independent)
    rates = share(wins[:, 0], games, deals.sum(), independent=independent)
    return {
        f"test: Equal {kind} differ": claims.place_differences(edges).is_clear.any(),
        f"interval: Win rate, {kind}": _misses(rates, 1 / players),
        f"interval: Edge, {kind}": _misses(edges.estimate[0], 0),
    }


def _equal(players: int) -> Array:
    return np.full(players, 1 / players)


def seats(dice: Dice, games: int, players: int) -> Wrong:
    deals = _deals_by_block(games)
    return _equal_places(_wins(dice, deals, 1, _equal(players)), deals, 1, "seats")


def rotated_seats(dice: Dice, games: int, players: int) -> Wrong:
    deals = _deals_by_block(games // players)
    wins = _wins(dice, deals, players, _equal(players))
    return _equal_places(wins, deals, players, "seats in rotation")


def rounds(dice: Dice, games: int, players: int) -> Wrong:
    """Ten rounds a game, each with a deal of its own, in the few blocks of a tally."""
    deals = _deals_by_block(games, TALLY_BLOCKS)
    wins = dice.multinomial(10 * deals, _equal(players))
    return _equal_places(wins, deals, 10, "places in rounds")


def largest(dice: Dice, games: int, players: int) -> Wrong:
    deals = _deals_by_block(games, min(blocks_for(games), 256))
    ranking = claims.Ranking(rate(_wins(dice, deals, 1, _equal(players)), deals[:, None], 0))
    return {
        "test: Any two equal figures differ": ranking.widest_clear_gap is not None,
        "test: One of equal figures is largest": ranking.largest is not None,
    }


def fair(dice: Dice, games: int, players: int) -> Wrong:
    """The tolerance is three standard errors, so that both verdicts are within reach."""
    equal = _equal(players)
    tolerance = min(3 * np.sqrt(equal[0] * (1 - equal[0]) / games), 0.9 * equal[0])
    tilted = equal + tolerance * np.r_[1, np.full(players - 1, -1 / (players - 1))]
    one, other = _edges(dice, games, tilted), _edges(dice, games, tilted[::-1], seed=1)
    unfair = claims.fairness(_edges(dice, games, equal), tolerance / 30) == "unfair"
    return {
        "test: Fair, with a seat at the limit": claims.fairness(one, tolerance) == "fair",
        "test: Equal seats are unfair": unfair,
        "test: Fairer, when the edge only moved": claims.is_fairer(one, other),
    }


def readings(dice: Dice, games: int, players: int) -> Wrong:
    """Five readings that change nothing, and one that shrinks the edge to the limit of "holds"."""
    deals = _deals_by_block(games, min(blocks_for(games), 256))

    def edge(size: float, seed: int) -> Ratio:
        wins = _wins(dice, deals, 1, np.array([0.5 + size, 0.5 - size]))
        return edges_of(wins, deals, seed, games, independent=True)[0]

    def turns(seed: int) -> Ratio:
        return ratio(dice.gamma(deals / 2), deals, seed)

    ours = edge(0.15, 0)
    verdicts = claims.edges_under_change(ours, [edge(0.15, seed) for seed in range(1, 6)])
    amounts = claims.amounts_under_change(turns(0), [turns(seed) for seed in range(1, 6)])
    (shrunk,) = claims.edges_under_change(ours, [edge(0.15 / claims.EDGE_FACTOR, 1)])
    return {
        "test: An unchanged edge depends on the reading": bool({*verdicts} - {"holds", "unclear"}),
        "test: An unchanged amount shifts": "shifts" in amounts,
        "test: An edge that shrank by a third holds": shrunk == "holds",
    }


def paired(dice: Dice, games: int, players: int) -> Wrong:
    deals = _deals_by_block(games)

    def gap(gained: float, lost: float) -> Ratio:
        gains, losses, both, _ = dice.multinomial(deals, [gained, lost, 0.2, 0]).T
        return rate(gains + both, deals, 0) - rate(losses + both, deals, 0)

    rare = 2 / games
    return {
        "test: Equal rates differ, on common deals": claims.differs(gap(0.1, 0.1)),
        "test: The same, with 4 games that differ": claims.differs(gap(rare, rare)),
        "interval: Difference of rates": _misses(gap(0.15, 0.1).estimate, 0.05),
        "interval: The same, with 2 games that differ": _misses(gap(rare, 0).estimate, rare),
    }


def means(dice: Dice, games: int, players: int) -> Wrong:
    deals, tallied = _deals_by_block(games), _deals_by_block(games, TALLY_BLOCKS)

    def turns() -> Array:
        return dice.poisson(dice.gamma(8 * deals, 5))

    doors = dice.poisson(5 * tallied)
    paid = dice.poisson(dice.gamma(doors / 2, 6))  # 3 a door, and often nothing.
    longer = ratio(turns(), deals, 0) - ratio(turns(), deals, 0)
    stalled = share(dice.binomial(deals, 0.01), deals, independent=True)
    return {
        "test: Equal means differ": claims.differs(longer),
        "interval: Mean": _misses(mean(turns(), deals), 40),
        "interval: Mean, with 1 event expected": _misses(
            mean(dice.poisson(deals / games), deals), 1 / games
        ),
        "interval: Ratio of tallies": _misses(mean(paid, doors), 3),
        "interval: Rate of 1%": _misses(stalled, 0.01),
    }


def quantiles(dice: Dice, games: int, players: int) -> Wrong:
    chances = np.diff(_TURNS.cdf(np.arange(-1, 200)))
    counts = dice.multinomial(_deals_by_block(games, TALLY_BLOCKS), chances)
    lengths = {turns: int(count) for turns, count in enumerate(counts.sum(axis=0)) if count}
    median, decile = _TURNS.ppf([0.5, 0.9])
    return {
        "interval: Median": _misses(quantile(lengths, 0.5, games), median),
        "interval: Ninth decile": _misses(quantile(lengths, 0.9, games), decile),
        "interval: Median of tallies": _misses(tallied_quantile(counts, 0.5, games), median),
    }


def luck(dice: Dice, games: int, players: int) -> Wrong:
    """Two equal bots. In half of the deals one seat wins both games, so the deal explains half."""
    deals = _deals_by_block(games // 2, LUCK_BLOCKS)
    deals = deals[deals > 0]
    first, second, *split = dice.multinomial(deals, [3 / 8, 3 / 8, 1 / 8, 1 / 8]).T
    wins = np.stack([[first + split[n], second + split[1 - n]] for n in (0, 1)]).transpose(2, 0, 1)
    found = jackknife(shares_of(np.array([[0, 1], [1, 0]])), deals, wins, 2 * (first + second))
    return {"interval: Share of variation": _misses(found[0], 0.5)}


def lucky_games(dice: Dice, games: int, chances: Array, seen: float = 1) -> tuple[Array, Array]:
    """Wins and luck by [game, seat]. The cards make two thirds of the variance.

    They mostly decide a game, and now and then it goes against them, so the wins less their luck
    have heavy tails. `seen` is the share of the luck that the scorekeeper counts.
    """
    by_the_cards = dice.dirichlet(chances / 2, games)
    return dice.multinomial(1, by_the_cards), seen * (by_the_cards - chances)


def _lucky_sums(
    deals: int, wins: Array, luck: Array, is_asked: bool = False
) -> tuple[Array, Array, Array]:
    """By block: wins, the luck to take out, and games. Each deal's games are in a row."""
    blocks = min(blocks_for(deals), 256)
    wins, luck, games = (
        folded(one.reshape(deals, -1, one.shape[1]).sum(axis=1), blocks)
        for one in (wins, luck, np.ones((len(wins), 1)))
    )
    return wins, luck_to_take_out(wins, luck, games, is_asked), games


def lucky_seats(dice: Dice, games: int, players: int) -> Wrong:
    """Luck can't be drawn as sums, so this and the next two stop at 3,000 games."""
    deals, wrong = min(games, 3000), {}
    for seen, kind in ((1, "luck taken out"), (0.05, "a twentieth of the luck taken out")):
        wins, luck, tries = _lucky_sums(deals, *lucky_games(dice, deals, _equal(players), seen))
        edges = edges_of(wins, tries[:, 0], 0, deals, independent=True, luck=luck)
        rates = win_rate(wins, luck, tries, 0, deals, independent=True)
        wrong |= {
            f"test: Equal seats differ, {kind}": claims.place_differences(edges).is_clear.any(),
            f"test: Any two equal rates differ, {kind}": bool(
                claims.Ranking(rates).widest_clear_gap
            ),
            f"interval: Win rate, {kind}": _misses(rates.estimate[0], 1 / players),
        }
    return wrong


def lucky_pairs(dice: Dice, games: int, players: int) -> Wrong:
    """Two equal bots, or two rule sets, whose games mostly go the same way on a common deal."""
    deals, wrong = min(games, 3000) // 2, {}
    for parting, kind in ((0.5, "half"), (min(4 / deals, 0.5), "4")):
        one, other = (np.array(lucky_games(dice, deals, _equal(2))) for _ in range(2))
        other = np.where(dice.random((deals, 1)) < parting, other, one)
        other[1] += dice.normal(0, 0.01, (deals, 1)) * [1, -1]
        first, second = (win_rate(*_lucky_sums(deals, *run), 0, deals)[0] for run in (one, other))
        rotated = np.stack([one, other[..., ::-1]], axis=2).reshape(2, -1, 2)
        bots = win_rate(*_lucky_sums(deals, *rotated), 0, deals)
        deals_part = f"luck taken out, where {kind} of the deals part"
        wrong |= {
            f"test: Equal rates differ, {deals_part}": claims.differs(first - second),
            f"test: Equal bots differ, {deals_part}": claims.differs(bots[0] - bots[1]),
            f"interval: Win rate in rotation, {deals_part}": _misses(bots.estimate[0], 0.5),
        }
    return wrong


def lopsided(dice: Dice, games: int, players: int) -> Wrong:
    """One bot wins 98 games in 100 whatever the cards, so luck is nothing but noise."""
    deals, wrong = min(games, 3000), {}
    played = dice.multinomial(1, [0.98, 0.02], deals), lucky_games(dice, deals, _equal(2))[1]
    for is_asked, kind in ((True, "luck asked for"), (False, "luck by default")):
        rates = win_rate(*_lucky_sums(deals, *played, is_asked), 0, deals, independent=True)
        wrong[f"interval: Win rate of 98%, {kind}"] = _misses(rates.estimate[0], 0.98)
    return wrong


def tournament(dice: Dice, games: int, players: int) -> Wrong:
    """As many equal bots as players, with so many games in each pairing."""
    deals = _deals_by_block(games // 2, min(blocks_for(games // 2), 128))[:, None, None]
    played = 2 * deals * (1 - np.eye(players, dtype=int))
    wins = np.triu(dice.binomial(played, 0.5))
    wins += np.tril(played - wins.swapaxes(1, 2))
    edges, rated = ratio(wins - wins.swapaxes(1, 2), played, 0), ratings(wins, 0)
    return {
        "test: A pairing of equal bots is clear": claims.pair_differences(edges).is_clear.any(),
        "test: Ratings of equal bots differ": claims.Ranking(rated).gaps.is_clear.any(),
        "interval: Rating": _misses(rated.estimate[1], 0),
    }


def compare(dice: Dice, games: int, players: int) -> Wrong:
    """A false winner is also the only way for the interval to miss, at any look."""

    def play(deals: range) -> Results:
        outcomes = dice.multinomial(len(deals), [0.15, 0.7, 0.15])
        return np.array([[0, 2], [1, 1], [2, 0]]).repeat(outcomes, axis=0), None

    test = play_until_decided(SequentialTest.begun(2, 2, margin=0), play, games // 2)
    return {"test: `compare` names a winner of equal bots": test.verdict != "undecided"}


def groups(dice: Dice, games: int, players: int) -> Wrong:
    """`estimate` on groups of very unequal size, for a value that has nothing to do with them.

    Rows can't be drawn as sums, so this stops at 3,000 games.
    """
    deals = np.repeat(np.arange(min(games, 3000)), 4)
    rows = pl.DataFrame({"deal": deals, "wilds": dice.binomial(5, 0.11, len(deals))})
    values = {
        "share": dice.random(len(deals)) < 0.1,
        "rare amount": dice.geometric(0.2, len(deals)) * (dice.random(len(deals)) < 0.1),
    }
    return {
        f"test: Groups of `estimate` differ in a {name}": sim.estimate(
            rows.with_columns(x=value), "x", by="wilds"
        ).title.startswith("Where")
        for name, value in values.items()
    }


BY_PLAYERS: tuple[Check, ...] = (seats, rotated_seats, rounds, largest, fair, tournament)
BY_PLAYERS += (lucky_seats,)
OTHERS: tuple[Check, ...] = (readings, paired, means, quantiles, luck, compare, groups)
OTHERS += (lucky_pairs, lopsided)


def times_wrong(check: Check, games: int, players: int, runs: int) -> dict[str, int]:
    dice = np.random.default_rng([games, players])
    found = [check(dice, games, players) for _ in range(runs)]
    return {name: sum(bool(one[name]) for one in found) for name in found[0]}


def most_wrong(runs: int, odds: float = 0.001) -> int:
    """A test with a true level of 5% is wrong more often than this with those odds."""
    return int(stats.binom(runs, 0.05).isf(odds))
