"""Findings on runs with luck: every win rate is the mean of won less luck, and says so."""

import numpy as np
import polars as pl
import pytest

import skipbo_sim as sim

SMALL = {"rules": {"stock_size": 6}, "jobs": 1}
ADJUSTED = (pl.col("won") - pl.col("luck")).mean()


def means(run, by, value=ADJUSTED):
    return dict(run.players.group_by(by).agg(value).sort(by).collect().rows())


def width(table):
    return (table.high - table.low).sum()


@pytest.fixture(scope="module")
def run():
    return sim.simulate(bots="planner,planner,expert,expert", games=1200, luck=True, **SMALL)


def test_seat_and_bot_tables_agree_with_the_rows_and_are_narrower(run):
    plain = sim.simulate(bots="planner,planner,expert,expert", games=1200, luck=False, **SMALL)
    for name, by in (("seats", "seat"), ("bots", "bot")):
        table = run.table(name)
        assert dict(zip(table[by], table.win_rate, strict=True)) == pytest.approx(means(run, by))
        assert (table.games == 1200).all()
        assert width(table) < width(plain.table(name))
        assert "Luck taken out" in run.finding(name).conditions
        assert "Luck" not in plain.finding(name).conditions
    seats = run.table("seats")
    assert seats.edge.to_numpy() == pytest.approx(seats.win_rate - seats.fair_share)
    luck, as_played = run.table("luck"), plain.table("luck")
    assert luck.share.tolist() == as_played.share.tolist()
    assert luck.gap[1] == pytest.approx(np.ptp(run.table("bots").win_rate))


def test_a_rate_among_finished_games_loses_the_luck_of_all_games():
    rules = {"stock_size": 6, "max_turns": 8}
    run = sim.simulate(bots="planner", games=600, rules=rules, luck=True, jobs=1)
    finished = run.games.select(pl.col("winner").is_not_null().mean()).collect().item()
    assert 0.2 < finished < 0.9
    expected = np.array([*means(run, "seat").values()]) / finished
    assert run.table("seats").of_finished.to_numpy() == pytest.approx(expected)


def test_luck_gives_no_wins_where_no_game_is_finished():
    run = sim.simulate(bots="planner", games=50, rules={"max_turns": 2}, luck=True, jobs=1)
    assert not run.table("seats").win_rate.any()


def test_an_estimate_takes_luck_out_only_when_asked(run):
    plain = sim.estimate(run.players, "won", by="seat")
    assert plain.table.value.tolist() == [*means(run, "seat", pl.mean("won")).values()]
    assert "luck=True takes it out" in plain.conditions
    for frame in (run.players, run.players.collect().to_pandas()):
        found = sim.estimate(frame, "won", by="seat", luck=True)
        assert found.table.value.to_numpy() == pytest.approx(run.table("seats").win_rate)
    one = sim.estimate(run.players.filter(bot="expert"), "won", luck=True)
    assert one.table.value[0] == pytest.approx(means(run, "bot")["expert"])


@pytest.mark.parametrize(
    ("kept", "by"),
    [
        (pl.col("won"), None),
        (pl.col("luck") == pl.col("luck").max().over("game"), None),
        (pl.col("buys") > 0, "seat"),
        (pl.lit(True), pl.col("luck") > 0),
    ],
)
def test_an_estimate_refuses_to_take_luck_out_of_games_picked_by_how_they_went(run, kept, by):
    with pytest.raises(sim.InputError, match="would bias the result"):
        sim.estimate(run.players.filter(kept), "won", by=by, luck=True)


def test_an_estimate_says_what_taking_luck_out_needs(run):
    with pytest.raises(sim.InputError, match="is for a win rate"):
        sim.estimate(run.players, "buys", luck=True)
    with pytest.raises(sim.InputError, match=r"simulate\(luck=True\)"):
        sim.estimate(sim.simulate(games=10, **SMALL).players, "won", luck=True)


def test_a_sweep_takes_luck_out_of_wins_but_not_of_the_half_way_leader():
    vary, measures = {"stock_size": [4, 6]}, "first_seat_edge,skill,leader_wins"
    found, plain = (
        sim.sweep(vary=vary, bots="planner", games=400, measures=measures, luck=luck, jobs=1)
        for luck in (True, False)
    )
    assert (found.table.value == plain.table.value).tolist() == [False] * 4 + [True] * 2
    run = sim.simulate(bots="planner", games=400, luck=True, **SMALL)
    assert found.table.value[1] == run.table("seats").edge[0]
    assert "Luck taken out of the edge of seat 1 and the edge of one strong" in found.conditions


@pytest.mark.parametrize(
    ("name", "column"), [("jackpot_value", "effect"), ("catching_up", "value")]
)
def test_luck_averages_zero_in_experiments_that_change_cards(name, column):
    """Counted from the deal on, the half-way leader's luck would be some 30 points."""
    found, plain = (
        sim.experiment(name, bots="planner", games=3000, luck=luck, **SMALL)
        for luck in (True, False)
    )
    moved = abs(found.table[column] - plain.table[column])
    assert ((moved > 0) & (moved < 0.75 * (plain.table.high - plain.table.low))).all()
    assert "Luck taken out" in found.conditions


def test_a_handicap_and_a_design_are_confirmed_with_luck_taken_out():
    found = sim.handicap(bots="expert,planner", games=300, luck=True, **SMALL)
    rules, seed = found.rules, 1
    assert f"on the same deals, seed {seed}." in found.conditions
    run = sim.simulate(
        bots="expert,planner", games=300, rules=rules, seed=seed, rotate=False, luck=True, jobs=1
    )
    assert found.table.win_rate.tolist() == run.table("seats").of_finished.tolist()
    design = sim.design(bots="planner", want="first_seat_edge<=20", games=100, luck=True, **SMALL)
    run = sim.simulate(bots="planner", games=400, seed=seed, luck=True, **SMALL)
    assert design.table.first_seat_edge[0] == run.table("seats").edge[0]
    assert "Luck taken out of first_seat_edge and unfairness" in design.conditions


def test_partners_share_one_adjusted_rate():
    rules = {"stock_size": 5, "partners": True}
    run = sim.simulate("classic", "planner", games=200, rules=rules, luck=True, jobs=1)
    seats = run.table("seats")
    assert seats.win_rate.tolist() == pytest.approx([*means(run, "seat").values()])
    assert seats.edge.to_numpy() == pytest.approx(seats.win_rate - seats.fair_share)
    assert "Luck" not in run.finding("bots").conditions


def test_slow_bots_for_skill_turn_luck_on_in_a_design():
    skill_bots = ["master(depth=1)", "planner"]
    found = sim.design(want="skill>=0", skill_bots=skill_bots, confirm=40, **SMALL)
    assert " Luck " in found.conditions
