"""Events account for every card, and listening changes no game."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.bots.players import read_players
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.engine import batch as batches
from skipbo_sim.engine import events
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import events_of, unpacked
from tests.support import played

RULES = {
    "jackpot": {},
    "classic": {"stock_size": 15, "partners": True, "target_score": 200},
    "skipbuno": {
        **{"forget_uno": 0.9, "hesitate": 0.1, "suggest": 0.2, "uno_plays_per_turn": 3},
        **{"rounds": 5, "max_turns": 150},
    },
}
INTO_THE_HAND = {"drew": 1, "took": 1, "played": -1, "discarded": -1, "laid": -1}


def steps(name, deal):
    game = find_game(name)
    bots = read_players(game, "greedy,random,planner,random")
    return list(play_through(game, game.settle_rules(RULES[name], 4), bots, 4, deal))


def comes_from_the_hand(name, step):
    return name == "skipbuno" or " from " not in str(step.move) or "from hand" in str(step.move)


@pytest.mark.parametrize("name", NAMES)
def test_events_tell_every_change_in_the_size_of_a_hand(name):
    kinds = find_game(name).events
    for step in steps(name, 0):
        held = [seat.hand_size for seat in unpacked(step.before).table.seats]
        for event in step.events:
            kind = kinds[event.kind]
            if kind == "round_began":
                held = [0] * len(held)
            elif event.seat != events.NONE and (
                kind != "played" or comes_from_the_hand(name, step)
            ):
                held[event.seat] += INTO_THE_HAND.get(kind, 0)
            assert event.move == step.move._code
        assert held == [seat.hand_size for seat in unpacked(step.after).table.seats]


@pytest.mark.parametrize("name", NAMES)
def test_every_turn_begins_once_and_the_game_ends_once(name):
    end = steps(name, 1)[-1].after
    happened = plain(events_of(end))
    began = [event.turn for event in happened if event.kind == events.TURN_BEGAN]
    assert began == list(range(1, end.turn + 1))
    ends = [event.seat + 1 for event in happened if event.kind == events.GAME_ENDED]
    assert ends == [end.winner or 0] and happened[-1].kind == events.GAME_ENDED


@pytest.mark.parametrize("name", NAMES)
def test_a_game_emits_only_the_kinds_that_it_declares(name):
    seen = Counter(np.concatenate([events_of(steps(name, n)[-1].after)["kind"] for n in range(2)]))
    declared = find_game(name).events
    rare = {"passed", "run_split", "shuffled"}
    assert seen.keys() <= declared.keys()
    assert {declared[kind] for kind in declared.keys() - seen.keys()} <= rare


def test_listening_changes_no_row_even_if_the_log_has_to_grow(monkeypatch):
    silent = played("jackpot", ["greedy", "random"], 40)
    listening, cramped = (replace(silent, observer=RACE) for _ in range(2))
    listening.play()
    monkeypatch.setattr(batches, "_USUAL_EVENTS", 40)
    cramped.play()
    for batch in (listening, cramped):
        np.testing.assert_equal(batch.columns, silent.columns)
        np.testing.assert_equal(batch.tallies, silent.tallies)
    assert cramped.observed["races"].sum() == (silent.columns["winner"] >= 0).sum() > 30
    np.testing.assert_equal(cramped.observed, listening.observed)
