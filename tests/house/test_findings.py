"""What findings say of house rules, and of rules that the box is too small for."""

import re
import shutil

import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.games import find_game
from tests.stored import calls
from tests.stored.test_stored import FORMAT_1, of_its_python

SHORT = {"stock_size": 5}


def on_discarded(view, event, referee):
    referee.give_chips(event.seat, 1)


def on_pile_closed(view, event, referee):
    if view.turn > 5000:
        referee.give_chips(1, 3)


def payout(view, chips):
    return chips + 10


def total(run, column):
    return run.players.select(pl.col(column).sum()).collect().item()


def warned(finding, words):
    return [warning for warning in finding.warnings if words in warning]


@pytest.mark.parametrize("bot", ["greedy", "search(playouts=4)"])
def test_the_conditions_count_what_each_rule_did_and_no_look_ahead(bot):
    run = sim.simulate(bots=bot, games=6, rules=SHORT, house_rules=[on_discarded, payout])
    seats = run.finding("seats")
    assert f"payout changed {total(run, 'jackpots')} payouts" in seats.conditions
    assert f"on_discarded acted {total(run, 'house_chips')} times" in seats.conditions
    assert not warned(seats, "never acted")
    assert bool(warned(seats, "can't see")) == (bot == "greedy")


def test_rules_that_make_no_difference_never_acted():
    def allows(view, move):
        return view.turn < 5000

    def price(view, number):
        return number

    def payout(view, chips):
        return chips

    idle = [allows, price, payout, on_pile_closed]
    found = sim.simulate(games=20, house_rules=[*idle, on_discarded]).finding("length")
    (warning,) = warned(found, "never acted in 20 games")
    assert all(rule.__name__ in warning for rule in idle) and "on_discarded" not in warning


def test_a_ban_counts_even_if_no_bot_wants_the_move():
    def allows(view, move):
        return not (move.is_discard and move.is_wild)

    found = sim.simulate(bots="greedy", games=20, house_rules=allows).finding("seats")
    assert "allows forbade a move in" in found.conditions and not warned(found, "never acted")


@pytest.mark.parametrize(
    "ask",
    [
        lambda **given: sim.sweep({"doors": [1, 2]}, measures="turns", **given),
        lambda **given: sim.design({"doors": [1, 2]}, want="turns<=400", best=1, **given),
        lambda **given: sim.handicap(bots="greedy,miser", vary="orange_chips", **given),
        lambda **given: sim.compare("greedy", "planner", **given),
        lambda **given: sim.tournament("greedy,planner", **given).finding("ratings"),
    ],
    ids=["sweep", "design", "handicap", "compare", "tournament"],
)
def test_a_finding_of_many_runs_says_each_thing_once(ask):
    found = ask(games=20, house_rules=[on_discarded, on_pile_closed])
    assert re.search(r"on_discarded acted [\d,]+ times", found.conditions)
    assert len(warned(found, "on_pile_closed never acted")) == 1
    assert len(warned(found, "can't see")) == 1


def test_a_sweep_of_a_new_way_to_win_says_that_its_bots_cannot_see_it(tmp_path):
    file = tmp_path / "rich.py"
    file.write_text(
        "def on_door_paid(view, event, referee):\n"
        "    if view.chips() >= 18:\n        referee.end_game(event.seat)\n"
    )
    found = sim.sweep({"house_rules": [None, file]}, games=50, measures="turns")
    (warning,) = warned(found, "planner can't see the house rule on_door_paid of rich.py")
    assert "skipbo-sim train --game jackpot --players 4 --house-rules" in warning
    assert "In 50 games under rich.py, on_door_paid acted" in found.conditions


def test_every_bot_sees_a_price():
    def price(view, number):
        return 1

    assert sim.simulate(games=10, house_rules=price).finding("seats").warnings == ()


@of_its_python
def test_stored_games_without_counts_are_not_taken_for_idle_ones(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "house_rules_run", tmp_path / "run")
    before = sim.load(folder).finding("seats")
    assert "no counts" in before.conditions and not warned(before, "never acted")
    after = calls.run("house_rules_run", folder, games=50).finding("seats")
    assert "In 10 games with counts, allows forbade" in after.conditions


def test_chips_by_turn_gives_the_total_at_that_turn():
    found = sim.simulate(games=200, house_rules=on_discarded).finding("chips_by_turn")
    turn, stated = re.fullmatch(r"By turn (\d+),.* of the (\d+).* in play", found.title).groups()
    # Each turn so far has ended with a discard.
    assert int(stated) == found.table["in_play"][int(turn) - 1] == 60 + int(turn) - 1
    assert f"grew from 60 on turn 1 to {stated}" in " ".join(found.sentences)
    assert sim.simulate(games=20).finding("chips_by_turn").title.endswith("of all 60")


def test_a_payout_rules_extra_chips_are_told_and_were_not_put_in():
    run = sim.simulate(games=200, house_rules=payout)
    for name in ("chips", "jackpots"):
        added = re.search(r"add ([\d.]+).* a game to payouts", str(run.finding(name).sentences))
        assert float(added[1]) == pytest.approx(10 * total(run, "jackpots") / 200, rel=0.02)
    back = run.table("jackpots").set_index("measure")["value"]["back_per_chip"]
    assert back == pytest.approx(total(run, "chips_won") / (total(run, "chips_spent") + 12 * 200))


@pytest.mark.parametrize(
    ("rules", "note"),
    [
        ({"wilds": 18}, "needs 114 cards where the box has 108"),
        ({"orange_chips": 8}, "needs 44 orange chips where the box has 40"),
        ({"purple_chips": [2, 1, 1, 1]}, "needs 5 purple chips where the box has 4"),
        ({"copies_per_number": 7, "wilds": 24}, None),
    ],
)
def test_rules_that_the_box_cannot_be_played_by_get_a_note(rules, note):
    conditions = sim.simulate(games=4, rules=rules).finding("seats").conditions
    assert note in conditions if note else "box" not in conditions


def test_rows_that_the_box_cannot_be_played_by_get_a_note():
    assert "114 cards" in sim.sweep({"wilds": [12, 18]}, games=8, measures="turns").conditions
    assert "114 cards" in sim.design({"wilds": [18]}, games=8, want="turns<=400").conditions


@pytest.mark.parametrize("name", ["jackpot", "classic", "skipbuno"])
def test_the_box_is_enough_for_the_default_rules_and_our_other_readings(name):
    game = find_game(name)
    for players in game.players:
        for reading in ({}, *game.other_readings.values()):
            assert game.beyond_the_box(game.settle_rules(reading, players), players) == []
