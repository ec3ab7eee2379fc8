"""Jackpot: a player who is alone in the lead pays more, and can't buy for a wild."""

SURCHARGE = 2


def leads(view):
    others = [view.stock_size(seat) for seat in range(1, view.players + 1) if seat != view.seat]
    return view.stock_size() < min(others)


def price(view, number):
    return number + SURCHARGE if leads(view) else number


def allows(view, move):
    return not (move.is_buy and move.is_wild and leads(view))
