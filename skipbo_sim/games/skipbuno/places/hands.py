"""A hand of cards."""

from skipbo_sim.games.skipbuno.cards import (
    TOP_NUMBER,
    WILD,
    card_with,
    face_of,
    just,
    points_of,
)
from skipbo_sim.games.skipbuno.state import Hand
from skipbo_sim.native.jit import inlined


@inlined
def add_to_hand(hand: Hand, card: int) -> None:
    hand.copies[card] += 1
    hand.faces[face_of(card)] += card != WILD
    hand.cards |= just(card)


@inlined
def take_from_hand(hand: Hand, card: int) -> None:
    hand.copies[card] -= 1
    hand.faces[face_of(card)] -= card != WILD
    hand.cards ^= just(card) * (hand.copies[card] == 0)


@inlined
def numbers_in_colour(hand: Hand, colour: int) -> int:
    """How many number cards of that colour it holds."""
    count = 0
    for number in range(TOP_NUMBER + 1):
        count += hand.copies[card_with(colour, number)]
    return count


@inlined
def points_in(hand: Hand) -> int:
    points = hand.copies[WILD] * points_of(WILD)
    for face in range(len(hand.faces)):
        points += hand.faces[face] * points_of(face)
    return points
