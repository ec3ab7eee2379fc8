"""Skip-Buno-10's `search`: planner plays the round out, and the scores say who leads."""

from skipbo_sim.bots.search import search_bot
from skipbo_sim.games.skipbuno.bots import planner
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.state import RawState, Table
from skipbo_sim.native.jit import inlined

_WIN_WORTH = 100  # In points. After the last round, winning matters more than the margin.


@inlined
def same_round(start: Table, table: Table) -> bool:
    return table.round == start.round


@inlined
def lead(state: RawState, seat: int) -> float:
    """In points, under the average opponent."""
    table, everybody = state.table, 0.0
    for other in range(table.players):
        everybody += table.seats[other].score
    margin = (everybody - table.players * table.seats[seat].score) / (table.players - 1)
    return margin + _WIN_WORTH * (table.winner == seat)


BOT = search_bot(ENGINE, planner.BOT, lead, playouts=100, goes_on=same_round)
