"""A move, as users hold it."""

import difflib
import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from skipbo_sim.engine.game import Game
from skipbo_sim.native.records import plain
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError, shown


class _KeepsAttributes:
    """Gives a class with slots a `__dict__`, which is no part of its pickle."""


@dataclass(frozen=True, slots=True, repr=False)
class Move(_KeepsAttributes):
    """One move of a game. `str(move)` is its words, which `State.apply` takes as well."""

    _game: Game
    _code: int

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        member = self._game.schema.of_move.get(name)
        if member is None:
            raise no_such_member(f"A move of {self._game.title}", name, self)
        value = vars(self)[name] = member.kind(member.function(self._code))
        return value

    def __hash__(self) -> int:
        return self._code  # The same in every process, and so is the order of a set of moves.

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError(
            "Moves have no order. In place of (score, move) pairs, write max(moves, key=...) or"
            " sorted(moves, key=...)."
        )

    __le__ = __gt__ = __ge__ = __lt__

    def __dir__(self) -> list[str]:
        return list(self._game.schema.of_move)

    def __str__(self) -> str:
        return self._game.words.move(self._code)

    def __repr__(self) -> str:
        return f"<Move: {self}>"


class _Moves(dict[int, Move]):
    def __init__(self, game: Game) -> None:
        self._game = game

    def __missing__(self, code: int) -> Move:
        return self.setdefault(code, Move(self._game, code))


@functools.cache
def moves_of(game: Game) -> Mapping[int, Move]:
    """By their numbers. Each is made once, and so works out each attribute once."""
    return _Moves(game)


def no_such_member(owner: str, name: str, thing: object) -> AttributeError:
    nearest = difflib.get_close_matches(name, dir(thing), n=1)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else f"It has: {', '.join(dir(thing))}."
    return AttributeError(f"{owner} has no {shown(name)}. {hint}", name=None)


@functools.cache
def _codes_by_words(game: Game) -> dict[str, int]:
    return {game.words.move(code).lower(): code for code in game.every_move()}


def move_code(game: Game, move: object) -> int:
    """The engine's number for a Move or its words."""
    if isinstance(move, Move) and move._game is game:
        return move._code
    if isinstance(move, str):
        code = _codes_by_words(game).get(" ".join(move.lower().split()))
        if code is not None:
            return code
    raise IllegalMoveError(
        f"{shown(move)} is not a move of {game.title}. Take one from legal_moves(), or its words."
    )


def move_words(game: Game, code: int) -> str:
    """Words for any number that a bot returned."""
    known = code in _codes_by_words(game).values()
    return game.words.move(code) if known else f"the number {code}"


def bots_refusal(game: Game, state: Array, code: int, fault: int) -> str:
    """The rule against any number that a bot returned in this state."""
    if code not in _codes_by_words(game).values():
        return f"{game.words.faults[fault]}."
    table = plain(state["table"])
    return game.refusal(table, plain(state["hands"][table.seat]), code, fault)
