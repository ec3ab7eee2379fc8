"""Sampled games fit what the seat has seen, or the game says what they leave out."""

from collections import Counter

import pytest

from skipbo_sim.engine import events
from skipbo_sim.games import NAMES
from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import events_of, unpacked
from tests.games.skipbuno.kit import all_cards
from tests.support import imagined, opening, random_positions


def gaps(state):
    return state._game.imagining_gaps(unpacked(state).table, plain(events_of(state)))


def after_a_take():
    """The next player is to move, and the last one holds the card that they took."""
    for state in random_positions(opening("skipbuno", seed=2), 0, 500):
        for move in state.legal_moves():
            if move.is_take and not move.is_wild and not state.view(state.seat).holds(move.card):
                return state.seat, move.card, state.apply(move).apply("end the turn")
    raise AssertionError


def test_a_card_taken_in_public_stays_in_its_takers_hand():
    taker, card, state = after_a_take()
    worlds = [imagined(state, seed, state._events) for seed in range(30)]
    assert all(world.view(taker).holds(card) for world in worlds)
    assert not all(imagined(state, seed).view(taker).holds(card) for seed in range(30))
    assert len({tuple(world.view(taker).hand) for world in worlds}) == 30


def test_what_the_history_shows_of_a_hand_is_always_in_it():
    known_cards = 0
    for state in list(random_positions(opening("skipbuno", seed=5), 5, 1500))[::25]:
        worlds = [imagined(state, seed, state._events) for seed in range(40)]
        assert all_cards(worlds[0]) == all_cards(state)
        assert worlds[0].view(state.seat) == state.view(state.seat)
        for seat in {1, 2, 3, 4} - {state.seat}:
            hands = [Counter(world.view(seat).hand) for world in worlds]
            always = {card: min(hand[card] for hand in hands) for card in hands[0]}
            assert +Counter(always) <= Counter(state.view(seat).hand)
            known_cards += sum(always.values())
    assert known_cards > 20


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_left_out_at_the_start(name):
    assert gaps(opening(name)) == []


def test_a_remade_draw_pile_is_owned_up_to():
    for state in random_positions(opening("jackpot"), 0, 200):
        assert bool(gaps(state)) == (events.SHUFFLED in events_of(state)["kind"])
    assert "remade draw pile" in gaps(state)[0]


@pytest.mark.parametrize(("doors", "is_rough"), [(2, False), (3, True), (4, True)])
def test_more_than_two_doors_are_owned_up_to_once_a_slot_has_opened_twice(doors, is_rough):
    *_, late = random_positions(opening("jackpot", doors=doors, jackpot_cards_per_number=8), 0, 150)
    assert any("doors" in gap for gap in gaps(late)) == is_rough
