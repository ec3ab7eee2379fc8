"""Classic Skip-Bo's `search`: planner plays a few turns on, and stocks and wilds say who leads."""

from skipbo_sim.bots.search import search_bot
from skipbo_sim.engine.contract import has_won
from skipbo_sim.games.classic.bots import planner
from skipbo_sim.games.classic.cards import WILD, card_at
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.rules import POINTS_PER_CARD
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import RawState
from skipbo_sim.native.jit import inlined

_WILD_WORTH, _WIN_WORTH = 0.5, 5.0  # In stock cards.


@inlined
def _cards_to_go(state: RawState, seat: int) -> float:
    wilds = 0
    for place in range(state.table.seats[seat].hand_size):
        wilds += card_at(state.hands[seat].queue, place) == WILD
    table = state.table
    # A round's points stand for the stock cards that the new deal has put back.
    won = _WIN_WORTH * has_won(table, seat) + table.match.scores[seat] / POINTS_PER_CARD
    return table.seats[seat].stock_size - _WILD_WORTH * wilds - won


@inlined
def lead(state: RawState, seat: int) -> float:
    """In stock cards, over the average opponent."""
    players, everybody = state.table.players, 0.0
    for other in range(players):
        everybody += _cards_to_go(state, other)
    ours = (_cards_to_go(state, seat) + _cards_to_go(state, partner_of(state.table, seat))) / 2
    return (everybody - players * ours) / (players - players // state.table.sides)


BOT = search_bot(ENGINE, planner.BOT, lead, playouts=300, turns=3)
