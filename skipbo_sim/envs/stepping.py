"""One step of many games, in one compiled call: each learner's action, then the bots' moves."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from skipbo_sim.engine.agents import Agent, LoadedBot, take_seat
from skipbo_sim.engine.contract import LEGAL, NOBODY, BaseState, has_won, start_streams
from skipbo_sim.engine.events import ListeningState, played_layout, start_log
from skipbo_sim.engine.loop import Control, move_loop
from skipbo_sim.engine.streams import SEATING, Stream, below, start_at, stream_start
from skipbo_sim.envs.codec import WAIT, Codec, narrow
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import ArrayType, entry, inlined
from skipbo_sim.native.memory import address_of, copy_record, prefetch, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Record, UInt8
from skipbo_sim.support.arrays import Array

_MOST_SEATS = 16  # More than any game has.


class Episode(Record):
    """A game as its learner knows it. The step after its end deals the next one."""

    deal: int
    seat: UInt8  # The learner's. With several learners, that of the last one to be on move.
    won: bool
    terminated: bool
    truncated: bool
    illegal_action: bool
    order: Annotated[ArrayOf[UInt8], _MOST_SEATS]  # For each seat, its place in the lineup.


@inlined
def _is_a_bot(agent: Agent) -> bool:
    """A learner's agent is blank."""
    return agent.bot.address != 0


@inlined
def _a_bot_is_next(state: BaseState, agents: ArrayOf[Agent]) -> bool:
    return _is_a_bot(agents[state.table.seat])


@inlined
def _a_bot_is_next_and_the_log_is_whole(state: ListeningState, agents: ArrayOf[Agent]) -> bool:
    return _a_bot_is_next(state, agents) and state.log.count <= state.log.room


@inlined
def _keep_a_log(state: ListeningState, agents: ArrayOf[Agent]) -> None:
    start_log(state.log)
    for agent in agents:
        agent.log_address = address_of(state.log)


@inlined
def _keep_no_log(state: BaseState, agents: ArrayOf[Agent]) -> None:
    pass


@inlined
def _take_seats(
    episode: Episode, agents: ArrayOf[Agent], lineup: Array, seed: int, by_lot: bool
) -> None:
    lots, order = scratch(Stream), episode.order
    start_at(lots, stream_start(seed, episode.deal, SEATING))
    for seat in range(len(lineup)):
        other = below(lots, seat + 1) if by_lot else seat
        order[seat] = order[other]
        order[other] = seat
    for seat in range(len(lineup)):
        take_seat(agents[seat], lineup[order[seat]], seed, episode.deal, seat)
        if not _is_a_bot(agents[seat]):
            episode.seat = seat


@inlined
def _a_house_rule_ended_it(state: Any) -> bool:
    return state.refereed.named_the_winner


@inlined
def _no_house_rules(state: BaseState) -> bool:
    return False


@functools.cache
def compiled_step(codec: Codec, listens: bool) -> Callable[..., int]:
    """It returns LEGAL, or the fault of a bot's move. `control.games` says which game it is at."""
    engine, begin, show = codec.game.engine, codec.begin, codec.show
    set_up, state_layout, tallies = engine.set_up, engine.state, engine.tallies
    is_dead = codec.is_dead
    is_called_off = _a_house_rule_ended_it if codec.game.house_rules else _no_house_rules
    open_log = _keep_a_log if listens else _keep_no_log
    play_on = move_loop(engine, _a_bot_is_next_and_the_log_is_whole if listens else _a_bot_is_next)

    def step_games(
        start: Any, seed: int, lineup: Array, by_lot: bool, paths: Array, states: Array,
        agents: Array, episodes: Array, choices: Array, control: Control, actions: Array,
        observations: Array, masks: Array,
    ) -> int:  # fmt: skip
        unread = scratch(tallies)
        for game in range(len(states)):
            control.games, coming = game, min(game + 1, len(states) - 1)
            # A thousand games don't fit in the CPU's cache, and these lie far apart.
            prefetch(choices[coming])
            for agent in agents[coming]:
                prefetch(agent)
            state, seated = states[game], agents[game]
            table, episode, choice = state.table, episodes[game], choices[game]
            is_new, is_illegal, is_decided = episode.terminated or episode.truncated, False, False
            if is_new:
                episode.deal += len(states)
                _take_seats(episode, seated, lineup, seed, by_lot)
                copy_record(read_as(state, state_layout), start)
                start_streams(state, seed, episode.deal)
                open_log(state, seated)
                set_up(state)
            elif table.over:  # It ended before the learner's first move.
                is_illegal = actions[game] != WAIT
            else:
                narrow(choice, paths, actions[game])
                is_illegal, is_decided = choice.count == 0, choice.count == 1

            if is_decided or _a_bot_is_next(state, seated):
                move = int64(choice.moves[0])
                outcome = play_on(state, seated, unread, control, seated, is_decided, move)
                if outcome != LEGAL:
                    return outcome
            if not _a_bot_is_next(state, seated):
                episode.seat = table.seat
            seat = int64(episode.seat)
            if is_new or is_decided:
                begin(table, state.hands[seat], seat, choice)
            show(table, state.hands[seat], seat, choice, paths, observations[game], masks[game])

            is_finished = table.over and not (is_new or is_illegal)
            episode.won = is_finished and has_won(table, seat)
            # Only a game that `max_turns` stopped has a future for a learner to estimate.
            has_no_future = table.winner != NOBODY or is_dead(table) or is_called_off(state)
            episode.terminated = is_illegal or (is_finished and has_no_future)
            episode.truncated = is_finished and not has_no_future
            episode.illegal_action = is_illegal
        return LEGAL

    takes = (
        *(engine.state, int, ArrayType(LoadedBot), bool, ArrayType(np.uint8, 2)),
        ArrayType(played_layout(engine, listens)),
        *(ArrayType(Agent, 2), ArrayType(Episode), ArrayType(codec.choice), Control),
        *(ArrayType(np.int64), ArrayType(codec.observation), ArrayType(np.bool_, 2)),
    )
    return entry(step_games, *takes).call
