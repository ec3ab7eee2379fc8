"""Classic Skip-Bo's `search`: planner plays a few turns on, and stocks and wilds say who leads."""

from skipbo_sim.bots.search import search_bot
from skipbo_sim.games.classic.bots import planner
from skipbo_sim.games.classic.cards import HAND_SIZE, WILD, card_at
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.state import RawState
from skipbo_sim.native.jit import inlined

_WILD_WORTH, _WIN_WORTH = 0.5, 5.0  # In stock cards.


@inlined
def _cards_to_go(state: RawState, seat: int) -> float:
    wilds = 0
    for place in range(HAND_SIZE):
        wilds += card_at(state.hands[seat].queue, place) == WILD
    won = state.table.winner == seat
    return state.table.seats[seat].stock_size - _WILD_WORTH * wilds - _WIN_WORTH * won


@inlined
def lead(state: RawState, seat: int) -> float:
    """In stock cards, over the average opponent."""
    players, everybody = state.table.players, 0.0
    for other in range(players):
        everybody += _cards_to_go(state, other)
    return (everybody - players * _cards_to_go(state, seat)) / (players - 1)


BOT = search_bot(ENGINE, planner.BOT, lead, playouts=300, turns=3)
