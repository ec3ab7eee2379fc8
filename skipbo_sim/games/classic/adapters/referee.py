"""What users' house rules can do in classic Skip-Bo."""

from skipbo_sim.engine.referee import Referee
from skipbo_sim.games.classic.cards import CARD_BITS, HAND_SIZE, NO_CARD, WILD, card_at
from skipbo_sim.games.classic.deck import TURNS
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    is_pass,
    is_play,
    source_of,
)
from skipbo_sim.games.classic.state import Hand
from skipbo_sim.games.shared.stock_operations import card_operations
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined


@inlined
def _preference(move: int) -> int:
    card, source = card_of(move), source_of(move)
    if not is_play(move):
        return 0 if is_pass(move) or card == WILD else 10 + card
    if source == FROM_STOCK:
        return 50
    return 1 if card == WILD else 40 - (source == FROM_HAND)


@inlined
def _trade(hand: Hand, number: int, card: int) -> int:
    """The new card is as old as the one that it replaces."""
    queue, place = hand.queue, 0
    while card_at(queue, place) not in (number, NO_CARD):
        place += 1
    given = card_at(queue, place)
    if given != NO_CARD:
        hand.queue = queue ^ (given ^ card) << CARD_BITS * place
    return given


REFEREE = Referee(
    card_operations(TURNS, HAND_SIZE, wild=WILD, number_of=int64, trade=_trade), _preference
)
