"""How Python reads the members that a game declares for its views."""

import functools
import inspect
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, Gives, Member
from skipbo_sim.native.records import Bare, offset_of
from skipbo_sim.positions.move import move_code, moves_of
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown

_NO_LISTING = Bare(b"")
_WHOLE = int, np.integer, np.bool_
_HUGE = 2**62  # Out of every range, and still a machine integer.


class _Memory(np.ndarray[Any, Any]):
    """An array of whole numbers that refuses a fraction, where numpy would cut it off."""

    def __setitem__(self, index: Any, value: Any) -> None:
        given = np.asarray(value)
        if self.dtype.kind == "i" and given.dtype.kind == "f" and (given != given.round()).any():
            raise InputError(
                f"view.memory holds whole numbers, not {shown(given.tolist())}. Use round(...), or"
                " keep hundredths: view.memory[0] += round(100 * amount)."
            )
        super().__setitem__(index, value)

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        """What is computed from it is an ordinary array or number."""
        return array.view(np.ndarray)[()]

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


def memory_in(data: bytearray, start: int) -> Array:
    return _Memory(MEMORY_SIZE, np.int64, data, start)


@functools.cache
def seat_and_over_at(game: Game) -> tuple[int, int]:
    """Which bytes of a table they are."""
    return offset_of(game.engine.table, "seat"), offset_of(game.engine.table, "over")


@functools.cache
def reader_of(game: Game, member: Member) -> Callable[..., Any]:
    """The member as a method of View. A plain bot spends its time here, so little is looked up."""
    schema, moves, kind = game.schema, moves_of(game), member.kind
    method, arguments = f"view.{member.name}", len(member.signature.parameters)
    is_listed, gives_moves = member.is_listed, member.gives in (Gives.MOVE, Gives.MOVES)
    (seat_at, over_at), room = seat_and_over_at(game), schema.listing.itemsize // 4
    first = offset_of(schema.listing, "values") // 4
    call, takes_a_move = None, list(member.signature.parameters) == ["move"]

    def read(view: Any, /, *given: Any, **named: Any) -> Any:
        nonlocal call
        if takes_a_move and len(given) == 1 and not named:
            given = (move_code(game, given[0]),)
        elif arguments or given or named:
            given = whole_arguments(game, method, member.signature, given, named)
        table, seat = view._table, view.seat - 1
        if gives_moves and (table[seat_at] != seat or table[over_at]):
            return () if is_listed else None
        call = call or schema.entry(member).call
        agent = view._agent or view._own_agent()
        out: Any = np.empty(room, np.int32) if is_listed else _NO_LISTING
        result = call(Bare(table), Bare(view._hand), agent, seat, out, given)
        if is_listed:
            values = out[first : first + result].tolist()
            return tuple(map(moves.__getitem__, values)) if gives_moves else values
        if gives_moves:
            return None if result == schema.no_move else moves[result]
        return struct.unpack("d", struct.pack("q", result))[0] if kind is float else kind(result)

    read.__name__ = read.__qualname__ = member.name
    read.__doc__ = member.declared.__doc__
    return read


def whole_arguments(
    game: Game, method: str, signature: inspect.Signature, given: Any, named: Any
) -> tuple[int, ...]:
    """What a user passed to a method, for its compiled code."""
    names = signature.parameters
    if named or len(given) != len(names):
        try:
            bound = signature.bind(*given, **named)
        except TypeError as error:
            raise TypeError(f"{method}({', '.join(names)}): {error}") from None
        bound.apply_defaults()
        given = bound.args
    numbers = []
    for name, value in zip(names, given, strict=True):
        if name == "move":
            numbers.append(move_code(game, value))
        elif isinstance(value, _WHOLE):
            numbers.append(max(-_HUGE, min(int(value), _HUGE)))
        else:
            raise InputError(f"{method}: {name} is a whole number, not {shown(value)}.")
    return tuple(numbers)
