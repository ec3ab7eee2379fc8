"""The benchmark of rolled-out positions, on cases whose truth is known."""

import random
from collections import Counter
from itertools import islice, permutations

import numpy as np
import pytest

from benchmarks import rollouts_play as play
from benchmarks.revision import here
from benchmarks.rollouts import Benchmark, candidates
from benchmarks.rollouts_figures import Judged, errors_of, given_away
from benchmarks.rollouts_hands import RivalsMove, chain

ERRORS = np.array([0.01, 0.005])  # Of each judge, in a move's chance.


def made_up(luck, decisions, playouts, spread=0.02):
    """Three moves each, played out in eight blocks. Also what the judges truly give away."""
    truth = 0.5 + luck.normal(0, spread, (decisions, 1, 3))
    said = truth + luck.normal(0, ERRORS[:, None], (decisions, 2, 3))
    rates = luck.binomial(playouts, truth.swapaxes(1, 2), (decisions, 3, 8)) / playouts
    chosen = said.argmax(axis=2)
    lost = truth.max(axis=2) - np.take_along_axis(truth[:, 0], chosen, axis=1)
    return list(map(Judged, rates, said, chosen)), lost.mean(axis=0)


def test_noise_larger_than_the_errors_is_taken_out():
    judged, lost = made_up(np.random.default_rng(1), 1500, 300)
    found = errors_of(judged)
    assert found.noise == pytest.approx((0.5 / 2400) ** 0.5, rel=0.03)  # 1.4 points.
    assert found.gap.value[:2] == pytest.approx(ERRORS * 2**0.5, abs=0.001)
    assert found.chance.value[:2] == pytest.approx(ERRORS, abs=0.0007)
    assert found.gap_ratio.low < 0.5 < found.gap_ratio.high < 0.6
    assert found.given_away.low[2] < lost[1] - lost[0] < found.given_away.high[2] < 0


def test_nothing_is_given_away_among_equal_moves():
    judged, _ = made_up(np.random.default_rng(2), 1000, 300, spread=0)
    by_the_same_playouts = [
        one.rates.mean(1).max() - one.rates[one.chosen].mean() for one in judged
    ]
    assert np.mean(by_the_same_playouts) > 0.008
    assert np.mean([given_away(one) for one in judged]) == pytest.approx(0, abs=0.001)


def test_the_chain_finds_each_hand_as_often_as_the_draws_that_explain_the_play():
    # The rival drew two cards and played a 1, though a 3 would have gone first. Then they drew one
    # more and played a 2, which they do only without a 4.
    moves = [RivalsMove(2, 1, lambda hand: 3 not in hand), RivalsMove(3, 2, lambda h: 4 not in h)]
    draws, unseen = [1, 2, 5], [1, 2, 2, 3, 3, 4, 5]
    exact = Counter()
    for *first, last in permutations(draws + unseen, 3):
        if 1 in first and 3 not in first:
            second = [first[first[0] == 1], last]
            if 2 in second and 4 not in second:
                exact[(second[second[0] == 2],)] += 1
    found = Counter(islice(chain(draws, unseen, moves, random.Random(0)), 100_000))
    shares = {hand: count / exact.total() for hand, count in exact.items()}
    assert {hand: n / 100_000 for hand, n in found.items()} == pytest.approx(shares, abs=0.02)


def test_candidates_start_with_the_move_made_and_leave_out_equals():
    chances = {"a1": 0.5, "a2": 0.51, "b": 0.52, "c": 0.52, "d": 0.4, "e": 0.3}
    found = candidates(play.Opinion("a1", chances), lambda move: move[0], ["a2", "c"])
    assert found == ["a2", "c", "d"]


@pytest.mark.parametrize("game", ["jackpot", "classic"])
def test_a_stored_decision_replays_and_its_hands_are_unseen_cards(game):
    decisions = Benchmark(game, here).decisions
    assert len(decisions) >= 100
    for decision in decisions[:3]:
        state = play.states_up_to(decision.position(game))[-1]
        assert set(decision.moves) <= set(play.moves_in(state))
        real = play.cards_in(state._fields["hands"][2 - state.seat])
        unseen = Counter(play.unseen_cards(state)) + Counter(real)
        for hand in decision.hands_in(0):
            assert len(hand) == len(real) and Counter(hand) <= unseen
