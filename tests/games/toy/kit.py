from collections import Counter

from skipbo_sim.positions.state import unpacked


def all_cards(state):
    whole = unpacked(state)
    cards = Counter(whole.deck[: whole.table.draw_size])
    for copies in (whole.table.played, *(hand.copies for hand in whole.hands)):
        cards += Counter(dict(enumerate(copies)))
    return cards
