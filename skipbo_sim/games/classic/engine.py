"""Classic Skip-Bo's compiled rules, gathered for the batch loop and for bots that look ahead."""

from skipbo_sim.engine.contract import Engine
from skipbo_sim.games.classic import legal, play, state
from skipbo_sim.games.classic.imagine import imagine

ENGINE = Engine(
    state=state.RawState.dtype,
    tallies=state.Tallies.dtype,
    max_moves=legal.MAX_MOVES,
    set_up=play.set_up,
    fault=legal.fault,
    list_moves=legal.list_moves,
    step=play.step,
    finish=play.finish,
    imagine=imagine,
)
