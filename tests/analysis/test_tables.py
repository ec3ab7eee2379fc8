"""The tables agree with plain sums over the rows, and with cases whose answer is known."""

import csv
import io
import json
import re

import polars as pl
import pytest
from scipy import stats

import skipbo_sim as sim
from skipbo_sim.findings.formats import FORMATS


@pytest.fixture(scope="module")
def run():
    return sim.simulate("jackpot", ["planner", "greedy", "greedy"], 15_000, seed=5)


def test_seats_are_the_rows_win_rates(run):
    wins = run.players.group_by("seat").agg(pl.col("won").mean()).sort("seat").collect()
    seats = run.table("seats")
    assert seats["win_rate"].tolist() == pytest.approx(wins["won"].to_list())
    assert (seats["games"] == 15_000).all() and seats["is_real"][0]
    assert run.finding("seats").title.startswith("Seat 1 is favoured")


def test_bots_win_rates_are_per_seat_held(run):
    wins = dict(run.players.group_by("bot").agg(pl.col("won").mean()).collect().rows())
    table = run.table("bots")
    assert dict(zip(table["bot"], table["win_rate"], strict=True)) == pytest.approx(wins)
    assert table["bot"].tolist() == ["planner", "greedy"]


def test_equal_bots_show_a_quarter():
    table = sim.simulate(bots="greedy", games=500, rules={"stock_size": 3}).table("bots")
    assert table["win_rate"].tolist() == [0.25]


def test_chip_flows_add_up_exactly(run):
    chips = run.table("chips").set_index("who")
    assert chips["started"].tolist() == [36] + [12] * 5
    whole = chips.loc["whole table"]
    assert whole["left"] + whole["in_unit"] == pytest.approx(36 + 12, abs=1e-9)
    assert whole["spent"] == pytest.approx(whole["buys"] * whole["price"] + whole["overpaid"])
    spent = run.players.filter(bot="greedy").select(pl.col("chips_spent").mean()).collect().item()
    assert chips.loc["greedy", "spent"] == pytest.approx(spent)


def test_tallies_agree_with_the_rows(run):
    sums = run.players.select("chips_won", "jackpots", "buys").sum().collect().row(0)
    payouts, prices = run.table("payouts"), run.table("prices")
    won = (payouts["payout"] * payouts["doors"]).sum()
    assert (won, payouts["doors"].sum(), prices["buys"].sum()) == sums
    jackpots = run.table("jackpots").set_index("measure")["value"]
    assert jackpots["mean_payout"] == pytest.approx(sums[0] / sums[1])
    assert jackpots["empty_doors"] + jackpots.filter(like="pays_").sum() == pytest.approx(1)


def test_with_no_jackpot_cards_nothing_is_paid():
    run = sim.simulate(bots="greedy", games=300, rules={"jackpot_cards_per_number": 0})
    assert run.table("chips")["won"].eq(0).all()
    assert run.finding("jackpots").title == "No door was opened, so nothing was paid"


def test_stalled_games_are_counted_and_hide_in_no_mean():
    run = sim.simulate(bots="greedy", games=20_000, rules={"stock_size": 20})
    length = run.table("length").set_index("measure")["value"]
    finished = run.games.filter(pl.col("winner").is_not_null()).collect()["turns"]
    assert length["unfinished"] == pytest.approx(0.065, abs=0.006)
    assert length["turns"] > 150 and length["finished_turns"] == pytest.approx(finished.mean())
    assert length["median_turns"] == finished.median()
    first = run.table("seats").iloc[0]
    assert first["fair_share"] == pytest.approx((1 - length["unfinished"]) / 4)
    assert first["of_finished"] == pytest.approx(first["win_rate"] / (1 - length["unfinished"]))
    assert "ended unfinished" in str(run.finding("seats"))


def test_fixed_seats_are_said_to_be_confounded():
    run = sim.simulate(bots="planner,greedy", games=50, rotate=False)
    assert "confounded" in str(run.finding("seats")) and "confounded" in str(run.finding("bots"))


def test_a_small_run_claims_no_difference():
    assert (
        sim.simulate(bots="greedy", games=40).finding("seats").title
        == "No clear difference between the seats"
    )


def test_bots_that_play_alike_leave_everything_to_the_deal_and_the_seat():
    twins = ["planner", "planner(caution=15.0000001)"]
    luck = sim.simulate(bots=twins, games=4000).table("luck").set_index("factor")["share"]
    assert luck["the bot"] == pytest.approx(0, abs=1e-3)
    assert luck["the deal"] + luck["the seat"] == pytest.approx(1, abs=0.02)


def test_a_share_of_luck_is_never_below_zero_nor_outside_its_interval():
    bots, rules = "planner,planner,greedy,greedy", {"stock_size": 12}
    luck = sim.simulate("classic", bots, 240, seed=5, rules=rules).finding("luck")
    rows = list(csv.DictReader(io.StringIO(FORMATS["csv"](luck))))
    assert all(0 <= float(row["low"]) <= float(row["share"]) <= float(row["high"]) for row in rows)
    assert re.search(r"^the seat +0% \(0 to", str(luck), re.MULTILINE)
    assert sum(float(row["share"]) for row in rows) == pytest.approx(1)


def test_a_bot_that_always_wins_is_all_skill():
    luck = sim.simulate(bots="planner,random", games=2000).table("luck").set_index("factor")
    assert luck.loc["the bot", "share"] > 0.97 and luck.loc["the bot", "gap"] > 0.98


@pytest.mark.parametrize("game", ["jackpot", "classic", "skipbuno"])
@pytest.mark.parametrize(("games", "rules"), [(1, {}), (24, {"max_turns": 1})])
def test_every_table_copes_with_next_to_nothing(game, games, rules, tmp_path):
    bots = "greedy" if games == 1 else "greedy,random,greedy,greedy"
    run = sim.simulate(game, bots, games, rules=rules)
    for name in set(run.tables) - ({"luck"} if games == 1 else set()):
        finding = run.finding(name)
        assert " nan" not in str(finding).lower().replace("+nan", " nan"), name
        assert len(json.loads(FORMATS["json"](finding))) == len(finding.table)
    assert run.report(tmp_path / "little.pdf").stat().st_size > 10_000


def test_csv_and_json_hold_the_whole_table(run):
    finding = run.finding("seats")
    as_json = json.loads(FORMATS["json"](finding))
    as_csv = list(csv.DictReader(io.StringIO(FORMATS["csv"](finding))))
    assert as_json == finding.table.to_dict("records")
    assert [float(row["low"]) for row in as_csv] == [row["low"] for row in as_json]


def test_runs_and_charts_display_in_a_notebook(run):
    assert run.finding("seats").title in run._repr_html_()
    assert run.plot("chips")._repr_png_().startswith(b"\x89PNG")


def test_something_never_seen_counts_each_deal_once():
    run = sim.simulate(bots="planner,greedy,greedy,greedy", games=400, rules={"stock_size": 2})
    unfinished = run.table("length").set_index("measure").loc["unfinished"]
    assert unfinished["value"] == 0
    assert unfinished["high"] == pytest.approx(stats.beta(0.5, 100.5).ppf(0.975))


def test_a_few_deals_are_called_rough(run):
    assert "From only 1 deal" in str(
        sim.simulate(bots="greedy", games=1).finding("chips").sentences
    )
    assert "From only" not in str(run.finding("chips").sentences)


@pytest.mark.parametrize(
    ("rules", "table", "title"),
    [
        ({"max_turns": 1}, "luck", "Too few games were finished"),
        ({"max_turns": 20}, "length", "A typical finished game takes"),
        ({"slot_chips": 1000, "stock_size": 2}, "payouts", "pay 100 chips or more"),
        ({"slot_chips": 0, "orange_chips": 0, "purple_chips": 0}, "payouts", "pay nothing"),
    ],
)
def test_a_title_claims_only_what_was_seen(rules, table, title):
    assert title in sim.simulate(bots="planner,greedy", games=100, rules=rules).finding(table).title


@pytest.mark.parametrize("bots", ["greedy", "greedy,miser"])
def test_every_table_that_a_run_lists_can_be_had(bots):
    run = sim.simulate(bots=bots, games=20)
    assert all(len(run.table(name)) for name in run.tables)
    assert ("luck" in run.tables) == ("," in bots)


def test_an_edge_stays_within_what_is_possible_on_two_games():
    seats = sim.simulate(bots="greedy", games=2).table("seats")
    assert seats["edge_low"].min() >= -0.25 and 0.5 < seats["edge_high"].max() <= 0.75
