"""How Jackpot's cards look."""

from skipbo_sim.games.jackpot.cards import WILD, is_jackpot, number_of
from skipbo_sim.games.shared import scenes
from skipbo_sim.scenes.scene import Card


def card(code: int) -> Card:
    if code == WILD:
        return scenes.wild_card(code)
    return scenes.number_card(number_of(code), code, "Jackpot" if is_jackpot(code) else "")
