"""`estimate` agrees with plain sums, counts a deal once, and names what is wrong with its input."""

import pickle

import numpy as np
import polars as pl
import pytest
from scipy import stats

import skipbo_sim as sim
from skipbo_sim.analysis.estimates import sums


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
    assert found.title.startswith("Too few deals") and "where rare = yes" in found.warnings[0]
    assert found.table["high"][1] > 0.25 and found.table["p_value"].isna().all()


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
        (lambda m: (m.to_pandas(), "won", pl.col("sead") + 1), "Did you mean 'seat'"),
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
