"""Reading and building Jackpot positions."""

from collections import Counter

from skipbo_sim.core.state import unpacked


def all_cards(state):
    whole = unpacked(state)
    table = whole.table
    cards = Counter(whole.deck[: table.draw_size]) + Counter(dict(enumerate(table.set_aside)))
    for pile in table.piles:
        cards.update(card for card in pile.cards if card)
    for seat in range(table.players):
        cards += Counter(dict(enumerate(whole.hands[seat].copies)))
        bottom = len(whole.deck) - seat * table.rules.stock_size
        cards.update(whole.deck[bottom - table.seats[seat].stock_size : bottom])
    return cards
