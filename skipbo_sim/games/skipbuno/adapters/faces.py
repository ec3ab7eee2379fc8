"""How Skip-Buno-10's cards look."""

from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES, FACE_NAMES, card_words
from skipbo_sim.games.skipbuno.cards import (
    DRAW_TWO,
    REVERSE,
    SKIP,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    colour_of,
    face_of,
)
from skipbo_sim.scenes.scene import Card

_SIGNS = {
    SKIP: "\N{CIRCLED DIVISION SLASH}",
    REVERSE: "\N{RIGHTWARDS ARROW OVER LEFTWARDS ARROW}",
    DRAW_TWO: "+2",
}


def card(code: int, known_as: int | None = None) -> Card:
    """`known_as` is the number that moves have for it, if that isn't its own."""
    name, known_as = card_words(code), code if known_as is None else known_as
    if code < WILD:
        face, colour = face_of(code), COLOUR_NAMES[colour_of(code)]
        caption = FACE_NAMES[face] if face in _SIGNS else ""
        return Card(name, _SIGNS.get(face, str(face)), colour, caption, True, known_as)
    if code >= WILD_AS_NUMBER:
        return Card(name, str(code - WILD_AS_NUMBER), "wild", "wild", False, known_as)
    colour = "wild" if code == WILD else COLOUR_NAMES[code - WILD_AS_COLOUR]
    return Card(name, "\N{BLACK STAR}", colour, "wild", code != WILD, known_as)
