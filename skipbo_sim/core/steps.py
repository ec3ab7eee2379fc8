"""An engine's functions one at a time, for Python to call. Each compiles when first used."""

import functools
from collections.abc import Callable
from typing import Any

from numba import int32, int64

from skipbo_sim.core.bots import BOT, MIND, Mind, ask, take_seat
from skipbo_sim.core.engine import LEGAL, Engine
from skipbo_sim.core.jit import entry, inlined
from skipbo_sim.core.records import Array, Record, scratch
from skipbo_sim.core.streams import CARDS, CHANCE, start_at, stream_start

GAME_OVER = -1  # The fault of any move after the end.


@inlined
def start_streams(state: Record, seed: int, deal: int) -> None:
    start_at(state.card_stream, stream_start(seed, deal, CARDS))
    start_at(state.chance_stream, stream_start(seed, deal, CHANCE))


class Steps:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def _compile(self, function: Callable[..., int], *more: Any) -> Callable[..., int]:
        return entry(function, self._engine.state, *more, home=self._engine.home).call

    @functools.cached_property
    def deal(self) -> Callable[[Record, int, int], int]:
        set_up = self._engine.set_up

        def deal_game(state: Record, seed: int, deal: int) -> int:
            start_streams(state, seed, deal)
            set_up(state)
            return 0

        return self._compile(deal_game, int64, int64)

    @functools.cached_property
    def list_moves(self) -> Callable[[Record, Array], int]:
        list_moves = self._engine.list_moves

        def legal_moves(state: Record, moves: Array) -> int:
            table = state.table
            return 0 if table.over else list_moves(table, state.hands[table.seat], moves)

        return self._compile(legal_moves, int32[::1])

    @functools.cached_property
    def apply(self) -> Callable[[Record, int], int]:
        """Make the move if it is legal, and return its fault."""
        fault, step, tallies = self._engine.fault, self._engine.step, self._engine.tallies

        def apply_move(state: Record, move: int) -> int:
            table = state.table
            broken = GAME_OVER if table.over else fault(table, state.hands[table.seat], move)
            if broken == LEGAL:
                table.moves += 1
                step(state, move, scratch(tallies))
            return broken

        return self._compile(apply_move, int64)

    @functools.cached_property
    def imagine(self) -> Callable[[Record, int], int]:
        """Fill in a state that has only its table and the hand of the seat to move."""
        imagine = self._engine.imagine

        def imagine_world(state: Record, seed: int) -> int:
            start_streams(state, seed, 0)
            imagine(state)
            return 0

        return self._compile(imagine_world, int64)

    @functools.cached_property
    def ask(self) -> Callable[[Record, Mind], int]:
        """The move that a seated bot chooses for the seat to move."""

        def ask_bot(state: Record, mind: Mind) -> int:
            return ask(state.table, state.hands[state.table.seat], mind, mind.bot.address)

        return self._compile(ask_bot, MIND)


@functools.cache
def steps_of(engine: Engine) -> Steps:
    return Steps(engine)


@functools.cache
def seating_step() -> Callable[[Mind, Record, int, int, int], int]:
    def seat_bot(mind: Mind, bot: Record, seed: int, deal: int, seat: int) -> int:
        take_seat(mind, bot, seed, deal, seat)
        return 0

    return entry(seat_bot, MIND, BOT, int64, int64, int64).call
