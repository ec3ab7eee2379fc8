"""Setting up a real table of Skip-Buno-10 by clicking. position.py reads the fields."""

from collections.abc import Iterable

from skipbo_sim.games.skipbuno.adapters.faces import card
from skipbo_sim.games.skipbuno.cards import (
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    face_of,
)
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.scenes.form import SEAT, Field, Form, Palette, Section


def _palette(*codes: Iterable[int]) -> Palette:
    return [(card(code).name, card(code)) for some in codes for code in some]


_NUMBERS = [code for code in range(WILD) if face_of(code) <= TOP_NUMBER]
_AS_COLOUR = range(WILD_AS_COLOUR, WILD_AS_NUMBER)
_AS_NUMBER = range(WILD_AS_NUMBER, WILD_AS_NUMBER + TOP_NUMBER + 1)
_HELD, _BUILT = _palette(range(WILD + 1)), _palette(_NUMBERS, _AS_NUMBER)

_PILES = [
    Field(("uno_pile",), "Uno pile", "pile", ["red 7"], _palette(range(WILD), _AS_COLOUR)),
    *(Field(("piles", pile), f"Pile {pile + 1}", "pile", [], _BUILT) for pile in range(PILES)),
]
_TURN = [
    Field(("round",), "Round", "number", 1, low=1),
    Field(("has_drawn",), "You have drawn", "switch", False),
    Field(("has_played",), "You have played", "switch", False),
]
_RARELY_NEEDED = [
    Field(("uno_plays",), "Your Uno plays so far", "number"),
    Field(("must_draw",), "Cards due from a Draw 2", "number", only_with="stack_draw_two"),
    Field(("started_by",), "The seat that started", "number", low=1),
    Field(
        ("direction",), "Direction", "choice", None, [("clockwise", None), ("anticlockwise", None)]
    ),
    Field(("dead",), "Cards in dead piles", "cards", [], _HELD),
]
_SEAT = (
    Field(
        ("seats", SEAT, "groups"),
        "Laid group",
        "groups",
        [],
        [*_BUILT, *_palette([WILD], _AS_COLOUR)],
    ),
    Field(("seats", SEAT, "score"), "Points", "number", 0),
    Field(("seats", SEAT, "rounds_won"), "Rounds won", "number", 0),
)
_HAND = ["red 3", "red 9", "yellow Skip", "green 4", "blue 4", "wild"]

FORM = Form(
    middle=[Section("Piles", _PILES), Section("This turn", _TURN)],
    you=[Field(("hand",), "Hand", "cards", _HAND, _HELD), *_SEAT],
    opponent=[Field(("seats", SEAT, "hand_size"), "Cards in hand", "number", low=1), *_SEAT],
    more=[Section("This round", _RARELY_NEEDED)],
)
