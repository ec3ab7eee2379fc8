"""The loop that plays many games, checks every move and records every game."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numba import from_dtype, int32, int64, uint8, uint16

from skipbo_sim.core.bots import BOT, MIND, ask, take_seat
from skipbo_sim.core.engine import LEGAL, NOBODY, Engine
from skipbo_sim.core.jit import entry
from skipbo_sim.core.records import Array, Layout, Record, blank, copy_record, layout
from skipbo_sim.core.steps import start_streams

# Deal d is tallied in block d % TALLY_BLOCKS. The spread between blocks gives a tally's interval.
TALLY_BLOCKS = 32
STOPPED = -2  # What the loop returns when told to stop.

# Shared with other threads while the loop runs: how far it is, and whether to stop.
WATCH = layout(games=np.int64, move=np.int64, stop=np.bool_)


@functools.cache
def compiled_loop(engine: Engine) -> Callable[..., int]:
    set_up, fault, step, finish = engine.set_up, engine.fault, engine.step, engine.finish

    def play_games(
        start: Record, seed: int, first_deal: int, bots: Array, seatings: Array, state: Record,
        minds: Array, words: Array, picks: Array, rows: Array, tallies: Array, watch: Record,
    ) -> int:  # fmt: skip
        deals, per_deal, players = seatings.shape
        table = state.table
        for game in range(deals * per_deal):
            nth_deal, nth_seating = divmod(game, per_deal)
            deal = first_deal + nth_deal
            block = tallies[deal % TALLY_BLOCKS]
            for seat in range(players):
                take_seat(
                    minds[seat], bots[seatings[nth_deal, nth_seating, seat]], seed, deal, seat
                )
            copy_record(state, start)
            start_streams(state, seed, deal)
            set_up(state)
            while not table.over:
                hand, mind = state.hands[table.seat], minds[table.seat]
                move = ask(table, hand, mind, mind.bot.address)
                broken = fault(table, hand, move)
                if broken != LEGAL or watch.stop:
                    watch.move = move
                    return STOPPED if watch.stop else broken
                table.moves += 1
                step(state, move, block)
            finish(state, block)
            for column in range(len(picks)):
                rows[column, game] = words[picks[column]]
            watch.games = game + 1
        return LEGAL

    takes = (
        *(engine.state, int64, int64, from_dtype(BOT)[::1], uint8[:, :, ::1], engine.state),
        *(from_dtype(MIND)[::1], int32[::1], uint16[::1]),
        *(int32[:, ::1], from_dtype(engine.tallies)[::1], WATCH),
    )
    return entry(play_games, *takes, home=engine.home).call


def seat_column(seat: int, name: str) -> str:
    """The name of a stored column that is about one seat, counted from 1."""
    return f"seat{seat}_{name}"


def _offset(kind: Layout, name: str) -> int:
    assert kind.fields is not None
    return kind.fields[name][1]


def row_words(engine: Engine, players: int) -> dict[str, int]:
    """Each recorded column, and which 32-bit word of the state holds it."""
    table, row = _offset(engine.state, "table"), _offset(engine.state, "row")
    offsets = {name: table + _offset(engine.table, name) for name in ("winner", "turns", "moves")}
    fields = engine.state["row"]
    for name in fields.names or ():
        at = row + _offset(fields, name)
        if fields[name].shape:
            offsets |= {seat_column(seat + 1, name): at + 4 * seat for seat in range(players)}
        else:
            offsets[name] = at
    return {name: offset // 4 for name, offset in offsets.items()}


@dataclass
class Batch:
    """Some deals to play. `seatings[deal, game, seat]` says which of `bots` sits there."""

    engine: Engine
    start: Record
    seed: int
    first_deal: int
    bots: Sequence[Record]
    seatings: Array

    def __post_init__(self) -> None:
        deals, per_deal, players = self.seatings.shape
        self.games: int = deals * per_deal
        self._words = row_words(self.engine, players)
        # An odd stride keeps the columns from competing for the same lines of the CPU's cache.
        self._rows = np.empty((len(self._words), (self.games + 31) // 32 * 32 + 16), np.int32)
        self.state = blank(self.engine.state)  # After a failure, the position that it came in.
        self.tallies = np.zeros(TALLY_BLOCKS, self.engine.tallies)
        self.watch = blank(WATCH)

    def compile(self) -> None:
        """Do now what the first `play` would, so that it doesn't count as playing time."""
        compiled_loop(self.engine)

    def play(self) -> int:
        """LEGAL when all is played, else STOPPED or the fault of the move in `watch`."""
        return compiled_loop(self.engine)(
            self.start,
            self.seed,
            self.first_deal,
            np.array(self.bots, BOT),
            np.ascontiguousarray(self.seatings, np.uint8),
            self.state,
            np.zeros(self.seatings.shape[2], MIND),
            self.state.reshape(1).view(np.int32),
            np.array(list(self._words.values()), np.uint16),
            self._rows,
            self.tallies,
            self.watch,
        )

    @property
    def columns(self) -> dict[str, Array]:
        """A number per game in each. `winner` counts from 0 and is NOBODY if there is none."""
        return {name: row[: self.games] for name, row in zip(self._words, self._rows, strict=True)}

    @property
    def winning_bots(self) -> Array:
        """By [deal, game]: the winner's place in `bots`, or NOBODY."""
        seats = self.columns["winner"].reshape(self.seatings.shape[:2])
        bots = np.take_along_axis(self.seatings, seats[..., None], axis=2)[..., 0]
        return np.where(seats == NOBODY, NOBODY, bots.astype(np.int64))
