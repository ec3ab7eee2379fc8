"""Skip-Buno-10's moves, each packed into a small whole number.

Laying a phase takes several: one that announces its groups, and then one for each card.
"""

from collections.abc import Iterator
from itertools import product

from skipbo_sim.engine.contract import MoveFields
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    face_of,
)
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, PILES
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET
from skipbo_sim.native.jit import inlined

# The places that cards are played on and taken from.
UNO, FIRST_PILE, FIRST_GROUP = 0, 1, 1 + PILES

_FIELDS = MoveFields(card=7, place=6, action=3)
card_of, place_of, action_of = map(_FIELDS.reader, ("card", "place", "action"))
_PLACE, _ACTION = _FIELDS.shifts("place", "action")
# An announcement has its set's number for a place, and for a card a key and, above it, a kind.
_KIND = 4
PLAY, TAKE, SWAP, ANNOUNCE, LAY, _DRAW, _END = range(1, 8)
DRAW, END_TURN = _DRAW << _ACTION, _END << _ACTION

NO_MOVE = 0
NO_SET = TOP_NUMBER + 1  # The set's number in a phase that has only one group.


@inlined
def play(card: int, place: int) -> int:
    return card | place << _PLACE | PLAY << _ACTION


@inlined
def take(card: int, place: int) -> int:
    return card | place << _PLACE | TAKE << _ACTION


@inlined
def swap(card: int, place: int) -> int:
    return card | place << _PLACE | SWAP << _ACTION


@inlined
def announce(number: int, kind: int, key: int) -> int:
    return key | kind << _KIND | number << _PLACE | ANNOUNCE << _ACTION


@inlined
def lay(card: int) -> int:
    return card | LAY << _ACTION


@inlined
def announced(move: int) -> tuple[int, int, int]:
    """The set's number, and the kind and key of the other group."""
    return place_of(move), card_of(move) >> _KIND, move & 15


def every_move() -> Iterator[int]:
    numbers = range(TOP_NUMBER + 1)
    naturals = [card for card in range(WILD) if face_of(card) in numbers]
    yield from (DRAW, END_TURN)
    yield from (take(card, UNO) for card in range(WILD + 1))
    yield from (play(card, UNO) for card in range(WILD))
    yield from (play(WILD_AS_COLOUR + colour, UNO) for colour in range(COLOURS))
    yield from (lay(card) for card in (*naturals, WILD))
    for place in range(FIRST_PILE, FIRST_GROUP + MAX_GROUPS):
        wilds = [WILD]
        if place >= FIRST_GROUP:
            wilds += [WILD_AS_NUMBER + number for number in numbers]
            yield from (swap(card, place) for card in naturals)
        yield from (move(card, place) for move, card in product((play, take), naturals + wilds))
    yield from (announce(*choice) for choice in product(numbers, (SET, RUN), numbers))
    yield from (announce(NO_SET, RUN, number) for number in numbers)
    yield from (announce(NO_SET, COLOUR, colour) for colour in range(COLOURS))
