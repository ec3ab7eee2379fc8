"""`estimate` agrees with plain sums, counts a deal once, and names what is wrong with its input."""

import pickle
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import skipbo_sim as sim
from skipbo_sim.analysis.estimates import sums
from skipbo_sim.findings import charts


@pytest.fixture(scope="module")
def run():
    return sim.simulate(bots="planner,greedy", games=600, rules={"stock_size": 6})


@pytest.fixture(scope="module")
def moves(run):
    return run.moves().collect()


def test_groups_have_their_plain_means_and_sample_sizes(run, moves, monkeypatch):
    monkeypatch.setattr(sums, "_ROWS_AT_ONCE", 1000)  # So that batches end within deals.
    table = sim.estimate(run.moves(), "cost", by=["bot", "seat"]).table
    plain = moves.group_by("bot", "seat").agg(
        value=pl.mean("cost"), rows=pl.len(), deals=pl.n_unique("deal")
    )
    for name, column in plain.sort("bot", "seat").to_dict(as_series=False).items():
        assert table[name].tolist() == pytest.approx(column)
    assert table["difference"].tolist() == pytest.approx(table["value"] - table["value"][0])


def test_a_mean_of_one_row_a_deal_has_students_interval():
    values = np.random.default_rng(0).normal(size=200)
    (row,) = sim.estimate(pl.DataFrame({"deal": range(200), "x": values}), "x").table.itertuples()
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_the_rows_of_a_deal_count_as_one(run):
    once = run.games.select("deal", "turns").collect()
    many = sim.estimate(pl.concat([once] * 50), "turns").table
    assert many.drop(columns="rows").values == pytest.approx(
        sim.estimate(once, "turns").table.drop(columns="rows").values
    )


def test_groups_that_share_deals_are_paired():
    luck = np.random.default_rng(0).normal(size=(2, 100)) * [[10], [0.1]]
    sides = luck[0], luck[0] + luck[1] + 1
    rows = pl.concat(
        pl.DataFrame({"deal": range(100), "side": side, "x": x}) for side, x in enumerate(sides)
    )
    found = sim.estimate(rows, "x", by="side")
    paired = stats.ttest_rel(sides[1], sides[0]).confidence_interval()
    assert found.table.loc[1, ["difference_low", "difference_high"]].tolist() == pytest.approx(
        paired
    )
    assert found.title.startswith("Where side = 1, the mean of x is")


def test_a_ratio_is_one_of_sums(moves):
    found = sim.estimate(moves, "payout", per="cost")
    assert found.table["value"][0] == pytest.approx(moves["payout"].sum() / moves["cost"].sum())


def test_polars_and_pandas_in_any_order_give_one_answer(run, moves):
    ask = {"value": pl.col("cost") > 0, "by": (pl.col("own_turn") > 2).alias("late")}
    shuffled = moves.sample(fraction=1, shuffle=True, seed=0)
    frames = run.moves(), moves, shuffled.to_pandas(), moves.to_pandas().set_index("deal")
    (text,) = {str(sim.estimate(frame, **ask)) for frame in frames}
    assert "cost > 0 is true in" in text and "observed, not caused" in text


def test_a_small_group_that_never_won_is_no_clear_difference():
    rows = pl.DataFrame({"deal": range(4003)}).with_columns(
        rare=pl.col("deal") >= 4000, won=(pl.col("deal") % 4 == 0) & (pl.col("deal") < 4000)
    )
    found = sim.estimate(rows, "won", by="rare")
    assert found.title.startswith("No clear difference") and "rare = yes" in found.warnings[0]
    assert found.table["high"][1] > 0.25 and found.table["p_value"][1] > 0.5


def test_a_square_does_not_wrap():
    openings = sim.simulate("skipbuno", "greedy", 4, rules={"rounds": 1}).openings()
    assert sim.estimate(openings, pl.col("draw_size") ** 2).table["value"][0] == 100_489


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (pl.col("small") * pl.col("small"), 90_000),
        (pl.col("count") - 5, -3),
        (pl.col("huge") - 5, -3),
        ((pl.col("hand").list.len() - 6) / 2, -2),
        ((pl.len().over("deal") - 2 < 0).alias("is short"), 1),
        (pl.col("hand").list.max() ** 2, 40_000),
        (pl.col("hand").list.eval(pl.element() + 1).list.len() - 3, -1),
        ((pl.col("small") > 0).cast(pl.Int8) * 100 * 100, 10_000),
    ],
)
def test_arithmetic_does_not_wrap_in_a_users_own_narrow_columns(value, expected):
    rows = pl.DataFrame({"deal": range(3)}).with_columns(
        small=pl.lit(300, pl.Int16),
        count=pl.lit(2, pl.UInt32),
        huge=pl.lit(2, pl.UInt64),
        hand=pl.lit([1, 200], pl.List(pl.Int16)),
    )
    for frame in (rows, rows.to_pandas()):
        assert sim.estimate(frame, value, by="huge").table["value"][0] == expected


def test_a_deal_is_a_seed_and_a_number():
    games = pl.concat(sim.simulate(bots="greedy", games=20, seed=seed).games for seed in range(20))
    rows = games.collect()
    expected = stats.ttest_1samp(rows["turns"], 0).confidence_interval()
    for frame in (games, rows.reverse(), rows.to_pandas(), rows.cast({"seed": pl.String})):
        found = sim.estimate(frame, "turns")
        (row,) = found.table.itertuples()
        assert (row.deals, row.low, row.high) == pytest.approx((400, *expected))
        assert not found.warnings


@pytest.mark.parametrize("step", [4096, 2048, 4095, 2**20])
def test_any_choice_of_deals_gets_its_interval(step):
    values = np.random.default_rng(0).normal(size=49)
    table = sim.estimate(pl.DataFrame({"deal": np.arange(49) * step, "x": values}), "x").table
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (table["low"][0], table["high"][0]) == pytest.approx(expected)


def test_among_many_deals_so_does_any_group_however_the_rows_come(monkeypatch):
    values = np.random.default_rng(0).normal(size=200_000)
    rows, by = pl.DataFrame({"deal": range(200_000), "x": values}), pl.col("deal") % 4096 == 0
    table = sim.estimate(rows, "x", by).table
    expected = stats.ttest_1samp(values[::4096], 0).confidence_interval()
    assert (table["low"][1], table["high"][1]) == pytest.approx(expected)
    monkeypatch.setattr(sums, "_ROWS_AT_ONCE", 3000)  # The first batch has blocks of its own.
    pd.testing.assert_frame_equal(sim.estimate(rows, "x", by).table, table)


def test_estimates_of_two_frames_are_paired_by_deal():
    rows = pl.DataFrame({"deal": range(500), "x": np.random.default_rng(0).normal(size=500)})
    whole, most = (sim.estimate(frame, "x")._paired for frame in (rows, rows[5:]))
    assert (whole - most).error < whole.error / 5


@pytest.mark.parametrize(
    ("band", "expected"),
    [
        (lambda x: pd.cut(x, 3, labels=["low", "medium", "high"]), ["low", "medium", "high"]),
        (lambda x: pd.cut(x, [-1, 2, 10, 99]), ["(-1, 2]", "(2, 10]", "(10, 99]"]),
        (lambda x: pd.cut(x, [-1, 2, 10]), ["(-1, 2]", "(2, 10]", "none"]),
        (lambda x: pd.cut(x, [-1, 2, 99]).astype(object), ["(-1, 2]", "(2, 99]"]),
        (lambda x: pd.cut(x, [-1, 2, 10, 99]).astype(str), ["(-1, 2]", "(2, 10]", "(10, 99]"]),
        (lambda x: pd.cut(x, 3, labels=[30, 4, 100]), ["30", "4", "100"]),
        (lambda x: pd.cut(x, 3, labels=[4, 30, 100]), [4, 30, 100]),
    ],
)
def test_categories_and_intervals_keep_their_order(band, expected):
    rows = pd.DataFrame({"deal": range(99), "x": range(99)})
    table = sim.estimate(rows.assign(band=band(rows["x"])), "x", by="band").table
    assert table["band"].fillna("none").tolist() == expected
    assert table["value"].is_monotonic_increasing


def test_only_groups_that_are_no_experiment_are_called_observed(run):
    assert "not caused" in str(sim.estimate(run.players, "won", by="bot"))
    assert "not caused" not in str(sim.estimate(run.players, "won"))
    told = str(sim.estimate(run.players, "won", by="bot", is_experiment=True))
    assert "observed" not in told.lower() and "Experiment" in told


def sheet(deals, **scores):
    """`deals` has the first deal of each player."""
    return pl.concat(
        pl.DataFrame({"deal": np.arange(len(own)) + first, "player": name, "x": own})
        for first, (name, own) in zip(deals, scores.items(), strict=True)
    )


@pytest.mark.parametrize(("wins", "games"), [(24, 25), (6, 6), (5, 5), (15, 25)])
def test_a_short_score_sheet_gets_the_sign_test(wins, games):
    won = np.arange(games) < wins
    found = sim.estimate(sheet((0, 0), Ann=won, Bob=~won), "x", by="player")
    expected = stats.binomtest(wins, games).pvalue
    assert found.table["p_value"][1] == pytest.approx(expected)
    assert found.title.startswith("Where player = Ann" if expected < 0.05 else "No clear")


def test_small_groups_of_different_deals_get_fishers_test():
    rows = sheet((0, 10), Ann=np.arange(10) < 9, Bob=np.arange(10) < 2)
    expected = stats.fisher_exact([[9, 1], [2, 8]]).pvalue
    assert sim.estimate(rows, "x", by="player").table["p_value"][1] == pytest.approx(expected)


@pytest.mark.parametrize(("deals", "p_value"), [((0, 0), 2 / 2**4), ((0, 4), 2 / 70)])
def test_a_few_scores_that_vary_little_are_no_surer_than_their_order_allows(deals, p_value):
    rows = sheet(deals, Ann=[100, 101, 102, 103], Bob=[1, 4, 2, 3])
    assert sim.estimate(rows, "x", by="player").table["p_value"][1] == pytest.approx(p_value)


def test_a_few_skewed_values_do_not_differ_by_missing_the_tail():
    rare = np.arange(2000) % 80 == 0
    tail = np.random.default_rng(0).integers(2, size=2000) * 40.0 * (np.arange(2000) % 10 == 1)
    rows = pl.DataFrame({"deal": np.arange(2000) // 80, "rare": rare, "x": 1 + tail})
    assert sim.estimate(rows, "x", by="rare").title.startswith("No clear difference")


def test_long_names_of_groups_are_not_cut_in_a_chart(run):
    by = ["bot", pl.col("stock_left").clip(upper_bound=2)]
    chart = sim.estimate(run.turns(), "chips", by=by).chart
    assert chart.names[0] == "greedy, 1" and "by bot and stock_left capped at 2" in chart.across


def test_a_value_that_is_named_by_a_phrase_reads_as_a_sentence(run):
    slow = (pl.col("turns") > 9).alias("somebody gets a third turn")
    title = sim.estimate(run.games, slow).title
    assert re.fullmatch(r"Overall, somebody gets a third turn in [\d.]+% of games", title)
    title = sim.estimate(run.players, pl.col("won").alias("a player wins")).title
    assert re.fullmatch(r"Overall, a player wins 50% of the time", title)


def test_the_groups_of_the_title_are_printed_and_drawn():
    rows = pl.DataFrame({"deal": range(2400)}).with_columns(
        kind=pl.format("k{}", pl.col("deal") % 60 + 10), x=pl.col("deal") % 60 + pl.col("deal") % 7
    )
    found = sim.estimate(rows, "x", by="kind")
    assert found.title.startswith("Where kind = k69")
    assert re.search(r"^\W*k69 ", str(found), re.M) and "kind = k69" in found.chart.names


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("most", [12, 20])
def test_a_scale_among_two_keys_gives_lines(run, order, most):
    by = [pl.col("stock_left").clip(upper_bound=2), pl.col("turn").clip(upper_bound=most)]
    chart = sim.estimate(run.turns(), "chips", by=by[::order]).chart
    assert isinstance(chart, charts.Lines) and chart.across == f"turn capped at {most}"
    assert "stock_left capped at 2 = 1" in chart.series


def test_rows_and_groups_without_a_value_are_named():
    rows = pl.DataFrame(
        {
            "deal": range(6),
            "kind": ["a", "a", "a", "b", "b", None],
            "x": [1, 3, None, None, np.nan, 5],
        },
        strict=False,
    )
    found = sim.estimate(rows, "x", by="kind")
    assert found.table["value"].fillna(-1).tolist() == [2, -1, 5]
    assert "3 of 6 rows have no value" in found.warnings[0]
    assert "no estimate where kind = b" in found.warnings[1]


def test_a_stalled_game_that_outweighs_the_others_is_named():
    rows = pl.DataFrame({"deal": [*range(150), *[150] * 50]}).with_columns(x=pl.col("deal") % 7)
    assert "One deal has up to 25.0% of the weight" in sim.estimate(rows, "x").warnings[0]


@pytest.mark.parametrize("game", ["classic", "skipbuno"])
def test_an_estimate_pickles_and_plots_for_the_rows_of_any_game(game):
    found = sim.estimate(sim.simulate(game, bots="greedy", games=40).players, "won", by="seat")
    assert pickle.loads(pickle.dumps(found)).plot()._repr_png_() == found.plot()._repr_png_()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda m: (m, "cots"), "Unknown column 'cots'. Did you mean 'cost'"),
        (lambda m: (m.to_pandas(), "won", pl.col("seta") + 1), "Did you mean 'seat'"),
        (lambda m: (m.drop("deal"), "won"), "no column `deal`"),
        (lambda m: (m.to_pandas().drop(columns="deal"), "won"), "no column `deal`"),
        (lambda m: (m.with_columns(deal=pl.lit(None, pl.Int64)), "won"), "have no `deal`"),
        (lambda m: (m.lazy().filter(seat=9), "won"), "frame is empty"),
        (lambda m: (m.with_columns(x=None), "x"), "all are null or NaN"),
        (lambda m: (m, "bot"), "bot holds text"),
        (lambda m: (m, "hand"), "hand holds lists"),
        (lambda m: (m, "won", "hand"), "too many groups"),
        (lambda m: (m, "won", "game"), "game would make more than 500 groups"),
        (lambda m: (m, "won", ["seat", pl.col("seat") > 1]), "two columns named seat"),
        (lambda m: (m, pl.col("payout").sum() / pl.col("cost").sum()), "use per"),
        (lambda m: (m, pl.col("payout") / pl.col("cost")), "infinite in some rows"),
        (lambda m: (m, pl.col("payout", "cost")), "several columns"),
        (lambda m: ([1, 2], "won"), "polars or pandas frame, not a list"),
    ],
)
def test_a_slip_is_named(moves, ask, message):
    with pytest.raises(sim.InputError, match=message):
        sim.estimate(*ask(moves))
