"""How a scorekeeper learns from games that were played before.

After each event it should give the chances that the later events and the result bear out, with
their luck taken out. What counts most is how an event's outcomes differ from each other.
"""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from skipbo_sim.bots.network.features import NO_INPUT
from skipbo_sim.bots.network.files import aligned
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.contract import MOST_SEATS, NOBODY, is_among_winners
from skipbo_sim.lab.training.descent import as_whole_numbers
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import ArrayType, entry, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Float32, blank, layout
from skipbo_sim.native.vectors import LANES, Vector, dot, load, store, where_positive
from skipbo_sim.scorekeeping.counting import UNITS, Sheet, Sheets, with_outcome, with_setting
from skipbo_sim.scorekeeping.scorecard import MOVED_SIDES, Scorecard, places_on
from skipbo_sim.scorekeeping.scorekeepers import loaded
from skipbo_sim.support.arrays import Array

_ROW = layout(weights=(Float32, UNITS))
_BySide = layout(values=(float, MOST_SEATS))
_USUAL_SHARE, _RARE = 0.05, 0.002  # An input takes larger steps the fewer sheets have it.
_FIRST_SPREAD, _FIRST_OUTPUT = 0.05, 0.1
_SHEETS_AT_FIRST = 1 << 12
_STANDING_PACE, _OUTPUT_PACE = 0.015, 0.01  # Their steps are so much smaller than the inputs'.
_FAR_SIGHT = 0.95  # TD(lambda): how much of a target comes from past the next event.
_CONTRAST = 0.85  # So much is ignored of an error that all of an event's outcomes share.


def untrained(card: Scorecard, seed: int) -> Array:
    generator = np.random.default_rng(seed)
    weights = generator.normal(0, _FIRST_SPREAD, (card.features.inputs + MOVED_SIDES, UNITS))
    weights[-MOVED_SIDES:] = generator.normal(0, _FIRST_OUTPUT, (MOVED_SIDES, UNITS))
    weights[NO_INPUT] = weights[:-MOVED_SIDES, 0] = 0  # The standings' are in the first column.
    return aligned(weights.astype(np.float32))


def _set_targets(sheets: ArrayOf[Sheet], winners: Array, counts: Array) -> int:
    """Also counts how many sheets have each input."""
    later, game = scratch(_BySide).values, NOBODY
    for place in range(len(sheets) - 1, -1, -1):
        sheet = sheets[place]
        is_last, game, sides = sheet.game != game, sheet.game, int64(sheet.sides)
        for nth in range(sides):
            side, chance = places_on(sheet.side + nth, 0, sides), sheet.after[nth]
            if is_last:  # An unfinished game teaches nothing at its end.
                has_won = is_among_winners(side, winners[game], sides)
                later[side] = chance if winners[game] == NOBODY else has_won
            sheet.targets[nth] = later[side]
            later[side] = sheet.before[nth] + _FAR_SIGHT * (later[side] - chance)
        for told in sheet.setting.listed[: sheet.setting.count]:
            counts[told] += 1
        for nth in range(sheet.outcomes.count):
            counts[sheet.outcomes.listed[nth].values[sheet.came]] += 1
        for nth in range(sheet.standings.count):
            for told in sheet.standings.listed[nth].values[: sheet.players]:
                counts[told] += 1
    return 0


@inlined
def _move_row(rows: Any, row: Any, slopes: Vector, rates: Array) -> None:
    store(rows[row], load(rows[row]) + slopes * rates[row])


@inlined
def _find_errors(rows: Any, sheet: Sheet, units: Vector, errors: ArrayOf[float]) -> None:
    """By side: the target, less the chance by the weights as they are now."""
    standings, sides, total = sheet.standings, int64(sheet.sides), 0.0
    for side in range(sides):
        errors[side] = 0
    for seat in range(sheet.players):
        side = places_on(seat, 0, sides)
        errors[side] += standings.guess.values[seat]
        for nth in range(standings.count):
            errors[side] += standings.stakes * rows[standings.listed[nth].values[seat]].weights[0]
    for side in range(min(sides - 1, MOVED_SIDES)):
        errors[side] += sheet.standings.stakes * dot(units, load(rows[side - MOVED_SIDES]))
    for side in range(sides):
        errors[side] = np.exp(max(-30.0, min(errors[side], 30.0)))
        total += errors[side]
    for side in range(sides):
        errors[side] = sheet.targets[side] - errors[side] / total


def _descend(rows: Any, sheets: ArrayOf[Sheet], order: Array, rates: Array) -> int:
    errors, outputs, zeros = scratch(_BySide).values, rows[-MOVED_SIDES:], load(rows[NO_INPUT])
    for place in order:
        sheet = sheets[place]
        outcomes, stakes, odds = sheet.outcomes, sheet.standings.stakes, load(sheet.odds)
        setting, total = with_setting(zeros, rows, sheet.setting), dot(odds, odds * 0 + 1)
        sums = with_outcome(setting, rows, outcomes, int64(sheet.came))
        _find_errors(rows, sheet, where_positive(sums, sums), errors)
        moved = min(sheet.sides - 1, MOVED_SIDES)
        pull = all_slopes = all_units = zeros
        for side in range(moved):  # Where less is at stake, there is less noise too.
            pull += load(outputs[side]) * (errors[side] / stakes)
        for part in range(LANES):
            if sheet.odds.values[part]:
                share = (part == sheet.came) - _CONTRAST * sheet.odds.values[part] / total
                sums = with_outcome(setting, rows, outcomes, part)
                slopes = where_positive(sums, pull) * share
                for nth in range(outcomes.count):
                    _move_row(rows, np.uint32(outcomes.listed[nth].values[part]), slopes, rates)
                all_slopes += slopes
                all_units += where_positive(sums, sums) * share
        for told in sheet.setting.listed[: sheet.setting.count]:
            _move_row(rows, told, all_slopes, rates)
        for side in range(moved):
            step = errors[side] / stakes * rates[-1] * _OUTPUT_PACE
            store(outputs[side], load(outputs[side]) + all_units * step)
        for seat in range(sheet.players):
            error = errors[places_on(seat, 0, int64(sheet.sides))] * _STANDING_PACE / stakes
            for nth in range(sheet.standings.count):
                told = sheet.standings.listed[nth].values[seat]
                rows[told].weights[0] += error * rates[told]
    return 0


@functools.cache
def _compiled() -> tuple[Callable[..., int], Callable[..., int]]:
    sheets, floats = ArrayType(Sheet), ArrayType(np.float32)
    return (
        entry(_set_targets, sheets, ArrayType(np.int32), floats).call,
        entry(_descend, ArrayType(_ROW), sheets, ArrayType(np.uint32), floats).call,
    )


class Lessons:
    """Changes `weights` in place. The same games in the same order give the same weights."""

    def __init__(self, card: Scorecard, weights: Array, seed: int) -> None:
        self.card, self.weights = card, weights
        self._generator, self._sheets = np.random.default_rng(seed), np.empty(0, Sheet)
        self._counts, self._seen = np.zeros(len(weights), np.float32), 0

    @property
    def rows(self) -> Array:
        return as_whole_numbers(self.weights, MOVED_SIDES)

    def _sheets_of(self, games: Batch) -> Array:
        buffer, rows = blank(Sheets), self.rows
        scorekeeper, room = loaded(self.card, rows), max(len(self._sheets), _SHEETS_AT_FIRST)
        scorekeeper["sheets"] = buffer.ctypes.data
        while room > buffer["room"]:
            if room > len(self._sheets):
                self._sheets = np.empty(room + room // 4, Sheet)
            buffer[()] = self._sheets.ctypes.data, len(self._sheets), 0
            again = replace(games, scorekeeper=scorekeeper)
            again.play()
            room = int(buffer["count"])
        winners = np.ascontiguousarray(again.columns["winner"])
        _compiled()[0](self._sheets[:room], winners, self._counts)
        self._seen += room
        return self._sheets[:room]

    def learn_from(self, games: Batch, rate: float) -> None:
        """One step for each event of games that have their moves, in a random order."""
        sheets = self._sheets_of(games)
        shares = self._counts / max(self._seen, 1)
        rates = (rate * np.sqrt(_USUAL_SHARE / (shares + _RARE))).astype(np.float32)
        rates[NO_INPUT], rates[-1] = 0, rate
        order = self._generator.permutation(len(sheets)).astype(np.uint32)
        _compiled()[1](self.weights.view(_ROW).ravel(), sheets, order, rates)
