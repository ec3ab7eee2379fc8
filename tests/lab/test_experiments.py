"""Each experiment, on a case whose answer is known."""

import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.analysis.common.metrics import METRICS
from skipbo_sim.cli import status_of
from skipbo_sim.lab.experiments.jackpot.half_way import NO_JACKPOTS_AFTER
from skipbo_sim.lab.experiments.sensitivity import _verdicts
from skipbo_sim.lab.experiments.skipbuno import fair_tweak
from skipbo_sim.runs import observed
from skipbo_sim.runs.playing.pieces import Extras, batch_of

SHORT = {"stock_size": 5}


def test_a_sweep_gives_the_figures_of_single_runs():
    table = sim.sweep(
        {"Stock-Size": [5, "8"], "players": [2, 3]}, bots="greedy", games=2000, seed=4
    ).table
    assert table[["stock_size", "players"]].values.tolist() == [[5, 2], [5, 3], [8, 2], [8, 3]]
    run = sim.simulate(bots="greedy", games=2000, seed=4, players=3, rules={"stock_size": 8})
    assert table["value"][3] == pytest.approx(run.table("seats")["edge"][0])
    assert table["change"][3] == pytest.approx(table["value"][3] - table["value"][0])


def test_a_change_that_the_bot_never_uses_changes_nothing():
    found = sim.sweep(
        {"buy_for_hand": [True, False]}, bots="greedy", games=2000, measures="turns,payout"
    )
    assert (found.table[["change", "change_low", "change_high"]] == 0).all().all()
    assert "no clear difference" in found.title


def test_a_sweep_takes_the_measures_of_a_design_and_gives_its_figures():
    names, same = ["skill", "unfairness", "changes"], {"skill_bots": "planner,random", "games": 200}
    swept = sim.sweep({"stock_size": [3, 5]}, measures=names, seed=1, rules=SHORT, **same)
    judged = sim.design(want="turns<=9", measures=names, confirm=200, rules=SHORT, **same).table
    rows = swept.table.query("stock_size == 5").set_index("measure")
    assert rows["value"].tolist() == judged[names].values[0].tolist()
    assert rows["low"]["unfairness"] == judged["unfairness_low"][0]
    assert "skill from one planner among random players" in swept.conditions


def test_a_users_measure_in_a_sweep_is_paired_as_a_built_in_one_is():
    own = {"turns": None, "length": pl.col("turns")}
    found = sim.sweep({"doors": [1, 2]}, games=500, measures=own, rules=SHORT)
    built_in, mine = found.table.query("doors == 2")[["change", "change_low", "change_high"]].values
    assert mine == pytest.approx(built_in) and mine[2] > mine[1]


@pytest.mark.parametrize(("half_width", "title"), [(0.5, "is 5"), (1.1, "no clear difference")])
def test_figures_that_cannot_be_paired_differ_only_if_their_intervals_are_apart(half_width, title):
    def size(run):
        return tuple(run.rules["stock_size"] + side * half_width for side in (0, -1, 1))

    found = sim.sweep({"stock_size": [3, 5]}, games=10, measures=[size])
    assert title in found.title
    assert found.table["change_low"].tolist() == pytest.approx([0, 2 - 2 * half_width])


def test_a_sweep_gives_no_verdict_on_a_few_deals_and_keeps_the_measures_warnings():
    def early(run):
        return sim.estimate(run.games.filter(pl.col("deal") < 12), "turns")

    found = sim.sweep({"stock_size": [3, 9]}, games=100, measures=[early])
    assert found.title.startswith("Too few deals") and "fewer than 30 deals" in found.warnings[0]


def test_a_sweep_varies_one_seats_value():
    same = {"games": 200, "players": 2, "rules": SHORT}
    one = sim.sweep({"Seat 2 stock_size": [3, 5]}, **same).table
    assert one["seat2_stock_size"].tolist() == [3, 5]
    assert one["value"].equals(sim.sweep({"stock_size": [[5, 3], 5]}, **same).table["value"])


def test_chips_are_worth_nothing_to_a_bot_that_never_buys():
    chips = sim.experiment("chip_value", bots="miser", games=2000, rules=SHORT).table
    assert ((chips["low"] <= 0) & (chips["high"] >= 0)).all()


def test_chips_are_worth_something_to_a_bot_that_buys():
    found = sim.experiment("chip_value", bots="greedy", games=20_000, rules=SHORT)
    one, five, purple, instead = found.table["effect"]
    assert 0 < found.table["low"][0] < one < five
    assert instead == pytest.approx(purple - five)
    assert found.title.startswith("One more orange chip adds")


def test_a_jackpot_card_is_worth_nothing_without_chips_and_something_with_them():
    none = SHORT | {"slot_chips": 0, "orange_chips": 0, "purple_chips": 0}
    card = sim.experiment("jackpot_value", bots="greedy", games=5000, rules=none).table.iloc[0]
    assert card["low"] <= 0 <= card["high"]
    only_way_to_chips = none | {"slot_chips": 20, "jackpot_cards_per_number": 0}
    card = sim.experiment(
        "jackpot_value", bots="greedy", games=5000, rules=only_way_to_chips
    ).table.iloc[0]
    assert card["low"] > 0.05


def test_choosing_the_door_matters_only_if_there_is_a_choice():
    one = sim.experiment("door_choice", games=2000, rules={"doors": 1})
    assert "no clear difference" in one.title
    two = sim.experiment("door_choice", games=8000)
    aiming = two.table.set_index("bot").loc["planner(aim_doors=true)"]
    assert aiming["low"] > 0.25 and "wins 2" in two.title


def test_catching_up_starts_from_the_half_way_positions_of_the_usual_games():
    table = sim.experiment(
        "catching_up", bots="greedy", games=2000, players=2, rules={"stock_size": 8}
    ).table
    turns = sim.simulate(bots="greedy", games=2000, players=2, rules={"stock_size": 8}).turns()
    stocks = pl.col("stocks_left").list
    half_way = turns.filter(stocks.min() <= 4).group_by("game").first()
    apart = half_way.filter(stocks.min() < stocks.max()).collect()
    leader_won = apart.select((pl.col("stock_left") == stocks.min()) == pl.col("won")).to_series()
    assert (table["games"] == len(apart)).all() and not table["unfinished_games"].any()
    assert table["value"][[1, 3]].tolist() == pytest.approx(
        [1 - leader_won.mean(), leader_won.mean()]
    )
    assert table["value"][2] != table["value"][3]


def test_jackpots_change_no_game_of_a_bot_that_never_buys():
    found = sim.experiment("catching_up", bots="miser", games=2000, rules={"stock_size": 8})
    assert "no clear difference" in found.title and found.table["change"].abs().max() < 0.01


def test_without_jackpots_the_doors_opened_are_those_before_half_way():
    run = sim.simulate(bots="greedy", games=500, rules={"stock_size": 8})
    is_past = pl.col("stocks_left").list.min().first().over("game", "turn") <= 4
    before = run.moves().filter(~is_past).select(pl.sum("payout")).collect().item()
    plan = run._stored.plan
    batch = batch_of(plan, 0, plan.seatings(0, 500), Extras(NO_JACKPOTS_AFTER))
    batch.play()
    assert sum(batch.columns[f"seat{seat}_chips_won"].sum() for seat in (1, 2, 3, 4)) == before


def test_rich_jackpots_help_the_last_player():
    rules = {"stock_size": 12, "orange_chips": 0, "purple_chips": 0, "slot_chips": 20}
    found = sim.experiment(
        "catching_up", bots="greedy", games=20_000, players=2, rules=rules | {"doors": 4}
    )
    assert found.table["change_low"][1] > 0 > found.table["change_high"][3]
    assert "jackpots help the last player" in found.title and "hurt the leader" in found.title


def test_balance_evens_the_seats_within_the_box_on_fresh_deals():
    found = sim.balance(bots="greedy", games=60_000, players=3, seed=8, rules={"stock_size": 8})
    table = found.table
    assert table["orange_chips"].sum() <= 28 and table["orange_chips"].is_monotonic_increasing
    assert table["edge"].abs().max() < 0.012 < table["usual_edge"][0]
    assert found.title.startswith("Start the seats with")
    assert "seed 9. Searched on seed 8" in found.conditions


def test_balance_lists_a_fairer_share_or_the_usual_one():
    table = sim.balance(bots="greedy", games=3000, players=2, rules={"orange_chips": 30}).table
    is_usual = table["orange_chips"].equals(table["usual_chips"])
    assert is_usual or table["edge_high"].max() < table["usual_edge"].abs().max()
    found = sim.balance(
        bots="greedy", games=3000, players=2, rules={"orange_chips": [60, 0], "stock_size": 8}
    )
    assert found.title.startswith("Start the seats with") and found.table["edge"].abs().max() < 0.05


def test_balance_says_that_it_evens_seats_and_not_players():
    found = sim.balance(bots="greedy,planner", games=500, rules=SHORT)
    assert "evens the seats and not the players" in found.sentences[-1]
    assert "handicap" in found.sentences[-1] and "greedy wins" in found.sentences[-1]


def test_sensitivity_tells_what_holds_from_what_shifts():
    table = sim.sensitivity(bots="greedy", games=10_000, rules=SHORT).table.set_index("reading")
    assert (table["first_seat_edge_verdict"] == "holds").all()
    assert table.loc["one door a slot", "payout_verdict"] == "shifts"
    alone = sim.simulate(bots="greedy", games=10_000, rules=SHORT | {"doors": 3}).table("seats")
    assert table.loc["three doors a slot", "first_seat_edge"] == pytest.approx(alone["edge"][0])


def test_a_reading_that_clashes_with_a_given_rule_is_left_out_by_name():
    found = sim.sensitivity(
        bots="greedy", games=20, rules={"jackpot_cards_per_number": 8, "doors": 3}
    )
    (warning,) = found.warnings
    assert warning.startswith('The reading "a deck with 24 wilds" is left out')
    assert "doesn't go with jackpot_cards_per_number=8" in warning
    assert "a deck with 24 wilds" not in found.table["reading"].tolist()
    assert "Some readings set their own doors and jackpot_cards_per_number" in found.conditions


def test_a_single_game_is_no_ground_for_a_verdict():
    assert sim.balance(bots="greedy", games=1, players=2).title.startswith(
        "The search found no share"
    )
    assert "holds" not in sim.sensitivity(bots="greedy", games=1).title


def test_a_sweep_names_every_rule_that_differs_in_any_row():
    found = sim.sweep(
        {"game": ["jackpot", "classic"]}, bots="greedy", games=20, rules={"stock_size": 15}
    )
    assert "stock_size=15, other rules at default" in found.conditions
    found = sim.sweep({"bots": ["greedy,miser", "greedy,miser,miser"]}, bots="greedy", games=20)
    assert "players" not in found.conditions


def test_a_sweep_names_the_largest_only_with_a_clear_lead():
    found = sim.sweep(
        {"max_turns": [5, 1000, 2000]}, bots="greedy", games=2000, measures="turns", rules=SHORT
    )
    assert "largest" not in found.sentences[0]
    assert "smallest with a limit of 5 turns" in found.sentences[0]


def test_a_replayed_measure_keeps_to_the_cores_asked_for(monkeypatch):
    asked, play = [], observed.play_pieces

    def noting(plan, deals, digest, workers, **more):
        asked.append(workers.jobs)
        return play(plan, deals, digest, workers, **more)

    monkeypatch.setattr(observed, "play_pieces", noting)
    sim.sweep({"stock_size": [4, 5]}, bots="greedy", games=50, measures="lead_changes", jobs=1)
    assert asked == [1, 1]


def test_a_sweep_resumes_in_the_folder_that_holds_its_chart(tmp_path):
    command = ["sweep", "--vary", "doors=1,2", "--games", "100", "--out", str(tmp_path / "sw")]
    command += ["--chart", str(tmp_path / "sw" / "c.png")]
    assert [status_of(command), status_of(command)] == [0, 0]


def test_an_edge_that_changes_sides_flips():
    runs = [
        sim.simulate(
            bots="greedy", games=3000, players=2, rules=SHORT | {"orange_chips": chips}
        )._stored
        for chips in ([30, 0], [20, 0], [0, 30])
    ]
    assert _verdicts(METRICS[0], runs) == ["holds", "holds", "flips"]


def test_lapses_cost_their_player_games():
    table = sim.experiment("manners", bots="greedy", games=1500, rules={"rounds": 3}).table
    assert (table["high"][1:] < 0).all()


def test_the_smallest_fair_tweak_is_one_rule_if_one_is_enough(monkeypatch):
    wider = fair_tweak._WANTS.replace("<=2", "<=9").replace("-2..2", "-9..9")  # For fewer games.
    monkeypatch.setattr(fair_tweak, "_WANTS", wider)
    rules = {"starter": "random", "rounds": 1}  # So the seats are fair, but not the starter.
    found = sim.experiment("fair_tweak", games=800, rules=rules)
    table = found.table
    assert table["passes"][0] and table["tweak"].iloc[-1] == "no tweak"
    assert found.title.endswith("count: at most 5 Uno plays a turn") and "4 seats" in found.title
    assert table["size"][table["passes"]].is_monotonic_increasing
    parts = table[["shed_on_uno", "shed_on_skipbo", "shed_in_phases"]].sum(axis=1)
    assert parts.tolist() == pytest.approx([1] * len(table))


def test_no_tweak_passes_on_too_few_games():
    found = sim.experiment("fair_tweak", games=10, rules={"rounds": 1})
    assert found.title.startswith("No tweak tried surely") and not found.table["passes"].any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sim.sweep({"stok_size": [1, 2]}), "Did you mean 'stock_size'"),
        (lambda: sim.sweep({"stock_size": [10, 99]}), "Set stock_size from 1 to 21"),
        (lambda: sim.sweep({"max_turns": range(1, 10**9)}), "from 2 to 400 settings"),
        (lambda: sim.sweep({"doors": [1, 2]}, measures="payot"), "Did you mean 'payout'"),
        (lambda: sim.sweep({"players": [2, 5]}), "2 to 4 players"),
        (lambda: sim.balance("classic"), "no chips"),
        (lambda: sim.sensitivity("classic"), "no other readings"),
        (lambda: sim.experiment("door_choice", bots="greedy"), "Try planner"),
        (lambda: sim.experiment("manners", "jackpot"), "It is for: skipbuno"),
    ],
)
def test_bad_input_is_refused_before_any_game(call, message):
    with pytest.raises(sim.InputError, match=message):
        call()
