"""A safety net: a bot's compiled form is held against plain Python on the same few games.

The deals, the rules and the amount of work are fixed, so the verdict is the same in every process.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any

import numpy as np

from skipbo_sim.bots.own.plain import Callback, calling_back, record_at
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.game import Game
from skipbo_sim.native.jit import Entry
from skipbo_sim.native.user_code.snapshot import is_in_a_copy
from skipbo_sim.positions.move import move_words
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import HouseRuleError

_MOVES_A_GAME = 200
_STEPS_A_GAME = 30_000  # The bot's own calls and lines, which bounds a slow or endless bot.


class _GameEnds(BaseException):
    """No Exception, so that a bot's own `except` lets it pass."""


def _kept(agent: Array) -> tuple[Array, ...]:
    """Of asked bots' memories only the size, since their unused words hold whatever was there."""
    return agent["stream"], agent["memory"], agent["followed"]["size"]


def first_difference(game: Game, record: Array, compiled: Entry, plain: Callback) -> str | None:
    """How the two forms differ, or None. `record` is the compiled bot's, with its parameters."""
    differences: list[str] = []
    engine, steps_left = game.engine, 0

    def count_step(frame: FrameType, *_: Any) -> Any:
        nonlocal steps_left
        if not is_in_a_copy(frame):
            return None
        steps_left -= 1
        if steps_left < 0:
            raise _GameEnds
        return count_step

    def both_forms(table_at: int, hand_at: int, agent_at: int) -> int:
        agent, tracer = record_at(agent_at, Agent.dtype), sys.gettrace()
        agent["bot"] = record
        sys.settrace(count_step)
        try:
            expected = plain(table_at, hand_at, agent_at)
        except Exception:
            expected = None
        finally:
            sys.settrace(tracer)
        table, hand = record_at(table_at, engine.table), record_at(hand_at, engine.hand)
        move = None
        with suppress(Exception):
            move = compiled.call(table, hand, agent)
        after = record_at(agent_at, Agent.dtype)
        if move != expected:
            one, other = (
                "an error" if code is None else f"'{move_words(game, code)}'"
                for code in (move, expected)
            )
            differences.append(f"compiled, it gave {one} where Python gave {other}")
        elif move is not None and _kept(agent) != _kept(after):
            differences.append("compiled, it left another memory or drew other random numbers")
        if differences or move is None or table["moves"] >= _MOVES_A_GAME:
            raise _GameEnds
        return move

    referee = record.copy()
    referee["address"] = calling_back(engine).address
    referee["parameters"]["words"][0] = id(both_forms)
    for players in (game.players[0], game.players[1] + 1):
        start = game.before_the_deal(game.settle_rules(None, players), players)
        batch = Batch(engine, start, 0, 0, [referee], np.zeros((1, 1, players), np.uint8))
        batch.compile()
        steps_left = _STEPS_A_GAME
        with suppress(_GameEnds, HouseRuleError), _silenced():
            batch.play()
    return next(iter(differences), None)


class _OtherThreadsOnly:
    """A stream that drops what the thread that made it writes."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._thread = stream, threading.get_ident()

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() == self._thread else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def _silenced() -> Iterator[None]:
    out: Any = _OtherThreadsOnly(sys.stdout)
    errors: Any = _OtherThreadsOnly(sys.stderr)
    with redirect_stdout(out), redirect_stderr(errors):
        yield
