"""The choices before a game of classic Skip-Bo in the browser."""

from skipbo_sim.games.classic.rules import POINTS_FOR_WINNING, POINTS_PER_CARD
from skipbo_sim.scenes.menu import Menu, Question, Variant

_PARTNER = Variant(
    "With a partner",
    {"partners": True},
    "You may also play from your partner's stock and discard piles. You win together, once both"
    " stocks are empty.",
)
_MATCH = Variant(
    "A match to 500",
    {"target_score": 500},
    f"Whoever wins a round gets {POINTS_FOR_WINNING} points, and {POINTS_PER_CARD} for each card"
    " left in the other stocks. The first to reach 500 wins.",
)

MENU = Menu(
    length=("stock_size", "Cards in each stock"),
    handicap=("stock_size", "Cards in your stock"),
    questions=[
        Question("Sides", [Variant("On your own"), _PARTNER]),
        Question("Length", [Variant("One game"), _MATCH]),
    ],
    deck=[("copies_per_number", "Cards of each number"), ("wilds", "Wild cards")],
)
