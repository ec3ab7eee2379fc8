"""The games, opinions and playouts of `rollouts`.

It runs with this checkout's package or with the release's, so it uses only what both have.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through, steps_of
from skipbo_sim.engine.agents import Agent, LoadedBot, take_seat
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.events import SHUFFLED, Event
from skipbo_sim.engine.loop import Control, move_loop, to_the_end
from skipbo_sim.games import find_game
from skipbo_sim.games.classic.cards import CARD_BITS
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.native.records import Bare, blank, editable, layout
from skipbo_sim.support.arrays import Array


class Table(NamedTuple):
    players: int
    rules: dict[str, Any]
    bot: str  # It plays the moves out, in every seat.
    bot_is_the_releases: bool
    has_stocks: bool


TABLES = {
    "jackpot": Table(2, {}, "master", bot_is_the_releases=True, has_stocks=True),
    "classic": Table(2, {}, "planner", bot_is_the_releases=False, has_stocks=True),
    "skipbuno": Table(4, {"uno_plays_per_turn": 1, "starter": "random"}, "planner", False, False),
}
Cards = tuple[int, ...]


class Position(NamedTuple):
    game: str
    seed: int
    deal: int
    path: tuple[int, ...]  # Each move's place among the legal moves, in the order of their words.
    moves_made: int


class Opinion(NamedTuple):
    chosen: str
    chances: dict[str, float]


_words = functools.cache(str)


def moves_in(state: sim.State) -> dict[str, sim.Move]:
    return dict(sorted((_words(move), move) for move in state.legal_moves()))


@functools.lru_cache(1)
def _replay(game: str, seed: int, deal: int, path: tuple[int, ...]) -> list[sim.State]:
    table = TABLES[game]
    states = [sim.new_game(game, table.players, seed, rules=table.rules, deal=deal)]
    for place in path:
        states.append(states[-1].apply(list(moves_in(states[-1]).values())[place]))
    return states


def states_up_to(position: Position) -> list[sim.State]:
    return _replay(*position[:-1])[: position.moves_made + 1]


def path_of_masters(game: str, seed: int, deal: int) -> tuple[int, ...]:
    found, table = find_game(game), TABLES[game]
    rules, seating = found.settle_rules(table.rules, table.players), [read_player(found, "master")]
    steps = play_through(found, rules, seating * table.players, seed, deal)
    return tuple(list(moves_in(step.before)).index(str(step.move)) for step in steps)


@functools.cache
def _loaded(game: str, bot: str) -> tuple[Array, object]:
    player = read_player(find_game(game), bot)
    return player.record(find_game(game)), player  # The player keeps its weights alive.


@functools.cache
def chooser(game: str, bot: str) -> Callable[[bytes], int]:
    """From a state's bytes to a move's code, by a bot that has just taken its seat."""
    agent, ask = blank(Agent), steps_of(find_game(game).engine)._ask
    agent["bot"] = _loaded(game, bot)[0]
    seated = agent.tobytes()
    return lambda state: ask(Bare(state), Bare(bytearray(seated)))


def choice(position: Position, bot: str) -> str:
    state = states_up_to(position)[-1]
    return str(sim.Move(state._game, chooser(position.game, bot)(state._data)))


def chances(position: Position, bot: str, moves: Sequence[str] = ()) -> dict[str, float]:
    """What `view.win_chance` gives for `master`. By default, of every legal move."""
    state, judge = states_up_to(position)[-1], _loaded(position.game, bot)[0].ctypes.data
    view, legal = state.view(state.seat), moves_in(state)
    return {move: view._chance_by(judge, legal[move]) for move in moves or legal}


def opinion(position: Position, bot: str) -> Opinion:
    return Opinion(choice(position, bot), chances(position, bot))


def cards_in(hand: Array) -> Cards:
    """Of a game with stocks. Classic's hand is a queue, and Jackpot's has a count for each card."""
    if "queue" in hand.dtype.names:
        queue, mask = int(hand["queue"]), (1 << CARD_BITS) - 1
        return tuple(queue >> at & mask for at in range(0, queue.bit_length(), CARD_BITS))
    return tuple(np.repeat(np.arange(len(hand["copies"])), hand["copies"]).tolist())


@functools.lru_cache(50_000)
def hand_of(game: str, cards: Cards) -> Array:
    hand = blank(find_game(game).engine.hand)
    if "queue" in hand.dtype.names:
        hand["queue"] = sum(card << CARD_BITS * place for place, card in enumerate(cards))
    else:
        hand["copies"] = np.bincount(np.array(cards, int), minlength=len(hand["copies"]))
        hand["cards"] = sum(1 << card for card in set(cards))
    return hand


def _imagined(state: sim.State, table: bytes, seeds: Sequence[int]) -> Array:
    engine, view = state._game.engine, state.view(state.seat)
    seen, imagine = (table, view._hand, state.seat - 1, view._events), steps_of(engine).imagine
    worlds = bytearray().join(imagine(*seen, seed) for seed in seeds)
    return np.frombuffer(worlds, engine.state)


def unseen_cards(state: sim.State) -> list[int]:
    """Those in neither of two players' hands, nor open: the sampler's draw pile, with no stocks."""
    table = editable(state._game.engine.table, state._fields["table"].tobytes())
    table["seats"]["stock_size"] = 1
    held = cards_in(state._fields["hands"][2 - state.seat])
    np.add.at(table["set_aside"], np.array(held, int), 1)
    table["seats"]["hand_size"][2 - state.seat] = 0
    (world,) = _imagined(state, table.tobytes(), [0])
    pile = world["deck" if "deck" in world.dtype.names else "draw_pile"]  # The release has both.
    return pile[: world["table"]["draw_size"]].tolist()


def _with_rivals_hand(state: sim.State, held: Cards, pile: Cards, seeds: Sequence[int]) -> Array:
    """Worlds of two players with that hand, and with that draw pile if one is given.

    The game's sampler deals all else. It leaves those cards out because they are set aside for it.
    """
    real, rival = state._fields["table"], 2 - state.seat
    table = editable(state._game.engine.table, real.tobytes())
    np.add.at(table["set_aside"], np.array(held + pile, int), 1)
    table["seats"]["hand_size"][rival] = 0
    worlds = _imagined(state, table.tobytes(), seeds)
    worlds["table"], worlds["hands"][:, rival] = real, hand_of(state._game.name, held)
    worlds["deck"][:, : len(pile)] = pile
    return worlds


def _with_real_hands(state: sim.State, seeds: Sequence[int]) -> Array:
    real = state._fields
    if not TABLES[state._game.name].has_stocks:
        worlds = _imagined(state, real["table"].tobytes(), seeds)
        worlds["hands"], worlds["draw_pile"] = real["hands"], real["draw_pile"]
        return worlds
    # Whoever sees every hand knows which cards a remade draw pile has.
    is_remade = SHUFFLED in np.frombuffer(state._events, Event.dtype)["kind"]
    pile = tuple(real["deck"][: real["table"]["draw_size"] * is_remade].tolist())
    return _with_rivals_hand(state, cards_in(real["hands"][2 - state.seat]), pile, seeds)


@functools.cache
def _playing_out(engine: Any) -> Callable[..., int]:
    play_on = move_loop(engine, to_the_end)
    working = layout(state=engine.state, agents=(Agent, engine.max_seats), tallies=engine.tallies)

    def play_out(worlds: Array, move: int, bot: LoadedBot, wins: Array, control: Control) -> int:
        space = scratch(working)
        for nth in range(len(worlds)):
            copy_record(space.state, worlds[nth])
            for seat in range(space.state.table.players):
                take_seat(space.agents[seat], bot, 0, 0, seat)
            fault = play_on(space.state, space.agents, space.tallies, control, 0, True, int64(move))
            if fault != LEGAL:
                return fault
            wins[nth] = space.state.table.winner == worlds[nth].table.seat
        return LEGAL

    takes = ArrayType(engine.state), int, LoadedBot, ArrayType(np.int64), Control
    return entry(play_out, *takes).call


def _wins(state: sim.State, moves: Sequence[str], worlds: Array) -> Array:
    game, legal, wins = state._game, moves_in(state), np.zeros((len(moves), len(worlds)), np.int64)
    play, bot = _playing_out(game.engine), _loaded(game.name, TABLES[game.name].bot)[0]
    for move, row in zip(moves, wins, strict=True):
        if (fault := play(worlds, legal[move]._code, bot, row, blank(Control))) != LEGAL:
            raise RuntimeError(f"A playout made an illegal move: {game.words.faults[fault]}.")
    return wins.sum(axis=1)


def _seeds(position: Position, block: int, playouts: range) -> Array:
    entropy = [position.seed, position.deal, position.moves_made, block]
    return np.random.default_rng(entropy).integers(2**62, size=playouts.stop)[playouts.start :]


def wins_in_block(
    position: Position, moves: Sequence[str], block: int, hands: Sequence[Cards], playouts: range
) -> list[int]:
    """By move, on common cards. The rival gets the `hands` in turn, or the game's sampler's."""
    state, seeds = states_up_to(position)[-1], _seeds(position, block, playouts)
    if not hands:
        worlds = _imagined(state, state._fields["table"].tobytes(), seeds.tolist())
        return _wins(state, moves, worlds).tolist()
    turns = np.array(playouts) % len(hands)
    parts = (
        _with_rivals_hand(state, hands[turn], (), seeds[turns == turn].tolist())
        for turn in np.unique(turns)
    )
    return sum(_wins(state, moves, worlds) for worlds in parts).tolist()


def wins_with_real_hands(position: Position, moves: Sequence[str], playouts: int) -> list[int]:
    state, seeds = states_up_to(position)[-1], _seeds(position, 0, range(playouts))
    return _wins(state, moves, _with_real_hands(state, seeds.tolist())).tolist()
