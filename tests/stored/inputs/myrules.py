def allows(view, move):
    return not (move.is_buy and move.from_stock and view.stock_size() == 1)


def on_pile_closed(view, event, referee):
    if event.seat:
        referee.give_chips(event.seat, referee.roll(3))
