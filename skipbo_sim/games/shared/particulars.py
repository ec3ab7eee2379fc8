"""How a move breaks a rule, in words that the games with stocks share."""

from skipbo_sim.support.wording import a_number, counted


def pile_needs(pile: int, number: int) -> str:
    return f"Pile {pile + 1} needs {a_number(number)}"


def on_top(place: str, card: str | None) -> str:
    return f"On top of {place} is {a_number(card)}." if card else f"There is no card in {place}."


def not_in_hand(hand: str, is_stock_card_discarded: bool) -> str:
    return "Only a hand card can be discarded. " * is_stock_card_discarded + f"Your hand: {hand}."


def still_holding(cards: int) -> str:
    return f"You hold {counted(cards, 'card')}."
