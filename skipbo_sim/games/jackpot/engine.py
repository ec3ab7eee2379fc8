"""Jackpot's compiled rules, gathered for the batch loop and for bots that look ahead."""

from skipbo_sim.engine.contract import Engine
from skipbo_sim.games.jackpot.choices import MAX_MOVES, list_moves
from skipbo_sim.games.jackpot.imagine import imagine
from skipbo_sim.games.jackpot.legal import fault
from skipbo_sim.games.jackpot.play import finish, set_up, step
from skipbo_sim.games.jackpot.state import RawState, Tallies

ENGINE = Engine(
    state=RawState.dtype,
    tallies=Tallies.dtype,
    max_moves=MAX_MOVES,
    set_up=set_up,
    fault=fault,
    list_moves=list_moves,
    step=step,
    finish=finish,
    imagine=imagine,
)
