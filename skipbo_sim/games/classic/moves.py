"""Classic Skip-Bo's moves, each packed into a small whole number."""

from collections.abc import Iterator
from itertools import product

from skipbo_sim.games.classic.cards import CARD_BITS, CARD_KINDS, WILD
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.native.jit import inlined

# A move is a card, the pile that it goes on, and its source. Sources 0-3 are the discard piles.
_PILE, _SOURCE = CARD_BITS, CARD_BITS + 2
FROM_HAND = DISCARD_PILES
FROM_STOCK = FROM_HAND + 1
DISCARD = (FROM_STOCK + 1) << _SOURCE
PASS = (FROM_STOCK + 2) << _SOURCE

NO_MOVE = 0


@inlined
def play(card: int, source: int, pile: int) -> int:
    return card | pile << _PILE | source << _SOURCE


@inlined
def discard(card: int, pile: int) -> int:
    return card | pile << _PILE | DISCARD


@inlined
def card_of(move: int) -> int:
    return move & (CARD_KINDS - 1)


@inlined
def pile_of(move: int) -> int:
    """A building pile for a play, a discard pile for a discard."""
    return move >> _PILE & 3


@inlined
def source_of(move: int) -> int:
    return move >> _SOURCE & 7


def every_move() -> Iterator[int]:
    yield PASS
    for card, pile in product(range(1, WILD + 1), range(PILES)):
        yield discard(card, pile)
        yield from (play(card, source, pile) for source in range(FROM_STOCK + 1))
