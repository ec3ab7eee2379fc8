"""How chips fall, and what an imagined game puts behind the doors."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import stats

from tests.games.checks import assert_uniform, in_step_with, with_other_luck
from tests.games.jackpot import kit, oracle
from tests.support import imagined, opening


def behind_doors(state):
    """Chips by pile, door and colour (orange, purple)."""
    return np.array(state._fields["behind_doors"].tolist())


def payments(doors, times):
    """Where two orange chips and a purple one fall, time after time."""
    state, dice = kit.position(stock="8 8", needs=[7], doors=doors), np.random.default_rng(doors)
    buy = "buy with 1 purple and play 8 from stock on pile 1"
    return [behind_doors(with_other_luck(state, dice).apply(buy))[0] for _ in range(times)]


def test_with_one_door_every_chip_falls_behind_it():
    assert {tuple(fall[0]) for fall in payments(1, 20)} == {(2, 1)}


@pytest.mark.parametrize("doors", [2, 3, 4])
def test_the_chips_of_a_payment_fall_uniformly_and_independently(doors):
    seen = Counter(
        (tuple(np.repeat(range(4), fall[:, 0])), fall[:, 1].argmax())
        for fall in payments(doors, 3000)
    )
    ways = Counter((tuple(sorted(two)), one) for *two, one in product(range(doors), repeat=3))
    assert seen.keys() == ways.keys()
    expected = [3000 * count / doors**3 for count in ways.values()]
    assert stats.chisquare([seen[fall] for fall in ways], expected).pvalue > 1e-4


@pytest.mark.parametrize(("doors", "chips"), [(2, 3), (2, 32), (2, 33), (3, 5), (4, 40)])
def test_the_first_chips_fall_independently_in_every_slot(doors, chips):
    deals = [opening("jackpot", deal=deal, doors=doors, slot_chips=chips) for deal in range(500)]
    falls = np.array([behind_doors(state)[:, :doors, 0] for state in deals])
    assert (falls.sum(axis=2) == chips).all()
    assert stats.chisquare(falls.sum(axis=(0, 1))).pvalue > 1e-4
    assert falls.var() == pytest.approx(stats.binom(chips, 1 / doors).var(), rel=0.12)
    assert abs(np.corrcoef(falls[:, :, 0].T) - np.eye(4)).max() < 4 / np.sqrt(len(deals))


@pytest.mark.parametrize("doors", [1, 2, 3, 4])
def test_an_imagined_game_keeps_each_slots_chips(doors):
    start = opening("jackpot", doors=doors, jackpot_cards_per_number=4)
    for state, _ in in_step_with(oracle, kit, start, random.Random(0), 80):
        if not state.is_over:
            world = behind_doors(imagined(state, state.turn))
            assert (world[:, :doors].sum(axis=1) == behind_doors(state).sum(axis=1)).all()


def test_with_two_doors_an_imagined_game_respects_what_the_last_opening_showed():
    state = kit.position(hand="1J 3 9", needs=[1], behind=[(0, 0), (2, 1)], orange=2)
    state = state.apply("play 1J from hand on pile 1, door 1")
    assert {tuple(behind_doors(imagined(state, seed))[0, 1]) for seed in range(50)} == {(2, 1)}

    state = state.apply("buy with 0 purple and play 3 from hand on pile 1")
    worlds = [behind_doors(imagined(state, seed))[0] for seed in range(2000)]
    assert {tuple(world[1]) for world in worlds} == {(2, 1), (3, 1), (4, 1)}
    assert_uniform([world[0, 0] == 1 for world in worlds], [False, True])
