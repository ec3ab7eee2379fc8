"""How a game declares what its views and moves tell a bot: once, for Python and compiled code."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import LEGAL, BaseTable, Engine
from skipbo_sim.engine.events import NONE
from skipbo_sim.engine.streams import FIRST_BOT, below, fraction, start_at, stream_start
from skipbo_sim.native.jit import Entry, F, compiled, entry, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Int32, Layout, Record, layout
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError

ME = -(2**40)  # The default of a `seat` argument. No user would type this number.
MEMORY_SIZE = 256
_LONGEST_LIST = 2048  # More than any deck has cards.
_EVENT_CODES = 128  # An event's card or place is a signed byte.
_FNV_PRIME = np.uint64(0x100000001B3)

TableT = TypeVar("TableT", bound=BaseTable)
HandT = TypeVar("HandT", bound=Record)


class Listing(Record):
    """Where a member puts a list. The real record has room for a game's most legal moves too."""

    count: int
    values: Annotated[ArrayOf[Int32], _LONGEST_LIST]


class ViewData(NamedTuple, Generic[TableT, HandT]):
    """What a member of a view works from. Users' code never gets hold of it."""

    table: TableT
    hand: HandT
    agent: Agent
    seat: int  # From 0.


AnyView: TypeAlias = ViewData[Any, Any]


class Gives(Enum):
    VALUE = auto()  # An int, bool or float, as annotated.
    LIST = auto()
    MOVE = auto()  # Or None, where the function gives the game's number for no move.
    MOVES = auto()


@dataclass(frozen=True, eq=False)
class Member:
    function: Callable[..., Any]
    gives: Gives
    is_attribute: bool
    wraps: Callable[..., Any] | None = None  # The function whose name and arguments it has.

    @property
    def declared(self) -> Callable[..., Any]:
        return self.wraps or self.function

    @property
    def name(self) -> str:
        return self.declared.__name__

    @property
    def is_listed(self) -> bool:
        return self.gives in (Gives.LIST, Gives.MOVES)

    @functools.cached_property
    def kind(self) -> Any:
        return self.declared.__annotations__["return"]

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        """What a user passes: whole numbers only."""
        given = list(inspect.signature(self.declared).parameters.values())[1 + self.is_listed :]
        return inspect.Signature([one.replace(annotation=one.empty) for one in given])


class Column(NamedTuple):
    member: Member
    labels: tuple[str, ...] = ()  # If its values stand for these words.


class MoveSum(NamedTuple):
    """The total `amount` of a move's events of one kind."""

    kind: int
    meaning: str
    is_luck: bool = False  # Whether the mover learns it only after choosing.


class Schema:
    """The members of a game's views and moves. Each decorator takes a function to be compiled."""

    def __init__(self, engine: Engine, no_move: int) -> None:
        self.engine, self.no_move = engine, no_move
        self.of_view: dict[str, Member] = {}
        self.of_move: dict[str, Member] = {}
        self.columns: dict[str, Column] = {}  # The position, in a run's frames.
        self.move_sums: dict[str, MoveSum] = {}  # What a move brought about, in `run.moves()`.
        self.house_columns = ["fallbacks"]  # In `run.players`. They are 0 without house rules.
        self.listing: Layout = layout(
            count=np.int64, values=(np.int32, max(engine.max_moves, _LONGEST_LIST))
        )
        self._entries: dict[Member, Entry] = {}
        self._telling_numbers: Callable[[AnyView, Listing], None] = _no_numbers
        self.events_show(card=lambda card: card, pile=lambda place: place + 1)
        _declare_common(self)

    def add(self, function: F, gives: Gives, *, is_attribute: bool) -> F:
        self.of_view[function.__name__] = Member(inlined(function), gives, is_attribute)
        return function

    def attribute(self, function: F) -> F:
        """(view) -> int or bool."""
        return self.add(function, Gives.VALUE, is_attribute=True)

    def constant(self, name: str, value: int, meaning: str) -> None:
        def named(view: AnyView) -> int:
            return value

        named.__name__ = named.__qualname__ = name
        named.__doc__ = meaning
        self.attribute(named)

    def method(self, function: F) -> F:
        """(view, numbers...) -> int, bool or float. An argument named `move` is a move."""
        return self.add(function, Gives.VALUE, is_attribute=False)

    def list(self, function: F) -> F:
        """(view, out, numbers...), which calls `give(out, number)`. Bare, it is an attribute."""
        return self.add(function, Gives.LIST, is_attribute=function.__code__.co_argcount == 2)

    def tactic(self, function: F) -> F:
        """(view, numbers...) -> a legal move, or no move. Asked only of the seat to move."""
        return self.add(function, Gives.MOVE, is_attribute=False)

    def move_attribute(self, function: F) -> F:
        """(move) -> int or bool. Python runs it as it stands, so it can't use intrinsics."""
        self.of_move[function.__name__] = Member(inlined(function), Gives.VALUE, True)
        return function

    def move_attributes(self, *predicates: Callable[[int], bool]) -> None:
        """The same for those of a game's moves.py, which are compiled already."""
        self.of_move |= {one.__name__: Member(one, Gives.VALUE, True) for one in predicates}

    def column(self, labels: tuple[str, ...] = ()) -> Callable[[F], F]:
        """(view) -> int or bool, or (view, out) for a list of numbers."""

        def declare(function: F) -> F:
            gives = Gives.LIST if function.__code__.co_argcount == 2 else Gives.VALUE
            member = Member(inlined(function), gives, is_attribute=True)
            self.columns[member.name] = Column(member, labels)
            return function

        return declare

    def column_of(self, member: str) -> None:
        """A view's attribute as a column too."""
        self.columns[member] = Column(self.of_view[member])

    def events_show(self, card: Callable[[int], int], pile: Callable[[int], int]) -> None:
        """How `view.history` gives an event's card and place, as a view would name them."""
        # NONE, being -1, finds the last value.
        self.event_cards: Array = np.array([*map(card, range(_EVENT_CODES)), NONE], np.int64)
        self.event_piles: Array = np.array([*map(pile, range(_EVENT_CODES)), 0], np.int64)

    def seeded_by(self, function: F) -> F:
        """(view, out), which gives a few numbers that tell positions apart.

        Outside a run they seed the view's random numbers, as in a world that a bot imagines. So
        stored runs of users' bots depend on them.
        """
        self._telling_numbers = inlined(function)
        return function

    @functools.cached_property
    def seating(self) -> Entry:
        """(a ViewData's fields): make the agent ready for a view outside a run."""
        telling_numbers = self._telling_numbers

        def seat_outside_a_run(table: BaseTable, hand: Any, agent: Agent, seat: int) -> int:
            out, seed = scratch(Listing), np.uint64(table.players)
            out.count = 0
            give(out, table.turns)
            telling_numbers(ViewData(table, hand, agent, seat), out)
            for place in range(out.count):
                seed = (seed ^ np.uint64(out.values[place])) * _FNV_PRIME
            start_at(agent.stream, stream_start(seed, table.moves, FIRST_BOT + seat))
            agent.log_address = agent.followed.size = 0
            for word in range(MEMORY_SIZE):
                agent.memory.words[word] = 0
            return 0

        return entry(seat_outside_a_run, self.engine.table, self.engine.hand, Agent, int)

    def legal_only(self) -> Callable[[AnyView, int], int]:
        """For tactics: a compiled function that hands back a move, or no move if it is illegal."""
        fault, no_move = self.engine.fault, self.no_move

        def if_legal(view: AnyView, move: int) -> int:
            return move if fault(view.table, view.hand, move) == LEGAL else no_move

        return compiled(if_legal)

    def takes(self, member: Member) -> tuple[Any, ...]:
        """The arguments of a view member's entry: a ViewData's fields, a listing and the user's."""
        numbers = (int,) * len(member.signature.parameters)
        return self.engine.table, self.engine.hand, Agent, int, self.listing, numbers

    def entry(self, member: Member) -> Entry:
        """A view's member as machine code, which is kept on disk."""
        if member not in self._entries:
            made = entry(_reader(member), *self.takes(member))
            self._entries.setdefault(member, made)
        return self._entries[member]


def _reader(member: Member) -> Callable[..., int]:
    function = member.function

    def read_list(table: Any, hand: Any, agent: Any, seat: int, out: Any, numbers: Any) -> int:
        out.count = 0
        function(ViewData(table, hand, agent, seat), out, *numbers)
        return out.count

    def read_float(table: Any, hand: Any, agent: Any, seat: int, out: Any, numbers: Any) -> Any:
        return np.float64(function(ViewData(table, hand, agent, seat), *numbers)).view(np.int64)

    def read_number(table: Any, hand: Any, agent: Any, seat: int, out: Any, numbers: Any) -> int:
        return function(ViewData(table, hand, agent, seat), *numbers)

    return read_list if member.is_listed else read_float if member.kind is float else read_number


@inlined
def give(out: Listing, number: int) -> None:
    out.values[out.count] = number
    out.count += 1


@inlined
def _no_numbers(view: AnyView, out: Listing) -> None:
    pass


def checked(noun: str, low: int, high: int) -> Callable[[int], int]:
    """A compiled function that hands back a user's number, or refuses it if out of range."""
    refusal = f"{noun} must be from {low} to {high}."

    @inlined
    def check(number: int) -> int:
        if not low <= number <= high:
            raise InputError(refusal)
        return number

    return check


@inlined
def seat_index(view: AnyView, seat: int) -> int:
    if seat == ME:
        return view.seat
    if not 1 <= seat <= view.table.players:
        raise InputError("A seat must be from 1 to view.players.")
    return seat - 1


def declare_legal_moves(schema: Schema) -> None:
    list_moves = schema.engine.list_moves

    def legal_moves(view: AnyView, out: Listing) -> None:
        """Every distinct move that you may make."""
        out.count = list_moves(view.table, view.hand, out.values)

    schema.add(legal_moves, Gives.MOVES, is_attribute=False)


def _declare_common(schema: Schema) -> None:
    declare_legal_moves(schema)

    @schema.attribute
    def seat(view: AnyView) -> int:
        """Your seat."""
        return view.seat + 1

    @schema.attribute
    def players(view: AnyView) -> int:
        """How many seats there are."""
        return view.table.players

    @schema.attribute
    def turn(view: AnyView) -> int:
        """The number of this turn, counting every player's, from 1."""
        return view.table.turns

    @schema.method
    def random(view: AnyView) -> float:
        """A random number from 0 up to, but not, 1."""
        return fraction(view.agent.stream)

    @schema.method
    def random_below(view: AnyView, count: int) -> int:
        """A random whole number from 0 to `count` - 1, such as an index into a list."""
        if count < 1:
            raise InputError("random_below needs a count of 1 or more. Is the list empty?")
        return below(view.agent.stream, count)
