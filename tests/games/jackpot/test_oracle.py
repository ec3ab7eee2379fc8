"""The engine and its reference bots against the plain-Python oracle."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

from skipbo_sim.bots.players import _compiled_bot
from skipbo_sim.bots.random_bot import random_bot
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.games import find_game
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.shared.deck import stock_place
from skipbo_sim.native.records import editable
from skipbo_sim.positions.state import State, unpacked
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import batch_of
from tests.games.checks import (
    assert_uniform,
    choices_of,
    deals,
    in_step_with,
    moves_of,
    with_other_luck,
)
from tests.games.jackpot import kit, oracle
from tests.support import imagined, opening

LISTING_RANDOM = random_bot(ENGINE)
READINGS = {"the default reading": {}, **find_game("jackpot").other_readings}
EXTREMES = {
    "every card dealt": {"stock_size": 21},
    "nothing to draw": {"copies_per_number": 2, "wilds": 4, "stock_size": 5, "hand_size": 1},
    "an uneven deck": {
        "copies_per_number": [12, 9, 0, 8, 8, 7, 7, 6, 5, 20, 3, 2],
        "jackpot_cards_per_number": [0, 9, 0, 1, 2, 3, 0, 0, 1, 4, 3, 1],
    },
    "the largest deck": {"copies_per_number": 40, "wilds": 120, "stock_size": 140},
    "the most chips": {"purple_chips": 200, "orange_chips": 1000, "slot_chips": 1000},
    "unequal seats": {"stock_size": [60, 1, 9, 2], "hand_size": [2, 5, 1, 9]},
    "odd prices": {"prices": [9, 0, 22, 5, 15, 16, 1, 0, 10, 40, 3], "purple_chips": 6},
    "two of three doors": {"doors": 3, "doors_opened": 2, "jackpot_cards_per_number": 6},
    "wilds that stay": {"discard_wilds": False, "wilds": 90, "hand_size": 2},
}


def check_game(start, dice, limit):
    deck, chips = oracle.full_deck(kit.read(start).rules), kit.all_chips(kit.read(start))
    for state, position in in_step_with(oracle, kit, start, dice, limit):
        assert kit.all_cards(state) == deck
        assert kit.all_chips(position) == chips
        if not position.over:
            assert choices_of("greedy", state)[0] in oracle.greedy_moves(position)


@settings(max_examples=50)
@given(deals("jackpot"))
def test_moves_cards_chips_and_greedy_agree_with_the_oracle_under_any_rules(deal):
    check_game(opening(**deal), random.Random(deal["seed"]), 80)


@pytest.mark.parametrize("name", READINGS | EXTREMES)
def test_long_games_agree_with_the_oracle(name):
    start = opening("jackpot", seed=len(name), **(READINGS | EXTREMES)[name])
    check_game(start, random.Random(name), 300)


@given(deals("jackpot"))
def test_the_deal_agrees_with_the_oracle(deal):
    dealt = kit.read(opening(**deal))
    twelves = dealt.set_aside.elements()
    starters = [next(iter(pile.cards), None) or next(twelves) for pile in dealt.piles]
    hands = [list(player.hand.elements()) for player in dealt.players]
    stocks = [player.stock for player in dealt.players]
    assert oracle.set_up(dealt.rules, starters, hands, stocks, kit.SameLuck(dealt)) == dealt


@given(deals("jackpot"))
def test_an_imagined_game_has_the_whole_deck_under_any_rules(deal):
    start = opening(**deal)
    assert kit.all_cards(imagined(start, 0)) == oracle.full_deck(kit.read(start).rules)


def with_hidden_things_shuffled(state, dice):
    """Other hands, covered stock cards, the draw pile and the doors' chips change places."""
    whole, table = editable(state._game.engine.state, state._data), unpacked(state).table
    seats = list(enumerate(table.seats[: table.players]))
    places = [
        stock_place(unpacked(state), s, h) for s, one in seats for h in range(1, one.stock_size)
    ]
    places += range(table.draw_size)
    others = [(seat, player.hand_size) for seat, player in seats if seat != table.seat]
    held = [np.repeat(range(32), whole["hands"]["copies"][seat]) for seat, _ in others]
    hidden = dice.permutation(np.concatenate([whole["deck"][places], *held]))
    for seat, size in others:
        hand, hidden = hidden[:size], hidden[size:]
        whole["hands"][seat] = sum(1 << int(c) for c in set(hand)), np.bincount(hand, minlength=32)
    whole["deck"][places] = hidden
    dice.shuffle(whole["behind_doors"][:, : table.rules.doors], axis=1)
    return with_other_luck(State(state._game, whole.tobytes()), dice)


def test_a_view_is_unchanged_when_hidden_cards_are_permuted():
    dice, start = np.random.default_rng(0), opening("jackpot", seed=2)
    for state, _ in in_step_with(oracle, kit, start, random.Random(0), 60):
        twin, seat = with_hidden_things_shuffled(state, dice), state.seat
        assert kit.all_cards(twin) == kit.all_cards(state) and str(twin) != str(state)
        assert twin.view(seat) == state.view(seat)
        # Nor does a move that turns up no card and opens no door let anything show.
        for move in moves_of(state):
            draws = kit.read(state).players[seat - 1].hand.total() == 1
            if not (draws or "stock" in move or "door" in move):
                assert twin.apply(move).view(seat) == state.apply(move).view(seat)


def assert_random_picks_from_the_list(name, players=4, seed=0, **rules):
    plan = make_plan(name, ["random"] * players, 20, seed=seed, rules=rules)
    counted, listed = (batch_of(plan, 0, plan.seatings(0, plan.deals)) for _ in range(2))
    for bot in listed.bots:
        bot["address"] = _compiled_bot(LISTING_RANDOM.choose, ENGINE).address
    assert counted.play() == listed.play() == LEGAL
    np.testing.assert_equal(counted.columns, listed.columns)


def test_random_picks_uniformly_among_distinct_moves():
    state = kit.position(hand="3 3 3J 4 wild", stock="4J 1", needs=[3, 2])
    assert_uniform(choices_of("random", state, 5000), oracle.legal_moves(kit.read(state)))


@settings(max_examples=100)
@given(deals("jackpot"))
def test_random_plays_the_games_that_picking_from_the_list_gives(deal):
    assert_random_picks_from_the_list(**deal)


@pytest.mark.parametrize("name", READINGS | EXTREMES)
def test_random_plays_those_games_under_each_reading_and_extreme(name):
    assert_random_picks_from_the_list("jackpot", **(READINGS | EXTREMES)[name])


@pytest.mark.parametrize("doors", [2, 3, 4])
def test_greedy_picks_doors_uniformly(doors):
    state = kit.position(hand="3 3J", needs=[3], orange=0, doors=doors)
    assert_uniform(choices_of("greedy", state, 2000), oracle.greedy_moves(kit.read(state)))


def test_each_card_is_as_likely_to_be_drawn_as_the_next():
    state = kit.position(hand="3", needs=[3], draw="1 2 3 4 5 6")
    dice, left = np.random.default_rng(0), Counter()
    for _ in range(600):
        left += kit.read(with_other_luck(state, dice).apply("play 3 from hand on pile 1")).draw_pile
    assert_uniform(left.elements(), "123456")
