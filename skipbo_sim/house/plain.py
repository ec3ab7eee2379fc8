"""A house rule as plain Python. It gives the right answer, or an error with the user's line."""

import ctypes
import itertools
import sys
from types import FrameType, FunctionType
from typing import Any, NoReturn

import numpy as np

from skipbo_sim.bots.own.plain import record_at
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.referee import ALLOWS, Call
from skipbo_sim.house.operations import carrying_out
from skipbo_sim.house.signatures import Stage
from skipbo_sim.native.user_code.digest import digest_of
from skipbo_sim.native.user_code.reasons import located
from skipbo_sim.native.user_code.snapshot import Snapshot, is_in_a_copy
from skipbo_sim.positions.history import history_of
from skipbo_sim.positions.members import whole_arguments
from skipbo_sim.positions.move import Move, no_such_member
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import HouseRuleError, InputError, shown

MOST_LINES = 100_000  # In one call.
_FOR_BOTS_ONLY = "ask", "history", "imagine", "memory", "win_chance"


class _Endless(BaseException):
    """No Exception, so that a rule's own `except` lets it pass."""


class RuleView(View):
    """A view without what only a bot can have."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        if name in _FOR_BOTS_ONLY or name.startswith("random"):
            raise InputError(
                f"A house rule has no view.{name}. A reaction has referee.roll(sides) for luck, and"
                " referee.remember(place, value) to keep a number for view.remembered(place)."
            )
        return object.__getattribute__(self, name)

    def __dir__(self) -> list[str]:
        return [*self._game.schema.of_view, "rules"]


class _PlainReferee:
    def __init__(self, stage: Stage, state: Array) -> None:
        self._stage, self._state = stage, state

    def __dir__(self) -> list[str]:
        return [order.name for order in self._stage.orders]

    def __getattr__(self, name: str) -> Any:
        stage = self._stage
        order = next((order for order in stage.orders if order.name == name), None)
        if order is None:
            raise no_such_member(f"The referee of {stage.game.title}", name, self)

        def carry_out(*given: Any, **named: Any) -> int:
            numbers = whole_arguments(stage.game, f"referee.{name}", order.signature, given, named)
            return carrying_out(order, stage.listening).call(self._state, numbers)

        return carry_out


def numbers_at(address: int, count: int) -> Array:
    return np.frombuffer(ctypes.string_at(address, 4 * count), np.int32)


class PlainRule:
    def __init__(self, stage: Stage, name: str, function: FunctionType) -> None:
        self._stage, self.name, self.role = stage, name, stage.roles[name]
        self._function = Snapshot().copy_of(function)
        self._digest, self._calls = digest_of(self._function), itertools.count(1)

    def respond(self, table_at: int, hand_at: int, call_at: int) -> int:
        """As the entry of a Function does."""
        call = record_at(call_at, Call.dtype)
        seat, given, out = int(call["seat"]), int(call["given"]), int(call["out"])
        if self.role.is_reaction:
            result = self._react(seat, ctypes.string_at(given, Event.dtype.itemsize), out)
        else:
            view, numbers = self._view(table_at, hand_at, seat), numbers_at(given, call["count"])
            answer = self._verdict_to_count if call["is_only_counting"] else self._answer
            result = np.array([answer(view, n)[0] for n in numbers.tolist()], np.int32)
        ctypes.memmove(out, result.ctypes.data, result.nbytes)
        return 0

    def explain_dead_end(self, table_at: int, hand_at: int) -> NoReturn:
        seat = int(record_at(table_at, self._stage.game.engine.table)["seat"])
        view = self._view(table_at, hand_at, seat)
        move = view.legal_moves()[-1]
        what = f"leave seat {seat + 1} no legal move: `allows` forbids all, such as '{move}'"
        raise HouseRuleError(f"{located(what, *self._answer(view, move._code)[1])}.")

    def _view(self, table_at: int, hand_at: int, seat: int) -> View:
        game = self._stage.game
        table = ctypes.string_at(table_at, game.engine.table.itemsize)
        return RuleView(game, table, ctypes.string_at(hand_at, game.engine.hand.itemsize), seat + 1)

    def _answer(self, view: View, number: int) -> tuple[int, tuple[str, int]]:
        """With the line that gave it."""
        is_verdict, highest = self.role.number == ALLOWS, self.role.highest
        answer, place = self._run(view, Move(self._stage.game, number) if is_verdict else number)
        if not isinstance(answer, int | float | np.generic) or answer not in range(highest + 1):
            wanted = "True or False" if is_verdict else f"a whole number from 0 to {highest:,}"
            what = f"fail: `{self.name}` returned {shown(answer)}, and must return {wanted}"
            raise HouseRuleError(f"{located(what, *place)}.")
        return int(answer), place

    def _verdict_to_count(self, view: View, move: int) -> tuple[int, object]:
        try:
            return self._answer(view, move)
        except HouseRuleError:
            return True, None

    def _react(self, seat: int, event: bytes, state_at: int) -> Array:
        """On a copy, which the view follows as the referee changes it."""
        game, state = self._stage.game, record_at(state_at, self._stage.listening)
        records = state["table"], state["hands"][seat : seat + 1]
        table, hand = (np.asarray(one).reshape(1).view(np.uint8).data for one in records)
        view = RuleView(game, table, hand, seat + 1)  # type: ignore[arg-type]
        self._run(view, history_of(game, event)[0], _PlainReferee(self._stage, state))
        after = np.frombuffer(state.tobytes(), np.uint8)
        state["log"]["room"] = 0  # Should the rule have kept the referee.
        return after

    def _run(self, *arguments: Any) -> tuple[Any, tuple[str, int]]:
        """The result, and the last line that ran."""
        code, lines_left = self._function.__code__, MOST_LINES
        place = code.co_filename, code.co_firstlineno

        def follow(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal lines_left, place
            if not is_in_a_copy(frame):
                return None
            if event == "line":
                lines_left, place = lines_left - 1, (frame.f_code.co_filename, frame.f_lineno)
                if lines_left < 0:
                    raise _Endless
            return follow

        tracer = sys.gettrace()
        sys.settrace(follow)
        try:
            result = self._function(*arguments)
        except _Endless:
            what = f"loop: `{self.name}` has not returned after {MOST_LINES:,} lines"
            raise HouseRuleError(f"{located(what, *place)}.") from None
        except (Exception, SystemExit) as error:
            what = f"fail: `{self.name}` raised {type(error).__name__}: {error}"
            raise HouseRuleError(f"{located(what.rstrip(': .'), *place)}.") from error
        finally:
            sys.settrace(tracer)
        # A digest is too slow for every call, so it is taken after 1, 2, 4, 8... of them.
        if next(self._calls).bit_count() == 1 and digest_of(self._function) != self._digest:
            what = f"fail: `{self.name}` changes a variable outside itself"
            raise HouseRuleError(
                f"{located(what, code.co_filename, code.co_firstlineno)}, so one game could sway"
                " the next. Keep numbers with referee.remember(place, value)."
            )
        return result, place
