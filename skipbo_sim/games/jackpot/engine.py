"""Jackpot's compiled rules, gathered for the batch loop and for bots that look ahead."""

from skipbo_sim.engine.contract import Engine
from skipbo_sim.games.jackpot.choices import MAX_MOVES, list_moves
from skipbo_sim.games.jackpot.hidden import imagine, tell_odds
from skipbo_sim.games.jackpot.legal import fault
from skipbo_sim.games.jackpot.play import chance_part, finish, open_part, set_up
from skipbo_sim.games.jackpot.state import RawState, Tallies

ENGINE = Engine(
    state=RawState.dtype,
    tallies=Tallies.dtype,
    max_moves=MAX_MOVES,
    set_up=set_up,
    fault=fault,
    list_moves=list_moves,
    open_part=open_part,
    chance_part=chance_part,
    odds=tell_odds,
    finish=finish,
    imagine=imagine,
)
