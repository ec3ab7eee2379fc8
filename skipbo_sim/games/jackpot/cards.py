"""Jackpot's cards. A plain card is its number; a set of cards has a bit for each."""

from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined

NO_CARD = 0
TOP_NUMBER = 12
WILD = 13
JACKPOT = 16  # Added to a number, this makes its Jackpot twin.
CARD_KINDS = 32

NUMBERS = sum(1 << number for number in range(1, TOP_NUMBER + 1))
CARDS = NUMBERS | NUMBERS << JACKPOT | 1 << WILD


@inlined
def number_of(card: int) -> int:
    """A wild's is WILD."""
    return card & (JACKPOT - 1)


@inlined
def is_jackpot(card: int) -> bool:
    return card >= JACKPOT


@inlined
def numbers_among(cards: int) -> int:
    return (cards | cards >> JACKPOT) & NUMBERS


@inlined
def cards_that_are(number: int) -> int:
    """The cards that can be played as `number`."""
    return 1 << number | 1 << (number + JACKPOT) | 1 << WILD


@inlined
def jackpot_twin_first(cards: int, number: int) -> int:
    return number + JACKPOT * has(cards, number + JACKPOT)


@inlined
def plain_twin_first(cards: int, number: int) -> int:
    return number + JACKPOT * (not has(cards, number))
