"""Classic Skip-Bo's cards. A card is its number; a set of cards has a bit for each.

A hand is a queue in one integer: four bits to a card, the oldest card lowest.
"""

from skipbo_sim.native.bits import lowest
from skipbo_sim.native.jit import inlined

NO_CARD = 0
TOP_NUMBER = 12
WILD = 13
CARD_BITS = 4
CARD_KINDS = 1 << CARD_BITS

# As printed.
COPIES_PER_NUMBER = 12
WILDS = 18
DECK_SIZE = TOP_NUMBER * COPIES_PER_NUMBER + WILDS
HAND_SIZE = 5

MAX_DECK = 255  # Counts of cards are bytes.
MAX_HAND = 15  # A queue has 60 bits.

_IN_EVERY_PLACE = sum(1 << CARD_BITS * place for place in range(MAX_HAND))


@inlined
def fits(card: int, number: int) -> bool:
    return (card == number) | (card == WILD)


@inlined
def card_at(queue: int, place: int) -> int:
    """NO_CARD past the end of the queue."""
    return queue >> CARD_BITS * place & (CARD_KINDS - 1)


@inlined
def cards_in(queue: int) -> int:
    cards = 0
    for place in range(HAND_SIZE):
        cards |= 1 << card_at(queue, place)
    rest = queue >> CARD_BITS * HAND_SIZE
    while rest:  # So the usual hand takes no loop.
        cards, rest = cards | 1 << card_at(rest, 0), rest >> CARD_BITS
    return cards & ~(1 << NO_CARD)


@inlined
def _first_copy(queue: int, card: int) -> int:
    """The lowest bit is the top one of the oldest copy's place. It is 0 if there is no copy."""
    # The copies become zeros, and the first zero is the first place to borrow in a subtraction.
    others = queue ^ card * _IN_EVERY_PLACE
    return (others - _IN_EVERY_PLACE) & ~others & _IN_EVERY_PLACE << (CARD_BITS - 1)


@inlined
def is_in(queue: int, card: int) -> bool:
    return (_first_copy(queue, card) != 0) & (card != NO_CARD)


@inlined
def without_oldest(queue: int, card: int) -> int:
    """The queue less its oldest copy of `card`, which it must hold."""
    older = (1 << lowest(_first_copy(queue, card)) - (CARD_BITS - 1)) - 1
    return queue & older | queue >> CARD_BITS & ~older
