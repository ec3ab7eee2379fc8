"""Setting up a real table of classic Skip-Bo by clicking. position.py reads the fields."""

from skipbo_sim.games.classic.adapters.faces import card
from skipbo_sim.games.classic.adapters.text import card_words
from skipbo_sim.games.classic.cards import WILD
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.shared.scenes import pile_top_field, stock_fields
from skipbo_sim.scenes.form import SEAT, Field, Form, Section

_CARDS = [(card_words(code), card(code)) for code in range(1, WILD + 1)]
_SEAT = (
    *stock_fields([*_CARDS, ("", None)], fewest=0),  # A partner plays on without a stock.
    *(
        Field(("seats", SEAT, "discards", pile), f"Discard {pile + 1}", "pile", [], _CARDS)
        for pile in range(DISCARD_PILES)
    ),
    Field(("seats", SEAT, "score"), "Points", "number", only_with="target_score"),
)
_MATCH = [
    Field((name,), label, "number", low=1, only_with="target_score")
    for name, label in (("round", "Round"), ("started_by", "The seat that started"))
]
_WILDS_BUILT = [
    Field(("piles", pile, "wilds_as"), f"In pile {pile + 1}", "cards", [], _CARDS[:-2])
    for pile in range(PILES)
]

FORM = Form(
    middle=[Section("Building piles", [pile_top_field(pile) for pile in range(PILES)])],
    you=[Field(("hand",), "Hand", "cards", ["3", "5", "9", "12", "wild"], _CARDS), *_SEAT],
    opponent=[*_SEAT, Field(("seats", SEAT, "hand_size"), "Cards in hand", "number")],
    more=[
        Section("The match", _MATCH),
        Section("The numbers that wilds stand for", _WILDS_BUILT),
        Section("Closed piles", [Field(("set_aside",), "Their cards", "cards", [], _CARDS)]),
    ],
)
