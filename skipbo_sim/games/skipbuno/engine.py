"""Skip-Buno-10's compiled rules, gathered for the batch loop and for bots that look ahead."""

from skipbo_sim.engine.contract import Engine
from skipbo_sim.games.skipbuno.choices import MAX_MOVES, list_moves
from skipbo_sim.games.skipbuno.counts import Tallies
from skipbo_sim.games.skipbuno.finish import finish
from skipbo_sim.games.skipbuno.hidden import imagine, sample_hands, tell_odds
from skipbo_sim.games.skipbuno.legal import fault
from skipbo_sim.games.skipbuno.play import chance_part, open_part, set_up
from skipbo_sim.games.skipbuno.state import RawState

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
    sample_hands=sample_hands,
    finish=finish,
    imagine=imagine,
    imagines_by_history=True,
)
