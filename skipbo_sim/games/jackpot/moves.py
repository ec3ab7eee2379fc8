"""Jackpot's moves, each packed into a small whole number."""

from collections.abc import Iterator
from itertools import product

from skipbo_sim.games.jackpot.cards import CARD_KINDS, CARDS, is_jackpot
from skipbo_sim.games.jackpot.rules import MAX_DOORS, PILES
from skipbo_sim.native.jit import inlined

# Five bits of card, two each of pile, door and purple chips, then these.
_PILE, _DOOR, _PURPLE = 5, 7, 9
FROM_STOCK = 1 << 11
BUY = 1 << 12
DISCARD = 1 << 13
PASS = 1 << 14

NO_MOVE = 0
MAX_PURPLE = 3  # In one payment. Enough for 11, the dearest printed price.


@inlined
def hand_play(card: int, pile: int) -> int:
    return card | pile << _PILE


@inlined
def stock_play(card: int, pile: int) -> int:
    return hand_play(card, pile) | FROM_STOCK


@inlined
def after_buying(play: int, purple: int) -> int:
    return play | BUY | purple << _PURPLE


@inlined
def opening(play: int, door: int) -> int:
    return play | door << _DOOR


@inlined
def discard(card: int) -> int:
    return card | DISCARD


@inlined
def card_of(move: int) -> int:
    return move & (CARD_KINDS - 1)


@inlined
def pile_of(move: int) -> int:
    return move >> _PILE & 3


@inlined
def door_of(move: int) -> int:
    return move >> _DOOR & 3


@inlined
def purple_of(move: int) -> int:
    return move >> _PURPLE & 3


def every_move() -> Iterator[int]:
    yield PASS
    for card in range(CARD_KINDS):
        if CARDS >> card & 1:
            yield discard(card)
            doors = range(MAX_DOORS if is_jackpot(card) else 1)
            for source, pile, door in product((stock_play, hand_play), range(PILES), doors):
                play = opening(source(card, pile), door)
                yield play
                yield from (after_buying(play, purple) for purple in range(MAX_PURPLE + 1))
