"""What every game must do. A game takes part through `all_cards` in its tests' kit.py."""

import copy
import dataclasses
import importlib
import os
import pickle
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skipbo_sim.bots.players import read_players
from skipbo_sim.bots.playthrough import play_through, replay_text
from skipbo_sim.engine.events import Event
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.records import editable
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.errors import IllegalMoveError, InputError
from tests.games.odds import odds_counter
from tests.games.toy.game import GAME as toy
from tests.support import imagined, opening, played, players_and_rules, random_positions

pytestmark = pytest.mark.parametrize("name", [*NAMES, toy.name])


WITH_MORE_CHANCE = {
    "jackpot": {"stock_size": 20, "doors": 2, "jackpot_cards_per_number": 4},
    "classic": {"stock_size": 30},
    "skipbuno": {"forget_uno": 0.4, "hesitate": 0.05, "suggest": 0.02, "starter": "random"},
}


def all_cards(name, state):
    return importlib.import_module(f"tests.games.{name}.kit").all_cards(state)


def steps(name, bots, seed=3, deal=0, **rules):
    game = find_game(name)
    seating = read_players(game, bots)
    return list(play_through(game, game.settle_rules(rules, len(bots)), seating, seed, deal))


def positions(name):
    """From as many games as it takes."""
    at_random = (random_positions(opening(name, seed=seed), seed, 150) for seed in count(1))
    by_greedy = (steps(name, ["greedy"] * 4, deal=deal) for deal in count())
    yield from islice(chain.from_iterable(at_random), 150)
    yield from (step.after for step in islice(chain.from_iterable(by_greedy), 0, 450, 3))


def test_a_state_never_changes(name):
    state = opening(name)
    twin = copy.deepcopy(state)
    after = [state.apply(move) for move in state.legal_moves()]
    assert state == twin and hash(state) == hash(twin)
    assert state not in after
    with pytest.raises(dataclasses.FrozenInstanceError):
        state._data = b""


def test_states_moves_and_views_survive_pickling(name):
    state = opening(name)
    things = state, state.legal_moves()[0], state.view(2)
    assert pickle.loads(pickle.dumps(things)) == things


def test_cards_are_conserved(name):
    deck = all_cards(name, opening(name))
    for state in positions(name):
        assert all_cards(name, state) == deck


def test_every_listed_move_applies_and_no_other_does(name):
    game = find_game(name)
    moves = [Move(game, code) for code in (*game.every_move(), -1, 2**31, 2**62, -(2**63))]
    for state in list(positions(name))[::20]:
        accepted = []
        for move in moves:
            if steps_of(game.engine).apply(state._data, move._code).fault == 0:
                accepted.append(move)
        assert sorted(map(str, accepted)) == sorted(map(str, state.legal_moves()))


def test_every_move_has_its_own_words_and_they_apply(name):
    game = find_game(name)
    codes = list(game.every_move())
    assert len({game.words.move(code).lower() for code in codes}) == len(codes)
    state = opening(name)
    move = state.legal_moves()[-1]
    assert state.apply(f" {str(move).upper()} ") == state.apply(move)


def test_no_move_is_legal_after_the_end(name):
    _, move, _, end = steps(name, ["greedy"] * 4)[-1]
    assert end.is_over and end.legal_moves() == ()
    with pytest.raises(IllegalMoveError, match="the game is over"):
        end.apply(move)


def test_hidden_cards_stay_hidden(name):
    others_differ = 0
    for seed, state in enumerate(list(positions(name))[::5]):
        if not state.is_over:
            world, other = imagined(state, seed), state.seat % 4 + 1
            assert all_cards(name, world) == all_cards(name, state)
            assert world.view(state.seat) == state.view(state.seat)
            assert world.legal_moves() == state.legal_moves()
            others_differ += world.view(other) != state.view(other)
    assert others_differ > 10


def test_sampling_keeps_the_hands_that_it_is_told_to(name):
    engine, others_differ = find_game(name).engine, 0
    imagine = engine.imagine

    def deal_anew(state, kept, events):
        imagine(state, kept, events)
        return 0

    sample = entry(deal_anew, engine.state, int, ArrayType(Event)).call
    for state in list(positions(name))[::15]:
        if not state.is_over:
            mover, other = state.seat, state.seat % 4 + 1
            for seats in ({mover}, {mover, other}, {1, 2, 3, 4}):
                record = editable(engine.state, state._data)
                sample(record, sum(1 << seat - 1 for seat in seats), np.empty(0, Event.dtype))
                world = State(state._game, record.tobytes())
                assert all_cards(name, world) == all_cards(name, state)
                assert all(world.view(seat) == state.view(seat) for seat in seats)
                others_differ += world.view(other) != state.view(other)
    assert others_differ > 5


def test_chance_events_come_up_as_often_as_their_odds_say(name):
    for rules in ({}, WITH_MORE_CHANCE.get(name, {"goal": 60})):
        counter, seen = odds_counter(find_game(name).engine)
        played(name, ["greedy"] * 4, 400, scorekeeper=counter, **rules)
        came, expected = seen["came"], seen["expected"]
        assert seen["impossible"] == 0 and came.sum() > 4000
        assert (abs(came - expected) <= 4.5 * np.sqrt(seen["variance"]) + 2).all()


def test_a_batch_plays_the_same_game_as_states_do(name):
    bots = ["greedy", "random", "greedy", "greedy"]
    columns = played(name, bots, 3, seed=3, max_turns=60).columns
    moves = steps(name, bots, deal=2, max_turns=60)
    end = moves[-1].after
    assert columns["moves"][2] == len(moves)
    assert (columns["winner"][2] + 1, columns["turns"][2]) == (end.winner or 0, end.turn)


def test_neighbouring_seeds_share_no_deals(name):
    deals = {str(opening(name, seed=seed, deal=deal)) for seed in range(8) for deal in range(8)}
    assert len(deals) == 64


@pytest.mark.slow
@settings(max_examples=60)
@given(data=st.data())
def test_any_rules_are_refused_or_played_to_an_end_by_every_bot(name, data):
    game = find_game(name)
    players, rules = data.draw(players_and_rules(name))
    rules["max_turns"] = min(rules.get("max_turns", 150), 150)
    names = [bot.name.replace("search", "search(playouts=4)") for bot in game.bots]
    bots = data.draw(st.lists(st.sampled_from(names), min_size=players, max_size=players))
    try:
        game.settle_rules(rules, players)
    except InputError as refusal:
        assert any(option.name in str(refusal) for option in game.options)
    else:
        assert played(name, bots, 2, **rules).control["games"] == 2


def test_golden_playthrough(name):
    """A change of rules or of `greedy` shows here as a diff. REWRITE_GOLDEN=1 accepts it."""
    moves = steps(name, ["greedy"] * 4, seed=7)
    text = "\n".join(replay_text(moves[:400], ["greedy"] * 4)) + f"\n\n{moves[-1].after}\n"
    golden = Path(__file__).parent / name / "golden.txt"
    if os.environ.get("REWRITE_GOLDEN"):
        golden.write_text(text, encoding="utf-8")
    assert text == golden.read_text(encoding="utf-8")
