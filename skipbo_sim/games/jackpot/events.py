"""The kinds of event in Jackpot. A `place` is a pile, or the slot above it."""

from skipbo_sim.engine import events

BOUGHT = events.OWN_KINDS  # The number `card`, for chips worth `amount`.
# Chips worth `amount`, of which `detail` are purple ones. As a chance event, its `place` is
# MAX_DOORS * pile + door, and its outcome the payout, up to TOP_PAYOUT.
DOOR_PAID = events.OWN_KINDS + 1

EVENTS = events.kinds_named(*events.OF_A_STOCK_GAME, bought=BOUGHT, door_paid=DOOR_PAID)
