"""Setting up a real Jackpot table by clicking. position.py reads the fields."""

from skipbo_sim.games.jackpot.adapters.faces import card
from skipbo_sim.games.jackpot.adapters.text import card_words
from skipbo_sim.games.jackpot.cards import CARD_KINDS, CARDS
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.shared.scenes import pile_top_field, stock_fields
from skipbo_sim.scenes.form import SEAT, Field, Form, Section

_CARDS = [(card_words(code), card(code)) for code in range(CARD_KINDS) if CARDS >> code & 1]
_SEAT = (
    *stock_fields(_CARDS),
    Field(("seats", SEAT, "purple"), "Purple chips", "number", 1),
    Field(("seats", SEAT, "orange"), "Orange chips", "number", 7),
)


def _slot(pile: int) -> Section:
    labels = {"purple": "Purple chips", "orange": "Orange chips", "empty_door": "An empty door"}
    fields = [
        Field(("piles", pile, name), label, "number", low=int(name == "empty_door"))
        for name, label in labels.items()
    ]
    return Section(f"The slot above pile {pile + 1}", fields)


FORM = Form(
    middle=[Section("Building piles", [pile_top_field(pile) for pile in range(PILES)])],
    you=[Field(("hand",), "Hand", "cards", ["3", "5J", "9", "12", "wild"], _CARDS), *_SEAT],
    opponent=[*_SEAT, Field(("seats", SEAT, "hand_size"), "Cards in hand", "number")],
    more=[
        *map(_slot, range(PILES)),
        Section("Out of play", [Field(("set_aside",), "Cards seen", "cards", [], _CARDS)]),
    ],
)
