"""`view.ask`, `view.history` and `view.imagine`, compiled and in Python."""

import functools
import pickle
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.engine.events import DREW
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.positions.state import State, events_of
from tests.bots.random_bots import outcome, verdict
from tests.support import imagined, opening, played, random_positions

SHORT = {"jackpot": {"stock_size": 6}, "classic": {"stock_size": 3}, "skipbuno": {"rounds": 1}}


def rows(name, bot, deals=5):
    batch = played(name, [bot] * 4, deals, **SHORT[name])
    return batch.state.tobytes(), {key: list(column) for key, column in batch.columns.items()}


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_that_only_asks_plays_the_asked_bots_games(name, capsys):
    bots = [
        f"{bot.name}({bot.playouts_parameter}=4)" if bot.playouts_parameter else bot.name
        for bot in find_game(name).bots
    ]

    def follower(view, which=0):
        view.memory[:] = -1  # The asked bot's memory lies elsewhere.
        view.ask(bots[which])
        return view.ask(bots[which])

    for which, bot in enumerate(bots):
        assert rows(name, functools.partial(follower, which=which)) == rows(name, bot), bot
    assert "plain Python" not in capsys.readouterr().err


def test_in_python_too_a_followed_bot_keeps_its_plan_beside_other_bots():
    def follower(view):
        others = {bot: view.ask(bot) for bot in ("greedy", "planner(budget=1)")}
        assert set(others.values()) <= set(view.legal_moves())
        return view.ask(f" {'planner'.title()}()")

    assert rows("skipbuno", follower, 2) == rows("skipbuno", "planner", 2)


def test_a_plan_is_dropped_when_its_move_is_not_made():
    def fickle(view):
        advice, moves = view.ask("planner"), view.legal_moves()
        if view.memory[0] and advice != view.imagine().view(view.seat).ask("planner"):
            raise ValueError("A view of a world has no plan, so the two should agree.")
        move = moves[view.random_below(len(moves))] if view.random() < 0.3 else advice
        view.memory[0] = move != advice
        return move

    assert verdict(fickle, game="skipbuno", players=4, rounds=1)[0] == "compiled"


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("exprt", "Did you mean 'expert'"),
        ("planner(caution=-1)", "caution must be a number from 0"),
        (len, "call it"),
    ],
)
def test_a_wrong_bot_is_explained(bot, words):
    with pytest.raises(sim.InputError, match=words):
        opening("jackpot").view(1).ask(bot)


def test_a_misspelt_bot_in_compiled_code_is_explained_with_its_line():
    with pytest.raises(sim.BotError, match=r"Did you mean 'expert'.*blocks\.py, line"):
        sim.simulate("jackpot", lambda view: view.ask("exprt"), 1)


def test_a_text_parameter_can_name_the_bot_to_ask(capsys):
    bot = functools.partial(lambda view, base="expert": view.ask(base), base="miser")
    assert rows("jackpot", bot) == rows("jackpot", "miser")
    assert "plain Python" not in capsys.readouterr().err


def test_unused_words_in_an_asked_bots_memory_do_not_keep_a_bot_from_being_compiled(capsys):
    assert rows("skipbuno", lambda view: view.ask("planner")) == rows("skipbuno", "planner")
    assert "plain Python" not in capsys.readouterr().err


def test_only_the_seat_to_move_gets_an_answer():
    state = opening("jackpot")
    assert state.view(1).ask("expert") in state.legal_moves()
    assert state.view(2).ask("expert") is None


def weighed(events):
    total = 0
    for event in events:
        numbers = event.turn + 3 * event.seat + 5 * event.card + 7 * event.pile + event.amount
        total = (31 * total + numbers + len(event.kind) + (event.move is None)) % 9973
    return total


def dreamer(view):
    """Its moves hang on its history, and on all that it can read from a few worlds."""
    world, moves = view.imagine(), view.legal_moves()
    total = weighed(view.history[view.memory[0] :])
    view.memory[0] = len(view.history)
    branches = [world.apply(move) for move in moves[:2]]
    for after in branches:
        for _ in range(3):
            if not after.is_over:
                after = after.apply(after.view(after.seat).ask("random"))
        other = after.view(view.next_seat)
        other.memory[1] += after.turn + after.players + (after.winner == view.seat)
        total += int(other.memory[1]) + weighed(other.history[::-1][:30]) + other.random_below(9)
        total += len(after.legal_moves()) + len(other.legal_moves()) + (other.greedy_move() is None)
        total += sum(other.imagine().view(view.seat).hand) + other.rules.max_turns
    total += weighed(branches[0].view(1).history[-9:]) + weighed(world.view(2).history[-9:])
    return moves[total % len(moves)] if total % 4 == 0 else view.greedy_move()


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_histories_and_worlds_are_the_same_compiled_and_in_python(name):
    assert verdict(dreamer, game=name, players=4, **SHORT[name])[0] == "compiled"


def twin_of(state):
    """It differs in all that the mover can't see, the cards that others drew included."""
    events = events_of(state).copy()
    events["card"][(events["kind"] == DREW) & (events["seat"] != state.seat - 1)] = 1
    twin = State(state._game, imagined(state, 1, state._events)._data, events.tobytes())
    assert twin != state
    assert twin._events != state._events
    return twin


@pytest.mark.parametrize("name", NAMES)
def test_nothing_hidden_leaks(name):
    def answers(state):
        view = state.view(state.seat)
        world = view.imagine()
        moves = [view.ask(bot) for bot in ("random", "planner", "search(playouts=4)")]
        return pickle.dumps(state.view(state.seat)), view.history, world, world._events, moves

    for state in list(random_positions(opening(name, seed=1), 1, 90))[::15]:
        assert answers(state) == answers(twin_of(state))


@pytest.mark.parametrize("name", NAMES)
def test_a_world_fits_the_view_of_any_seat_and_each_is_another(name):
    *_, state = random_positions(opening(name, seed=2), 2, 60)
    for seat in range(1, 5):
        view = state.view(seat)
        worlds = [view.imagine() for _ in range(3)]
        assert len({state, *worlds}) == 4
        for world in worlds:
            assert isinstance(world, sim.State)
            assert (world.view(seat), world.view(seat).history) == (view, view.history)
            for other in range(1, 5):
                assert len(world.view(other).hand) == view.hand_size(other)


@pytest.mark.parametrize("name", NAMES)
def test_a_history_grows_and_shows_only_ones_own_draws(name):
    states = list(random_positions(opening(name, seed=4), 4, 80))
    for before, after in pairwise(state.view(2).history for state in states):
        assert len(after) > len(before) or after[-1].kind == "turn_began"
        assert after[: len(before)] == before
    draws = [event for event in after if event.kind == "drew"]
    assert {(event.seat == 2, event.card >= 0) for event in draws} == {(True, True), (False, False)}
    dealt = [event.card for event in draws if event.seat == 2 and event.move is None]
    assert sorted(dealt) == sorted(states[0].view(2).hand)


def test_counting_cards_from_the_history_agrees_with_the_table():
    shuffles = 0
    for state in random_positions(opening("jackpot", seed=4), 4, 300):
        view, aside, piles = state.view(1), Counter(), {pile: [] for pile in range(1, 5)}
        for event in view.history:
            if event.kind == "shuffled":
                aside, shuffles = Counter(), shuffles + 1
            elif event.kind == "discarded":
                aside[event.card] += 1
            elif event.kind == "played":
                piles[event.pile].append(event.card)
            elif event.kind == "pile_closed":
                aside, piles[event.pile] = aside + Counter(piles[event.pile]), []
        assert all(view.set_aside(number) == aside[number] for number in range(1, 14))
    assert shuffles


def reader(view):
    return (
        view.legal_moves()[weighed(view.history) % 2 - 1] if view.turn < 9 else view.ask("greedy")
    )


def test_a_bot_that_reads_the_history_replays():
    game = find_game("jackpot")
    bots, rules = [read_player(game, reader)] * 2, game.settle_rules({}, 2)
    *_, last = play_through(game, rules, bots, 0, 0)
    assert last.after.view(1)._table == played("jackpot", bots, 1).state["table"].tobytes()


def test_only_a_bot_that_reads_the_history_has_it_kept():
    game = find_game("jackpot")
    assert read_player(game, reader).record(game)["reads_log"]
    assert not read_player(game, lambda view: view.ask("exprt")).record(game)["reads_log"]


def weigher(view, grid=np.eye(2), row=[1, 0.5], worth={"play": 1.0, "wild": -1}, *, size=1):  # noqa: B006, B008
    def score(move):
        facts = np.array([move.from_stock, -view.cost(move) / 4])
        by_kind = worth["play"] * move.is_play + worth["wild" if move.is_wild else "play"]
        return grid[view.turn % 2] @ facts + row[move.pile % 2] * size + by_kind

    return max(view.legal_moves(), key=score)


def test_tables_are_parameters_of_a_compiled_bot():
    given = {
        "grid": np.array([[9.0, 1], [2, 3]]),
        "row": [0.5, 2],
        "worth": {"play": 2, "wild": 0.5},
    }
    changed = functools.partial(weigher, **given)
    assert verdict(changed)[0] == "compiled"
    first, second = (read_player(find_game("jackpot"), bot) for bot in (weigher, changed))
    assert first.digest == second.digest  # So there is one compile for both.
    assert first.identity["parameters"] == {"size": 1}
    assert second.name.endswith("row[0]=0.5,row[1]=2.0,worth[play]=2.0,worth[wild]=0.5)")
    by_hand = outcome(lambda view: weigher(view, **given), is_compiled=False)[0]
    assert outcome(changed, is_compiled=False)[0] == by_hand != outcome(weigher, False)[0]


def test_a_table_of_any_size_can_stand_in_for_none():
    def wide(view, weights=None):
        return view.legal_moves()[-int(weights[view.turn * 99] % 2)]

    assert verdict(functools.partial(wide, weights=np.arange(5000.0)))[0] == "compiled"


def test_a_bot_may_not_write_to_its_table():
    def learner(view, seen=np.zeros(3)):  # noqa: B008
        seen[0] += 1
        return view.greedy_move()

    with pytest.raises(RuntimeError, match="changes a variable outside itself"):
        played("jackpot", [learner] * 2, 1)


def test_a_table_can_be_typed(tmp_path):
    (tmp_path / "a.py").write_text("def bot(view, w=[[1.0, 2], [3, 4]], k=1): pass")

    def read(text):
        return read_player(find_game("jackpot"), f"{tmp_path}/a.py:bot({text})")

    bot = read("w = [[1, 2e1], [-3, 4]], k=2")
    assert bot.arguments == {"w": [[1, 20], [-3, 4]], "k": 2}
    assert bot == read("k=2,w[0][1]=20,w[1][0]=-3") == read_player(find_game("jackpot"), bot.spec)
    for wrong in ("w=[1,2]", "w=3", "w[2][0]=1", "w=[[1,2],[3,four]]"):
        with pytest.raises(sim.InputError, match=r"cells w\[0\]\[0\] to w\[1\]\[1\]|NAME=VALUE"):
            read(wrong)


def test_tune_searches_a_table():
    def scorer(view, weights=np.array([-1.0, 0.0])):  # noqa: B008
        moves = view.legal_moves()
        return max(moves, key=lambda move: weights[0] * move.is_play + weights[1] * move.from_stock)

    small = {"generations": 8, "games": 40, "confirm": 200, "rules": {"max_turns": 200}, "jobs": 1}
    with pytest.raises(sim.InputError, match=r"as in weights=-2\.0\.\.1"):
        sim.tune(scorer, **small)
    tuned = sim.tune(scorer, against="greedy", vary={"weights": (-5, 5)}, **small)
    assert tuned.title.startswith("Tuning made scorer stronger")
    assert tuned.bot.keywords["weights"].sum() > 0
    assert read_player(find_game("jackpot"), tuned.bot).name == tuned.table["bot"][1]
