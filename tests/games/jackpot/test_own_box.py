"""A deck as its owner counted it: copies and Jackpot cards for each number."""

from collections import Counter

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.support.errors import InputError
from tests.games.jackpot.kit import all_cards
from tests.support import imagined, opening

COPIES = [12, 10, 10, 9, 8, 8, 8, 7, 7, 6, 6, 5]
JACKPOTS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0, 5]
BOX = {"copies_per_number": COPIES, "jackpot_cards_per_number": JACKPOTS}


def test_the_deal_and_sampled_deals_hold_the_counted_cards():
    start = opening("jackpot", 2, **BOX)
    for state in (start, imagined(start, 1)):
        counted = Counter(wild=12)
        for number, copies, jackpots in zip(range(1, 13), COPIES, JACKPOTS, strict=True):
            counted.update({f"{number}": copies - jackpots, f"{number}J": jackpots})
        assert all_cards(state) == +counted


def test_twelve_equal_values_are_one_and_the_same_run(tmp_path):
    one = sim.simulate(bots="greedy", games=50, out=tmp_path)
    rules = {"copies_per_number": np.full(12, 8), "jackpot_cards_per_number": ",".join("2" * 12)}
    twelve = sim.simulate(bots="greedy", games=50, rules=rules, out=tmp_path)
    assert twelve.rules == one.rules and twelve.rules["copies_per_number"] == 8
    assert sim.new_game(rules=rules).view(1).rules.jackpot_cards_per_number == 2


def test_an_uneven_deck_is_kept_with_its_run(tmp_path):
    sim.simulate(bots="greedy", games=50, rules=BOX, out=tmp_path)
    run = sim.load(tmp_path)
    assert {name: run.rules[name] for name in BOX} == BOX
    view = sim.new_game(rules=run.rules).view(1)
    assert view.rules.copies_per_number == COPIES
    assert [view.in_deck(number) for number in range(1, 14)] == [*COPIES, 12]
    assert [view.in_deck(number, jackpot=True) for number in range(1, 14)] == [*JACKPOTS, 0]


def reads_the_deck(view):
    return view.greedy_move() if view.rules.copies_per_number == 8 else view.legal_moves()[0]


def test_a_compiled_bot_reads_one_number_only_while_all_are_equal(capsys):
    def is_greedy(**rules):
        ours, greedy = (
            sim.simulate(bots=bot, games=2, rules=rules).games.collect()
            for bot in (reads_the_deck, "greedy")
        )
        return ours.equals(greedy)

    assert is_greedy() and "plain Python" not in capsys.readouterr().err
    assert not is_greedy(copies_per_number=[8] * 11 + [9], max_turns=60)


def test_decks_can_be_swept():
    found = sim.sweep({"copies_per_number": [8, COPIES]}, bots="greedy", games=50)
    assert set(found.table["copies_per_number"]) == {"8", "12,10,10,9,8,8,8,7,7,6,6,5"}


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"copies_per_number": [8] * 11}, "lists 11 values. Give one for each of the 12 numbers"),
        ({"copies_per_number": [8] * 11 + [1]}, "only 1 card of the number 12"),
        ({"copies_per_number": [9] * 11 + [0], "wilds": 0}, "no 12s and no wilds"),
        ({"copies_per_number": [0, 0] + [9] * 10, "wilds": 0}, "no 1s, no 2s and no wilds"),
        ({"copies_per_number": [9] * 6 + [2] * 6, "wilds": 0}, "the deck has 66"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(rules, why):
    with pytest.raises(InputError, match=why):
        opening("jackpot", **rules, jackpot_cards_per_number=2 * ("wilds" not in rules))
