"""Jackpot's `search`: expert plays a few turns on, and stocks, wilds and chips say who leads."""

import numpy as np

from skipbo_sim.bots.search import search_bot
from skipbo_sim.games.jackpot.bots import expert
from skipbo_sim.games.jackpot.cards import WILD
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.state import RawState
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.jit import inlined

_WILD_WORTH, _CHIP_WORTH = 0.7, 0.09  # In stock cards.


@inlined
def _cards_to_go(state: RawState, seat: int) -> float:
    player = state.table.seats[seat]
    helps = _WILD_WORTH * state.hands[seat].copies[WILD] + _CHIP_WORTH * worth(player.chips)
    # However rich a player is, the last cards still have to fit.
    return player.stock_size * player.stock_size / (player.stock_size + helps)


@inlined
def chance_to_win(state: RawState, seat: int) -> float:
    """A rough guess. A lead counts for more the nearer the end is."""
    table = state.table
    if table.over:
        return 1.0 if table.winner == seat else 0.0
    own, odds_against = _cards_to_go(state, seat), 0.0
    for other in range(table.players):
        if other != seat:
            theirs = _cards_to_go(state, other)
            odds_against += np.exp((own - theirs) / np.sqrt(1 + (own + theirs) / 2))
    return 1 / (1 + odds_against)


BOT = search_bot(ENGINE, expert.BOT, chance_to_win, playouts=300, turns=3)
