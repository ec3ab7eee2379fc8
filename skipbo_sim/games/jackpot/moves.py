"""Jackpot's moves, each packed into a small whole number."""

from collections.abc import Iterator
from itertools import product

from skipbo_sim.engine.contract import MoveFields
from skipbo_sim.games.jackpot.cards import CARD_KINDS, CARDS, is_jackpot
from skipbo_sim.games.jackpot.rules import MAX_DOORS, PILES
from skipbo_sim.native.jit import inlined

_FIELDS = MoveFields(card=5, pile=2, door=2, purple=2, from_stock=1, buy=1, discard=1, passes=1)
card_of, pile_of, door_of, purple_of = map(_FIELDS.reader, ("card", "pile", "door", "purple"))
_PILE, _DOOR, _PURPLE = _FIELDS.shifts("pile", "door", "purple")
_FROM_STOCK, _BUY, _DISCARD, PASS = (
    1 << shift for shift in _FIELDS.shifts("from_stock", "buy", "discard", "passes")
)

NO_MOVE = 0
MAX_PURPLE = 3  # In one payment. Enough for 11, the dearest printed price.


@inlined
def hand_play(card: int, pile: int) -> int:
    return card | pile << _PILE


@inlined
def stock_play(card: int, pile: int) -> int:
    return hand_play(card, pile) | _FROM_STOCK


@inlined
def after_buying(play: int, purple: int) -> int:
    return play | _BUY | purple << _PURPLE


@inlined
def opening(play: int, door: int) -> int:
    return play | door << _DOOR


@inlined
def discard(card: int) -> int:
    return card | _DISCARD


@inlined
def is_play(move: int) -> bool:
    """Whether it puts a card on a pile, with or without a buy."""
    return move < _DISCARD


@inlined
def is_buy(move: int) -> bool:
    """Whether it buys a number before it plays its card."""
    return move & _BUY != 0


@inlined
def is_discard(move: int) -> bool:
    """Whether it discards a card, which ends the turn."""
    return move & _DISCARD != 0


@inlined
def is_pass(move: int) -> bool:
    """Whether it ends the turn of a player with no hand."""
    return move == PASS


@inlined
def from_stock(move: int) -> bool:
    """Whether it plays the stock card."""
    return move & _FROM_STOCK != 0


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
