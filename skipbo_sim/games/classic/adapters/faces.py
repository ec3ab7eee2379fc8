"""How classic Skip-Bo's cards look."""

from skipbo_sim.games.classic.cards import WILD
from skipbo_sim.games.shared import scenes
from skipbo_sim.scenes.scene import Card


def card(code: int) -> Card:
    return scenes.wild_card(code) if code == WILD else scenes.number_card(code, code)
