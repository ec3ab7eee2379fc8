"""The `search` bot of any game: it tries its moves in made-up worlds that fit its view.

Every move meets the same worlds, and is measured against the move of the bot that plays the
worlds out. The weaker half of the rivals is dropped after each round. The last one left is
chosen only if its lead is clear, so a small budget costs little against that bot.
"""

from collections.abc import Callable

import numpy as np
from numba.extending import register_jitable

from skipbo_sim.core.bits import highest
from skipbo_sim.core.bots import BOT, MIND, Bot, Mind, ask, take_seat
from skipbo_sim.core.engine import Engine
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.options import Option, options_layout
from skipbo_sim.core.players import parameter_words
from skipbo_sim.core.records import (
    Array,
    Record,
    clear_record,
    copy_record,
    layout,
    read_as,
    scratch,
)
from skipbo_sim.core.steps import start_streams
from skipbo_sim.core.streams import MAX_SEED, Stream, below

# A move, and the sums of its leads over the usual move and of their squares.
_RIVAL = layout(move=np.int64, lead=np.float64, squares=np.float64)
_FEWEST_WORLDS = 2  # One world says nothing about the spread.
_FEW_WORLDS = 4
_MOST_TURNS = 100_000
_HOPELESS = 1.5  # Standard errors behind, at which a rival is dropped whatever its rank.


@inlined
def start_world(world: Record, table: Record, hand: Record, seed: int, number: int) -> None:
    """Make `world` ready for `Engine.imagine`. Nothing but the view gets in."""
    clear_record(world)
    copy_record(world.table, table)
    copy_record(world.hands[table.seat], hand)
    start_streams(world, seed, number)


@inlined
def _leads_by(rival: Record, worlds: int, errors: float) -> bool:
    """Whether the rival leads by so many standard errors, taken wide while the worlds are few."""
    return rival.lead > errors * np.sqrt(rival.squares * (1 + _FEW_WORLDS / worlds))


@inlined
def _line_up(moves: Array, count: int, usual: int, rivals: Array, most: int, stream: Stream) -> int:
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
def _keep_best(rivals: Array, count: int, worlds: int) -> int:
    """Move the better half to the front, leaving out any that is hopeless. Returns how many."""
    spare = scratch(_RIVAL)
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


@inlined
def _same_game(start: Record, table: Record) -> bool:
    return True


def search_bot(
    engine: Engine,
    policy: Bot,
    judge: Callable[[Record, int], float],
    *,
    playouts: int,
    turns: int = _MOST_TURNS,
    goes_on: Callable[[Record, Record], bool] = _same_game,
) -> Bot:
    """`policy` plays every seat of a world for some turns, while `goes_on(first table, table)`.

    Then `judge(state, seat)` says how well that seat stands, on any scale: more is better.
    """
    parameters = (
        Option("playouts", playouts, "The most playouts for one move", 4, 1_000_000),
        Option("turns", turns, "Turns in a playout, counting every player's", 1, _MOST_TURNS),
        Option("doubt", 1.0, f"Standard errors by which a move must beat {policy.name}'s", 0, 10),
    )
    settings_layout = options_layout(parameters)
    space_layout = layout(
        world=engine.state,
        trial=engine.state,
        tallies=engine.tallies,
        policy=BOT,
        minds=(MIND, engine.state["hands"].shape),
        moves=(np.int32, engine.max_moves),
        rivals=(_RIVAL, engine.max_moves),
    )
    list_moves, imagine, step = engine.list_moves, engine.imagine, engine.step
    policy_words = parameter_words(policy, {one.name: one.default for one in policy.parameters})
    policy_memory = policy.memory_words

    @inlined
    def remember(target: Mind, source: Mind) -> None:
        """A policy may have a plan for several moves. It holds for as long as search follows it."""
        if policy_memory:
            copy_record(target.memory, source.memory)

    @inlined
    def seat_policy(space: Record, seed: int, number: int) -> None:
        for seat in range(space.world.table.players):
            take_seat(space.minds[seat], space.policy, seed, number, seat)

    @inlined
    def usual_move(space: Record, table: Record, hand: Record, mind: Mind, seed: int) -> int:
        # Asked by its address, the policy is compiled only once.
        space.policy.address = mind.bot.parameters.words[-1]
        space.policy.memory_words = policy_memory
        for word in range(len(policy_words)):
            space.policy.parameters.words[word] = policy_words[word]
        take_seat(space.minds[0], space.policy, seed, 0, 0)
        remember(space.minds[0], mind)
        move = ask(table, hand, space.minds[0], space.policy.address)
        remember(mind, space.minds[0])
        return move

    # Pasted in before compiling, which spares a second optimisation of all the rules.
    @register_jitable(inline="always")
    def play_out(space: Record, move: int, turns: int) -> float:
        start, state, table = space.world.table, space.trial, space.trial.table
        copy_record(state, space.world)
        while True:
            table.moves += 1
            step(state, move, space.tallies)
            if table.over or table.turns >= start.turns + turns or not goes_on(start, table):
                break
            seat = table.seat
            move = ask(table, state.hands[seat], space.minds[seat], space.policy.address)
        return judge(state, start.seat)

    @compiled
    def choose_by_search(table: Record, hand: Record, mind: Mind) -> int:
        settings, space = read_as(mind.bot.parameters, settings_layout), scratch(space_layout)
        count = list_moves(table, hand, space.moves)
        if count == 1 and not policy_memory:
            return space.moves[0]
        seed, rivals = below(mind.stream, MAX_SEED), space.rivals
        usual = usual_move(space, table, hand, mind, seed)
        budget, worlds = settings.playouts, 0
        count = _line_up(
            space.moves, count, usual, rivals, budget // _FEWEST_WORLDS - 1, mind.stream
        )
        while count and budget > count:
            rounds_left = highest(2 * count - 1) + 1
            share = max(budget // rounds_left // (count + 1), 1 if worlds else _FEWEST_WORLDS)
            for number in range(worlds, worlds + share):
                start_world(space.world, table, hand, seed, number)
                imagine(space.world)
                par = 0.0
                # One call for the usual move and its rivals compiles the rules only once.
                for place in range(-1, count):
                    seat_policy(space, seed, number)
                    if place < 0:
                        remember(space.minds[table.seat], mind)
                    move = usual if place < 0 else rivals[place].move
                    value = play_out(space, move, settings.turns)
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
            mind.memory.words[word] = 0
        return rivals[0].move

    summary = (
        f"Tries its moves in made-up worlds that fit its view, which {policy.name} plays out,"
        " and picks the one that does best."
    )
    return Bot("search", summary, choose_by_search, parameters, policy.memory_bytes, policy)
