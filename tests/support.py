"""Short ways to a position or a batch, for any game."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

import skipbo_sim as sim
from skipbo_sim.bots.players import built_in, read_players
from skipbo_sim.engine.batch import Batch
from skipbo_sim.games import find_game
from skipbo_sim.positions.state import dealt, sampled_world


def opening(name, players=4, seed=0, deal=0, **rules):
    game = find_game(name)
    return dealt(game, game.settle_rules(rules, players), players, seed, deal)


def played(name, bots, deals, seed=0, observer=None, scorekeeper=None, **rules):
    """A finished Batch with `bots` in fixed seats. See its `columns` and `tallies`."""
    game, seats = find_game(name), len(bots)
    start = game.before_the_deal(game.settle_rules(rules, seats), seats)
    records = [player.record(game) for player in read_players(game, bots)]
    seatings = np.tile(np.arange(seats), (deals, 1, 1))
    batch = Batch(game.engine, start, seed, 0, records, seatings, observer, scorekeeper=scorekeeper)
    assert batch.play() == 0, "a bot made an illegal move"
    return batch


def run_with_a_bot_named(name, folder):
    bot = replace(built_in(find_game("jackpot"), "greedy", {}), name=name)
    sim.simulate(bots=[bot, "random"], games=200, out=folder)
    return folder


def imagined(state, seed, events=b""):
    """Another state that the seat to move can't tell from this one."""
    return sampled_world(state.view(state.seat), seed, events)


def random_positions(state, seed, limit):
    """The states of a game of random moves, `state` first."""
    dice = np.random.default_rng(seed)
    for _ in range(limit):
        yield state
        if state.is_over:
            return
        moves = state.legal_moves()
        state = state.apply(moves[dice.integers(len(moves))])


def option_values(option, players):
    """Any allowed value, mostly near the default, where more combinations can be played."""
    if option.choices:
        return st.sampled_from(option.choices)
    if isinstance(option.default, bool):
        return st.booleans()
    if isinstance(option.default, float):
        return st.floats(option.low, option.high)
    near = st.integers(option.low, min(option.high, 2 * int(np.max(option.default)) + 2))
    value = st.one_of(near, near, st.integers(option.low, option.high), st.just(option.high))
    count = players if option.per_seat else option.length
    lists = (st.lists(each, min_size=count, max_size=count) for each in (near, value))
    return st.one_of(value, *lists) if count else value


@st.composite
def players_and_rules(draw, name):
    """Each option in its range. The game may still refuse the combination."""
    game = find_game(name)
    players = draw(st.sampled_from(game.players))
    values = {option.name: option_values(option, players) for option in game.options}
    return players, draw(st.fixed_dictionaries({}, optional=values))
