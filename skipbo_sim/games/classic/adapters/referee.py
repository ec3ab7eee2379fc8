"""What users' house rules can do in classic Skip-Bo."""

from skipbo_sim.engine.referee import Referee
from skipbo_sim.games.classic.cards import HAND_SIZE, WILD
from skipbo_sim.games.classic.deck import TURNS
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    is_pass,
    is_play,
    source_of,
)
from skipbo_sim.games.shared.stock_operations import card_operations
from skipbo_sim.native.jit import inlined


@inlined
def _preference(move: int) -> int:
    card, source = card_of(move), source_of(move)
    if not is_play(move):
        return 0 if is_pass(move) or card == WILD else 10 + card
    if source == FROM_STOCK:
        return 50
    return 1 if card == WILD else 40 - (source == FROM_HAND)


REFEREE = Referee(card_operations(TURNS, largest_hand=HAND_SIZE), _preference)
