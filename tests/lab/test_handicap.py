"""`handicap`: its search on made-up players, and the whole tool on real games."""

import json

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from skipbo_sim.lab.design.levelling import Levelling
from skipbo_sim.lab.design.levers import read_levers
from skipbo_sim.statistics.claims import NO_VERDICT
from tests.stores import games_played

SHORT = {"stock_size": 8}


def levelled(speeds, deck=1000):
    """Players who win by their speed per stock card, and a little by their chips."""

    def shares(amounts):
        odds = (np.array(speeds) / amounts[0]) ** 3 * 1.03 ** amounts[1]
        return odds / odds.sum()

    def can_play(amounts):
        return amounts[0].min() >= 1 and amounts[1].min() >= 0 and amounts[0].sum() <= deck

    def wins(amounts, is_rough):
        assert can_play(amounts)
        return (1e6 * shares(amounts)).round()

    usual = np.repeat([[15], [7]], len(speeds), axis=1)
    best = Levelling(read_levers(find_game("jackpot"), None), usual, 0.005, can_play, wins).best()
    return best, abs(shares(best) - 1 / len(speeds)).max()


@pytest.mark.parametrize("speeds", [[1, 2.3], [3.3, 1, 2], [1, 1.1, 1.9, 2.8], [1, 19]])
def test_stocks_and_then_chips_bring_everybody_within_a_point(speeds):
    (_, chips), farthest = levelled(speeds)
    assert farthest < 0.01 and chips.sum() <= 7 * len(speeds)


def test_the_strongest_plays_as_usual_and_no_chip_is_moved_without_need():
    assert levelled([1, 3])[0].tolist() == [[5, 15], [7, 7]]
    assert levelled([1, 1])[0].tolist() == [[15, 15], [7, 7]]


def test_once_the_weakest_has_one_card_the_strongest_gets_what_the_deck_allows():
    assert levelled([1, 100], deck=41)[0][0].tolist() == [1, 40]


@pytest.mark.parametrize(
    ("game", "bots"), [("jackpot", "planner,greedy"), ("classic", "greedy,random")]
)
def test_its_rules_give_equal_chances_on_other_deals(game, bots):
    found = sim.handicap(game, bots, 3000, rules=SHORT, within=4)
    seats = sim.simulate(game, bots, 8000, seed=9, rules=found.rules, rotate=False).table("seats")
    assert found.is_even and abs(seats["of_finished"][0] - 0.5) < 0.04
    assert found.table["usual_win_rate"][0] > 0.6 and not found.warnings
    stocks = found.rules["stock_size"]
    assert stocks[0] > stocks[1] and f"{bots.split(',')[0]} a stock of {stocks[0]}" in found.title


def test_the_figures_are_those_of_fresh_deals_and_hands_are_for_a_game_without_stocks():
    bots, rules = ["greedy", "greedy", "greedy", {"Child": "random"}], {"rounds": 2}
    found = sim.handicap("skipbuno", bots, 200, rules=rules, seed=3)
    run = sim.simulate("skipbuno", bots, 200, seed=4, rules=found.rules, rotate=False)
    assert found.table["win_rate"].tolist() == run.table("seats")["win_rate"].tolist()
    assert found.table["hand_size"].idxmin() == 3 and "Child a hand of" in str(found).replace(
        "\n", " "
    )
    assert not found.is_even  # Too few games to show that.


def test_if_no_handicap_is_enough_it_says_how_near_the_best_comes():
    found = sim.handicap(bots="miser,planner", games=400, vary="orange_chips", rules=SHORT)
    assert found.title.startswith("No handicap was found that is enough") and not found.is_even
    assert found.table["usual_win_rate"][0] < found.table["win_rate"][0] < 0.45
    assert found.rules["stock_size"] == 8


def test_games_that_nobody_can_win_give_no_verdict():
    found = sim.handicap(bots="greedy,miser", games=20, vary="orange_chips", rules={"max_turns": 1})
    assert found.title == NO_VERDICT and not found.is_even


def test_the_command_gives_the_same_for_any_jobs_and_resumes(tmp_path, monkeypatch, capsys):
    def rows(*more):
        command = "handicap --bots miser,greedy --games 300 --rule stock_size=6 --format json"
        assert status_of([*command.split(), *more]) == 0
        return json.loads(capsys.readouterr().out)

    first = rows("--jobs", "1", "--out", str(tmp_path))
    assert first == rows("--jobs", "2")
    played = games_played(monkeypatch)
    assert first == rows("--out", str(tmp_path)) and not played


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"vary": "doors"}, "Choose from: stock_size, orange_chips, hand_size"),
        ({"vary": []}, "vary takes some of"),
        ({"game": "classic", "vary": "orange_chips"}, "Choose from: stock_size"),
        ({"within": 0.02}, "within must be a number from 0.1"),
        ({"game": "skipbuno"}, "4 to 10 players"),
    ],
)
def test_bad_input_is_refused(given, message):
    with pytest.raises(sim.InputError, match=message):
        sim.handicap(**given)
