"""Taking luck out of a win rate, on dice whose truth is known."""

from itertools import product

import numpy as np
import pytest

from benchmarks.dice import lucky_games
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.intervals import as_one, rate, share
from skipbo_sim.statistics.luck import luck_gain, luck_to_take_out, win_rate

GAMES = 2048
ONES = np.ones((GAMES, 1))
WINS, LUCK = lucky_games(np.random.default_rng(0), GAMES, np.full(4, 0.25))
FIRST_WINS_ALL = ONES * [1, 0, 0, 0]


def sides(found):
    return np.array([found.value, found.low, found.high])


def test_without_luck_every_figure_is_the_plain_one():
    found, plain = win_rate(WINS, 0 * LUCK, ONES, 0, GAMES), rate(WINS, ONES, 0)
    assert (sides(found.estimate) == sides(share(WINS, ONES, GAMES))).all()
    assert (sides((found[0] - found[1]).estimate) == sides((plain[0] - plain[1]).estimate)).all()
    assert luck_words(False, GAMES, found) == ""


def test_the_estimate_is_the_mean_of_wins_less_luck_and_is_worth_three_times_the_games():
    found = win_rate(WINS, LUCK, ONES, 0, GAMES)
    assert found.estimate.value == pytest.approx((WINS - LUCK).mean(axis=0))
    for figure in (found, found[0] - found[1], as_one([found[0], found[1]]) * 2):
        assert luck_gain(figure) == pytest.approx(3, rel=0.15)
    assert luck_words(True, 1000, found) in {
        f" Luck taken out: as exact as {games:,} games." for games in range(2700, 3300, 100)
    }
    edges = edges_of(WINS, ONES[:, 0], 0, GAMES, luck=LUCK)
    assert sides(edges.estimate) == pytest.approx(sides(found.estimate) - 0.25)


def test_among_finished_games_the_luck_of_all_games_is_taken_out():
    is_finished = LUCK[:, :1] < 0.3  # Games stall just when seat 1 is lucky.
    found = win_rate(WINS * is_finished, LUCK, is_finished, 0, GAMES).estimate
    played = (WINS * is_finished).sum(axis=0)
    assert found.value == pytest.approx((played - LUCK.sum(axis=0)) / is_finished.sum())


def test_only_the_estimate_is_clipped_and_it_keeps_an_interval():
    found = win_rate(FIRST_WINS_ALL, LUCK + np.array([-0.3, 0.1, 0.1, 0.1]), ONES, 0, GAMES)
    assert found.value[0] > 1.2
    assert found.estimate.value.tolist() == [1, 0, 0, 0]
    assert found.estimate.low[0] < 0.99 < found.estimate.high[0] == 1
    gap = (found[0] - found[1]).estimate
    assert gap.low < gap.value == gap.high == 1


def test_luck_is_left_in_at_a_lopsided_table_unless_it_is_asked_for():
    assert (luck_to_take_out(WINS, LUCK, ONES, False) == LUCK).all()
    words = []
    for is_asked in (False, True):
        taken = luck_to_take_out(FIRST_WINS_ALL, LUCK, ONES, is_asked)
        assert (taken == LUCK * is_asked).all()
        words.append(luck_words(True, GAMES, win_rate(FIRST_WINS_ALL, taken, ONES, 0, GAMES)))
    assert words == [
        " Luck left in: taking it out would not narrow the intervals.",
        " Luck taken out, which widened the intervals.",
    ]


def test_the_choice_to_leave_luck_in_favours_no_luck():
    """Over every way that eight games can go, with luck of +2 one time in three, and else -1."""
    ones, total, choices = np.ones(8), 0, set()
    for is_lucky in product((False, True), repeat=8):
        luck = np.where(is_lucky, 2.0, -1.0)
        taken = luck_to_take_out(ones, luck, ones, False)
        total += taken.sum() * np.where(is_lucky, 1 / 3, 2 / 3).prod()
        choices.add(np.count_nonzero(taken))
    assert choices == {0, 4, 8}
    assert total == pytest.approx(0, abs=1e-12)


def test_a_single_deal_rules_nothing_out():
    edges = edges_of(WINS[:1], ONES[:1, 0], 0, 1, luck=LUCK[:1])
    assert sides(edges.estimate)[1:].tolist() == [[-0.25] * 4, [0.75] * 4]
    assert edges.p_value.tolist() == [1] * 4
