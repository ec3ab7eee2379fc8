"""`greedy` in every seat, against meesvandongen/skipbot with its `heuristic14` in every seat."""

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.games import find_game
from tests.games.checks import assert_reproduces
from tests.support import played


@pytest.mark.parametrize(("players", "turns", "error"), [(2, 92.74, 0.09), (4, 96.54, 0.17)])
def test_greedy_games_last_as_long_as_in_the_other_simulator(players, turns, error):
    ours = played("classic", ["greedy"] * players, 40_000).columns["turns"]
    assert ours.mean() == pytest.approx(turns, abs=3 * np.hypot(error, ours.std() / 200))


def test_greedy_games_stall_as_often_as_in_the_other_simulator():
    winners = played("classic", ["greedy"] * 4, 40_000).columns["winner"]
    assert_reproduces(winners < 0, 1244 / 20_000, 20_000)


def test_greedy_partners_play_as_in_a_separate_program():
    columns = played("classic", ["greedy"] * 4, 40_000, partners=True).columns
    assert_reproduces(columns["turns"], 73.78, 20_000)
    assert_reproduces(columns["winner"] < 0, 0.0065, 20_000)


def test_a_greedy_match_has_as_many_rounds_as_in_a_separate_program():
    rounds = played("classic", ["greedy"] * 2, 4000, target_score=500).columns["rounds"]
    assert rounds.mean() == pytest.approx(12.63, abs=3 * np.hypot(0.05, rounds.std() / 4000**0.5))


def test_random_players_nearly_always_stall():
    assert (played("classic", ["random"] * 4, 1000).columns["winner"] < 0).mean() > 0.99


def test_dealing_every_hand_first_is_called_a_departure_and_seldom_tells():
    (ruling,) = (one for one in find_game("classic").rulings if "first turn" in one)
    assert ruling.startswith("A departure")
    run = sim.simulate("classic", "planner", 2000, players=6, rules={"max_turns": 5})
    left = pl.col("draw_size")
    runs_out = ((left == 0) | (left > left.shift())).any()
    assert run.moves().group_by("game").agg(runs_out).collect()["draw_size"].sum() <= 2
