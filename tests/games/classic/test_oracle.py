"""The engine and its reference bots against the plain-Python oracle."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings

from tests.games.checks import assert_uniform, choices_of, deals, in_step_with, moves_of
from tests.games.classic import kit, oracle
from tests.support import imagined, opening, played


@settings(max_examples=25)
@given(deals("classic"))
def test_moves_cards_and_greedy_agree_with_the_oracle_under_any_rules(deal):
    dice = random.Random(deal["seed"])
    for state, position in in_step_with(oracle, kit, opening(**deal), dice, 250):
        assert kit.all_cards(state) == oracle.full_deck(position.rules)
        if not position.over:
            assert choices_of("greedy", state) == [oracle.greedy_move(position)]
            last = state
    assert kit.all_cards(imagined(last, 0)) == oracle.full_deck(position.rules)


UNEVEN_BOX = {
    "copies_per_number": [30, 0, *range(14, 24)],
    "wilds": 40,
    "hand_size": [15, 1, 7, 11],
}


@pytest.mark.parametrize(
    ("players", "deal", "rules"),
    [
        *((2, 0, {}), (4, 1, {}), (6, 2, {})),
        (4, 3, {"partners": True, "stock_size": [2, 9, 12, 9]}),
        (6, 4, {"partners": True, "stock_size": 2, "target_score": 120}),
        (3, 5, {"stock_size": 2, "target_score": 100, "max_turns": 6}),
        (2, 6, {"target_score": 500, "max_turns": 2}),
        (4, 7, {**UNEVEN_BOX, "stock_size": 8}),
    ],
)
def test_a_row_has_the_oracles_stocks_scores_and_plays(players, deal, rules):
    state, sources = opening("classic", players, seed=deal, **rules), Counter()
    position = kit.read(state)
    while not position.over:
        move = oracle.greedy_move(position)
        assert moves_of(state) == sorted(oracle.legal_moves(position))
        state = state.apply(move)
        oracle.make(position, move, kit.SameLuck(kit.read(state), move))
        assert position == kit.read(state)
        sources.update(re.findall("from (?:partner's )?(discard|hand|stock)", move))
    batch = played("classic", ["greedy"] * players, 1, seed=deal, **rules)
    assert batch.columns["rounds"] == [position.round]
    for seat, player in enumerate(position.players):
        assert batch.columns[f"seat{seat + 1}_stock_left"] == [len(player.stock)]
        assert batch.columns[f"seat{seat + 1}_score"] == [oracle.score(position, seat)]
    assert batch.tallies["plays"][0].tolist() == [sources[n] for n in ("discard", "hand", "stock")]


def test_random_picks_uniformly_among_distinct_moves():
    state = kit.position(hand="3 3 wild", stock="1 5", needs=[3], discards=["3", "3 1"])
    assert_uniform(choices_of("random", state, 3000), oracle.legal_moves(kit.read(state)))
