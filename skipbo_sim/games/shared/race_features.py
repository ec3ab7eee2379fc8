"""What the networks of all games with a stock are told: who leads, and which cards are to come."""

from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.bots.network.features import ActiveFeatures, Features, tell
from skipbo_sim.engine.contract import TURN_ENDS, TURNS_UP, next_seat
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined

OUTCOMES = TURNS_UP + 1
_USUAL_PLENTY = 4
_WILD = 13
_HOPELESS = 8.0  # Log odds against a side that is all but sure to lose.


@inlined
def plenty_of(copies: int, unseen: int) -> int:
    """How much of the unseen cards these are, rounded. One in thirteen gives 4."""
    # Floats divide faster, and exactly enough for such small numbers.
    return int((13 * _USUAL_PLENTY * copies + (unseen >> 1)) / max(unseen, 1))


@inlined
def side_stock(table: Any, side: int) -> int:
    """The cards in a side's stocks."""
    cards = int64(table.seats[side].stock_size)
    return (
        cards + table.seats[side + table.sides].stock_size if table.sides < table.players else cards
    )


@inlined
def side_to_move(table: Any) -> int:
    return int64(table.seat) - int64(table.sides) * (table.seat >= table.sides)


@inlined
def _has_only_a_wild_left(table: Any, seat: int) -> bool:
    player = table.seats[seat]
    return player.stock_top == _WILD and side_stock(table, seat % table.sides) == 1


def race_teller(
    features: Features, stock_size: int, seats: int, card_worth: float = 0.0
) -> Callable[[Any, ActiveFeatures], None]:
    """Declares the features, and returns the compiled function that tells them.

    `card_worth` is a guess at the log odds that a lead of one stock card gives near the end.
    """
    outcome = features.of("outcome", outcome=OUTCOMES, players=seats + 1)
    own = features.of("stock", stock=stock_size + 1)
    leader = features.of("leaders_stock", leaders_stock=stock_size + 1)
    lead = features.of("lead", lead=2 * stock_size + 1)
    end_game = features.of("end_game", stock=6, leaders_stock=6, ends=2)

    @inlined
    def tell_race(position: Any, active: ActiveFeatures) -> None:
        table, leaders, mover = position.table, 255, side_to_move(position.table)
        for side in range(table.sides):
            if side != mover:
                leaders = min(leaders, side_stock(table, side))
        stock = side_stock(table, mover)
        # Longer stocks are told as the same lead, nearer the end.
        excess = max(0, min(max(stock, leaders) - stock_size, min(stock, leaders) - 6))
        root = np.sqrt(2 + stock + leaders)
        active.guess, active.stakes = card_worth * (leaders - stock) / root, max(4 / root, 0.5)
        # Training never meets this, since a wild is played as soon as it is turned up.
        is_lost = position.outcome == TURN_ENDS and _has_only_a_wild_left(table, next_seat(table))
        active.guess -= _HOPELESS * is_lost
        tell(active, outcome, position.outcome, table.sides)
        tell(active, own, stock - excess)
        tell(active, leader, leaders - excess)
        tell(active, lead, leaders - stock + stock_size)
        tell(active, end_game, stock - 1, leaders - 1, position.outcome == TURN_ENDS)

    return tell_race
