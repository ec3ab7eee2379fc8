"""Playing many games in one compiled call, and recording a row for each."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent, LoadedBot, take_seat
from skipbo_sim.engine.contract import LEGAL, NOBODY, Engine, is_among_winners, start_streams
from skipbo_sim.engine.events import (
    Event,
    EventLog,
    ListeningState,
    call_observer,
    played_layout,
    start_log,
)
from skipbo_sim.engine.loop import Control, KeepingControl, KeptMove, move_loop, to_the_end
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.engine.observers import (
    TALLY_BLOCKS,
    Observer,
    compiled_observer,
)
from skipbo_sim.engine.referee import note_fallbacks
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import ArrayType, Entry, entry, inlined
from skipbo_sim.native.memory import address_of, copy_record, read_as, records_at
from skipbo_sim.native.records import ArrayOf, Layout, blank, layout, offset_of
from skipbo_sim.support.arrays import Array

LOG_FULL = -3
LUCK = "luck"  # The name of a seat's column.
_USUAL_MOVES, _MOST_MOVES = 1 << 12, 1 << 25  # Room on the tape at first: for a game, and in all.
_USUAL_EVENTS = 1 << 15  # Room in the log at first: enough for any deal, and for all but stalls.


@inlined
def _start_silently(state: Any, agents: ArrayOf[Agent], game: int, deal: int) -> None:
    pass


@inlined
def _start_listening(state: ListeningState, agents: ArrayOf[Agent], game: int, deal: int) -> None:
    start_log(state.log)
    state.log.game, state.log.block = game, deal % TALLY_BLOCKS
    for agent in agents:
        agent.log_address = address_of(state.log)


@inlined
def log_has_room(state: ListeningState, context: Any) -> bool:
    return state.log.count <= state.log.room


@functools.cache
def game_starter(engine: Engine, listens: bool) -> Callable[..., None]:
    """A compiled function that seats the bots and deals. `game` counts from the batch's start."""
    set_up, state_layout = engine.set_up, engine.state
    start_log_if_any = _start_listening if listens else _start_silently

    @inlined
    def start_game(
        state: Any, agents: Array, start: Any, bots: Array, seating: Array, seed: int, deal: int,
        game: int,
    ) -> None:  # fmt: skip
        for seat in range(len(seating)):
            take_seat(agents[seat], bots[seating[seat]], seed, deal, seat)
        copy_record(read_as(state, state_layout), start)
        start_streams(state, seed, deal)
        start_log_if_any(state, agents, game, deal)
        set_up(state)
        call_observer(state)

    return start_game


def _read_the_tape(table: Any, hand: Any, agent: Agent) -> int:
    """The bot of every seat when kept moves are played back. The loop moves the tape on."""
    control = records_at(agent.bot.parameters.words[0], 1, KeepingControl)[0]
    if control.kept >= control.room:
        return -1
    return int64(records_at(control.tape, control.room, KeptMove)[control.kept].code)


@functools.cache
def _tape_reader(engine: Engine) -> Entry:
    return entry(_read_the_tape, engine.table, engine.hand, Agent)


@functools.cache
def _compiled_batch(engine: Engine, listens: bool) -> Callable[..., int]:
    start_game, finish = game_starter(engine, listens), engine.finish
    goes_on = log_has_room if listens else to_the_end
    play_on = move_loop(engine, goes_on)

    def play_games(
        start: Any, seed: int, deals: Array, bots: Array, seatings: Array, state: Any,
        agents: Array, words: Array, picks: Array, rows: Array, tallies: Array, control: Control,
    ) -> int:  # fmt: skip
        _, per_deal, players = seatings.shape
        for game in range(len(deals) * per_deal):
            nth_deal, nth_seating = divmod(game, per_deal)
            deal, seating = deals[nth_deal], seatings[nth_deal, nth_seating]
            block = tallies[deal % TALLY_BLOCKS]
            start_game(state, agents, start, bots, seating, seed, deal, game)
            outcome = play_on(state, agents, block, control, 0, False, 0)
            if outcome != LEGAL:
                return outcome
            if not goes_on(state, 0):
                return LOG_FULL
            finish(state, block)
            for seat in range(players):
                note_fallbacks(state, seat, agents[seat].fallbacks)
            for column in range(len(picks)):
                rows[column, game] = words[picks[column]]
            control.games = game + 1
        return LEGAL

    takes = (
        *(engine.state, int, ArrayType(np.int64), ArrayType(LoadedBot), ArrayType(np.uint8, 3)),
        played_layout(engine, listens),
        *(ArrayType(Agent), ArrayType(np.int32), ArrayType(np.uint16), ArrayType(np.int32, 2)),
        *(ArrayType(engine.tallies), KeepingControl),
    )
    return entry(play_games, *takes).call


def seat_column(seat: int, name: str) -> str:
    """The name of a stored column that is about one seat, counted from 1."""
    return f"seat{seat}_{name}"


def row_words(engine: Engine, players: int) -> dict[str, int]:
    """Each recorded column, and which 32-bit word of the state holds it."""
    table = offset_of(engine.state, "table")
    offsets = {name: table + offset_of(engine.table, name) for name in ("winner", "turns", "moves")}
    for row in (name for name in engine.state.names or () if name in ("row", "house_row")):
        fields = engine.state[row]
        for name in fields.names or ():
            at = offset_of(engine.state, row) + offset_of(fields, name)
            if fields[name].shape:
                offsets |= {seat_column(seat + 1, name): at + 4 * seat for seat in range(players)}
            else:
                offsets[name] = at
    return {name: offset // 4 for name, offset in offsets.items()}


def _luck_words(engine: Engine, players: int) -> dict[str, int]:
    first = offset_of(played_layout(engine, True), "log") + offset_of(EventLog.dtype, "luck")
    return {seat_column(seat + 1, LUCK): first // 4 + seat for seat in range(players)}


@dataclass
class Batch:
    """Some deals to play. `seatings[deal, game, seat]` says which of `bots` sits there."""

    engine: Engine
    start: Array  # The state before the deal.
    seed: int
    first_deal: int
    bots: Sequence[Array]  # LoadedBot records.
    seatings: Array
    observer: Observer | None = None
    first_notes: Array = None  # The observer's as each game begins, if they are not zeros.
    scattered: Array = None  # The deals' numbers, if they don't follow on from `first_deal`.
    keeps_moves: bool = False  # Whether `play` leaves those of all its games in `moves`.
    moves: Array = None  # If given, these are played back, and no `bots` are needed.
    scorekeeper: Array = None  # A LoadedScorekeeper. With it, `columns` has each seat's luck.

    def __post_init__(self) -> None:
        deals, per_deal, players = self.seatings.shape
        self.games: int = deals * per_deal
        in_a_row = self.first_deal + np.arange(deals, dtype=np.int64)
        self.deals: Array = in_a_row if self.scattered is None else self.scattered
        has_luck = self.scorekeeper is not None
        self._words = row_words(self.engine, players) | _luck_words(self.engine, players * has_luck)
        # An odd stride keeps the columns from competing for the same lines of the CPU's cache.
        self._rows = np.empty((len(self._words), (self.games + 31) // 32 * 32 + 16), np.int32)
        is_followed = has_luck or self.observer is not None
        self._listens = is_followed or any(bot["reads_log"] for bot in self.bots)
        self._state = blank(played_layout(self.engine, self._listens))
        self.control = blank(KeepingControl)

    @property
    def state(self) -> Array:
        """The game under way. After a failure, the position in which it came."""
        return np.ndarray((), self.engine.state, self._state.data)

    @property
    def watched(self) -> Layout:
        """All that others look at while it plays."""
        return layout(state=self._state.dtype, control=self.control.dtype)

    def keep_watched_in(self, record: Array) -> None:
        """Before play: keep those in a record that another process can see."""
        self._state, self.control = record["state"], record["control"]

    def compile(self) -> None:
        """Do now what the first `play` would, so that it doesn't count as playing time."""
        _compiled_batch(self.engine, self._listens)
        if self.observer:
            compiled_observer(self.observer, self.engine)

    def play(self) -> int:
        """LEGAL when all is played, else STOPPED or the fault of the move in `control`.

        Afterwards `tallies` has the game's counts by block, and `observed` the observer's.
        """
        events = _USUAL_EVENTS
        while True:
            if self._listens:
                log, self._events = self._state["log"], np.empty(events, Event.dtype)
                log["address"], log["room"] = self._events.ctypes.data, events
            if (outcome := self._play_from_the_start()) != LOG_FULL:
                return outcome
            events *= 8

    def _play_from_the_start(self) -> int:
        room = min(_USUAL_MOVES * self.games, _MOST_MOVES)
        while True:
            tape, outcome = self._put_in_tape(room), self._play_once()
            if outcome != LEGAL or not self.keeps_moves:
                return outcome
            if (room := int(self.control["kept"])) <= len(tape):
                self.moves = tape[:room]
                return outcome

    def _put_in_tape(self, room: int) -> Array:
        is_playback = self.moves is not None and not self.keeps_moves
        tape = np.empty(room * self.keeps_moves, np.uint16)
        if is_playback:
            tape, reader = np.array(self.moves, np.uint16), blank(LoadedBot)
            reader["address"] = _tape_reader(self.engine).address
            reader["parameters"]["words"][0] = self.control.ctypes.data
            self.bots = [reader] * (int(self.seatings.max()) + 1)
        control = self.control
        control["tape"], control["room"], control["kept"] = tape.ctypes.data, len(tape), 0
        return tape

    def _play_once(self) -> int:
        self.control["games"], self.tallies = 0, np.zeros(TALLY_BLOCKS, self.engine.tallies)
        if self.scorekeeper is not None:
            self._state["log"]["scorekeeper"] = self.scorekeeper
        if self.observer:
            log = self._state["log"]
            notes = np.zeros(2, self.observer.notes.dtype)
            if self.first_notes is not None:
                notes[1] = self.first_notes
            self.observed = np.zeros(TALLY_BLOCKS, self.observer.tallies.dtype)
            log["observer"] = compiled_observer(self.observer, self.engine).address
            log["notes"], log["tallies"] = notes.ctypes.data, self.observed.ctypes.data
        return _compiled_batch(self.engine, self._listens)(
            self.start,
            self.seed,
            self.deals,
            np.array(self.bots, LoadedBot.dtype),
            np.ascontiguousarray(self.seatings, np.uint8),
            self._state,
            np.zeros(self.seatings.shape[2], Agent.dtype),
            self._state.reshape(1).view(np.int32),
            np.array(list(self._words.values()), np.uint16),
            self._rows,
            self.tallies,
            self.control,
        )

    @property
    def columns(self) -> dict[str, Array]:
        """A number per game in each. `winner` counts from 0 and is NOBODY if there is none."""
        return {name: row[: self.games] for name, row in zip(self._words, self._rows, strict=True)}

    def game_numbers(self, per_deal: int) -> Array:
        """Of its games, in a run that plays each deal so many times."""
        return (self.deals[:, None] * per_deal + np.arange(self.seatings.shape[1])).ravel()

    @property
    def bot_to_move(self) -> int:
        """In the game under way, as its place in `bots`."""
        seatings = self.seatings.reshape(self.games, -1)
        return seatings[self.control["games"], self.state["table"]["seat"]]

    @property
    def won(self) -> Array:
        """Each seat's result, by [deal, game, seat]."""
        winners = self.columns["winner"].reshape(*self.seatings.shape[:2], 1)
        seats = np.arange(self.seatings.shape[2])
        return is_among_winners(seats, winners, int(self.start["table"]["sides"]))

    @property
    def luck(self) -> Array:
        """In wins, by [deal, game, seat]. Zeros without a scorekeeper."""
        if self.scorekeeper is None:
            return np.zeros(self.seatings.shape)
        columns, seats = self.columns, range(1, self.seatings.shape[2] + 1)
        steps = np.column_stack([columns[seat_column(seat, LUCK)] for seat in seats])
        return steps.reshape(self.seatings.shape) / LUCK_STEPS

    def _by_bot(self, by_seat: Array) -> Array:
        sums = [
            (by_seat * (self.seatings == bot)).sum(axis=(1, 2)) for bot in range(len(self.bots))
        ]
        return np.column_stack(sums)

    @property
    def wins_by_bot(self) -> Array:
        """By [deal, place in `bots`]: how many of its seats won, over the deal's games."""
        return self._by_bot(self.won)

    @property
    def luck_by_bot(self) -> Array:
        """The same for the sum of their luck."""
        return self._by_bot(self.luck)

    @property
    def unfinished(self) -> Array:
        """By deal: how many of its games nobody won."""
        return (self.columns["winner"].reshape(self.seatings.shape[:2]) == NOBODY).sum(axis=1)
