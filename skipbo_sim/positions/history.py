"""The events of a game as one seat saw them."""

import functools
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.engine.events import DREW, IN_THE_DEAL, NONE, Event
from skipbo_sim.engine.game import Game
from skipbo_sim.native.jit import inlined
from skipbo_sim.positions.move import Move


class SeenEvent(NamedTuple):
    """One thing that happened. Seats and piles count from 1, and are 0 where there is none."""

    kind: str
    turn: int
    seat: int
    card: int  # As in `view.hand`; -1 if there is none, or if you didn't see it.
    pile: int
    amount: int
    move: Move | None  # The move that brought it about; None in the first deal.


@inlined
def is_hidden(kind: Any, who: Any, seat: int) -> Any:
    """Whether the event's card is hidden from the seat. Python can call this too, with arrays."""
    return (kind == DREW) & (who != seat)


def seen_by(seat: int, events: bytes) -> bytes:
    """The events without the cards that the seat, counted from 0, didn't see."""
    seen = np.frombuffer(bytearray(events), Event.dtype)
    seen["card"][is_hidden(seen["kind"], seen["seat"], seat)] = NONE
    return seen.tobytes()


def history_of(game: Game, seen: bytes) -> tuple[SeenEvent, ...]:
    each = np.frombuffer(seen, f"V{Event.dtype.itemsize}").tolist()
    return tuple([_public(game, event) for event in each])


@functools.lru_cache(1 << 14)  # A plain bot reads the same events at every move.
def _public(game: Game, data: bytes) -> SeenEvent:
    event, schema = np.frombuffer(data, Event.dtype)[0], game.schema
    return SeenEvent(
        game.events[int(event["kind"])],
        int(event["turn"]),
        int(event["seat"]) + 1,
        int(schema.event_cards[event["card"]]),
        int(schema.event_piles[event["place"]]),
        int(event["amount"]),
        None if event["move"] == IN_THE_DEAL else Move(game, int(event["move"])),
    )
