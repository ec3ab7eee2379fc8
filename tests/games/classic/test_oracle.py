"""The engine and its reference bots against the plain-Python oracle."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings

from tests.games.checks import assert_uniform, choices_of, deals, in_step_with
from tests.games.classic import kit, oracle
from tests.support import imagined, opening, played


@settings(max_examples=25)
@given(deals("classic"))
def test_moves_cards_and_greedy_agree_with_the_oracle_under_any_rules(deal):
    dice = random.Random(deal["seed"])
    for state, position in in_step_with(oracle, kit, opening(**deal), dice, 250):
        assert kit.all_cards(state) == oracle.FULL_DECK
        if not position.over:
            assert choices_of("greedy", state) == [oracle.greedy_move(position)]
            last = state
    assert kit.all_cards(imagined(last, 0)) == oracle.FULL_DECK


@pytest.mark.parametrize(("players", "deal"), [(2, 0), (4, 1), (6, 2)])
def test_a_row_has_the_oracles_stocks_scores_and_plays(players, deal):
    state, sources = opening("classic", players, seed=deal), Counter()
    position = kit.read(state)
    while not position.over:
        move = oracle.greedy_move(position)
        state = state.apply(move)
        oracle.make(position, move, kit.SameLuck(kit.read(state), move))
        sources.update(
            source for source in ("discard", "hand", "stock") if f"from {source}" in move
        )
    batch = played("classic", ["greedy"] * players, 1, seed=deal)
    for seat, player in enumerate(position.players):
        assert batch.columns[f"seat{seat + 1}_stock_left"] == [len(player.stock)]
        assert batch.columns[f"seat{seat + 1}_score"] == [oracle.score(position, seat)]
    assert batch.tallies["plays"][0].tolist() == [count for _, count in sorted(sources.items())]


def test_random_picks_uniformly_among_distinct_moves():
    state = kit.position(hand="3 3 wild", stock="1 5", needs=[3], discards=["3", "3 1"])
    assert_uniform(choices_of("random", state, 3000), oracle.legal_moves(kit.read(state)))
