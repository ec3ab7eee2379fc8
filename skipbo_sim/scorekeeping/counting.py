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

import numpy as np

from skipbo_sim.bots.network.features import NO_INPUT
from skipbo_sim.bots.network.values import INPUT_SCALE, VALUE_SCALE, row_layout
from skipbo_sim.engine.chance import WHOLE_HAND, Chance, Odds, SampledHands
from skipbo_sim.engine.contract import MOST_SEATS, BaseState
from skipbo_sim.engine.events import NONE, EventLog
from skipbo_sim.engine.luck import LUCK_STEPS, MOST_LUCK, Luck
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import clear_record, copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Float32, Int32, Record
from skipbo_sim.native.stubs import do_nothing
from skipbo_sim.native.vectors import (
    LANES,
    FloatLanes,
    Lanes,
    Vector,
    as_floats,
    dot,
    load,
    store,
    where_positive,
)
from skipbo_sim.scorekeeping.scorecard import (
    MOVED_SIDES,
    Moment,
    Outcomes,
    Scorecard,
    Setting,
    Standings,
    places_on,
)

UNITS = 32
ROW = row_layout(UNITS)
_LONGEST_ODDS = 12.0  # In log odds.
# An event that usually moves a chance of winning by less is not worth the time to count.
_WORTH_COUNTING = 0.001
_BOUND = MOST_LUCK - MOST_SEATS / LUCK_STEPS  # With room for rounding.


class Sheet(Record):
    """All about one part of an event. Sides count from the one that it happens to."""

    standings: Standings
    outcomes: Outcomes
    setting: Setting
    odds: FloatLanes  # By part.
    strengths: FloatLanes  # By side: its odds of winning, going by the standings.
    before: Annotated[ArrayOf[Float32], MOST_SEATS]  # The sides' chances, over all outcomes,
    after: Annotated[ArrayOf[Float32], MOST_SEATS]  # and with the one that came up.
    side: Int32
    sides: Int32
    players: Int32
    came: Int32
    # For training.
    game: Int32
    targets: Annotated[ArrayOf[Float32], MOST_SEATS]


class Sheets(Record):
    address: int  # Of an array of Sheet, which Python owns.
    room: int
    count: int  # Past `room`, sheets are counted and lost, and the caller must start over.


class _Shifts(Record):
    of_side: Annotated[ArrayOf[Lanes], MOVED_SIDES]


class _Factors(Record):
    of_side: Annotated[ArrayOf[FloatLanes], MOVED_SIDES + 1]


@inlined
def _power_of_e(exponents: Vector) -> Vector:
    """Roughly. The exact function's last digit may differ between systems."""
    step = max(-_LONGEST_ODDS, min(exponents, _LONGEST_ODDS)) * (1 / 16)
    power = 1 + step * (1 + step * (1 / 2 + step * (1 / 6)))
    for _ in range(4):
        power *= power
    return power


@inlined
def _set_strengths(sheet: Sheet, rows: Any) -> float:
    """Returns the chance of the side that the event happens to."""
    standings, log_odds, total = sheet.standings, sheet.strengths.values, 0.0
    scale = standings.stakes / INPUT_SCALE
    clear_record(sheet.strengths)
    for seat in range(sheet.players):
        weights = 0
        for nth in range(standings.count):
            weights += rows[np.uint32(standings.listed[nth].values[seat])].weights[0]
        side = places_on(seat, 0, int64(sheet.sides))
        log_odds[side] += standings.guess.values[seat] + weights * scale
    store(sheet.strengths, _power_of_e(load(sheet.strengths)))
    for side in range(sheet.sides):
        total += sheet.strengths.values[side]
    return sheet.strengths.values[0] / total


@inlined
def with_outcome(sums: Vector, rows: Any, outcomes: Outcomes, part: int) -> Vector:
    for nth in range(outcomes.count):
        sums += load(rows[np.uint32(outcomes.listed[nth].values[part])])
    return sums


@inlined
def with_setting(sums: Vector, rows: Any, setting: Setting) -> Vector:
    for nth in range(setting.count):
        sums += load(rows[setting.listed[nth]])
    return sums


@inlined
def _weigh_outcomes(sheet: Sheet, setting: Vector, rows: Any) -> None:
    """Fills in the chances before and after."""
    shifts, factors, strengths = scratch(_Shifts), scratch(_Factors), sheet.strengths.values
    clear_record(shifts)
    for part in range(LANES):
        if sheet.odds.values[part]:
            sums = with_outcome(setting, rows, sheet.outcomes, part)
            units = where_positive(sums, sums)
            for side in range(MOVED_SIDES):
                output = rows[len(rows) - MOVED_SIDES + side]
                shifts.of_side[side].values[part] = dot(units, load(output))
    odds, moved = load(sheet.odds), min(sheet.sides - 1, MOVED_SIDES)
    ones = totals = odds * 0 + 1
    totals *= 0
    store(factors.of_side[moved], ones)
    for side in range(moved):
        shift = as_floats(load(shifts.of_side[side])) * (sheet.standings.stakes / VALUE_SCALE)
        store(factors.of_side[side], _power_of_e(shift))
    for side in range(sheet.sides):
        totals += load(factors.of_side[min(side, moved)]) * strengths[side]
    chances, shares, odds = scratch(FloatLanes), ones / totals, odds / dot(odds, ones)
    for side in range(sheet.sides):
        store(chances, load(factors.of_side[min(side, moved)]) * strengths[side] * shares)
        sheet.before[side], sheet.after[side] = dot(load(chances), odds), chances.values[sheet.came]


@inlined
def _add_luck(luck: Luck, sheet: Sheet) -> None:
    first, sides = int64(sheet.side), int64(sheet.sides)
    for nth in range(sides):
        if_lost = luck.sums[places_on(first + nth, 0, sides)] - sheet.before[nth]
        luck.has_stopped |= if_lost < -_BOUND or if_lost + 1 > _BOUND
    for nth in range(0 if luck.has_stopped else sides):
        luck.sums[places_on(first + nth, 0, sides)] += sheet.after[nth] - sheet.before[nth]


@inlined
def _round_luck(luck: Luck, players: int, sides: int) -> None:
    """The last side makes up for the others' rounding, so that all add up to zero."""
    total = 0
    for side in range(sides - 1):
        luck.steps[side] = np.rint(luck.sums[side] * LUCK_STEPS)
        total += luck.steps[side]
    luck.steps[sides - 1] = -total
    for partner in range(sides, players):
        luck.steps[partner] = luck.steps[partner - sides]


@compiled
def _file(sheet: Sheet, log: EventLog) -> None:
    sheets, sheet.game = records_at(log.scorekeeper.sheets, 1, Sheets)[0], log.game
    sheets.count += 1
    if sheets.count <= sheets.room:
        copy_record(records_at(sheets.address, sheets.room, Sheet)[sheets.count - 1], sheet)


@inlined
def _count_part(sheet: Sheet, setting: Vector, rows: Any, log: EventLog) -> None:
    _weigh_outcomes(sheet, setting, rows)
    _add_luck(log.luck, sheet)
    if log.scorekeeper.sheets and not log.luck.has_stopped:
        _file(sheet, log)


@inlined
def _carry_over(sheet: Sheet) -> None:
    """What was told of the first part that came up belongs to the second's setting."""
    setting, outcomes = sheet.setting, sheet.outcomes
    for nth in range(outcomes.count):
        setting.listed[setting.count + nth] = outcomes.listed[nth].values[sheet.came]
    setting.count, outcomes.count = setting.count + outcomes.count, 0


@functools.cache
def compiled_counting(card: Scorecard) -> Entry:
    """For `LoadedScorekeeper.address`. A state under house rules begins as the game's own does."""
    tell_odds, notes_record, inputs = card.engine.odds, card.notes, card.features.inputs
    tell_standings, tell_setting, parts_of = card.tell_standings, card.tell_setting, card.parts_of
    tell_firsts, tell_seconds = card.tell_firsts, card.tell_seconds or do_nothing
    sample_hands, tell_hands = card.engine.sample_hands or do_nothing, card.tell_hands or do_nothing

    @inlined
    def split_odds(odds: Odds, moment: Moment, sheet: Sheet, second_odds: FloatLanes) -> None:
        """Into those of the first part, and of the second beside the first that came up."""
        clear_record(sheet.odds)
        for outcome in range(moment.outcomes):
            first, second = parts_of(moment, outcome)
            sheet.odds.values[first] += odds.weights[outcome]
            if first == sheet.came:
                second_odds.values[second] += odds.weights[outcome]

    def count_luck(state: BaseState, chance: Chance, log: EventLog) -> int:
        if log.luck.has_stopped:
            return 0
        table, moment, notes = state.table, scratch(Moment), scratch(notes_record)
        rows, sheet = records_at(log.scorekeeper.weights, inputs + MOVED_SIDES, ROW), scratch(Sheet)
        moment.seat = int64(table.seat) if chance.seat == NONE else chance.seat
        moment.kind, moment.place, moment.move = chance.kind, chance.place, log.move
        sheet.players, sheet.sides = table.players, table.sides
        sheet.side = places_on(moment.seat, 0, int64(table.sides))
        sheet.standings.count = sheet.setting.count = sheet.outcomes.count = 0
        swing = tell_standings(table, state.hands, moment, notes, sheet.standings)
        if not swing:
            return 0
        own_chance = _set_strengths(sheet, rows)
        if swing * sheet.standings.stakes * own_chance * (1 - own_chance) < _WORTH_COUNTING:
            return 0
        tell_setting(table, state.hands, moment, notes, sheet.setting)
        second_odds, second = scratch(FloatLanes), 0
        clear_record(second_odds)
        if chance.kind == WHOLE_HAND:
            hands, sheet.came = scratch(SampledHands), 0
            sample_hands(state, moment.seat, hands)
            store(sheet.odds, 1.0)
            tell_hands(notes, hands, sheet.outcomes)
        else:
            odds = scratch(Odds)
            clear_record(odds)
            tell_odds(state, chance, odds)
            if odds.are_rough:
                return 0
            sheet.came, second = parts_of(moment, chance.outcome)
            split_odds(odds, moment, sheet, second_odds)
            tell_firsts(notes, sheet.outcomes)
        setting, first = with_setting(load(rows[NO_INPUT]), rows, sheet.setting), int64(sheet.came)
        _count_part(sheet, setting, rows, log)
        if 0 < second_odds.values[second] < sheet.odds.values[first]:  # Else there is no other.
            setting = with_outcome(setting, rows, sheet.outcomes, first)
            _carry_over(sheet)
            copy_record(sheet.odds, second_odds)
            tell_seconds(notes, first, sheet.outcomes)
            sheet.came = second
            _count_part(sheet, setting, rows, log)
        _round_luck(log.luck, int64(table.players), int64(table.sides))
        return 0

    return entry(count_luck, card.engine.state, Chance, EventLog)
