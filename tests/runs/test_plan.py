"""Which games a run is made of."""

import shlex
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import BuiltIn
from skipbo_sim.cli import status_of
from skipbo_sim.runs.plan import make_plan, read_count
from tests.processes import assert_same_games


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        *[("50000", 50_000), ("50k", 50_000), (" 50 K ", 50_000), ("1.5M", 1_500_000)],
        *[("1e6", 10**6), ("1_000_000", 10**6), ("1,000,000", 10**6), ("2B", 2 * 10**9)],
        *[(1e6, 10**6), (np.int64(7), 7), ("1.001k", 1001), ("100b", 10**11)],
    ],
)
def test_counts_are_read_as_people_write_them(typed, count):
    assert read_count(typed) == count


@pytest.mark.parametrize(
    "typed",
    ["0", "-5", "1.5", "1,5M", "50.000", "many", "", "1e999", "101b", "nan", "9" * 50, True, None],
)
def test_a_count_that_is_none_or_could_be_two_is_refused(typed):
    with pytest.raises(sim.InputError, match="from 1 to 100,000,000,000"):
        read_count(typed)


def seatings_by_deal(run):
    rows = run.players.group_by("deal", "game", maintain_order=True).agg("bot")
    deals = rows.group_by("deal", maintain_order=True).agg("bot").collect()
    return [list(map(tuple, seatings)) for seatings in deals["bot"].to_list()]


@pytest.mark.parametrize(
    "bots",
    [
        ["greedy", "random"],
        ["greedy", "random", "greedy", "greedy"],
        ["greedy", "greedy", "random", "random"],
        ["greedy", "random", "planner", "planner(caution=1.0)"],
    ],
    ids=",".join,
)
def test_each_deal_is_played_once_in_every_distinct_seating(bots):
    every = sorted(set(permutations(bots)))
    deals = seatings_by_deal(sim.simulate("jackpot", bots, 3 * len(every)))
    assert [sorted(seatings) for seatings in deals] == [every] * 3


def test_seatings_of_a_deal_share_its_cards():
    # Two names for the same play: only the cards could tell a deal's games apart.
    twins = ["greedy", BuiltIn("greedy", {}, "twin")]
    turns = sim.simulate("jackpot", twins, 200).games.collect()["turns"]
    assert (turns[::2] == turns[1::2]).all()
    assert (turns[1:-1:2] == turns[2::2]).mean() < 0.3


def test_past_24_seatings_a_deal_is_played_in_the_shifts_of_its_own_order():
    bots = ["greedy", "greedy", "greedy", "random", "random", "planner"]  # 60 seatings.
    plan = make_plan("classic", bots, 36_000)
    seatings = plan.seatings(0, plan.deals)
    assert seatings.shape == (6000, 6, 6)
    for shift in range(6):
        assert (seatings[:, shift] == np.roll(seatings[:, 0], -shift, axis=1)).all()
    orders = Counter(map(tuple, seatings[:, 0].tolist()))
    assert set(orders) == set(permutations(plan.lineup))
    assert 60 < min(orders.values()) <= max(orders.values()) < 140  # 100 ± 4 sigma.
    assert (plan.seatings(4000, 4010) == seatings[4000:4010]).all()
    assert (make_plan("classic", bots, 60, seed=1).seatings(0, 10) != seatings[:10]).any()


def test_with_one_bot_or_fixed_seats_each_game_is_its_own_deal():
    assert seatings_by_deal(sim.simulate(games=3, players=2)) == [[("planner", "planner")]] * 3
    fixed = sim.simulate(bots="random,greedy", games=3, rotate=False)
    assert seatings_by_deal(fixed) == [[("random", "greedy")]] * 3


def test_games_round_up_to_whole_deals_and_say_so(capsys):
    assert len(sim.simulate(bots="greedy,random,greedy", games=10).games.collect()) == 12
    assert "Playing 12 games, not 10" in capsys.readouterr().err
    sim.simulate(bots="greedy,random,greedy", games=12)
    assert "Playing" not in capsys.readouterr().err


def test_the_printed_command_plays_the_same_run(tmp_path):
    rules = {"stock_size": 6, "orange_chips": [4, 6], "must_play": True}
    bots = ["planner(caution=2,wild_cost=3)", "greedy"]
    run = sim.simulate("jackpot", bots, 50, seed=2**62, rules=rules, rotate=False)
    out = tmp_path / "it's $HERE"
    assert status_of(shlex.split(run._stored.plan.command(out, jobs=2))[1:]) == 0
    assert_same_games(sim.load(out), run)


def test_rotate_is_true_or_false_and_no_text():
    with pytest.raises(sim.InputError, match="True or False, not 'no'"):
        make_plan("jackpot", "greedy,random", 2, rotate="no")
