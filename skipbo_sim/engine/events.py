"""What happens in a game, as data. Replays, and the tables that replay games, are made from it.

The rules call `emit`. Whoever listens plays on a state with one more field, the log. For any other
state the calls are not even compiled, so a run that doesn't listen pays nothing.
"""

import functools
from typing import Any

from skipbo_sim.engine.contract import BaseState, Engine
from skipbo_sim.engine.luck import LoadedScorekeeper, Luck
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import clear_record, records_at
from skipbo_sim.native.records import Int8, Int32, Layout, Record, layout

NONE = -1  # For a seat, card or place that an event doesn't have.
IN_THE_DEAL = 0  # The `move` of what happens before the first one. No game has a move 0.

# The kinds that mean the same in every game that has them. A game numbers its own from OWN_KINDS.
TURN_BEGAN = 0
DREW = 1  # `card`, face down: only that seat has seen it.
PLAYED = 2  # `card` on `place`.
DISCARDED = 3  # `card`, on `place` if there are several.
PASSED = 4
TURNED_UP = 5  # `card` is the seat's new stock card, and `amount` cards are left in its stock.
HAND_PLAYED_OUT = 6
PILE_CLOSED = 7  # The pile `place` reached 12, and left the table.
SHUFFLED = 8  # The draw pile was remade, and has `amount` cards.
GAME_ENDED = 9  # `seat` won, if anybody did.
ROUND_BEGAN = 10  # Round number `amount`. The whole deck is shuffled and dealt.
ROUND_ENDED = 11  # Round number `amount`. `seat` won it, if anybody did.
OWN_KINDS = 12

OF_A_STOCK_GAME = range(ROUND_BEGAN)  # The kinds of a game that is one race to empty a stock.

_NAMES = (
    *("turn_began", "drew", "played", "discarded", "passed", "turned_up", "hand_played_out"),
    *("pile_closed", "shuffled", "game_ended", "round_began", "round_ended"),
)


def kinds_named(*shared: int, **own: int) -> dict[int, str]:
    """For a game to declare the kinds that it emits."""
    return {kind: _NAMES[kind] for kind in shared} | {kind: name for name, kind in own.items()}


class Event(Record):
    kind: Int8
    seat: Int8  # Who did it, or whom it happened to.
    card: Int8
    place: Int8
    amount: Int32
    detail: Int32  # A second number, for the few kinds that need one.
    turn: Int32
    move: Int32  # The move that brought it about.


class EventLog(Record):
    """The events of the game under way. They lie in an array that Python owns."""

    address: int
    room: int
    count: int  # Past `room`, events are counted and lost, and the caller must start over.
    move: int  # The one that is being made.
    muted: int  # The set of kinds that are left out, where only house rules listen.
    # For the observer, if there is one: see observers.py.
    observer: int  # The address of its code, or 0.
    notes: int  # The address of its notes,
    tallies: int  # and of its tallies.
    game: int  # Counted from the start of the batch.
    block: int
    shown: int  # How many of the events it has been shown.
    has_notes: bool  # Whether they are those of this game.
    scorekeeper: LoadedScorekeeper
    luck: Luck


class ListeningState(BaseState):
    """For annotations. The real record is a game's own state, and then the log."""

    log: EventLog


@functools.cache
def listening_layout(engine: Engine) -> Layout:
    return layout(**{name: engine.state[name] for name in engine.state.names or ()}, log=EventLog)


def played_layout(engine: Engine, listens: bool = False) -> Layout:
    """Of the state that moves are made on. A log that nobody listens to stays all zeros."""
    return listening_layout(engine) if listens or engine.refereed_step else engine.state


@inlined
def start_log(log: EventLog) -> None:
    log.count, log.shown, log.move, log.has_notes = 0, 0, IN_THE_DEAL, False
    clear_record(log.luck)


def _emit(
    state: Any, kind: int, seat: int = NONE, card: int = NONE, place: int = NONE, amount: int = 0,
    detail: int = 0,
) -> None:  # fmt: skip
    log = state.log
    if log.muted >> kind & 1:
        return
    log.count += 1
    if log.count <= log.room:
        event = records_at(log.address, log.room, Event)[log.count - 1]
        event.kind, event.seat, event.card, event.place = kind, seat, card, place
        event.amount, event.detail = amount, detail
        event.turn, event.move = state.table.turns, log.move


def _note_move(state: Any, move: int) -> None:
    state.log.move = move


def _call_observer(state: Any) -> None:
    log = state.log
    if log.observer and log.count <= log.room:
        call_entry(log.observer, (state,))
        log.shown = log.count


emit = only_if_it_has("log", _emit)
note_move = only_if_it_has("log", _note_move)
# The loop calls this after the deal and after each move. The rules call it only where a position
# would otherwise pass unseen: a later round's deal, or a turn that ends without a move.
call_observer = only_if_it_has("log", _call_observer)


@inlined
def events_at(log_address: int) -> tuple[int, int]:
    """The address and count of a log's events. An agent's is 0 where none is kept."""
    if not log_address:
        return 0, 0
    log = records_at(log_address, 1, EventLog)[0]
    return log.address, log.count
