"""The choices before a game of Skip-Buno-10 in the browser."""

from skipbo_sim.scenes.menu import Menu, Question, Variant

_FAIR = Variant(
    "Fair version",
    {"uno_plays_per_turn": 1, "starter": "random"},
    "Two changes give everybody a turn: only one card a turn goes on the Uno pile, and lots decide"
    " who starts each round.",
)
_PRINTED = Variant(
    "As printed",
    warning="As printed, whoever starts a round can often play their whole hand at once. You may"
    " get no turn in most rounds.",
)

MENU = Menu(
    length=("rounds", "Rounds"),
    handicap=("hand_size", "Cards dealt to you"),
    questions=[Question("Rules", [_FAIR, _PRINTED])],
)
