import numpy as np
import pytest
from scipy import stats

from skipbo_sim.findings.digits import in_a_cell, rounded, with_interval
from skipbo_sim.statistics.claims import holm
from skipbo_sim.statistics.exact import fishers_test
from skipbo_sim.statistics.intervals import Estimate, jackknife, mean, ratio, share


def coverage(found, truth):
    return np.mean((found.low <= truth) & (truth <= found.high))


def test_a_mean_has_students_interval():
    values = np.array([3, 9, 4, 4, 7, 12])
    found = mean(values, np.ones(6))
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
    assert ratio(values - 5, np.ones(6), 0).p_value == pytest.approx(
        stats.ttest_1samp(values, 5).pvalue
    )


def test_independent_tries_have_jeffreys_interval():
    found = share(np.array([3, 4]), np.array([10, 10]), independent=True)
    assert (found.low, found.high) == pytest.approx(stats.beta(7.5, 13.5).interval(0.95))


def test_a_game_played_four_times_counts_once():
    wins = np.random.default_rng(1).binomial(1, 0.3, 2000)
    once, fourfold = share(wins, np.ones(2000), independent=True), share(4 * wins, np.full(2000, 4))
    assert fourfold.high - fourfold.low == pytest.approx(once.high - once.low, rel=0.01)


def test_a_rate_of_zero_still_has_an_interval():
    found = share(np.zeros(100), np.ones(100))
    assert found.low == 0 and 0.01 < found.high < 0.04


def test_one_deal_supports_no_interval_on_a_mean():
    assert np.isnan(mean(np.array([7]), np.array([1])).high)


def test_a_few_blocks_that_agree_prove_nothing():
    assert ratio(np.ones(3), np.ones(3), 0).p_value == 0.25


def test_shares_and_means_of_32_uneven_blocks_cover_the_truth():
    generator = np.random.default_rng(2)
    tries = generator.poisson(200, (32, 2000))
    hits = generator.binomial(tries, generator.beta(6, 14, tries.shape))
    assert 0.93 < coverage(share(hits, tries), 0.3) < 0.97
    assert 0.93 < coverage(mean(hits, tries), 0.3) < 0.97


def test_the_jackknife_covers_a_variance():
    values = np.random.default_rng(3).normal(0, 2, (64, 20, 1000))
    sums = np.full((64, 1), 20), values.sum(axis=1), (values**2).sum(axis=1)
    found = jackknife(lambda n, total, squares: squares / n - (total / n) ** 2, *sums)
    assert 0.93 < coverage(found, 4) < 0.97


def test_holm():
    assert holm(np.array([0.04, 0.01, 0.03, 0.5])) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@pytest.mark.parametrize(
    ("found", "unit", "words"),
    [
        ((0.27731, 0.27643, 0.27819), "percent", "27.7% (27.6 to 27.8)"),
        ((0.27731, 0.24, 0.31), "percent", "28% (24 to 31)"),
        ((-0.00001, -0.004, 0.004), "points", "+0.0 points (-0.4 to +0.4)"),
        ((1234.5, 1200.0, 1269.0), "number", "1,230 (1,200 to 1,270)"),
        ((0.795012, 0.795003, 0.795021), "number", "0.795 (0.795 to 0.796)"),
        ((39, 38, 39), "number", "39 (38 to 39)"),
        ((0.5, 0.5 - 1e-16, 0.5 + 1e-16), "points", "+50 points"),
        ((np.nan, np.nan, np.nan), "number", "n/a"),
    ],
)
def test_digits_follow_the_interval(found, unit, words):
    assert with_interval(Estimate(*found), unit) == words


def test_short_forms():
    found = Estimate(2.85321, 2.8504, 2.8559)
    assert (rounded(found), in_a_cell(found, "number", compact=True)) == ("2.9", "2.85 ±0.01")


@pytest.mark.parametrize(
    ("hits", "tries"), [((5, 1), (6, 9)), ((3, 0), (3, 3)), ((9, 250_000), (20, 1_000_000))]
)
def test_fishers_test_agrees_with_scipy(hits, tries):
    table = [hits, np.subtract(tries, hits)]
    expected = 2 * stats.fisher_exact(table, alternative="greater").pvalue
    assert fishers_test(hits, tries, True) == pytest.approx(expected)
    assert fishers_test(hits[::-1], tries[::-1], False) == pytest.approx(expected)
