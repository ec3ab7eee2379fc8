"""Luck averages zero whatever the weights, and the shipped ones take much of the variance out."""

import numpy as np
import pytest

import skipbo_sim as sim
from benchmarks.scorekeepers import HOUSE_RULES, ODD_RULES
from skipbo_sim.bots.network.files import aligned
from skipbo_sim.engine.chance import WHOLE_HAND, Chance, SampledHands
from skipbo_sim.engine.events import EventLog
from skipbo_sim.engine.luck import MOST_LUCK, LoadedScorekeeper
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.games.shared.deck import TILTED_POOL
from skipbo_sim.native.jit import entry
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.records import blank
from skipbo_sim.scorekeeping.scorekeepers import loaded, scorecard_of, scorekeeper_for
from tests.support import played

MIXED = ["greedy", "planner", "greedy", "greedy"]


def errors_of_the_mean(luck):
    return np.abs(luck.sum(axis=0) / np.sqrt(np.square(luck).sum(axis=0))).max()


def wild_rows(name, spread):
    card = scorecard_of(find_game(name))
    shape = scorekeeper_for(find_game(name)).network.rows_for(card.features).shape
    return card, aligned(np.random.default_rng(0).normal(0, spread, shape).astype(np.int16))


@pytest.mark.parametrize("name", NAMES)
def test_luck_averages_zero_and_stays_in_bounds_with_random_weights(name):
    card, rows = wild_rows(name, 500)
    batch = played(name, MIXED, 800, scorekeeper=loaded(card, rows), **ODD_RULES[name])
    luck = batch.luck[:, 0]
    assert luck.std() > 0.1 and errors_of_the_mean(luck) < 3.5
    assert np.abs(luck).max() <= MOST_LUCK and not luck.sum(axis=1).any()


def test_a_game_stops_counting_before_its_luck_passes_the_bound():
    card, rows = wild_rows("jackpot", 900)
    luck = played("jackpot", ["greedy"] * 2, 1500, scorekeeper=loaded(card, rows)).luck[:, 0]
    assert MOST_LUCK - 0.2 < np.abs(luck).max() <= MOST_LUCK and errors_of_the_mean(luck) < 3.5


@pytest.mark.parametrize(("name", "most"), [("jackpot", 0.45), ("classic", 0.7), ("skipbuno", 0.8)])
def test_the_shipped_scorekeeper_takes_variance_out_and_changes_no_game(name, most):
    game, bots = find_game(name), ["planner"] * 4
    counted = played(name, bots, 400, scorekeeper=scorekeeper_for(game).record(game))
    for column, values in played(name, bots, 400).columns.items():
        assert (counted.columns[column] == values).all()
    won, luck = counted.won[:, 0], counted.luck[:, 0]
    assert (won - luck).var(axis=0).sum() < most * won.var(axis=0).sum()
    assert errors_of_the_mean(luck) < 3.5


def test_partners_have_the_same_luck():
    game = find_game("classic")
    scorekeeper = scorekeeper_for(game).record(game)
    luck = played("classic", MIXED, 20, scorekeeper=scorekeeper, **ODD_RULES["classic"]).luck[:, 0]
    assert luck.any() and (luck[:, :2] == luck[:, 2:]).all()


def test_luck_averages_zero_under_house_rules_that_move_cards():
    run = sim.simulate(bots="greedy", games=3000, house_rules=HOUSE_RULES, luck=True)
    luck = run.players.sort("game", "seat").collect()["luck"].to_numpy().reshape(-1, 4)
    assert luck.std() > 0.02 and errors_of_the_mean(luck) < 3.5


def test_a_swap_that_finds_no_card_makes_the_odds_rough():
    def on_turn_began(view, event, referee):
        referee.swap_card(1, view.hand[0], view.WILD)

    state = sim.new_game(rules={"wilds": 0}, house_rules=[on_turn_began])
    assert np.frombuffer(state._data, state._game.engine.state)["table"]["pools"] == TILTED_POOL


def test_the_first_sampled_hand_is_the_one_dealt_and_the_others_are_like_it():
    engine = find_game("skipbuno").engine
    sample_hands = engine.sample_hands

    def keep_hands(state, chance, log):
        if chance.kind == WHOLE_HAND and chance.seat == 1:
            sample_hands(state, 1, records_at(log.scorekeeper.weights, 99, SampledHands)[log.game])
        return 0

    hands, keeper = np.zeros(99, SampledHands.dtype), blank(LoadedScorekeeper)
    keeper["address"] = entry(keep_hands, engine.state, Chance, EventLog).address
    keeper["weights"] = hands.ctypes.data
    played("skipbuno", ["greedy"] * 4, 99, scorekeeper=keeper, rounds=1)
    copies = hands["copies"]["values"]  # By [game, card, lane].
    for deal in range(3):
        dealt = np.frombuffer(sim.new_game("skipbuno", deal=deal)._data, engine.state)
        assert (dealt["hands"]["copies"][0, 1] == copies[deal, :65, 0]).all()
    assert (copies.sum(axis=1) == 15).all()
    assert len(np.unique(copies.transpose(0, 2, 1).reshape(99 * 16, -1), axis=0)) == 99 * 16
