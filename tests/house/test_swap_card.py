"""`referee.swap_card` trades with the draw pile, so the deck stays whole."""

from collections import Counter
from importlib import import_module

import polars as pl
import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES


def on_turn_began(view, event, referee):
    if view.turn == 1:
        referee.swap_card(1, view.hand[0], view.WILD)


@pytest.mark.parametrize("game", NAMES)
def test_one_card_of_the_hand_becomes_a_wild_and_no_other_moves(game):
    all_cards, swapped = import_module(f"tests.games.{game}.kit").all_cards, 0
    for deal in range(20):
        usual, ruled = (
            sim.new_game(game, deal=deal, house_rules=rules) for rules in (None, [on_turn_began])
        )
        then, now, wild = usual.view(1).hand, ruled.view(1).hand, usual.view(1).WILD
        assert all_cards(ruled) == all_cards(usual) and ruled.view(2).hand == usual.view(2).hand
        assert Counter(now) in (Counter([wild, *then[1:]]), Counter(then))
        swapped += now != then
    assert swapped > 12


def test_a_wild_in_the_opening_hand_is_worth_something():
    runs = (sim.simulate(games=20_000, house_rules=rules) for rules in (None, [on_turn_began]))
    usual, ruled = (
        run.games.select((pl.col("winner") == 1).sum()).collect().item() for run in runs
    )
    assert ruled - usual > 400


def test_nothing_is_swapped_without_both_cards():
    def on_turn_began(view, event, referee):
        lacking = [number for number in range(1, 13) if not view.holds(number)]
        done = referee.swap_card(1, lacking[0], 5) + referee.swap_card(1, view.hand[0], view.WILD)
        referee.remember(0, done + 1)

    ruled = sim.new_game(rules={"wilds": 0}, house_rules=[on_turn_began]).view(1)
    assert ruled.hand == sim.new_game(rules={"wilds": 0}).view(1).hand
    assert ruled.remembered(0) == 1


def test_a_card_that_does_not_exist_is_refused():
    def on_turn_began(view, event, referee):
        referee.swap_card(1, 3, 14)

    with pytest.raises(sim.BotError, match="A card's number must be from 1 to 13"):
        sim.simulate(games=2, house_rules=[on_turn_began])
