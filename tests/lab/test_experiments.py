"""Each experiment, on a case whose answer is known."""

import pytest

import skipbo_sim as sim
from skipbo_sim.analysis.common.metrics import METRICS
from skipbo_sim.lab.experiments.sensitivity import _verdicts
from skipbo_sim.lab.experiments.skipbuno.fair_tweak import smallest_confirmed

SHORT = {"stock_size": 5}


def test_a_sweep_gives_the_figures_of_single_runs():
    table = sim.sweep({"Stock-Size": [5, "8"], "players": [2, 3]}, games=2000, seed=4).table
    assert table[["stock_size", "players"]].values.tolist() == [[5, 2], [5, 3], [8, 2], [8, 3]]
    run = sim.simulate(games=2000, seed=4, players=3, rules={"stock_size": 8})
    assert table["value"][3] == pytest.approx(run.table("seats")["edge"][0])
    assert table["change"][3] == pytest.approx(table["value"][3] - table["value"][0])


def test_a_change_that_the_bot_never_uses_changes_nothing():
    found = sim.sweep({"buy_for_hand": [True, False]}, games=2000, measures="turns,payout")
    assert (found.table[["change", "change_low", "change_high"]] == 0).all().all()
    assert "no clear difference" in found.title


def test_chips_are_worth_nothing_to_a_bot_that_never_buys():
    chips = sim.experiment("chip_value", bots="miser", games=2000, rules=SHORT).table
    assert ((chips["low"] <= 0) & (chips["high"] >= 0)).all()


def test_chips_are_worth_something_to_a_bot_that_buys():
    found = sim.experiment("chip_value", games=20_000, rules=SHORT)
    one, five, purple, instead = found.table["effect"]
    assert 0 < found.table["low"][0] < one < five
    assert instead == pytest.approx(purple - five)
    assert found.title.startswith("One more orange chip adds")


def test_a_jackpot_card_is_worth_nothing_without_chips_and_something_with_them():
    none = SHORT | {"slot_chips": 0, "orange_chips": 0, "purple_chips": 0}
    card = sim.experiment("jackpot_value", games=5000, rules=none).table.iloc[0]
    assert card["low"] <= 0 <= card["high"]
    only_way_to_chips = none | {"slot_chips": 20, "jackpot_cards_per_number": 0}
    card = sim.experiment("jackpot_value", games=5000, rules=only_way_to_chips).table.iloc[0]
    assert card["low"] > 0.05


def test_choosing_the_door_matters_only_if_there_is_a_choice():
    one = sim.experiment("door_choice", games=2000, rules={"doors": 1})
    assert "no clear difference" in one.title
    two = sim.experiment("door_choice", games=8000)
    aiming = two.table.set_index("bot").loc["planner(aim_doors=true)"]
    assert aiming["low"] > 0.25 and "wins 2" in two.title


def test_jackpots_help_nobody_catch_up_if_there_are_none():
    found = sim.experiment("catching_up", games=500, rules={"jackpot_cards_per_number": 0})
    assert "no clear difference" in found.title and (found.table["change"] == 0).all()


def test_balance_evens_the_seats_within_the_box_on_fresh_deals():
    found = sim.balance(games=60_000, players=3, seed=8, rules={"stock_size": 8})
    table = found.table
    assert table["orange_chips"].sum() <= 28 and table["orange_chips"].is_monotonic_increasing
    assert table["edge"].abs().max() < 0.012 < table["usual_edge"][0]
    assert found.title.startswith("Start the seats with")
    assert "seed 9. Searched on seed 8" in found.conditions


def test_sensitivity_tells_what_holds_from_what_shifts():
    table = sim.sensitivity(games=10_000, rules=SHORT).table.set_index("reading")
    assert (table["first_seat_edge_verdict"] == "holds").all()
    assert table.loc["one door a slot", "payout_verdict"] == "shifts"
    # `greedy` never buys for its hand.
    assert table.loc["buying for the stock only", "turns"] == table.loc["our reading", "turns"]


def test_a_single_game_is_no_ground_for_a_verdict():
    assert sim.balance(games=1, players=2).title.startswith("No other share")
    assert "holds" not in sim.sensitivity(games=1).title


def test_an_edge_that_changes_sides_flips():
    runs = [
        sim.simulate(games=3000, players=2, rules=SHORT | {"orange_chips": chips})._stored
        for chips in ([30, 0], [20, 0], [0, 30])
    ]
    assert _verdicts(METRICS[0], runs) == ["holds", "holds", "flips"]


def test_lapses_cost_their_player_games():
    table = sim.experiment("manners", games=1500, rules={"rounds": 3}).table
    assert (table["high"][1:] < 0).all()


def test_a_tweak_that_fails_on_fresh_deals_gives_way_to_the_next_that_passed():
    misses = {"none": 2, "small": 0, "middling": 1, "large": 0}
    assert smallest_confirmed(misses, lambda name: True) == "small"
    assert smallest_confirmed(misses, lambda name: name != "small") == "large"
    assert smallest_confirmed({"none": 2, "small": 1}, lambda name: True) == "small"


def test_a_tweak_that_is_already_the_rule_changes_nothing():
    table = sim.experiment("fair_tweak", games=100, rules={"phase_to_go_out": True}).table
    assert table.iloc[0, 1:].tolist() == table.iloc[1, 1:].tolist()
    parts = table[["shed_on_uno", "shed_on_skipbo", "shed_in_phases"]].sum(axis=1)
    assert parts.tolist() == pytest.approx([1] * len(table))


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
