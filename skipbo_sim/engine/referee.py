"""What a game provides so that users can write house rules for it, and how it calls them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from skipbo_sim.engine.contract import BaseState, BaseTable
from skipbo_sim.engine.schema import checked
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record
from skipbo_sim.native.registry import address_for
from skipbo_sim.support.errors import InputError

FORBIDDEN = 100  # The fault of a move that only a house rule forbids.
HOUSE_KINDS = 32  # A game's kinds of event lie below, and those of its operations from here on.
# A user's functions are numbered: `allows`, the game's own questions, and one for each event.
ALLOWS, OWN_QUESTIONS, REACTIONS = 0, 1, 4
FUNCTIONS = REACTIONS + HOUSE_KINDS
MOST_AT_ONCE = 1000  # Chips, cards or points in one operation.

how_much = checked("A number of chips or cards", 0, MOST_AT_ONCE)


class Question(NamedTuple):
    """A function `name(view, argument)` that a user may write. It gives a whole number."""

    name: str
    argument: str
    highest: int
    about: int | None = None  # The kind of event that `review` needs for it.
    numbers: int = 0  # If set, it is always asked of all those from 1 to this at once.


class Operation(NamedTuple):
    """What a user's reaction can have the referee do."""

    # (state, whole numbers...), compiled. It checks the numbers, and returns how much was done.
    function: Callable[..., int]
    # For replays: ("seat {whose} gets {amount}", "chip"). `whose` is its first number.
    told: str = ""
    unit: str = ""


@inlined
def _nothing(first: Any, second: Any = 0, third: Any = 0) -> Any:
    return False


@dataclass(frozen=True, eq=False)
class Referee:
    """A game's `adapters/referee.py` declares one, as REFEREE.

    Every function is `@compiled` or `@inlined`.
    """

    operations: tuple[Operation, ...]
    # (move): higher for a better one to fall back on, when a bot's own is forbidden.
    preference: Callable[[int], int]
    questions: tuple[Question, ...] = ()
    # (state, a move's events, tallies): apply the answers to questions about what happened, and
    # `note_act` of each that makes a difference.
    review: Callable[[Any, Any, Any], None] = _nothing
    # (table, hand): apply the answers to the first question, if the next decision depends on them.
    # Returns whether they make a difference.
    prepare: Callable[[Any, Any], bool] = _nothing
    rewrites: str | None = None  # The option that `prepare` changes, from `table.house.usual`.
    # (state, winner): a rule is about to end the game.
    before_ending: Callable[[Any, int], None] = _nothing
    columns: tuple[str, ...] = ()  # What its operations count for each seat, in `state.house_row`.


class Function(Record):
    """A user's function."""

    address: int  # Of its entry, which takes (table, hand, Call); 0 if the user wrote none.
    callback: int  # The `id` of its Python form.


class HouseCode(Record):
    step: int  # The address of the game's `step` with the reactions.
    unheard: int  # The set of the kinds of event that none of the functions needs.
    dead_end: int  # The `id` of a callback that says why no move is left.
    functions: Annotated[ArrayOf[Function], FUNCTIONS]


class Number(Record):
    value: Int32


class Call(Record):
    """A question is asked of many numbers at once. A reaction is given one event."""

    callback: int
    seat: int  # Whose view it gets.
    given: int  # The address of `count` Numbers, or of the Event.
    count: int
    out: int  # The address of room for the answers, or of the state.
    is_only_counting: bool  # Then no game depends on the answers, and a failure must not end one.


@inlined
def code_of(table: BaseTable) -> HouseCode:
    return records_at(address_for(table.house.key), 1, HouseCode)[0]


@inlined
def call_rule(
    function: Function, table: Any, hand: Any, seat: int, given: int, count: int, out: int,
    is_only_counting: bool = False,
) -> None:  # fmt: skip
    call = scratch(Call)
    call.callback, call.seat, call.is_only_counting = function.callback, seat, is_only_counting
    call.given, call.count, call.out = given, count, out
    call_entry(function.address, (table, hand, call))


@inlined
def answer_to(function: Function, table: Any, hand: Any, seat: int, number: int) -> int:
    given, answer = scratch(Number), scratch(Number)
    given.value = number
    call_rule(function, table, hand, seat, address_of(given), 1, address_of(answer))
    return answer.value


@inlined
def note_act(state: Any, function: int, has_acted: bool) -> None:
    state.refereed.acts[function] += has_acted


@inlined
def seat_named(state: BaseState, seat: int) -> int:
    """A user's seat, counted from 0."""
    if not 1 <= seat <= state.table.players:
        raise InputError("A seat must be from 1 to view.players.")
    return seat - 1


def _note_fallbacks(state: Any, seat: int, count: int) -> None:
    state.house_row.fallbacks[seat] = count


note_fallbacks = only_if_it_has("house_row", _note_fallbacks)
