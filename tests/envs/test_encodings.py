"""Actions are held to the engine's legal moves, and observations to a bot's view."""

import contextlib
import functools
import re
from pathlib import Path

import numpy as np
import pytest

from skipbo_sim import envs
from skipbo_sim.bots.players import read_players
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.envs.codec import WAIT, codec_of
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.games.shared.last_turn import LastTurn
from skipbo_sim.positions.move import Move
from tests.envs.kit import SHORT, erratic
from tests.support import imagined

PAGE = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")

# Players and rules. Large hands and many chips bring out the rare moves.
TABLES = {
    "jackpot": [
        (2, {"max_turns": 80}),
        (3, {"doors": 1, "must_play": True, "buy_held_number": False, "max_turns": 40}),
        (4, {"doors": 4, "purple_chips": 6, "orange_chips": 40, "hand_size": 12, "stock_size": 8}),
        (2, {"copies_per_number": 2, "wilds": 0, "stock_size": 7, "hand_size": 3, "max_turns": 60}),
    ],
    "classic": [(2, {"max_turns": 80}), (6, {"stock_size": 22, "max_turns": 80})],
    "skipbuno": [
        (4, {"hand_size": 24, "phase_to_go_out": True, "uno_plays_per_turn": 1, "max_turns": 6}),
        (10, {"rounds": 2, "max_turns": 20}),
    ],
}


@functools.cache
def positions(name):
    """Those of a game at each table, between `greedy` and `random`, the last one included."""
    game, found = find_game(name), []
    for players, rules in TABLES[name]:
        bots = read_players(game, ["greedy", "random"] * 5)[:players]
        steps = list(play_through(game, game.settle_rules(rules, players), bots, 0, 0))
        found += [step.before for step in steps] + [steps[-1].after]
    return found


def moves_reached(codec, view, choice, mask):
    """By following every action that the masks allow."""
    assert mask.any()
    assert not mask[WAIT]
    for action in np.flatnonzero(mask):
        after = choice.copy()
        _, next_mask = codec.look(view, after, int(action))
        if after["count"] == 1:
            yield Move(codec.game, int(after["moves"][0]))
        else:
            assert next_mask.sum() > 1, "a step with only one action is taken for the learner"
            yield from moves_reached(codec, view, after, next_mask)


@pytest.mark.parametrize("name", NAMES)
def test_the_masks_lead_to_each_legal_move_in_one_way_and_nowhere_else(name):
    codec, lengths = codec_of(find_game(name)), set()
    for state in (state for state in positions(name) if not state.is_over):
        view, choice = state.view(state.seat), codec.new_choice()
        reached = list(moves_reached(codec, view, choice, codec.look(view, choice).mask))
        assert sorted(map(str, reached)) == sorted(map(str, state.legal_moves()))
        lengths |= {np.count_nonzero(codec.paths[move._code]) for move in reached}
    assert lengths == set(range(1, codec.paths.shape[1])), "a kind of move never came up"


@pytest.mark.parametrize("name", NAMES)
def test_every_action_is_part_of_some_move_and_has_its_own_name(name):
    codec = codec_of(find_game(name))
    assert len(np.unique(codec.paths)) == len(set(codec.action_names)) == len(codec.action_names)


def one_of(index, size):
    return np.arange(size) == index


def padded(values, size):
    return [*values, *[0] * (size - len(values))]


def race_parts(view, seats):
    return {
        "hand": [view.holds(number) for number in range(1, 14)],
        "needs": [one_of(view.needs(pile) - 1, 12) for pile in range(1, 5)],
        "stock_top": [one_of(view.stock_top(seat) - 1, 13) for seat in seats],
        "stock_size": [view.stock_size(seat) / 10 for seat in seats],
        "set_aside": [view.set_aside(number) / 10 for number in range(1, 14)],
    }


def jackpot_parts(view, seats):
    def entered(pile, door):
        return view.entered_since_opened(pile, door) / 10 if door <= view.rules.doors else 0

    def by_door(read):
        doors = range(1, view.rules.doors + 1)
        return [padded([read(pile, door) / 100 for door in doors], 4) for pile in range(1, 5)]

    return race_parts(view, seats) | {
        "slot_purple_chips": [view.slot_purple_chips(pile) for pile in range(1, 5)],
        "slot_entered": [view.slot_entered(pile) / 100 for pile in range(1, 5)],
        "door_paid": by_door(view.door_paid),
        "door_opened_on": by_door(view.door_opened_on),
        "set_aside_jackpots": [view.set_aside(number, True) / 10 for number in range(1, 13)],
        "hand_jackpots": [view.holds(number, jackpot=True) for number in range(1, 13)],
        "stock_top_is_jackpot": [view.stock_top_is_jackpot(seat) for seat in seats],
        "orange_chips": [view.orange_chips(seat) / 10 for seat in seats],
        "purple_chips": [view.purple_chips(seat) for seat in seats],
        "slot_chips": [view.slot_chips(pile) / 10 for pile in range(1, 5)],
        "entered_since_opened": [[entered(p, d) for d in range(1, 5)] for p in range(1, 5)],
    }


def classic_parts(view, seats):
    piles = [[*view.discards(pile, seat), *[0] * 5] for seat in seats for pile in range(1, 5)]
    return race_parts(view, seats) | {
        "discard_top": [one_of(cards[0] - 1, 13) for cards in piles],
        "discard_covered": [np.divide(cards[1:5], 10) for cards in piles],
        "discard_size": [np.count_nonzero(cards) / 10 for cards in piles],
        "discard_buried": [card / 10 for cards in piles for card in cards[5:-5]],
        "pile_wilds": [
            [
                number < view.needs(pile) and not view.on_pile(pile, number)
                for number in range(1, 13)
            ]
            for pile in range(1, 5)
        ],
    }


def skipbuno_parts(view, seats):
    groups = range(1, view.groups + 1)
    tops = [view.pile_cards(pile)[-1:] for pile in range(1, 4)]
    return {
        "pile_top": [one_of(top[0] // 16 if top else -1, 5) for top in tops],
        "group_least": [view.group_least(group) / 10 for group in groups],
        "group_owner": [seats.index(view.group_owner(group)) / 10 for group in groups],
        "dead": [view.dead(card) / 10 for card in range(65)],
        "hand": [view.holds(card) for card in range(65)],
        "uno_colour": one_of(view.uno_colour, 4),
        "uno_face": one_of(view.face_of(view.uno_top), 16),
        "needs": [
            one_of(view.needs(pile), 13) | one_of(len(view.pile_cards(pile)) and -1, 13)
            for pile in range(1, 4)
        ],
        "round": one_of(view.round - 1, 10),
        "phase_down": [view.phase_down(seat) for seat in seats],
        "score": [view.score(seat) / 100 for seat in seats],
        "rounds_won": [view.rounds_won(seat) / 10 for seat in seats],
        "group_kind": np.reshape([one_of(view.group_kind(group), 3) for group in groups], (-1, 3)),
        "group_key": [view.group_key(group) / 10 for group in groups],
        "group_size": [len(view.group_cards(group)) / 10 for group in groups],
        "group_wilds": [view.group_cards(group).count(view.WILD) for group in groups],
        "clockwise": view.direction == 1,
        "uno_size": len(view.uno_pile) / 100,
        "has_drawn": view.has_drawn,
        "has_played": view.has_played,
        "uno_plays": view.uno_plays / 10,
        "to_lay": view.to_lay / 10,
        "owes_wild": view.owes_wild,
        "will_reverse": view.will_reverse,
        "will_skip": view.will_skip,
        "will_draw": view.will_draw / 10,
    }


NOT_IN_A_VIEW = {
    "jackpot": {"prices", "left_behind", "last_door", "pile_cards"},
    "classic": {"has_played", "idle_turns"},
    "skipbuno": {
        *("pile_cards", "group_cards", "uno_covered", "taken", "barred", "must_answer"),
        *("played_skip", "splits", "starter", "round_turn"),
    },
}


@pytest.mark.parametrize("name", NAMES)
def test_each_part_of_an_observation_is_what_that_seats_view_says(name):
    codec = codec_of(find_game(name))
    for nth, state in enumerate(positions(name)[::-7]):
        view = state.view(nth % state.players + 1)
        seats = [(view.seat - 1 + place) % state.players + 1 for place in range(state.players)]
        parts = globals()[f"{name}_parts"](view, seats) | {
            "hand_size": [view.hand_size(seat) / 10 for seat in seats],
            "draw_size": view.draw_size / 100,
            "seated": [1] * state.players,
            "to_move": [seat == state.seat and not state.is_over for seat in seats],
            "turn": state.turn / 100,
            "chosen": [],
            "seat": one_of(view.seat - 1, state.players),
            "remembered": np.zeros((12, 2)),
        }
        (seen,) = codec.look(view, codec.new_choice()).observation.view(codec.observation)
        assert set(seen.dtype.names) - set(parts) == NOT_IN_A_VIEW[name]
        for part, given in parts.items():
            expected = np.zeros_like(np.atleast_1d(seen[part]))
            expected[: len(np.atleast_1d(given))] = given
            assert np.allclose(seen[part], expected), part


# Fields of a table that only keep count, or that follow from the rules or from those shown.
# `pools` and the last turns are what history tells of the hidden cards.
_LAST_TURNS = {f"last_turns.{name}" for name in LastTurn.dtype.names}
UNSHOWN = {
    "jackpot": {"pools", "winner"} | _LAST_TURNS,
    "classic": {"pools", "set_aside_size", "free_place"} | _LAST_TURNS,
    "skipbuno": {"winner", "seats.turns", "phase.set_size", "phase.kind", "phase.size"}
    | {"seats.needed", "seats.passed_on"},
}


def fields_of(records, path=""):
    for name in records.dtype.names:
        if not records[name].dtype.names:
            yield path + name, records[name]
        elif name not in ("rules", "house"):
            yield from fields_of(records[name], f"{path}{name}.")


@pytest.mark.parametrize("name", NAMES)
def test_a_change_to_any_field_of_the_table_changes_the_observation(name):
    codec, varies, shown = codec_of(find_game(name)), set(), set()

    def observation(table, view):
        seen = np.empty(codec.size, np.float32), np.empty(len(codec.action_names), bool)
        hand, choice = np.frombuffer(view._hand, np.uint8), codec.new_choice()
        codec._look(table.view(np.uint8), hand, 0, choice, codec.paths, 1, *seen)
        return seen[0]

    views = [state.view(1) for state in positions(name)]
    for before, after in zip(views, views[37:], strict=False):
        table, later = (np.frombuffer(v._table, codec.game.engine.table) for v in (before, after))
        table = np.frombuffer(bytearray(table.tobytes()), table.dtype)
        usual = observation(table, before)
        for (path, field), (_, other) in zip(fields_of(table), fields_of(later), strict=True):
            if path not in shown and (field != other).any():
                kept, field[...] = field.copy(), other
                varies.add(path)
                with contextlib.suppress(IndexError):  # The two need not fit together.
                    shown |= {path} if (observation(table, before) != usual).any() else set()
                field[...] = kept
    assert varies - shown - {"moves", "sides"} == UNSHOWN[name]


def test_a_pile_topped_by_a_blue_2_and_one_topped_by_a_wild_look_different():
    codec, seen = codec_of(find_game("skipbuno")), {}
    for view in (state.view(1) for state in positions("skipbuno")):
        (parts,) = codec.look(view, codec.new_choice()).observation.view(codec.observation)
        for pile in range(1, 4):
            looks = parts["needs"][pile - 1].tobytes() + parts["pile_cards"][pile - 1].tobytes()
            assert seen.setdefault(looks, view.pile_cards(pile)) == view.pile_cards(pile)
    assert any(cards[-1:] == (view.WILD,) for cards in map(tuple, seen.values()))


@pytest.mark.parametrize("name", NAMES)
def test_an_observation_is_the_same_whatever_is_hidden(name):
    env, twin = (envs.aec_env(name, 4, SHORT[name]) for _ in range(2))
    env.reset(seed=2)
    twin.reset(seed=2)
    differed = 0
    while not env._episodes.ended[0]:
        state, seen = env._episodes.state(0), env.observe(env.agent_selection)
        if not seen["observation"].view(env.observation_parts)["chosen"].any():
            # The twin steps into another world. An illegal action shows it without changing it.
            other = imagined(state, differed)
            differed += other != state
            twin.reset()
            twin._episodes._states[:] = np.frombuffer(other._data, state._game.engine.state)
            twin.step(-1)
            assert twin._episodes.state(0) == other
            assert (twin.observe(env.agent_selection)["observation"] == seen["observation"]).all()
        env.step(erratic(seen["observation"], seen["action_mask"]))
    assert differed > 10


def test_only_the_mover_sees_the_first_actions_of_its_move():
    env = envs.aec_env("skipbuno")
    env.reset(seed=0)
    before = env.observe("seat_2")
    env.step(env.action_names.index("wild"))
    (mine,) = env.observe("seat_1")["observation"].view(env.observation_parts)
    assert [env.action_names[action] for action in np.flatnonzero(mine["chosen"])] == ["wild"]
    assert env.render().endswith("Chosen so far: wild")
    assert (env.observe("seat_2")["observation"] == before["observation"]).all()
    assert not env.observe("seat_2")["action_mask"].any()


def rows_under(heading, pattern):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(pattern, section, re.MULTILINE)


@pytest.mark.parametrize("name", NAMES)
def test_the_page_has_each_part_of_the_observation_at_its_place(name):
    codec = codec_of(find_game(name))
    real = [
        (str(offset // 4), part, " by ".join(map(str, kind.shape or (1,))))
        for part, (kind, offset) in codec.observation.fields.items()
    ]
    assert rows_under(codec.game.title, r"^\| (\d+) \| `(\w+)` \| ([\d by]+) \|") == real
    sizes = rows_under(codec.game.title, r"^(\d+) numbers and (\d+) actions")
    assert sizes == [(str(codec.size), str(len(codec.action_names)))]


@pytest.mark.parametrize("name", NAMES)
def test_the_page_has_each_action_at_its_number(name):
    codec, listed = codec_of(find_game(name)), []
    row = r"^\| (\d+)(?:-(\d+))? \| `([^`]+)`(?: to `([^`]+)`)? \| [A-Z]"
    for first, last, first_name, last_name in rows_under(codec.game.title, row):
        listed += range(int(first), int(last or first) + 1)
        assert codec.action_names[int(first)] == first_name
        assert codec.action_names[listed[-1]] == (last_name or first_name)
    assert listed == list(range(len(codec.action_names)))
