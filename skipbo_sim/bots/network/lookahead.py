"""Looking ahead within the mover's turn: a beam search over the positions that the network values.

A line of moves ends with the turn, or where a hidden card would come up. Of the lines that can go
on, only the most promising few are followed at each step.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.bots.network.model import BasePosition, Model
from skipbo_sim.bots.network.transpositions import (
    Transposition,
    TranspositionTable,
    check_of,
    mixed,
    place_of,
)
from skipbo_sim.bots.network.values import CERTAIN, VALUE_SCALE, WIDTHS, row_layout, value_of
from skipbo_sim.engine.agents import Agent, ask
from skipbo_sim.engine.contract import DRAWS, GOES_ON, TURN_ENDS, WINS, WINS_ROUND
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import address_of, clear_record, copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Layout, Record, layout

MAX_DEPTH = 8
_WIDEST = 2 * MAX_DEPTH
_NO_VALUE = -CERTAIN


class Line(Record):
    """Some moves, by the first of them and the value of where they lead."""

    first: int
    value: int


class GameCode(Record):
    """The addresses of a game's own functions. Linked in, they would be optimised anew for each
    function that leads to them."""

    survey: int
    make: int
    value: int
    list_moves: int


class Lookahead(NamedTuple):
    space: Layout  # Working space, with `start`, the position to move from, and `active`.
    # (the network's units): compiles what a GameCode points to.
    load_code: Callable[[int], tuple[Entry, ...]]
    # (space, table, hand, code, the network's address). After it, `space.transpositions` may be
    # given the address of a TranspositionTable.
    begin: Callable[[Any, Any, Any, GameCode, int], None]
    # (space, move): the value of the position after it, whose features are left in `space.active`
    # unless there is a TranspositionTable.
    after: Callable[[Any, int], int]
    # (space, depth, best): improve on the Line `best` with lines of up to so many moves.
    search: Callable[[Any, int, Line], None]
    # (space, move, depth): the value of the best line that starts with the move.
    through: Callable[[Any, int, int], int]
    # (space, agent, move): the value of the turn that the agent plays after the move, cut short
    # where that is better. Its end is left in `space.trial`. The agent is changed.
    along: Callable[[Any, Agent, int], int]


@inlined
def no_line_yet(line: Line) -> None:
    line.first, line.value = 0, _NO_VALUE


@inlined
def list_moves(space: Any, position: Any, listing: Any) -> int:
    return call_entry(space.code.list_moves, (position, listing))


@inlined
def _make(space: Any, move: int) -> None:
    call_entry(space.code.make, (space.trial, int64(move)))


@inlined
def _value_of_trial(space: Any) -> int:
    return call_entry(space.code.value, (space,))


@inlined
def _same_key(position: Any, key: int) -> int:
    return key


@inlined
def _place_for(lines: ArrayOf[Line], count: int, width: int, value: int) -> int:
    """A free place in the beam, that of a worse line, or -1."""
    worst = 0
    for place in range(count):
        if lines[place].value == value:  # The same position, by moves in another order.
            return -1
        if lines[place].value < lines[worst].value:
            worst = place
    if count < width:
        return count
    return worst if lines[worst].value < value else -1


@functools.cache
def lookahead(model: Model) -> Lookahead:
    survey, describe = model.survey, model.describe
    open_part, follow = model.engine.open_part, model.follow
    list_legal_moves, is_worth_trying = model.engine.list_moves, model.is_worth_trying
    list_allowed: Any = model.list_allowed
    key_of, take_back = model.key_of or _same_key, model.take_back or copy_record
    rows = model.features.inputs + 1
    far_behind = int(model.far_behind * VALUE_SCALE)
    endings_far_behind = int(model.endings_far_behind * VALUE_SCALE)
    beam = layout(count=int, lines=(Line, _WIDEST), positions=(model.position, _WIDEST))
    listing = layout(moves=(np.int32, model.engine.max_moves))
    space_layout = layout(
        sums=row_layout(max(WIDTHS)), last=model.features.active, active=model.features.active,
        trial=model.position, network=int, transpositions=int, turn_key=int, code=GameCode,
        start=model.position, beams=(beam, 2), of_start=listing, of_line=listing,
    )  # fmt: skip

    def survey_start(space: Any) -> int:
        survey(space.start)
        return 0

    def make_move(position: BasePosition, move: int) -> int:
        position.table.moves += 1
        position.outcome = follow(position, move, open_part(position, position.hand, move, 0))
        return 0

    @inlined
    def value_position(space: Any, row: Layout) -> int:
        known, check = scratch(Transposition), 0
        if space.transpositions:
            key = key_of(space.trial, space.turn_key)
            table = records_at(space.transpositions, 1, TranspositionTable)[0]
            known, check = place_of(table, key), check_of(key)
            if known.check == check:
                return int64(known.value)
        space.active.count = 0
        describe(space.trial, space.active)
        if space.trial.outcome == WINS:
            return CERTAIN
        sums = records_at(address_of(space.sums), 1, row)[0]
        value = value_of(records_at(space.network, rows, row), space.active, space.last, sums)
        known.value = value
        known.check = check * (known.value == value)
        return value

    def list_legal(position: BasePosition, out: Any) -> int:
        position.tries_all = False
        return list_legal_moves(position.table, position.hand, out.moves)

    def list_under_house_rules(position: BasePosition, out: Any) -> int:
        return list_allowed(position, out.moves)

    @functools.cache
    def load_code(units: int) -> tuple[Entry, ...]:
        row = row_layout(units)

        def value_trial(space: Any) -> int:
            return value_position(space, row)

        return (
            entry(survey_start, space_layout),
            entry(make_move, model.position, int),
            entry(value_trial, space_layout),
            entry(
                list_under_house_rules if model.list_allowed else list_legal,
                model.position,
                listing,
            ),
        )

    @inlined
    def begin(space: Any, table: Any, hand: Any, code: GameCode, network: int) -> None:
        space.network, space.transpositions, space.start.outcome = network, 0, GOES_ON
        # House rules may change anything after any move.
        space.turn_key = mixed(mixed(0, table.turns), table.moves if table.house.key else 0)
        clear_record(space.last)
        clear_record(space.active)
        copy_record(space.code, code)
        copy_record(space.start.table, table)
        copy_record(space.start.hand, hand)
        call_entry(code.survey, (space,))

    @inlined
    def after(space: Any, move: int) -> int:
        copy_record(space.trial, space.start)
        _make(space, move)
        return _value_of_trial(space)

    @inlined
    def extend(
        space: Any, position: Any, first: int, depth: int, width: int, longer: Any, best: Line
    ) -> None:
        """Try each move from the position. With a width of 0, every line ends here."""
        copy_record(space.trial, position)
        for move in space.of_line.moves[: list_moves(space, position, space.of_line)]:
            if not (is_worth_trying(position, int64(move)) or position.tries_all):
                continue
            take_back(space.trial, position)
            _make(space, move)
            value = _value_of_trial(space)
            if space.trial.outcome == TURN_ENDS and value + depth * endings_far_behind < best.value:
                break
            if not width or space.trial.outcome != GOES_ON:
                if value > best.value:
                    best.first, best.value = first or move, value
                continue
            place = _place_for(longer.lines, longer.count, width, value)
            if place >= 0:
                longer.lines[place].first, longer.lines[place].value = first or move, value
                copy_record(longer.positions[place], space.trial)
                longer.count = max(longer.count, place + 1)

    @compiled
    def search_from(space: Any, start: Any, depth: int, best: Line) -> None:
        beam = space.beams[0]
        beam.count, beam.lines[0].first, beam.lines[0].value = 1, 0, CERTAIN
        copy_record(beam.positions[0], start)
        for step in range(depth):
            beam, longer = space.beams[step & 1], space.beams[~step & 1]
            longer.count, width = 0, 2 * depth * (step + 1 < depth)
            top = _NO_VALUE
            for place in range(beam.count):
                top = max(top, beam.lines[place].value)
            for place in range(beam.count):
                line = beam.lines[place]
                if line.value + depth * far_behind > max(best.value, top):
                    extend(space, beam.positions[place], line.first, depth, width, longer, best)

    @inlined
    def search(space: Any, depth: int, best: Line) -> None:
        search_from(space, space.start, depth, best)

    @inlined
    def through(space: Any, move: int, depth: int) -> int:
        value, best = after(space, move), scratch(Line)
        if depth == 1 or space.trial.outcome != GOES_ON:
            return value
        no_line_yet(best)
        search_from(space, space.trial, depth - 1, best)
        return best.value

    @compiled
    def along(space: Any, agent: Agent, move: int) -> int:
        trial, best = space.trial, _NO_VALUE
        copy_record(trial, space.start)
        _make(space, move)
        # A draw is valued by what the turn would come to even without the new card.
        draws = trial.outcome == DRAWS
        trial.outcome = GOES_ON if draws else trial.outcome
        while trial.outcome == GOES_ON:
            move = ask(trial.table, trial.hand, agent)
            if not draws:
                best = max(best, _value_of_trial(space))
            _make(space, move)
        trial.outcome = DRAWS if draws else trial.outcome
        last = _value_of_trial(space)
        return last if trial.outcome == WINS_ROUND else max(best, last)

    return Lookahead(space_layout, load_code, begin, after, search, through, along)
