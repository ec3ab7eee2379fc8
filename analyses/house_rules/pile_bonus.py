"""Jackpot or classic: whoever closes a pile puts one stock card back into the draw pile."""


def on_pile_closed(view, event, referee):
    if event.seat:  # Nobody closes a pile that the deal starts with a 12.
        referee.take_from_stock(event.seat, 1)
