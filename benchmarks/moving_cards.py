"""House rules that move hidden cards about, in any game. Luck must still average zero."""


def on_turn_began(view, event, referee):
    if referee.roll(8) == 1:
        referee.draw_cards(event.seat, 1)
    if view.turn % 12 == 0 and len(view.hand):
        referee.swap_card(event.seat, view.hand[0], view.WILD)
