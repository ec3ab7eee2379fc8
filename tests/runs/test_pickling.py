"""Positions and runs cross to other processes whole, or are refused with the reason."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES, find_game


def with_another_layout(game):
    fields = game.engine.state
    reordered = np.dtype([(name, fields[name]) for name in fields.names[::-1]], align=True)
    return replace(game, engine=replace(game.engine, state=reordered))


def with_other_move_numbers(game):
    return replace(game, every_move=lambda: list(game.every_move())[1:])


def with_other_rules(game):
    return replace(game, play_version=game.play_version + 1)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("change", [with_another_layout, with_other_move_numbers, with_other_rules])
def test_a_state_view_or_move_pickled_by_another_version_is_refused(name, change):
    state = sim.new_game(name)
    for thing in (state, state.view(1), state.legal_moves()[0]):
        assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
        theirs = pickle.dumps(replace(thing, _game=change(find_game(name))))
        with pytest.raises(sim.InputError, match="stores positions differently"):
            pickle.loads(theirs)
