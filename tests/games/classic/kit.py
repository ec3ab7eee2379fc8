"""Reading and building classic Skip-Bo positions."""

from collections import Counter

from skipbo_sim.core.state import unpacked
from skipbo_sim.games.classic.cards import WILD, card_at
from skipbo_sim.games.classic.discards import from_the_top


def all_cards(state):
    whole = unpacked(state)
    table = whole.table
    cards = Counter(whole.draw_pile[: table.draw_size]) + Counter(dict(enumerate(table.set_aside)))
    for need, wilds in zip(table.needs, table.wilds_as, strict=True):
        cards.update(WILD if wilds >> number & 1 else number for number in range(1, need))
    for seat, player in enumerate(table.seats[: table.players]):
        cards.update(card_at(whole.hands[seat].queue, place) for place in range(player.hand_size))
        cards.update(whole.stocks[seat * table.rules.stock_size :][: player.stock_size])
        for top in player.discards:
            cards.update(from_the_top(table, top))
    return cards
