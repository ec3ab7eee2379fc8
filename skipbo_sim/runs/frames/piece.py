"""Some deals of a run, replayed into a DataFrame with the columns that were asked for."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.events import ROUND_BEGAN
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import Member
from skipbo_sim.native.records import blank
from skipbo_sim.runs.format.parts import WHOLE
from skipbo_sim.runs.frames import writer
from skipbo_sim.runs.frames.writer import LIST, MOVES, NUMBER, OPENINGS, SUM, frame_writer
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.arrays import Array

FRAMES = {"openings": OPENINGS, "turns": writer.TURNS, "moves": MOVES}
_USUAL_LIST = 16  # Room for each row's list at first.


@functools.cache
def _move_words(game: Game) -> pl.Series:
    """In the order of `every_move`."""
    words = list(map(game.words.move, game.every_move()))
    return pl.Series(words, dtype=pl.Enum(words))


@functools.cache
def _place_of_move(game: Game) -> Array:
    """By a move's code: its place in `every_move`."""
    codes = np.fromiter(game.every_move(), np.int64)
    places = np.zeros(codes.max() + 1, np.uint32)
    places[codes] = np.arange(len(codes))
    return places


def _type_of(member: Member) -> pl.DataType:
    if member.is_listed:
        return pl.List(WHOLE)
    return pl.Boolean() if member.kind is bool else WHOLE


@functools.cache
def _move_member(game: Game, name: str) -> pl.Series:
    member = game.schema.of_move[name]
    values = [member.kind(member.function(code)) for code in game.every_move()]
    return pl.Series(values, dtype=_type_of(member))


def frame_schema(game: Game, frame: int) -> pl.Schema:
    """It depends on the game alone, so that the frames of any runs concatenate."""
    kinds: dict[str, Any] = dict.fromkeys(("game", "deal", "seed", "seat"), WHOLE)
    kinds |= {"bot": pl.String, "won": pl.Boolean}
    if ROUND_BEGAN in game.events:
        kinds["won_round"] = pl.Boolean
    if frame != OPENINGS:
        kinds |= {"turn": WHOLE, "own_turn": WHOLE}
    if frame == MOVES:
        kinds |= {"move": WHOLE, "words": _move_words(game).dtype}
        kinds |= {name: _type_of(member) for name, member in game.schema.of_move.items()}
        kinds |= dict.fromkeys(game.schema.move_sums, WHOLE)
    for name, (member, labels) in game.schema.columns.items():
        kinds[name] = pl.Enum(labels) if labels else _type_of(member)
    return pl.Schema(kinds)


class _Sheet:
    """The arrays that the writer fills, and the records that tell it where they are."""

    def __init__(self, game: Game, frame: int, names: Sequence[str], room: int, items: int) -> None:
        schema = game.schema
        written = [name for name in names if name in schema.columns or name in schema.move_sums]
        self.rows = np.empty(room, writer.Row.dtype)
        self.cells = {name: np.zeros(room + 1, np.int32) for name in written}
        self.items: dict[str, Array] = {}
        self._columns = np.zeros(len(written), writer.Column.dtype)
        for column, name in zip(self._columns, written, strict=True):
            column["cells"] = self.cells[name].ctypes.data
            if name in schema.move_sums:
                column["filling"], column["source"] = SUM, schema.move_sums[name].kind
                continue
            member = schema.columns[name].member
            column["filling"], column["source"] = NUMBER, schema.entry(member).address
            if member.is_listed:
                self.items[name] = np.empty(items, np.int64)
                column["filling"], column["item_room"] = LIST, items
                column["items"] = self.items[name].ctypes.data
        self._record, self.notes = blank(writer.Sheet), blank(writer.Notes)
        self._record["frame"], self._record["column_count"] = frame, len(written)
        self._record["rows"], self._record["room"] = self.rows.ctypes.data, room
        self._record["columns"] = self._columns.ctypes.data
        self.notes["sheet"] = self._record.ctypes.data

    @property
    def count(self) -> int:
        return min(int(self._record["count"]), len(self.rows))

    @property
    def items_needed(self) -> int:
        return max((int(self.cells[name][self.count]) for name in self.items), default=0)

    def series(self, name: str, kind: Any) -> pl.Series:
        cells = self.cells[name]
        if name in self.items:
            import pyarrow as pa  # Makes lists from flat arrays without a copy.

            starts = cells[: self.count + 1].astype(np.int64)
            return pl.Series(pa.LargeListArray.from_arrays(starts, self.items[name][: starts[-1]]))
        if isinstance(kind, pl.Enum):
            return pl.Series(kind.categories, dtype=kind).gather(cells[: self.count])
        return pl.Series(cells[: self.count]).cast(kind)


def _column(name: str, kind: Any, plan: Plan, batch: Batch, sheet: _Sheet) -> pl.Series:
    rows, game = sheet.rows[: sheet.count], plan.game
    if name in sheet.cells:
        return sheet.series(name, kind)
    if name == "words" or name in game.schema.of_move:
        by_move = _move_words(game) if name == "words" else _move_member(game, name)
        return by_move.gather(_place_of_move(game)[rows["code"]])
    if name == "bot":
        seated = batch.seatings.reshape(-1, plan.players)[rows["game"], rows["seat"]]
        return pl.Series(plan.bot_names).gather(seated.astype(np.uint32))
    if name == "seed":
        return pl.Series(np.full(len(rows), plan.seed, np.int64))
    if name == "won":
        return pl.Series(batch.won.reshape(-1, plan.players)[rows["game"], rows["seat"]])
    if name in ("game", "deal"):
        games = batch.game_numbers(plan.games_per_deal)[rows["game"]]
        return pl.Series(games if name == "game" else games // plan.games_per_deal)
    return pl.Series(rows[name] + 1 if name == "seat" else rows[name].copy()).cast(kind)


def _most_rows(plan: Plan, frame: int, stored: pl.DataFrame) -> int:
    turns, moves = (int(stored[name].cast(pl.Int64).sum()) for name in ("turns", "moves"))
    if frame == OPENINGS:  # Every round has a turn.
        return plan.players * (turns if "rounds" in stored.columns else len(stored))
    return moves + 1 if frame == MOVES else turns  # A position's row is written before its move.


def replayed_piece(
    plan: Plan,
    frame: int,
    names: Sequence[str],
    batch: Batch,
    stored: pl.DataFrame,
    play: Callable[[Batch], object],
) -> pl.DataFrame:
    """`stored` has the rows of the batch's games, and `play` plays it and checks it by them."""
    room = _most_rows(plan, frame, stored)
    items = _USUAL_LIST * room
    while True:
        sheet = _Sheet(plan.game, frame, names, room, items)
        batch = replace(batch, observer=frame_writer(plan.game), first_notes=sheet.notes)
        play(batch)
        if sheet.items_needed <= items:
            break
        items = sheet.items_needed
    kinds = frame_schema(plan.game, frame)
    return pl.DataFrame({name: _column(name, kinds[name], plan, batch, sheet) for name in names})
