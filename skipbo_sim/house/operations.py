"""What a reaction can have the referee do: the operations of every game, and a game's own."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from skipbo_sim.engine.contract import HOUSE_MEMORY, NOBODY, BaseState
from skipbo_sim.engine.events import Event, emit
from skipbo_sim.engine.referee import HOUSE_KINDS, Operation, Referee, seat_named
from skipbo_sim.engine.schema import checked
from skipbo_sim.engine.streams import below
from skipbo_sim.native.jit import Entry, entry, inlined
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.records import Layout
from skipbo_sim.support.wording import counted

memory_place = checked("A place in the memory", 0, HOUSE_MEMORY - 1)
_value = checked("A number to remember", -(10**9), 10**9)
_sides = checked("The number of sides", 1, 1_000_000)


@inlined
def remember(state: Any, place: int, value: int) -> int:
    """Keep a whole number for the rest of the game, for `view.remembered(place)`."""
    memory = state.table.house.memory
    state.refereed.has_noted |= memory[memory_place(place)] != _value(value)
    memory[place] = value
    return value


@inlined
def roll(state: BaseState, sides: int) -> int:
    """A random number from 1 to `sides`."""
    return below(state.chance_stream, _sides(sides)) + 1


def _ending(referee: Referee) -> Callable[[Any, int], int]:
    before_ending = referee.before_ending

    @inlined
    def end_game(state: Any, winner: int) -> int:
        """End the game, won by that seat. With 0 nobody wins, and it counts as unfinished."""
        seat = seat_named(state, winner) if winner else NOBODY
        before_ending(state, seat)
        state.table.winner = seat
        state.table.over = state.refereed.named_the_winner = True
        return 1

    return end_game


@dataclass(frozen=True, eq=False)
class Order:
    """An operation of one game, with the kind of the event that tells of it."""

    operation: Operation
    kind: int

    @property
    def name(self) -> str:
        return self.operation.function.__name__

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        given = list(inspect.signature(self.operation.function).parameters.values())[1:]
        return inspect.Signature([one.replace(annotation=one.empty) for one in given])

    def words(self, event: Event) -> str:
        amount = counted(event.amount, self.operation.unit)
        return self.operation.told.format(whose=event.detail, amount=amount)


@functools.cache
def orders_of(referee: Referee) -> tuple[Order, ...]:
    common = Operation(_ending(referee), "the game ends"), Operation(remember), Operation(roll)
    operations = enumerate((*referee.operations, *common), HOUSE_KINDS)
    return tuple(Order(operation, kind) for kind, operation in operations)


@functools.cache
def carrying_out(order: Order, listening: Layout) -> Entry:
    """(state, the user's numbers): what the operation returns."""
    function, kind, is_told = order.operation.function, order.kind, bool(order.operation.told)
    first, *others = order.signature.parameters
    of_a_seat, of_a_pile = int(first in ("seat", "winner")), int(first == "pile")

    def carry_out(state: Any, numbers: Any) -> int:
        log, whose = state.log, numbers[0]
        if not is_told:
            return function(state, *numbers)
        # Before the events that it brings about, such as cards drawn.
        emit(state, kind, whose * of_a_seat - 1, place=whose * of_a_pile - 1, detail=whose)
        place, done = log.count - 1, function(state, *numbers)
        state.refereed.has_acted |= done != 0
        if not done and log.count == place + 1:
            log.count = place
        elif place < log.room:
            records_at(log.address, log.room, Event)[place].amount = done
        return done

    return entry(carry_out, listening, (int,) * (1 + len(others)))
