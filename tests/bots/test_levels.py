"""The levels of `master`. `python -m benchmarks.levels check` measures every step."""

from itertools import pairwise

import pytest

import skipbo_sim as sim
from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.games import NAMES, find_game
from tests.support import played

FAIR = {"uno_plays_per_turn": 1, "starter": "random"}
TABLES = {"jackpot": (2, {}), "classic": (2, {}), "skipbuno": (4, FAIR)}
each_game = pytest.mark.parametrize("name", NAMES)


def level(number):
    return f"master(level={number})"


def wins(name, bot, opponent, games):
    """As a multiple of an even share: the value and the low end of its interval."""
    players, rules = TABLES[name]
    bots = [{"it": bot}, *[opponent] * (players - 1)]
    run = sim.simulate(name, bots, games, rules=rules, seed=5, jobs=1, keep_moves=False)
    found = run.table("bots").set_index("bot").loc["it"]
    return found.win_rate * players, found.low * players


@each_game
def test_there_is_a_rung_for_each_level_below_the_top(name):
    assert len(network_bot(find_game(name)).ladder.rungs) == TOP_LEVEL - 1


@each_game
def test_the_levels_without_the_network_climb(name):
    for lower, higher in pairwise((1, 2, 4, 6)):
        assert wins(name, level(higher), level(lower), 600)[1] > 1, higher


@pytest.mark.parametrize(("name", "games"), [("jackpot", 600), ("classic", 300)])
def test_the_levels_with_the_network_beat_those_without(name, games):
    assert wins(name, level(9), level(6), games)[1] > 1


@pytest.mark.parametrize(("name", "casual"), [("jackpot", 4), ("classic", 4), ("skipbuno", 3)])
def test_level_one_is_about_greedy_and_another_about_casual(name, casual):
    assert 0.8 < wins(name, level(1), "greedy", 2000)[0] < 1.2
    assert 0.8 < wins(name, level(casual), "casual", 1000)[0] < 1.2


@pytest.mark.parametrize("name", ["jackpot", "classic"])
def test_no_level_discards_a_wild_or_ends_its_turn_on_a_stock_card_that_fits(name):
    game = find_game(name)
    rules = game.settle_rules({"stock_size": 10}, 2)
    for deal in range(27):
        seating = [read_player(game, level(number)) for number in (deal % 9 + 1, 9)]
        for step in play_through(game, rules, seating, 0, deal):
            if not step.move.is_play:
                legal = map(str, step.before.legal_moves())
                assert not [one for one in legal if "stock" in one and "buy" not in one]
                assert "wild" not in str(step.move)


@each_game
def test_the_games_of_a_low_level_end(name):
    winners = played(name, [level(1), level(2), level(3), level(5)], 200, **TABLES[name][1])
    assert (winners.columns["winner"] < 0).sum() < 3


def test_a_bot_that_asks_a_level_for_every_move_plays_its_very_games():
    """So a lapse lasts the whole turn, although master's memory is not kept for the asker."""

    def follower(view):
        return view.ask("master(level=6)")

    own, asked = (
        sim.simulate("classic", bot, 4, players=2, rules={"stock_size": 8}, jobs=1).games.collect()
        for bot in (level(6), follower)
    )
    assert own.equals(asked)
