"""The `search` bot of any game: it tries its moves in sampled games (worlds) that fit its view.

Every move meets the same worlds, and is measured against the move of the bot that plays the
worlds out. The weaker half of the rivals is dropped after each round. The last one left is
chosen only if its lead is clear, so a small budget costs little against that bot.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import (
    CHANCE_STEPS,
    ITS_OWN_MOVE,
    Agent,
    LoadedBot,
    ask,
    ask_chance,
    policy_of,
    take_seat,
)
from skipbo_sim.engine.asking import JUDGE
from skipbo_sim.engine.contract import LEGAL, Engine, has_won
from skipbo_sim.engine.events import Event, events_at
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.loop import Control, move_loop
from skipbo_sim.engine.playouts import playout_fields, start_trial, world_sampler
from skipbo_sim.engine.settings import SettingsRecord, choice, option, options_of
from skipbo_sim.engine.streams import MAX_SEED, Stream, below
from skipbo_sim.native.bits import highest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Record, layout
from skipbo_sim.native.stubs import always
from skipbo_sim.support.arrays import Array

_FEWEST_WORLDS = 2  # One world says nothing about the spread.
_FEW_WORLDS = 4
_MOST_TURNS = 100_000
_HOPELESS = 1.5  # Standard errors behind, at which a rival is dropped whatever its rank.


class _Parameters(SettingsRecord):
    playouts = option(300, "The most playouts for one move", 4, 1_000_000)
    turns = option(_MOST_TURNS, "Turns in a playout, counting every player's", 1, _MOST_TURNS)
    doubt = option(1.0, "Standard errors by which a move must beat the usual one", 0, 10)
    policy = choice(JUDGE, "The bot that plays the worlds out", (JUDGE,))  # A game adds its own.


class _Rival(Record):
    """A move other than the policy's usual one."""

    move: int
    lead: float  # Over the usual move, summed over the worlds.
    squares: float  # The sum of the squares of those leads.


@inlined
def _leads_by(rival: _Rival, worlds: int, errors: float) -> bool:
    """Whether the rival leads by so many standard errors, taken wide while the worlds are few."""
    return rival.lead > errors * np.sqrt(rival.squares * (1 + _FEW_WORLDS / worlds))


@inlined
def _line_up(
    moves: Array, count: int, usual: int, rivals: ArrayOf[_Rival], most: int, stream: Stream
) -> int:
    """Enter the moves other than the usual one, or as many as the budget allows, at random."""
    entered = 0
    while count and entered < most:
        place = below(stream, count)
        if moves[place] != usual:
            clear_record(rivals[entered])
            rivals[entered].move = moves[place]
            entered += 1
        count -= 1
        moves[place] = moves[count]
    return entered


@inlined
def _keep_best(rivals: ArrayOf[_Rival], count: int, worlds: int) -> int:
    """Move the better half to the front, leaving out any that is hopeless. Returns how many."""
    spare = scratch(_Rival)
    for place in range((count + 1) // 2):
        best = place
        for other in range(place + 1, count):
            if rivals[other].lead > rivals[best].lead:
                best = other
        copy_record(spare, rivals[best])
        copy_record(rivals[best], rivals[place])
        copy_record(rivals[place], spare)
        if spare.squares and not _leads_by(spare, worlds, -_HOPELESS):
            return place
    return (count + 1) // 2


def search_bot(
    engine: Engine,
    policy: Bot,
    judge: Callable[[Any, int], float],
    *,
    playouts: int,
    turns: int = _MOST_TURNS,
    goes_on: Callable[[Any, Any], bool] = always,
) -> Bot:
    """`policy` plays every seat of a world for some turns, while `goes_on(first table, table)`.

    Then `judge(state, seat)` says how well that seat stands, on any scale: more is better.
    With master as the policy, a world goes on to that seat's next turn, and the network judges it.
    """
    space_layout = layout(
        **playout_fields(engine),
        control=Control,
        last_turn=int,
        by_network=bool,
        policy=LoadedBot,
        moves=(np.int32, engine.max_moves),
        rivals=(_Rival, engine.max_moves),
    )
    list_moves, sample_world = engine.list_moves, world_sampler(engine)
    policy_memory = policy.memory_words

    @inlined
    def remember(target: Agent, source: Agent) -> None:
        """A policy may have a plan for several moves. It holds for as long as search follows it."""
        if policy_memory:
            copy_record(target.memory, source.memory)

    @inlined
    def usual_move(space: Any, table: Any, hand: Any, agent: Agent, seed: int) -> int:
        # Called by its address, the policy is compiled only once.
        copy_record(space.policy, policy_of(agent.bot))
        take_seat(space.agents[0], space.policy, seed, 0, 0)
        remember(space.agents[0], agent)
        move = ask(table, hand, space.agents[0])
        remember(agent, space.agents[0])
        return move

    @inlined
    def is_within_horizon(state: Any, space: Any) -> bool:
        if space.by_network and state.table.seat != space.world.table.seat:
            return True
        return state.table.turns <= space.last_turn and goes_on(space.world.table, state.table)

    @inlined
    def standing(space: Any, seat: int) -> float:
        table = space.trial.table
        if not space.by_network:
            return judge(space.trial, seat)
        if table.over:
            return 1.0 * has_won(table, seat)
        return ask_chance(table, space.trial.hands[seat], space.policy, ITS_OWN_MOVE) / CHANCE_STEPS

    play_on = move_loop(engine, is_within_horizon)

    @compiled
    def choose_by_search(table: Any, hand: Any, agent: Agent) -> int:
        settings, space = read_as(agent.bot.parameters, _Parameters), scratch(space_layout)
        space.control.stop, space.last_turn = False, table.turns + settings.turns - 1
        space.by_network = settings.policy != 0
        count = list_moves(table, hand, space.moves)
        if count == 1 and not policy_memory:
            return space.moves[0]
        seed, rivals = below(agent.stream, MAX_SEED), space.rivals
        usual = usual_move(space, table, hand, agent, seed)
        address, seen = events_at(agent.log_address)
        budget, worlds, events = settings.playouts, 0, records_at(address, seen, Event)
        count = _line_up(
            space.moves, count, usual, rivals, budget // _FEWEST_WORLDS - 1, agent.stream
        )
        while count and budget > count:
            rounds_left = highest(2 * count - 1) + 1
            share = max(budget // rounds_left // (count + 1), 1 if worlds else _FEWEST_WORLDS)
            for number in range(worlds, worlds + share):
                sample_world(space.world, table, table.seat, hand, events, seed, number)
                par = 0.0
                # One call for the usual move and its rivals compiles the rules only once.
                for place in range(-1, count):
                    start_trial(space, space.policy, seed, number)
                    if place < 0:
                        remember(space.agents[table.seat], agent)
                    move = usual if place < 0 else rivals[place].move
                    trial, tallies, control = space.trial, space.tallies, space.control
                    if play_on(trial, space.agents, tallies, control, space, True, move) != LEGAL:
                        raise RuntimeError("The bot that plays for search made an illegal move.")
                    value = standing(space, table.seat)
                    if place < 0:
                        par = value
                    else:
                        rivals[place].lead += value - par
                        rivals[place].squares += (value - par) ** 2
            budget, worlds = budget - share * (count + 1), worlds + share
            count = _keep_best(rivals, count, worlds)
        if not count or not _leads_by(rivals[0], worlds, settings.doubt):
            return usual
        for word in range(policy_memory):
            agent.memory.words[word] = 0
        return rivals[0].move

    summary = (
        f"Tries its moves in made-up worlds that fit its view, which {policy.name} plays out,"
        " and picks the one that does best."
    )
    *budgets, choosing = options_of(_Parameters, playouts=playouts, turns=turns, policy=policy.name)
    parameters = *budgets, replace(choosing, choices=(policy.name, JUDGE))
    memory = policy.memory_bytes

    def remake(other: Engine, _: object) -> Bot:
        return search_bot(other, policy, judge, playouts=playouts, turns=turns, goes_on=goes_on)

    return Bot(
        "search", summary, choose_by_search, parameters, memory, policy, "playouts", remake,
        reads_log=engine.imagines_by_history,
    )  # fmt: skip
