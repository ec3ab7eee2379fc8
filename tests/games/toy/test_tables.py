"""A game with two sides gets the tools that all games share, with no code of its own for them."""

from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.coach.review.account import shared_out
from skipbo_sim.runs.plan import make_plan
from tests.games.toy.game import GAME

PARTNERS = ["greedy", "random"] * 2


def test_partners_win_together_in_the_rows_and_frames():
    run = sim.simulate("toy", "greedy", 50)
    side = pl.col("seat") % 2 == pl.col("winner") % 2
    for frame in (run.players, run.moves()):
        rows = frame.join(run.games.select("game", "winner"), on="game").collect()
        assert rows.select((pl.col("won") == side).all()).item()


def test_a_seats_fair_share_is_its_sides():
    run = sim.simulate("toy", "greedy", 2000)
    seats, first_side = run.table("seats"), (run.games.collect()["winner"] % 2).mean()
    assert seats.win_rate.tolist() == pytest.approx([first_side, 1 - first_side] * 2)
    assert set(seats.fair_share) == {0.5} and seats.is_real.all()
    assert seats.edge.tolist() == pytest.approx((seats.win_rate - 0.5).tolist())
    binomial = 1.96 * (first_side * (1 - first_side) / 2000) ** 0.5
    assert (seats.edge_high - seats.edge).tolist() == pytest.approx([binomial] * 4, rel=0.05)
    assert run.finding("seats").title.startswith("Seats 1 and 3 are favoured")
    assert run.table("bots").win_rate.tolist() == [0.5]


@pytest.mark.parametrize("rotate", [True, False])
def test_a_bot_that_plays_a_whole_side_wins_as_often_as_that_side(rotate):
    run = sim.simulate("toy", PARTNERS, 2000, rotate=rotate)
    bots = run.table("bots").set_index("bot")
    won = run.players.filter(bot="greedy").collect()["won"].mean()
    assert bots.win_rate.tolist() == pytest.approx([won, 1 - won]) and won > 0.55
    assert bots.low["greedy"] < won < bots.high["greedy"] < won + 0.03


@pytest.mark.parametrize(
    ("lineup", "seatings"), [("abab", 2), ("aabb", 4), ("abbb", 4), ("abcd", 8), ("abcdef", 6)]
)
def test_partners_stay_together_and_each_bot_has_each_seat_as_often(lineup, seatings):
    bots = tuple(map("abcdef".index, lineup))
    plan = make_plan(GAME, "greedy", 1)
    plan = replace(plan, bots=plan.bots * len(set(bots)), lineup=bots)
    assert plan.games_per_deal == seatings
    for deal in plan.seatings(0, 20).tolist():
        for seating in deal:
            assert sorted(replace(plan, lineup=seating).partners) == sorted(plan.partners)
        first, *others = map(Counter, zip(*deal, strict=True))
        assert all(seat == first for seat in others)


@pytest.mark.parametrize("players", [2, 4])
def test_in_a_contest_each_bot_plays_a_whole_side(players):
    given = {"game": "toy", "players": players, "games": 200}
    won = sim.simulate("toy", PARTNERS[:players], 200).table("bots").win_rate.tolist()
    found = sim.compare("greedy", "random", **given)
    assert found.table.win_rate.tolist() == pytest.approx(won)
    assert found.difference == pytest.approx(won[0] - won[1]) and not found.table.unfinished.any()
    pairing = sim.tournament("greedy,random", **given).table("pairings").iloc[0]
    assert (pairing.games, pairing.unfinished) == (200, 0)


def test_skill_is_measured_from_a_sides_fair_share():
    found = sim.design(
        {}, game="toy", bots="greedy", skill_bots="greedy,random", want="skill>=0", games=2000
    )
    lone = sim.simulate("toy", ["greedy", *["random"] * 3], 4000).table("bots").set_index("bot")
    assert found.table.skill[0] == pytest.approx(lone.win_rate["greedy"] - 0.5, abs=0.04)


def test_advice_counts_a_partners_win():
    """Three turns are one each for the mover, an opponent and the partner. No card is a 13."""
    state = sim.new_game("toy", 4, rules={"goal": 13, "max_turns": 3})
    table = sim.advise(state, playouts=400).table
    assert table.win_rate.max() > 0
    assert table.win_rate.tolist() == pytest.approx((1 - table.unfinished / 400).tolist())


def test_what_a_player_gives_away_a_partner_loses_too():
    changes = shared_out(np.array([0.1]), np.array([0]), np.full((1, 4), 0.5), sides=2)
    assert changes.tolist() == [[0, 0.1, -0.1, 0.1]]
