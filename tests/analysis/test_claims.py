"""Each kind of claim, on fair dice and on cases whose answer is known."""

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from benchmarks.dice import most_wrong
from skipbo_sim.findings.formats import cells
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.claims import (
    NO_VERDICT,
    Ranking,
    amounts_under_change,
    edges_under_change,
    fairness,
    is_fairer,
    place_differences,
)
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.intervals import Estimate, mean, rate, ratio


def seats_differ(dice, chances, deals, per_deal=1):
    wins = dice.multinomial(per_deal, chances, deals)
    edges = edges_of(wins, np.full(deals, per_deal), 0, deals, independent=per_deal == 1)
    return place_differences(edges).is_clear.any()


@pytest.mark.parametrize("per_deal", [1, 4])
def test_an_edge_of_three_points_is_found_in_4000_games(per_deal):
    dice, chances = np.random.default_rng(0), [0.28, 0.24, 0.24, 0.24]
    assert sum(seats_differ(dice, chances, 4000 // per_deal, per_deal) for _ in range(50)) >= 42


def test_four_blocks_that_differ_one_way_have_the_sign_tests_odds():
    before = np.arange(4096) % 2
    after = before + np.isin(np.arange(4096), [0, 2, 4, 6])
    gap = rate(after, np.ones(4096), 0) - rate(before, np.ones(4096), 0)
    assert gap.p_value == pytest.approx(0.125) and gap.estimate.low < 0


@pytest.mark.parametrize("expected", [1, 4, 30])
def test_a_mean_of_rare_events_covers(expected):
    found = mean(np.random.default_rng(0).poisson(expected / 512, (512, 2000)), np.ones((512, 1)))
    assert ((expected / 512 < found.low) | (found.high < expected / 512)).sum() <= most_wrong(2000)


def test_deals_of_one_seed_are_paired_in_any_blocks_and_those_of_two_seeds_never():
    values = np.random.default_rng(0).normal(size=5000)

    def summed(blocks, seed):
        return ratio(folded(values, blocks), folded(np.ones(5000), blocks), seed)

    assert (summed(4096, 1) - summed(32, 1)).error == pytest.approx(0, abs=1e-12)
    assert (summed(32, 1) - summed(32, 2)).error == pytest.approx(2**0.5 * summed(32, 1).error)


def test_folding_puts_a_deal_in_the_block_of_its_number():
    assert folded(np.array([1, 10, 100, 1000, 10_000]), 4, first=6).tolist() == [
        100,
        1000,
        10_001,
        10,
    ]


def measured(*values, error=0.001):
    noise = np.random.default_rng(0).normal(0, error * 16, (256, len(values)))
    return ratio(values + noise - noise.mean(axis=0), np.ones((256, 1)), 0)


def test_largest_needs_a_clear_lead_over_the_runner_up():
    ranking = Ranking(measured(4.41, 4.39, 3, error=0.035))
    assert (ranking.largest, ranking.smallest) == (None, 2)


def test_an_edge_that_changes_much_in_size_does_not_hold():
    edges = measured(0.61, 0.55, 0.12, -0.2, 0)
    assert edges_under_change(edges[0], [edges[nth] for nth in range(1, 5)]) == [
        "holds",
        "shifts",
        "flips",
        "fades",
    ]


def test_fair_covers_every_seat_and_needs_winners():
    edges = measured(0, 0.053, -0.019, -0.034)
    assert (fairness(edges[:1], 0.02), fairness(edges, 0.02)) == ("fair", "unfair")
    assert fairness(edges[:1], 0.02, finished=0) == "unclear"
    assert fairness(edges[:1], 0.02, finished=0.01) == "unclear"


def test_fairer_means_that_every_edge_is_smaller_than_the_largest_was():
    before = measured(0.03, 0, -0.03)
    assert is_fairer(measured(0.01, 0, -0.01), before)
    assert not is_fairer(measured(0, 0.03, -0.03), before)
    assert not is_fairer(measured(-0.03, 0.015, 0.015), before)


def test_an_amount_holds_within_a_quarter():
    amounts = measured(40, 45, 55, 25, 50, error=0.1)
    verdicts = amounts_under_change(amounts[0], [amounts[nth] for nth in range(1, 5)])
    assert verdicts == ["holds", "shifts", "shifts", "unclear"]


def test_a_clear_difference_is_found_though_an_end_rests_on_few_games():
    sure, unsure = measured(0.3, 0.2), measured(0.4, error=0.2)
    ranking = Ranking([sure[0], sure[1], unsure[0]])
    assert (ranking.largest, ranking.widest_clear_gap) == (None, (0, 1))


def test_rates_that_never_differed_may_still_differ_a_little():
    same = rate(np.arange(1000) % 2, np.ones(1000), 0)
    assert 0.002 < (same - same).estimate.high < 0.004


JACKPOT_EXPERIMENTS = ("chip_value", "jackpot_value", "door_choice", "catching_up")


def test_games_that_nobody_won_give_no_verdict():
    stalled = {"games": 40, "rules": {"max_turns": 1}}
    comparison = sim.compare("greedy", "planner", games=20_000, rules={"max_turns": 1})
    assert comparison.verdict == "undecided" and comparison.games < 20_000
    for finding in (
        comparison,
        sim.balance(players=2, **stalled),
        sim.sensitivity(**stalled),
        sim.sweep({"doors": [1, 2]}, **stalled),
        sim.tactics("planner", **stalled),
        sim.tournament("greedy,planner", **stalled).finding(),
        sim.tune(vary="caution", generations=1, confirm=40, **stalled),
        sim.advise(sim.new_game(rules={"max_turns": 1}), playouts=20),
        *(sim.experiment(name, **stalled) for name in JACKPOT_EXPERIMENTS),
        sim.simulate(bots="greedy,planner", **stalled).finding("bots"),
    ):
        assert finding.title == NO_VERDICT


@pytest.mark.parametrize(
    ("last", "row"), [((0.5, 0.42, 0.58), "50% ±8"), ((0.06, 0.01, 0.14), "50% (42 to 58)")]
)
def test_a_table_writes_its_intervals_one_way_and_a_lopsided_one_as_a_range(last, row):
    even = (0.5, 0.42, 0.58)
    columns = {
        **Estimate(*even).columns("a"),
        **Estimate(*even).columns("b"),
        **Estimate(*last).columns("c"),
    }
    finding = sim.Finding(
        title="", table=pl.DataFrame(columns), units=dict.fromkeys("abc", "percent")
    )
    assert cells(finding).rows[0][:2] == [row, row]
