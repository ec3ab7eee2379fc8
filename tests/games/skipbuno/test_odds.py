"""The phase finder against the published odds of Phase 10, and against trying every way."""

from collections import Counter

import numpy as np
import pytest

from skipbo_sim.games.skipbuno.places.hands import add_to_hand
from skipbo_sim.games.skipbuno.places.phases import PHASES, find_phase
from skipbo_sim.games.skipbuno.state import Hand
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import clear_record, scratch
from tests.games.checks import assert_reproduces
from tests.games.skipbuno import oracle
from tests.games.skipbuno.kit import CODES, WORDS

# Percent of ten-card deals that hold each phase, from jrizxos/Monte-Carlo-for-Phase-10.
PUBLISHED = (18.275, 29.809, 5.342, 15.569, 6.488, 1.993, 0.332, 2.767, 3.112, 0.352)


def mark_phases(hands, found):
    hand = scratch(Hand)
    for row in range(len(hands)):
        clear_record(hand)
        for card in hands[row]:
            add_to_hand(hand, card)
        for phase in range(len(PHASES)):
            found[row, phase] = find_phase(PHASES[phase], hand) != 0
    return 0


@pytest.fixture(scope="module")
def phases_in():
    finder = entry(mark_phases, ArrayType(np.int8, 2), ArrayType(int, 2)).call

    def deal_and_find(deck, size, deals):
        decks = np.tile(np.array([CODES[card] for card in deck], np.int8), (deals, 1))
        hands = np.random.default_rng(size).permuted(decks, axis=1)[:, :size].copy()
        found = np.zeros((deals, len(PHASES)), np.int64)
        finder(hands, found)
        return hands, found

    return deal_and_find


def test_the_published_odds_of_being_dealt_a_phase(phases_in):
    deck = [f"{colour} {n}" for colour in oracle.COLOURS for n in range(1, 13)] * 2
    _, found = phases_in(deck + ["wild"] * 8 + ["blue Skip"] * 4, 10, 250_000)
    for holds, percent in zip(found.T, PUBLISHED, strict=True):
        assert_reproduces(holds, percent / 100, games=np.inf, rounded_to=1e-5)


@pytest.mark.parametrize(("size", "more_wilds"), [(15, 0), (9, 250)])
def test_the_finder_agrees_with_trying_every_way(phases_in, size, more_wilds):
    hands, found = phases_in(oracle.whole_deck() + ["wild"] * more_wilds, size, 12)
    for codes, holds in zip(hands, found, strict=True):
        hand = Counter(WORDS[card] for card in codes)
        assert list(holds) == [
            any(oracle.can_finish(hand, groups) for _, groups in oracle.announcements(phase))
            for phase in range(1, 11)
        ]
