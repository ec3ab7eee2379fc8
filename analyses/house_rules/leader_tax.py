"""Jackpot: a player who is alone in the lead pays more, and can't buy for a wild."""

SURCHARGE = 2


def leads(view):
    # Asked before every move, so it makes no list: that would take longer than the move.
    as_close = 0
    for seat in range(1, view.players + 1):
        as_close += view.stock_size(seat) <= view.stock_size()
    return as_close == 1


def price(view, number):
    return number + SURCHARGE if leads(view) else number


def allows(view, move):
    return not (move.is_buy and move.is_wild and leads(view))
