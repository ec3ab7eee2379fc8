"""The quick version of benchmarks/calibration.py: small runs, where tests go wrong first."""

import pytest
from scipy import stats

import skipbo_sim as sim
from benchmarks import calibration, dice


@pytest.mark.parametrize(
    ("check", "games", "players", "runs"),
    [
        (dice.seats, 30, 4, 400),
        (dice.seats, 50, 6, 400),
        (dice.seats, 100, 10, 300),
        (dice.rotated_seats, 200, 4, 400),
        (dice.rounds, 30, 4, 300),
        (dice.largest, 100, 4, 300),
        (dice.fair, 100, 4, 300),
        (dice.tournament, 100, 4, 200),
        (dice.readings, 100, 2, 150),
        (dice.paired, 100, 2, 400),
        (dice.means, 100, 2, 400),
        (dice.quantiles, 30, 2, 400),
        (dice.luck, 60, 2, 200),
        (dice.compare, 5000, 2, 150),
        (dice.groups, 100, 2, 60),
        (dice.lucky_seats, 30, 4, 150),
        (dice.lucky_pairs, 60, 2, 100),
        (dice.lopsided, 30, 2, 200),
    ],
    ids=lambda given: getattr(given, "__name__", given),
)
def test_every_test_and_interval_keeps_its_level(check, games, players, runs):
    wrong = dice.times_wrong(check, games, players, runs)
    assert max(wrong.values()) <= dice.most_wrong(runs, odds=0.0001), wrong


def test_estimates_from_frames_cover_the_truth_in_runs_of_150_games():
    runs = 100
    run = sim.simulate(bots="greedy", games=150 * runs, rules={"stock_size": 8})
    missed = [
        calibration.times_missed(calibration.needed_rows(run, asked), asked, 150, runs)
        for asked in calibration.QUESTIONS.values()
    ]
    assert max(missed) <= dice.most_wrong(runs), missed
    # Nor are they needlessly wide.
    assert sum(missed) >= stats.binom(runs * len(missed), 0.04).ppf(0.001), missed
