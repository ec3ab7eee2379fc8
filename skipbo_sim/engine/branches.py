"""Games that branch: at chosen moments each goes on twice, once with another bot stepping in.

Both branches keep every hand, and share a future that is dealt anew. They are one game for as long
as the two bots agree, so where they never disagree the change is exactly zero.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent, LoadedBot, ask
from skipbo_sim.engine.asking import as_if_followed
from skipbo_sim.engine.batch import LOG_FULL, Batch, game_starter, log_has_room
from skipbo_sim.engine.contract import LEGAL, Engine, has_won, start_streams
from skipbo_sim.engine.events import Event, played_layout
from skipbo_sim.engine.loop import Control, move_loop, to_the_end
from skipbo_sim.engine.luck import LoadedScorekeeper, luck_of
from skipbo_sim.engine.playouts import start_any_luck
from skipbo_sim.native.bits import int64
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import ArrayType, compiled, entry, inlined
from skipbo_sim.native.memory import copy_record, records_at
from skipbo_sim.native.records import ArrayOf, Int8, Int32, Layout, Record, blank, layout
from skipbo_sim.support.arrays import Array, by_field

_NEVER = 2**62


class Moment(Record):
    game: int  # Counted from the start of the batch.
    move: int  # Counted from 1.
    future: int  # The seed that deals it.
    # What came of it.
    differs: bool
    change: Int8  # In the mover's result: 1 for a win in place of a loss.
    luck: float  # The change in the mover's luck, which is counted from where the branches part.
    # How the real game ended, to check it by its stored row.
    winner: Int32
    turns: Int32
    moves: Int32


class Sitting(Record):
    """What matters of each of the run's bots when another takes its place."""

    is_the_other: bool
    is_built_in: bool  # Its memory is then a plan, which other moves spoil.
    asked_at: int  # The address at which `view.ask` finds it, or 0.


class _Control(Control):
    stands_in: int  # The seat that the other bot plays just now, from 1, or 0.
    # Play pauses after that many moves, or when that turn is over.
    last_move: int
    last_turn: int
    scorekeeper: LoadedScorekeeper  # For the branches alone.


def _add_luck(state: Any, seat: int, sign: int, moment: Moment) -> None:
    moment.luck += sign * luck_of(state, seat)


_add_any_luck = only_if_it_has("log", _add_luck)


@inlined
def _copy_agents(target: ArrayOf[Agent], source: ArrayOf[Agent], players: int) -> None:
    for seat in range(players):
        copy_record(target[seat], source[seat])


@inlined
def _forget(agent: Agent) -> None:
    agent.followed.size = 0
    for word in range(agent.bot.memory_words):
        agent.memory.words[word] = 0


@inlined
def _step_in(other: Agent, own: Agent, bot: LoadedBot, sitting: Sitting) -> None:
    """It gets the seat's random stream, and its memory if it is the same bot."""
    copy_record(other, own)
    if not sitting.is_the_other:
        copy_record(other.bot, bot)
        _forget(other)
        if sitting.is_built_in:
            as_if_followed(other, own, sitting.asked_at)
        else:
            copy_record(other.followed, own.followed)


def _space_layout(engine: Engine, listens: bool) -> Layout:
    kept = layout(state=played_layout(engine, listens), agents=(Agent, engine.max_seats))
    return layout(real=kept, fork=kept, own=Agent, other=Agent, tallies=engine.tallies)


@functools.cache
def _compiled_branches(engine: Engine, listens: bool) -> Callable[..., int]:
    start_game, imagine = game_starter(engine, listens), engine.imagine
    is_whole = log_has_room if listens else to_the_end

    @inlined
    def goes_on(state: Any, control: _Control) -> bool:
        table = state.table
        is_early = table.moves < control.last_move and table.turns <= control.last_turn
        return is_early and is_whole(state, 0)

    play_on = move_loop(engine, goes_on)

    @compiled
    def play(
        state: Any, agents: Array, space: Any, control: _Control, move: int, last_move: int,
        last_turn: int,
    ) -> int:  # fmt: skip
        """With that move first, unless it is 0, which no game has."""
        control.last_move, control.last_turn = last_move, last_turn
        outcome = play_on(state, agents, space.tallies, control, control, move != 0, move)
        return outcome if outcome != LEGAL or is_whole(state, 0) else LOG_FULL

    @inlined
    def keep(kept: Any, state: Any, agents: Array) -> None:
        copy_record(kept.state, state)
        _copy_agents(kept.agents, agents, state.table.players)

    @inlined
    def go_back(kept: Any, state: Any, agents: Array) -> None:
        copy_record(state, kept.state)
        _copy_agents(agents, kept.agents, state.table.players)

    @compiled
    def branch(
        state: Any, agents: Array, space: Any, control: _Control, moment: Moment, sitting: Sitting,
        most_moves: int,
    ) -> int:  # fmt: skip
        table, seat, never = state.table, int64(state.table.seat), int64(_NEVER)
        turn, last_move, own = int64(table.turns), table.moves + most_moves, agents[seat]
        start_streams(state, moment.future, 0)
        imagine(state, (1 << int64(table.players)) - 1, records_at(0, 0, Event))
        while True:
            copy_record(space.own, own)
            usual = ask(table, state.hands[seat], own)
            control.stands_in = seat + 1
            instead = ask(table, state.hands[seat], space.other)
            control.stands_in = 0
            if usual != instead:
                break
            outcome = play(state, agents, space, control, usual, int64(0), never)
            if outcome != LEGAL or table.over or table.turns > turn or table.moves >= last_move:
                return outcome
        start_any_luck(state, control.scorekeeper)
        keep(space.fork, state, agents)
        outcome = play(state, agents, space, control, usual, never, never)
        if outcome != LEGAL:
            return outcome
        won, moment.luck = has_won(table, seat), 0
        _add_any_luck(state, seat, -1, moment)
        go_back(space.fork, state, agents)
        copy_record(own, space.other)
        control.stands_in = seat + 1
        outcome = play(state, agents, space, control, instead or -1, last_move, turn)
        if outcome != LEGAL:
            return outcome
        control.stands_in = 0
        copy_record(space.own.stream, own.stream)
        copy_record(own, space.own)
        own.followed.size = 0
        if sitting.is_built_in:
            _forget(own)
        outcome = play(state, agents, space, control, int64(0), never, never)
        moment.differs, moment.change = True, int64(has_won(table, seat)) - won
        _add_any_luck(state, seat, 1, moment)
        return outcome

    def play_moments(
        start: Any, seed: int, deals: Array, bots: Array, seatings: Array, sittings: Array,
        most_moves: int, moments: Array, state: Any, agents: Array, space: Any, control: _Control,
    ) -> int:  # fmt: skip
        table, never, first, outcome = state.table, int64(_NEVER), 0, int64(LEGAL)
        control.stands_in = 0
        for at in range(len(moments)):
            moment = moments[at]
            nth_deal, nth_seating = divmod(moment.game, seatings.shape[1])
            seating, control.games = seatings[nth_deal, nth_seating], moment.game
            if at == first:
                start_game(state, agents, start, bots, seating, seed, deals[nth_deal], moment.game)
            if table.moves < moment.move - 1:
                outcome = play(state, agents, space, control, int64(0), moment.move - 1, never)
            if outcome == LEGAL and not table.over:
                keep(space.real, state, agents)
                sitting = sittings[seating[table.seat]]
                _step_in(space.other, agents[table.seat], bots[len(bots) - 1], sitting)
                outcome = branch(state, agents, space, control, moment, sitting, most_moves)
                if outcome == LEGAL:
                    go_back(space.real, state, agents)
            if outcome == LEGAL and (at + 1 == len(moments) or moments[at + 1].game != moment.game):
                outcome = play(state, agents, space, control, int64(0), never, never)
                for one in moments[first : at + 1]:
                    one.winner, one.turns, one.moves = table.winner, table.turns, table.moves
                first = at + 1
            if outcome != LEGAL:
                return outcome
        control.games = len(deals) * seatings.shape[1]
        return LEGAL

    takes = (
        *(engine.state, int, ArrayType(np.int64), ArrayType(LoadedBot), ArrayType(np.uint8, 3)),
        *(ArrayType(Sitting), int, ArrayType(Moment), played_layout(engine, listens)),
        *(ArrayType(Agent), _space_layout(engine, listens), _Control),
    )
    return entry(play_moments, *takes).call


@dataclass
class Branches(Batch):
    """The last of `bots` is the one that steps in. Games without a moment are not played."""

    moments: Array = None  # Moment records, in the order of their games and moves.
    sittings: Array = None  # A Sitting for each of the other `bots`.
    is_whole_turn: bool = True  # Or else it makes one move.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.control = blank(_Control)

    def compile(self) -> None:
        _compiled_branches(self.engine, self._listens)

    def _play_from_the_start(self) -> int:
        if self.scorekeeper is not None:
            self.control["scorekeeper"] = self.scorekeeper
        return _compiled_branches(self.engine, self._listens)(
            self.start,
            self.seed,
            self.deals,
            np.array(self.bots, LoadedBot.dtype),
            np.ascontiguousarray(self.seatings, np.uint8),
            self.sittings,
            _NEVER if self.is_whole_turn else 1,
            self.moments,
            self._state,
            np.zeros(self.seatings.shape[2], Agent.dtype),
            blank(_space_layout(self.engine, self._listens)),
            self.control,
        )

    @property
    def columns(self) -> dict[str, Array]:
        """A number for each moment."""
        return by_field(self.moments)

    @property
    def bot_to_move(self) -> int:
        stands_in = self.control["stands_in"] == self.state["table"]["seat"] + 1
        return len(self.bots) - 1 if stands_in else super().bot_to_move
