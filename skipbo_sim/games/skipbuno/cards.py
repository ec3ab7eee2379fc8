"""Skip-Buno-10's cards. A coloured card is 16 * colour + face; a set of them has a bit for each.

The 64 coloured cards fill a word, so wilds are counted apart from such sets.
"""

from skipbo_sim.native.jit import inlined

COLOURS = 4
RED, YELLOW, GREEN, BLUE = range(COLOURS)
FACES = 16
TOP_NUMBER = 12
SKIP, REVERSE, DRAW_TWO = range(TOP_NUMBER + 1, FACES)

WILD = COLOURS * FACES
CARD_KINDS = WILD + 1
# A wild shows the colour named for it on the Uno pile, and its number in a run.
WILD_AS_COLOUR = WILD + 1
WILD_AS_NUMBER = WILD_AS_COLOUR + COLOURS

NUMBERS = (1 << TOP_NUMBER + 1) - 1
_EVERY_COLOUR = sum(1 << FACES * colour for colour in range(COLOURS))
NUMBER_CARDS = NUMBERS * _EVERY_COLOUR
EVERY_CARD = -1


@inlined
def card_with(colour: int, face: int) -> int:
    return FACES * colour + face


@inlined
def colour_of(card: int) -> int:
    return card >> 4


@inlined
def face_of(card: int) -> int:
    return card & (FACES - 1)


@inlined
def in_hand(card: int) -> int:
    """What a card on the table is once it is picked up: a wild is free again."""
    return min(card, WILD)


@inlined
def just(card: int) -> int:
    """The set with that card alone; empty for a wild."""
    return (card < WILD) << (card & (WILD - 1))


@inlined
def of_colour(colour: int) -> int:
    return ((1 << FACES) - 1) << FACES * colour


@inlined
def of_face(face: int) -> int:
    return _EVERY_COLOUR << face


@inlined
def of_numbers(numbers: int) -> int:
    return _EVERY_COLOUR * numbers


@inlined
def numbers_among(cards: int) -> int:
    cards |= cards >> 2 * FACES
    return (cards | cards >> FACES) & NUMBERS


@inlined
def points_of(card: int) -> int:
    if card == WILD:
        return 25
    return 5 + 5 * (face_of(card) >= 10) + 5 * (face_of(card) > TOP_NUMBER)


def copies_in_deck(card: int) -> int:
    if card == WILD:
        return 18 + 8 + 8
    colour, face = colour_of(card), face_of(card)
    if face > TOP_NUMBER:
        return 2 + 4 * (card == card_with(BLUE, SKIP))
    if face == 0:
        return 1
    skip_bo = 12 * (colour == (BLUE, GREEN, RED)[(face - 1) // 4])
    uno, phase_10 = 2 * (face <= 9), 2
    return skip_bo + uno + phase_10


DECK = tuple(card for card in range(CARD_KINDS) for _ in range(copies_in_deck(card)))
DECK_SIZE = len(DECK)
