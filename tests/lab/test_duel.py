"""The sequential test, on deals drawn from a distribution whose edge is known."""

import numpy as np
import pytest

from benchmarks.verdicts import LUCK, duels_on_dice
from skipbo_sim.lab.contests.duel import POWER, SequentialTest, play_until_decided
from skipbo_sim.statistics.sequential import anytime_mean


def chances(edge, split=0.5, unfinished=0.0):
    """Of each outcome of a two-game deal. Half of Jackpot's deals are split between equal bots."""
    swept = 1 - split - unfinished
    return np.array(
        [[unfinished, 0, (swept - edge) / 2], [0, split, 0], [(swept + edge) / 2, 0, 0]]
    )


def after(outcomes):
    return SequentialTest(outcomes[..., None], 2, 0.01)


def duels(odds, count, most_deals=500_000, margin=0.01):
    generator = np.random.default_rng(0)

    def play(deals):
        outcomes = generator.multinomial(len(deals), odds.ravel())
        return np.argwhere(odds >= 0).repeat(outcomes, axis=0), None

    test = SequentialTest.begun(2, 2, margin)
    return [play_until_decided(test, play, most_deals) for _ in range(count)]


def test_equal_bots_seldom_get_a_winner_and_are_mostly_called_equal():
    verdicts = [duel.verdict for duel in duels(chances(0), 40)]
    assert verdicts.count("equal") >= 38


def test_a_two_point_edge_is_found_and_its_interval_holds_after_stopping():
    found = duels(chances(0.02), 100)
    assert np.mean([duel.verdict == "better" for duel in found]) >= POWER
    assert np.mean([duel.edge.low <= 0.02 <= duel.edge.high for duel in found]) >= 0.95


def test_an_undecided_test_states_an_edge_that_its_games_do_find():
    reach = after(chances(0) * 2000).edge_in_reach
    power = np.mean([duel.verdict == "worse" for duel in duels(chances(-reach), 200, 2000)])
    assert POWER <= power < 1


def test_unfinished_games_are_counted_and_won_by_nobody():
    duel = after((chances(0.1, split=0.2, unfinished=0.5) * 1000).round())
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
    assert after(sweeps).verdict == "undecided"
    assert after(sweeps * 4).verdict == "better"


@pytest.mark.parametrize("deals", [20, 300])
@pytest.mark.parametrize("luck", LUCK)
def test_equal_bots_seldom_get_a_winner_whatever_their_luck_is_like(luck, deals):
    assert sum(duel.verdict != "undecided" for duel in duels_on_dice(100, deals, 0, luck)) <= 5


def test_a_third_of_the_variance_takes_well_under_half_of_the_games():
    plain, adjusted = (duels_on_dice(30, 10**5, 0.06, luck) for luck in (None, "telling"))
    assert sum(duel.games for duel in adjusted) < 0.45 * sum(duel.games for duel in plain)
    assert all(duel.verdict == "better" and duel.edge.low < 0.06 for duel in adjusted)


def test_useless_luck_is_left_in_unless_it_was_asked_for():
    (plain,), (left_in,), (asked,) = (
        duels_on_dice(1, 3000, 0, luck, is_asked=is_asked)
        for luck, is_asked in ((None, False), ("useless", False), ("useless", True))
    )
    widths = [duel.edge.high - duel.edge.low for duel in (plain, left_in, asked)]
    assert widths[1] < 1.1 * widths[0] and widths[2] > 1.5 * widths[0]
    first, second = np.indices((3, 3))
    lead = ((first - second) * left_in.outcomes.sum(axis=2)).sum()
    assert left_in.edge.value == pytest.approx(lead / left_in.games)
