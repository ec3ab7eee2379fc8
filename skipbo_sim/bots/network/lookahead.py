"""What master does with one position as it looks ahead: make a move, and value where it leads."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.bots.network.features import OUTPUTS
from skipbo_sim.bots.network.model import BasePosition, Model
from skipbo_sim.bots.network.transpositions import mixed
from skipbo_sim.bots.network.values import (
    CERTAIN,
    SMALL,
    WIDTHS,
    or_else,
    row_layout,
    value_of,
)
from skipbo_sim.engine.agents import Agent, ask
from skipbo_sim.engine.contract import DRAWS, GOES_ON, WINS, WINS_ROUND
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import address_of, clear_record, copy_record, records_at
from skipbo_sim.native.records import Layout, Record, layout
from skipbo_sim.native.stubs import do_nothing


class GameCode(Record):
    """The addresses of a game's own functions. Linked in, they would be optimised anew for each
    function that leads to them."""

    survey: int
    make: int
    value: int
    list_moves: int


class Lookahead(NamedTuple):
    # Working space, with `start`, the position to move from, and `trial`, where moves are tried.
    space: Layout
    # (the network's units): compiles what a GameCode points to.
    load_code: Callable[[int], tuple[Entry, ...]]
    begin: Callable[[Any, Any, Any, GameCode, int], None]  # (space, table, hand, code, network)
    # (space, move): the value of the position after it, whose features are left in `space.active`.
    after: Callable[[Any, int], int]
    # (space, agent, move): the value of the turn that the agent plays after the move, cut short
    # where that is better. Its end is left in `space.trial`. The agent is changed.
    along: Callable[[Any, Agent, int], int]


@inlined
def list_moves(space: Any, position: Any, listing: Any) -> int:
    return call_entry(space.code.list_moves, (position, listing))


@inlined
def make(space: Any, position: Any, move: int) -> None:
    call_entry(space.code.make, (position, int64(move)))


@inlined
def value_of_trial(space: Any) -> int:
    return call_entry(space.code.value, (space,))


@functools.cache
def lookahead(model: Model) -> Lookahead:
    survey, describe = model.survey, model.describe
    open_part, follow = model.engine.open_part, model.follow
    list_legal_moves = model.engine.list_moves
    list_allowed: Any = model.list_allowed
    rows = model.features.inputs + OUTPUTS
    listing = layout(moves=(np.int32, model.engine.max_moves))
    space_layout = layout(
        sums=row_layout(max(WIDTHS)), last=model.features.active, active=model.features.active,
        trial=model.position, network=int, turn_key=int, code=GameCode, start=model.position,
        of_start=listing, of_line=listing,
    )  # fmt: skip

    def survey_start(space: Any) -> int:
        survey(space.start)
        return 0

    def make_move(position: BasePosition, move: int) -> int:
        position.table.moves += 1
        position.outcome = follow(position, move, open_part(position, position.hand, move, 0))
        return 0

    def list_legal(position: BasePosition, out: Any) -> int:
        position.tries_all = False
        return list_legal_moves(position.table, position.hand, out.moves)

    def list_under_house_rules(position: BasePosition, out: Any) -> int:
        return list_allowed(position, out.moves)

    @functools.cache
    def load_code(units: int) -> tuple[Entry, ...]:
        row = row_layout(units)
        describe_finely = (units > SMALL and model.describe_finely) or do_nothing

        def value_trial(space: Any) -> int:
            space.active.count = 0
            describe(space.trial, space.active)
            describe_finely(space.trial, space.active)
            if space.trial.outcome == WINS:
                return CERTAIN
            sums = records_at(address_of(space.sums), 1, row)[0]
            value = value_of(records_at(space.network, rows, row), space.active, space.last, sums)
            return or_else(space.trial.wins_by_chance, value)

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
        space.network, space.start.outcome, space.start.wins_by_chance = network, GOES_ON, 0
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
        make(space, space.trial, move)
        return value_of_trial(space)

    @compiled
    def along(space: Any, agent: Agent, move: int) -> int:
        trial, best = space.trial, -CERTAIN
        copy_record(trial, space.start)
        make(space, trial, move)
        # A draw is valued by what the turn would come to even without the new card.
        draws = trial.outcome == DRAWS
        trial.outcome = GOES_ON if draws else trial.outcome
        while trial.outcome == GOES_ON:
            move = ask(trial.table, trial.hand, agent)
            if not draws:
                best = max(best, value_of_trial(space))
            make(space, trial, move)
        trial.outcome = DRAWS if draws else trial.outcome
        last = value_of_trial(space)
        return last if trial.outcome == WINS_ROUND else max(best, last)

    return Lookahead(space_layout, load_code, begin, after, along)
