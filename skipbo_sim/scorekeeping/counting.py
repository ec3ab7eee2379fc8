"""Counting the luck of one chance event.

Each outcome gets a chance of winning for every side. A side's luck is its chance after the outcome
that came up, less the average over all outcomes by their exact odds. So its mean is zero whatever
the chances are, as long as they don't depend on which one came up.

The chances come from a small network. A side's log odds are the sum of its seats' standings and of
an output of one hidden layer, which is told the setting and the outcome. The layer works in whole
numbers, and the rest with the four basic operations in a fixed order, so every CPU agrees.
"""

import functools
from typing import Annotated, Any

from skipbo_sim.bots.network.features import NO_INPUT
from skipbo_sim.bots.network.values import INPUT_SCALE, VALUE_SCALE, row_layout
from skipbo_sim.engine.chance import Chance, Odds
from skipbo_sim.engine.contract import MOST_SEATS, BaseState
from skipbo_sim.engine.events import NONE, EventLog
from skipbo_sim.engine.luck import LUCK_STEPS, MOST_LUCK, Luck
from skipbo_sim.native.bits import how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import clear_record, copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Float32, Int32, Record, layout
from skipbo_sim.native.vectors import dot, load, plus, store, where_positive
from skipbo_sim.scorekeeping.scorecard import (
    MOVED_SIDES,
    NOT_YET,
    PARTS,
    Moment,
    Outcome,
    Scorecard,
    Setting,
    Standings,
)

UNITS = 64
ROW = row_layout(UNITS)
_LONGEST_ODDS = 12.0  # In log odds.
_DECIDED = (
    0.002  # A side with less chance than this to win, or to lose, has no luck worth counting.
)

# What is noted of each event in training. Sides count from the one that the event happens to.
Sheet = layout(
    game=Int32, side=Int32, sides=Int32, players=Int32, came=Int32, possible=Int32,
    standings=Standings, setting=Setting, outcomes=(Outcome, PARTS), odds=(Float32, PARTS),
    chances=(Float32, MOST_SEATS), luck=(Float32, MOST_SEATS), targets=(Float32, MOST_SEATS),
)  # fmt: skip


class Sheets(Record):
    address: int  # Of an array of Sheet, which Python owns.
    room: int
    count: int  # Past `room`, sheets are counted and lost, and the caller must start over.


class _ByPart(Record):
    values: Annotated[ArrayOf[float], PARTS]


class _Valuing(Record):
    """Sides count from the one that the event happens to."""

    odds: _ByPart
    shifts: Annotated[ArrayOf[_ByPart], MOVED_SIDES]  # Of the log odds; then as factors.
    shares: _ByPart  # Of each unit of strength in the chance of winning.
    strengths: Annotated[ArrayOf[float], MOST_SEATS]  # The sides' odds before the event.
    before: Annotated[ArrayOf[float], MOST_SEATS]  # Their chances, over all outcomes,
    after: Annotated[ArrayOf[float], MOST_SEATS]  # and with the one that came up.
    side: int
    sides: int
    stakes: float


@inlined
def power_of_e(exponent: float) -> float:
    """Roughly. The exact function's last digit may differ between systems."""
    step = max(-_LONGEST_ODDS, min(exponent, _LONGEST_ODDS)) * (1 / 16)
    power = 1 + step * (1 + step * (1 / 2 + step * (1 / 6)))
    for _ in range(4):
        power *= power
    return power


@inlined
def sides_on(side: int, first: int, sides: int) -> int:
    """How many places after the first side this one comes. Either may be given by a seat."""
    places = side - first
    places -= sides * (places >= sides)
    return places + sides * (places < 0)


@inlined
def _set_strengths(valuing: _Valuing, standings: Standings, players: int, rows: Any) -> bool:
    """False if the game is as good as decided for the side."""
    strengths, sides, total = valuing.strengths, valuing.sides, 0.0
    for side in range(MOST_SEATS):
        strengths[side] = 0
    for seat in range(players):
        standing, weights = standings.seats[seat], 0
        for nth in range(standing.count):
            weights += rows[standing.listed[nth]].weights[0]
        strengths[sides_on(seat, valuing.side, sides)] += standing.guess + weights / INPUT_SCALE
    for side in range(sides):
        strengths[side] = power_of_e(strengths[side])
        total += strengths[side]
    return _DECIDED * total < strengths[0] < (1 - _DECIDED) * total


@inlined
def _share_out(valuing: _Valuing) -> None:
    """Turn the shifts into factors, so that a side's chance is its strength x factor x share."""
    strengths, moved, unmoved = valuing.strengths, min(valuing.sides - 1, MOVED_SIDES), 0.0
    for side in range(moved, valuing.sides):
        unmoved += strengths[side]
    shares = valuing.shares.values
    for part in range(PARTS):
        shares[part] = unmoved
    for side in range(moved):
        shifts, strength = valuing.shifts[side].values, strengths[side]
        for part in range(PARTS):
            shifts[part] = power_of_e(shifts[part])
            shares[part] += strength * shifts[part]
    for part in range(PARTS):
        shares[part] = 1 / shares[part]
    for side in range(moved):
        shifts = valuing.shifts[side].values
        for part in range(PARTS):
            shifts[part] *= shares[part]


@compiled
def _add_luck(luck: Luck, valuing: _Valuing, came: int) -> None:
    _share_out(valuing)
    odds, sides, total = valuing.odds, valuing.sides, 0.0
    for weight in odds.values:
        total += weight
    for nth in range(sides):
        shares = valuing.shifts[nth] if nth < min(sides - 1, MOVED_SIDES) else valuing.shares
        before = valuing.strengths[nth] * dot(load(shares), load(odds)) / total
        valuing.before[nth], valuing.after[nth] = (
            before,
            valuing.strengths[nth] * shares.values[came],
        )
        if_lost = luck.sums[sides_on(valuing.side + nth, 0, sides)] - before
        luck.has_stopped |= if_lost < -MOST_LUCK or if_lost + 1 > MOST_LUCK
    for nth in range(0 if luck.has_stopped else sides):
        luck.sums[sides_on(valuing.side + nth, 0, sides)] += (
            valuing.after[nth] - valuing.before[nth]
        )


@compiled
def _file(sheet: Any, valuing: _Valuing, log: EventLog) -> None:
    sheet.game, sheet.side, sheet.sides = log.game, valuing.side, valuing.sides
    for nth in range(valuing.sides):
        sheet.chances[nth] = valuing.after[nth]
        sheet.luck[nth] = valuing.after[nth] - valuing.before[nth]
    for part in range(PARTS):
        sheet.odds[part] = valuing.odds.values[part]
    sheets = records_at(log.scorekeeper.sheets, 1, Sheets)[0]
    sheets.count += 1
    if sheets.count <= sheets.room:
        copy_record(records_at(sheets.address, sheets.room, Sheet)[sheets.count - 1], sheet)


@functools.cache
def compiled_counting(card: Scorecard) -> Entry:
    """For `LoadedScorekeeper.address`. It serves under house rules too, whose state begins alike."""
    tell_odds, notes_record, inputs = card.engine.odds, card.notes, card.features.inputs
    tell_standings, tell_setting = card.tell_standings, card.tell_setting
    parts_of, outcomes_of, tell_outcome = card.parts_of, card.outcomes_of, card.tell_outcome

    @inlined
    def gather_odds(odds: Odds, moment: Moment, first: int, by_part: _ByPart) -> int:
        """Of the first part, or of the second if the first is given. Returns the possible ones."""
        clear_record(by_part)
        possible = 0
        for outcome in range(outcomes_of(moment)):
            one, other = parts_of(moment, outcome)
            part, weight = (one, 1) if first == NONE else (other, one == first)
            by_part.values[part] += odds.weights[outcome] * weight
        for part in range(PARTS):
            possible |= (by_part.values[part] > 0) << part
        return possible

    @inlined
    def value_outcomes(
        valuing: _Valuing, notes: Any, first: int, possible: int, setting: Any, rows: Any,
        sheet: Any, is_noted: bool,
    ) -> None:  # fmt: skip
        told, scale = scratch(Outcome), valuing.stakes / VALUE_SCALE
        for side in range(MOVED_SIDES):
            clear_record(valuing.shifts[side])
        while possible:
            part, possible, told.count = lowest(possible), without_lowest(possible), 0
            one, other = (part, int64(NOT_YET)) if first == NONE else (first, part)
            tell_outcome(notes, one, other, told)
            sums = load(setting)
            for nth in range(told.count):
                sums = plus(sums, load(rows[told.listed[nth]]))
            units = where_positive(sums, sums)
            for side in range(MOVED_SIDES):
                valuing.shifts[side].values[part] = scale * dot(units, load(rows[inputs + side]))
            if is_noted:
                copy_record(sheet.outcomes[part], told)

    def count_luck(state: BaseState, chance: Chance, log: EventLog) -> int:
        table, luck, is_noted = state.table, log.luck, log.scorekeeper.sheets != 0
        if luck.has_stopped:
            return 0
        rows = records_at(log.scorekeeper.weights, inputs + MOVED_SIDES, ROW)
        moment, notes = scratch(Moment), scratch(notes_record)
        sheet, valuing, players = scratch(Sheet), scratch(_Valuing), int64(table.players)
        moment.seat = int64(table.seat) if chance.seat == NONE else chance.seat
        moment.kind, moment.place, moment.move = chance.kind, chance.place, log.move
        valuing.sides = int64(table.sides)
        valuing.side = sides_on(moment.seat, 0, valuing.sides)
        clear_record(sheet.standings)
        if not tell_standings(table, state.hands, moment, notes, sheet.standings):
            return 0
        if not _set_strengths(valuing, sheet.standings, players, rows):
            return 0
        odds = scratch(Odds)
        clear_record(odds)
        tell_odds(state, chance, odds)
        if odds.are_rough:
            return 0
        told, setting = sheet.setting, scratch(ROW)
        told.count = 0
        tell_setting(table, state.hands, moment, notes, told)
        sums, valuing.stakes = load(rows[NO_INPUT]), told.stakes
        for nth in range(told.count):
            sums = plus(sums, load(rows[told.listed[nth]]))
        store(setting, sums)
        first, second = parts_of(moment, chance.outcome)
        for given, came in ((int64(NONE), first), (first, second)):
            possible = gather_odds(odds, moment, given, valuing.odds)
            if how_many(possible) > 1 and not luck.has_stopped:
                value_outcomes(valuing, notes, given, possible, setting, rows, sheet, is_noted)
                _add_luck(luck, valuing, came)
                if is_noted and not luck.has_stopped:
                    sheet.players, sheet.came, sheet.possible = players, came, possible
                    _file(sheet, valuing, log)
        for seat in range(players):
            luck.steps[seat] = round(luck.sums[sides_on(seat, 0, valuing.sides)] * LUCK_STEPS)
        return 0

    return entry(count_luck, card.engine.state, Chance, EventLog)
