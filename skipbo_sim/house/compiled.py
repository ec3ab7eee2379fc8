"""A house rule as machine code, which hands to Python any call that it can't make exactly."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.bots.own.compiled_history import event_numbers, event_type
from skipbo_sim.bots.own.compiled_view import (
    move_type,
    plain_view_type,
    start_workspace,
    workspace_of,
)
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.referee import ALLOWS, Call, Number
from skipbo_sim.engine.schema import ViewData
from skipbo_sim.house.operations import Order, carrying_out
from skipbo_sim.house.signatures import Role, Stage
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.memory import address_of, copy_record, records_at, scratch
from skipbo_sim.native.records import Layout, layout
from skipbo_sim.native.user_code.compiling import CompiledFunction
from skipbo_sim.native.user_code.opaque import Opaque, entry_caller, glue, unwrap, wrap

_MOST_ROUNDS = 10_000  # Then Python takes over, which can tell where a loop is.


class _Types(NamedTuple):
    view: Opaque
    move: Opaque
    event: Opaque
    referee: Opaque  # Holds (the state, an `undo`).
    undo: Layout  # The state before the first operation.


@functools.cache
def _types_of(stage: Stage) -> _Types:
    game, undo = stage.game, layout(is_saved=bool, state=stage.listening)
    move, referee = move_type(game), Opaque.holding(f"{game.name} referee", (stage.listening, undo))
    for order in stage.orders:
        referee.add_method(order.name, order.signature, _carrier(stage, order), {})
    view = plain_view_type(game, "view of a rule", move, ())
    return _Types(view, move, event_type(game, move), referee, undo)


def _carrier(stage: Stage, order: Order) -> Callable[[Any, Any], int]:
    call = entry_caller(lambda: carrying_out(order, stage.listening))

    def carry_out(referee: Any, numbers: Any) -> int:
        state, undo = unwrap(referee)
        if not undo.is_saved:
            undo.is_saved = True
            copy_record(undo.state, state)
        return call((state,), (numbers,))

    return carry_out


def _question(stage: Stage, role: Role, call: Any) -> Callable[..., int]:
    types, workspace_layout, highest = _types_of(stage), workspace_of(stage.game), role.highest
    view_type, move = types.view, types.move
    as_given = glue((lambda code: wrap(move, code)) if role.number == ALLOWS else (lambda n: n))

    def answer(table: Any, hand: Any, asked: Call) -> int:
        workspace = scratch(workspace_layout)
        start_workspace(workspace, 0)
        view = wrap(view_type, (ViewData(table, hand, scratch(Agent), asked.seat), workspace, ()))
        given = records_at(asked.given, asked.count, Number)
        answers, done = records_at(asked.out, asked.count, Number), 0
        try:
            while done < asked.count:
                number = call(0, view, as_given(np.int64(given[done].value)))
                if number is None or not 0 <= number <= highest:
                    break
                answers[done].value = number
                done += 1
        except Exception:
            pass
        return 0 if done == asked.count else call_python(asked.callback, (table, hand, asked))

    return answer


def _question_of_all(stage: Stage, role: Role, call: Any) -> Callable[..., int]:
    view_type, workspace_layout = _types_of(stage).view, workspace_of(stage.game)
    count, highest, room = role.numbers, role.highest, layout(listed=(np.int64, role.numbers))

    def answer(table: Any, hand: Any, asked: Call) -> int:
        workspace, found, fit = scratch(workspace_layout), scratch(room), True
        start_workspace(workspace, 0)
        view = wrap(view_type, (ViewData(table, hand, scratch(Agent), asked.seat), workspace, ()))
        try:
            call(0, view, address_of(found))
        except Exception:
            return call_python(asked.callback, (table, hand, asked))
        answers = records_at(asked.out, count, Number)
        for place in range(count):
            answers[place].value = found.listed[place]
            fit &= (found.listed[place] >= 0) & (found.listed[place] <= highest)
        return 0 if fit else call_python(asked.callback, (table, hand, asked))

    return answer


def _reaction(stage: Stage, role: Role, call: Any) -> Callable[..., int]:
    view_type, _, event_kind, referee, undo_layout = _types_of(stage)
    workspace_layout, listening = workspace_of(stage.game), stage.listening
    numbers_of = event_numbers(stage.game)

    def react(table: Any, hand: Any, asked: Call) -> int:
        workspace, undo = scratch(workspace_layout), scratch(undo_layout)
        start_workspace(workspace, 0)
        view = wrap(view_type, (ViewData(table, hand, scratch(Agent), asked.seat), workspace, ()))
        event = wrap(event_kind, numbers_of(records_at(asked.given, 1, Event)[0], asked.seat))
        state, undo.is_saved = records_at(asked.out, 1, listening)[0], False
        try:
            call(0, view, event, wrap(referee, (state, undo)))
            return 0
        except Exception:
            pass
        if undo.is_saved:
            copy_record(state, undo.state)
        return call_python(asked.callback, (table, hand, asked))

    return react


def compiled_rule(stage: Stage, role: Role, function: FunctionType) -> CompiledFunction:
    """Raises NotCompiledError."""
    engine = stage.game.engine
    returns = None if role.is_reaction else bool if role.number == ALLOWS else int
    asking = _reaction if role.is_reaction else _question_of_all if role.numbers else _question
    make_entry = functools.partial(asking, stage, role)
    return CompiledFunction(
        function, {}, returns, make_entry, (engine.table, engine.hand, Call),
        arguments=len(role.arguments), most_rounds=_MOST_ROUNDS, numbers=role.numbers,
    )  # fmt: skip
