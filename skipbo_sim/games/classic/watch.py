"""Classic Skip-Bo's engine with an onlooker, who follows the race. For replays only."""

from dataclasses import replace

from skipbo_sim.core.jit import inlined
from skipbo_sim.core.race import finish_race, follow_race, race_tallies
from skipbo_sim.core.records import layout
from skipbo_sim.games.classic import engine, play
from skipbo_sim.games.classic.rules import MAX_SEATS
from skipbo_sim.games.classic.state import TALLIES, State, Tallies


@inlined
def step(state: State, move: int, tallies: Tallies) -> None:
    seat, turn = state.table.seat, state.table.turns
    play.step(state, move, tallies.usual)
    follow_race(state.table, seat, turn, tallies)


@inlined
def finish(state: State, tallies: Tallies) -> None:
    play.finish(state, tallies.usual)
    finish_race(state.table, tallies)


ENGINE = replace(
    engine.ENGINE,
    step=step,
    finish=finish,
    tallies=layout(usual=TALLIES, **race_tallies(MAX_SEATS)),
)
