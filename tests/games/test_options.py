"""Options with several values, from the user to the table, the bots and the results."""

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.cli.reading import varied_settings
from skipbo_sim.games import find_game
from skipbo_sim.runs.format.keys import key_of
from skipbo_sim.runs.observed import replay_with
from skipbo_sim.runs.plan import make_plan
from tests.support import opening

SIZES = [
    ("jackpot", "stock_size"),
    ("jackpot", "hand_size"),
    ("classic", "stock_size"),
    ("skipbuno", "hand_size"),
]
RISING = list(range(2, 24, 2))


def settled(**rules):
    return find_game("jackpot").settle_rules(rules, 2)


@pytest.mark.parametrize(("game", "name"), SIZES)
def test_a_view_has_its_own_size_and_a_run_one_number_unless_the_seats_differ(game, name):
    state = opening(game, **{name: [3, 4, 5, 6]})
    assert [getattr(state.view(seat).rules, name) for seat in (1, 2, 3, 4)] == [3, 4, 5, 6]
    assert state._game.rules_of(state._fields["table"])[name] == [3, 4, 5, 6]

    one, each, unequal = (
        make_plan(game, ["greedy"] * 4, 1, rules={name: size}) for size in (4, [4] * 4, "3,4,5,6")
    )
    assert (each.rules[name], unequal.rules[name]) == (4, [3, 4, 5, 6])
    assert key_of(one) == key_of(each) != key_of(unequal)
    assert f"{name}=3,4,5,6" in unequal.command()


def test_a_compiled_bot_reads_its_own_sizes_and_all_the_prices(capsys):
    def reader(view):
        if view.rules.stock_size != 2 + view.seat or view.rules.hand_size != 7 - view.seat:
            raise ValueError("another seat's size")
        if len(view.rules.prices) != 11 or view.rules.prices[10] != 22:
            raise ValueError("other prices")
        return view.greedy_move()

    rules = {"stock_size": [3, 4], "hand_size": [6, 5], "prices": RISING}
    assert sim.simulate(bots=[reader, reader], games=4, rules=rules).rules.items() >= rules.items()
    assert "plain Python" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("given", "prices"),
    [
        (3, [3] * 11),
        (" 3 ", [3] * 11),
        ("1000", [1000] * 11),
        (np.array(RISING), RISING),
        (range(2, 24, 2), RISING),
        (str(RISING), RISING),
        (",".join(["100"] * 11), [100] * 11),
    ],
)
def test_prices_are_eleven_values_or_one_for_all(given, prices):
    assert settled(prices=given)["prices"] == prices


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (list(range(1, 13)), "lists 12 values. Give 11, or a single"),
        ("1,2", "lists 2 values"),
        ([3], "lists 1 value\\."),
        (-1, "from 0 to 1,000, or 11 of them"),
        ([1.5] * 11, "a whole number"),
        (True, "a whole number"),
    ],
)
def test_other_prices_are_refused(given, words):
    with pytest.raises(sim.InputError, match=words):
        settled(prices=given)


def test_changing_the_prices_that_were_settled_leaves_the_default_alone():
    settled()["prices"][0] = 99
    assert settled()["prices"] == list(range(1, 12))


def test_a_sweep_varies_values_for_each_seat_and_prices():
    vary = varied_settings(["stock_size=[6,3],[6,6]", f"prices=2,{RISING}"])
    table = sim.sweep(vary, bots="greedy", games=200, players=2).table
    assert table["stock_size"].tolist() == ["6,3", "6,3", "6", "6"]
    assert table["prices"].tolist() == ["2", ",".join(map(str, RISING))] * 2
    assert table["high"][0] < table["low"][2]
    assert sim.sweep({"prices": [1, 2]}, bots="greedy", games=10).table["prices"].tolist() == [1, 2]


def test_slashes_in_a_sweep_lead_to_the_brackets():
    with pytest.raises(sim.InputError, match=r"values as in \[10,5\],\[10,8\]"):
        varied_settings(["stock_size=10/5,10/10"])


def test_a_winner_trails_by_the_cards_left_however_long_the_stocks_were():
    run = sim.simulate(bots="greedy", games=300, players=2, rules={"stock_size": [1, 5]})
    behind = replay_with(RACE, run._stored).tallies["winner_behind"].sum(axis=0)
    assert behind[0] >= (run.games.collect()["winner"] == 1).sum() > 0
    assert behind[4] > 0


def test_too_poor_goes_by_the_prices():
    free, dear = (
        sim.simulate(bots="greedy", games=50, rules={"prices": n}).table("too_poor")
        for n in (0, 999)
    )
    assert list(free["number"][:3]) == ["any", "1", "2"]
    assert (free["too_poor"] == 0).all() and (dear["too_poor"] == 1).all()
