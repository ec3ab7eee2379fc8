"""A discard that keeps the piles in order: equal cards together, lower ones on higher ones."""

import numpy as np

from skipbo_sim.games.classic.bots.distance import as_bytes, way_to
from skipbo_sim.games.classic.cards import (
    CARD_KINDS,
    NO_CARD,
    WILD,
    cards_in,
    is_in,
    without_oldest,
)
from skipbo_sim.games.classic.moves import PASS, discard
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.native.bits import either, has, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled

# Points for a discard, found by tuning. A needed card is one on the way to the stock card.
_SPARE_COPY = 70
_NEEDED_CARD = -40
_ON_ITS_EQUAL = 55
_ON_EMPTY_PILE, _PER_NUMBER_ON_EMPTY_PILE = -10, 5
_ON_NEEDED_CARD = -45
_ON_LOWER_CARD = -15
_PER_NUMBER_APART = -2
_BELOW_ANY = -1000


def _points_for_covering(top: int, card: int) -> int:
    if top == NO_CARD:
        return _ON_EMPTY_PILE + _PER_NUMBER_ON_EMPTY_PILE * card
    if top == card:
        return _ON_ITS_EQUAL
    return _ON_LOWER_CARD * (top < card) + _PER_NUMBER_APART * abs(top - card)


_COVERING = np.array(
    [_points_for_covering(top, card) for card in range(CARD_KINDS) for top in range(CARD_KINDS)],
    np.int8,
)


@compiled
def orderly_discard(table: Table, hand: Hand, target: int) -> int:
    """`target` is a stock card's number. A wild goes only if the hand has nothing else."""
    player, held = table.seats[table.seat], cards_in(hand.queue)
    needed = way_to(as_bytes(table.needs), target)
    cards = held & ~(1 << WILD) or held
    best, most = PASS, _BELOW_ANY
    while cards:  # Without branches inside, since the CPU would often guess them wrong.
        card, cards = lowest(cards), without_lowest(cards)
        spare = is_in(without_oldest(hand.queue, card), card)
        parting = either(spare, _SPARE_COPY, _NEEDED_CARD * has(needed, card))
        for pile in range(DISCARD_PILES):
            top = int64(player.discards[pile].card)
            points = parting + _COVERING[np.uint8(CARD_KINDS * card + top)]
            points += _ON_NEEDED_CARD * has(needed & ~(1 << card), top)
            best, most = either(points > most, discard(card, pile), best), max(points, most)
    return best
