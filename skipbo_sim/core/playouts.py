"""Playing a position to its end many times, after each of its moves, from the mover's view."""

import functools
from collections.abc import Callable

from numba import int32, int64

from skipbo_sim.core.batch import STOPPED, WATCH
from skipbo_sim.core.bots import BOT, MIND, ask, take_seat
from skipbo_sim.core.engine import LEGAL, Engine
from skipbo_sim.core.jit import entry
from skipbo_sim.core.records import Array, Record, copy_record, layout, scratch
from skipbo_sim.core.search import start_world


@functools.cache
def compiled_playouts(engine: Engine) -> Callable[..., int]:
    """Fills `winners[world, move]`, and returns what `Batch.play` would."""
    imagine, fault, step = engine.imagine, engine.fault, engine.step
    space_layout = layout(
        world=engine.state,
        trial=engine.state,
        tallies=engine.tallies,
        minds=(MIND, engine.state["hands"].shape),
    )

    def play_worlds(
        seen: Record, own: Record, moves: Array, bot: Record, seed: int, first_world: int,
        winners: Array, watch: Record,
    ) -> int:  # fmt: skip
        space = scratch(space_layout)
        state, table = space.trial, space.trial.table
        for nth in range(len(winners)):
            start_world(space.world, seen, own, seed, first_world + nth)
            imagine(space.world)
            for place in range(len(moves)):
                copy_record(state, space.world)
                for seat in range(table.players):
                    take_seat(space.minds[seat], bot, seed, first_world + nth, seat)
                move = moves[place]
                while True:
                    broken = fault(table, state.hands[table.seat], move)
                    if broken != LEGAL or watch.stop:
                        watch.move = move
                        return STOPPED if watch.stop else broken
                    table.moves += 1
                    step(state, move, space.tallies)
                    if table.over:
                        break
                    move = ask(table, state.hands[table.seat], space.minds[table.seat], bot.address)
                winners[nth, place] = table.winner
        return LEGAL

    takes = (engine.table, engine.hand, int32[::1], BOT, int64, int64, int32[:, ::1], WATCH)
    return entry(play_worlds, *takes, home=engine.home).call
