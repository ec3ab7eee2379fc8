"""Classic Skip-Bo's moves, each packed into a small whole number."""

from collections.abc import Iterator
from itertools import product

from skipbo_sim.engine.contract import MoveFields
from skipbo_sim.games.classic.cards import CARD_BITS, WILD
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.native.jit import inlined

_FIELDS = MoveFields(card=CARD_BITS, pile=2, source=3, partners=1)
# A pile is a building pile for a play, and a discard pile for a discard.
card_of, pile_of, source_of = map(_FIELDS.reader, ("card", "pile", "source"))
_PILE, _SOURCE, _PARTNERS = _FIELDS.shifts("pile", "source", "partners")

# The sources below these are the discard piles.
FROM_HAND, FROM_STOCK, _DISCARDING, _PASSING = range(DISCARD_PILES, DISCARD_PILES + 4)
OPEN_SOURCES = (FROM_STOCK, *range(DISCARD_PILES))
PASS = _PASSING << _SOURCE
NO_MOVE = 0
PARTNERS = 1 << _PARTNERS  # Added to a play from the partner's stock or discard piles.


@inlined
def play(card: int, source: int, pile: int) -> int:
    return card | pile << _PILE | source << _SOURCE


@inlined
def discard(card: int, pile: int) -> int:
    return play(card, _DISCARDING, pile)


@inlined
def is_play(move: int) -> bool:
    """Whether it puts a card on a building pile."""
    return source_of(move) < _DISCARDING


@inlined
def is_discard(move: int) -> bool:
    """Whether it discards a card, which ends the turn."""
    return source_of(move) == _DISCARDING


@inlined
def is_pass(move: int) -> bool:
    """Whether it ends the turn of a player with no hand."""
    return move == PASS


@inlined
def from_stock(move: int) -> bool:
    """Whether it plays a stock card."""
    return source_of(move) == FROM_STOCK


@inlined
def from_hand(move: int) -> bool:
    """Whether it plays a card from the hand on a building pile."""
    return source_of(move) == FROM_HAND


@inlined
def from_partner(move: int) -> bool:
    """Whether its card comes from the partner's stock or discard piles."""
    return move >= PARTNERS


def every_move() -> Iterator[int]:
    yield PASS
    for card, pile in product(range(1, WILD + 1), range(PILES)):
        yield discard(card, pile)
        yield from (play(card, source, pile) for source in range(FROM_STOCK + 1))
    for card, pile in product(range(1, WILD + 1), range(PILES)):
        yield from (play(card, source, pile) | PARTNERS for source in OPEN_SOURCES)
