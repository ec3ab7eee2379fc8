import numpy as np
import pytest

from skipbo_sim.statistics.ratings import cycles, ratings

TRUE = np.array([0, 100, -50, 250])


def pairings(generator, deals, copies=1):
    """Each deal's luck is shared by all the pairings, as it is with common cards."""
    chance = np.triu(1 / (1 + 10 ** ((TRUE - TRUE[:, None]) / 400)), 1)
    won = generator.random((deals, 1, 1)) < chance
    return copies * (won + (~won & (chance > 0)).swapaxes(1, 2).astype(int))


def test_a_hundred_points_is_winning_64_percent():
    found = ratings(np.array([[[0, 36_000], [64_000, 0]]] * 2))
    assert found.value == pytest.approx([0, 100], abs=0.1)


def test_intervals_cover_the_true_ratings_though_deals_are_shared():
    generator = np.random.default_rng(0)
    found = [ratings(pairings(generator, 500, copies=2)).estimate for _ in range(1000)]
    covered = np.mean([(one.low <= TRUE) & (one.high >= TRUE) for one in found], axis=0)
    assert covered[1:] == pytest.approx(0.95, abs=0.02)


def test_playing_a_deal_many_times_over_does_not_narrow_an_interval():
    once, often = (ratings(pairings(np.random.default_rng(0), 500, n)) for n in (1, 20))
    assert often.error == pytest.approx(once.error, rel=0.03)


def test_a_bot_without_a_win_is_not_taken_for_well_known():
    found = ratings(np.array([[[0, 10], [0, 0]]] * 100))
    assert found.value[1] < -1000 and found.error[1] > 200


def beats(*pairs):
    matrix = np.zeros((6, 6), bool)
    matrix[tuple(zip(*pairs, strict=True))] = True
    return matrix


def test_the_shortest_cycle_of_each_circle_is_given():
    assert cycles(beats((0, 1), (1, 2), (0, 2))) == []
    assert cycles(beats((0, 1), (1, 2), (2, 3), (3, 0), (4, 0))) == [[0, 1, 2, 3]]
    assert cycles(beats((0, 1), (1, 2), (2, 3), (3, 0), (1, 3))) == [[0, 1, 3]]
    two = cycles(beats((0, 1), (1, 2), (2, 0), (2, 3), (3, 5), (5, 4), (4, 3)))
    assert sorted(two) == [[0, 1, 2], [3, 5, 4]]
