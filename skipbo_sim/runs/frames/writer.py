"""The observer that writes a frame's rows as the games are replayed.

Each column of the position is a compiled function that is called by its address, so only the
columns that a query asks for are worked out.
"""

import functools
from typing import Annotated, Any

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import MOST_SEATS, is_among_winners
from skipbo_sim.engine.events import (
    GAME_ENDED,
    ROUND_BEGAN,
    ROUND_ENDED,
    TURN_BEGAN,
    Event,
    ListeningState,
)
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.observers import Observer
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import records_at, scratch
from skipbo_sim.native.records import ArrayOf, Int16, Int32, Record

OPENINGS, TURNS, MOVES = range(3)
NUMBER, LIST, SUM = range(3)  # How a column is filled.


class Row(Record):
    """What every row has."""

    game: Int32  # Counted from the start of the batch.
    turn: Int32
    own_turn: Int32
    move: Int32  # Its number in the game,
    code: Int32  # and the move itself.
    seat: Int16
    won_round: bool


class Cell(Record):
    value: Int32  # In a column of lists, where the row's items start.


class Item(Record):
    value: int


class Column(Record):
    filling: int
    source: int  # The address of its function, or for a SUM the kind of event.
    cells: int  # An address. There is one more cell than the rows have room for.
    items: int  # An address.
    item_room: int


class Sheet(Record):
    """Where a batch's rows go. What doesn't fit is counted, so that the caller can make room."""

    frame: int
    rows: int  # An address.
    room: int
    count: int
    round_start: int  # The first row of the round under way.
    columns: int  # An address.
    column_count: int


class Notes(Record):
    sheet: int  # An address.
    moves: int  # How many of this game's have their rows.
    own_turns: Annotated[ArrayOf[Int32], MOST_SEATS]


class _NoTallies(Record):
    unused: int


@inlined
def _add_list(column: Column, row: int, listing: Any) -> None:
    starts, items = records_at(column.cells, row + 2, Cell), column.items
    start = starts[row].value
    starts[row + 1].value = start + listing.count
    if start + listing.count <= column.item_room:
        for nth in range(listing.count):
            records_at(items, column.item_room, Item)[start + nth].value = listing.values[nth]


@compiled
def _write_row(state: ListeningState, seat: int, sheet: Sheet, notes: Notes, listing: Any) -> None:
    """The position as the seat sees it, in the next row. That counts once `sheet.count` does."""
    at, table = sheet.count, state.table
    if at >= sheet.room:
        return
    row = records_at(sheet.rows, sheet.room, Row)[at]
    row.game, row.seat, row.turn, row.move = state.log.game, seat, table.turns, table.moves + 1
    row.own_turn = notes.own_turns[seat]
    seen = table, state.hands[seat], scratch(Agent), seat, listing, ()
    for column in records_at(sheet.columns, sheet.column_count, Column):
        value = 0 if column.filling == SUM else call_entry(column.source, seen)
        if column.filling == LIST:
            _add_list(column, at, listing)
        else:
            records_at(column.cells, sheet.room, Cell)[at].value = value


@inlined
def _complete_move(move: int, events: ArrayOf[Event], sheet: Sheet) -> None:
    """Its row was written when the position came up."""
    at, sheet.count = sheet.count, sheet.count + 1
    if at < sheet.room:
        records_at(sheet.rows, sheet.room, Row)[at].code = move
        for column in records_at(sheet.columns, sheet.column_count, Column):
            for event in events[: len(events) * (column.filling == SUM)]:
                if event.kind == column.source:
                    records_at(column.cells, sheet.room, Cell)[at].value += event.amount


@inlined
def _end_round(winner: int, sides: int, sheet: Sheet) -> None:
    for row in records_at(sheet.rows, sheet.room, Row)[sheet.round_start : sheet.count]:
        row.won_round = is_among_winners(row.seat, winner, sides)
    sheet.round_start = sheet.count


@functools.cache
def frame_writer(game: Game) -> Observer:
    listing_layout = game.schema.listing

    @inlined
    def write(state: ListeningState, events: ArrayOf[Event], notes: Notes, _: _NoTallies) -> None:
        table, sheet = state.table, records_at(notes.sheet, 1, Sheet)[0]
        listing, is_deal, is_new_turn = scratch(listing_layout), state.log.shown == 0, False
        if is_deal and state.log.game == 0:  # Also when a batch starts over with a longer log.
            sheet.count = sheet.round_start = 0
        if sheet.frame == MOVES and table.moves > notes.moves:
            notes.moves = table.moves
            _complete_move(state.log.move, events, sheet)
        for event in events:
            if event.kind == TURN_BEGAN:
                notes.own_turns[event.seat] += 1
                is_new_turn = True
            elif event.kind == ROUND_BEGAN:
                is_deal = True
            elif event.kind in (ROUND_ENDED, GAME_ENDED):
                _end_round(event.seat, int64(table.sides), sheet)
        if sheet.frame == OPENINGS:
            for seat in range(int64(table.players) * is_deal):
                _write_row(state, seat, sheet, notes, listing)
                sheet.count += 1
        elif is_new_turn if sheet.frame == TURNS else not table.over:
            _write_row(state, int64(table.seat), sheet, notes, listing)
            sheet.count += sheet.frame == TURNS

    return Observer(write, Notes, _NoTallies, needs="turn_began")
