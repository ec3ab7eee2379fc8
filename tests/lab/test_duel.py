"""The sequential test, on deals drawn from a distribution whose edge is known."""

import numpy as np
import pytest

from skipbo_sim.lab.contests.duel import POWER, SequentialTest, play_until_decided
from skipbo_sim.statistics.sequential import anytime_mean


def chances(edge, split=0.5, unfinished=0.0):
    """Of each outcome of a two-game deal. Half of Jackpot's deals are split between equal bots."""
    swept = 1 - split - unfinished
    return np.array(
        [[unfinished, 0, (swept - edge) / 2], [0, split, 0], [(swept + edge) / 2, 0, 0]]
    )


def duels(odds, count, most_deals=500_000, margin=0.01):
    generator = np.random.default_rng(0)

    def play(deals):
        return generator.multinomial(len(deals), odds.ravel()).reshape(3, 3)

    return [play_until_decided(play, most_deals, 2, margin) for _ in range(count)]


def test_equal_bots_seldom_get_a_winner_and_are_mostly_called_equal():
    verdicts = [duel.verdict for duel in duels(chances(0), 100)]
    assert verdicts.count("equal") >= 95


def test_a_two_point_edge_is_found_and_its_interval_holds_after_stopping():
    found = duels(chances(0.02), 100)
    assert np.mean([duel.verdict == "better" for duel in found]) >= POWER
    assert np.mean([duel.edge.low <= 0.02 <= duel.edge.high for duel in found]) >= 0.95


def test_an_undecided_test_states_an_edge_that_its_games_do_find():
    reach = SequentialTest(chances(0) * 2000, 2, 0.01).edge_in_reach
    power = np.mean([duel.verdict == "worse" for duel in duels(chances(-reach), 200, 2000)])
    assert POWER <= power < 1


def test_unfinished_games_are_counted_and_won_by_nobody():
    duel = SequentialTest((chances(0.1, split=0.2, unfinished=0.5) * 1000).round(), 2, 0.01)
    assert (duel.games, duel.unfinished) == (2000, 1000)
    assert duel.rates.value == pytest.approx([0.3, 0.2])
    assert duel.edge.value == pytest.approx(0.1)


@pytest.mark.parametrize("rate", [0.02, 0.5])
def test_the_interval_holds_at_every_look_at_once(rate):
    generator, missed = np.random.default_rng(1), 0
    sizes = np.diff(np.geomspace(1, 100_000, 12).astype(int))
    for _ in range(100):
        hits = generator.binomial(sizes, rate).cumsum()
        looks = map(anytime_mean, np.column_stack([sizes.cumsum() - hits, hits]))
        missed += any(not look.low <= rate <= look.high for look in looks)
    assert missed <= 5


def test_a_few_deals_that_agree_prove_nothing():
    sweeps = np.zeros((3, 3), int)
    sweeps[2, 0] = 5
    assert SequentialTest(sweeps, 2, 0.01).verdict == "undecided"
    assert SequentialTest(sweeps * 4, 2, 0.01).verdict == "better"
