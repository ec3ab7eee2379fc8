"""Reading and building Skip-Buno-10 positions."""

from collections import Counter

from skipbo_sim.core.state import unpacked
from skipbo_sim.games.skipbuno.cards import in_hand
from skipbo_sim.games.skipbuno.text import group_cards


def all_cards(state):
    whole = unpacked(state)
    table = whole.table
    cards = whole.draw_pile.cards[: table.draw_size] + table.uno_pile[: table.uno_size]
    for pile in table.piles:
        cards += pile.cards[pile.needs - pile.size : pile.needs]
    for group in table.groups[: table.group_count]:
        cards += group_cards(group)
    counted = [table.dead, *(hand.copies for hand in whole.hands)]
    return sum(
        (Counter(dict(enumerate(copies))) for copies in counted), Counter(map(in_hand, cards))
    )
