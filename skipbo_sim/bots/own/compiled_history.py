"""`view.history` in a compiled bot: the game's own log, read in place."""

from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.engine.events import IN_THE_DEAL, NONE, Event, events_at
from skipbo_sim.engine.game import Game
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.user_code.opaque import Opaque, glue, unwrap, wrap
from skipbo_sim.native.user_code.tokens import Items, Token
from skipbo_sim.positions.history import is_hidden


def event_type(game: Game, move: Token) -> Opaque:
    """It holds the numbers of a SeenEvent."""
    event = Opaque.holding(f"{game.name} event", (int,) * 7)
    names = tuple(game.events.get(kind, "") for kind in range(max(game.events) + 1))
    event.add_attribute("kind", lambda it: names[unwrap(it)[0]])
    for place, name in enumerate(("turn", "seat", "card", "pile", "amount"), 1):
        event.add_attribute(name, _number_at(place))
    event.add_attribute(
        "move", lambda it: None if unwrap(it)[6] == IN_THE_DEAL else wrap(move, unwrap(it)[6])
    )
    return event


def _number_at(place: int) -> Callable[[Any], int]:
    return lambda event: unwrap(event)[place]


def event_numbers(game: Game) -> Callable[[Event, int], Any]:
    """A compiled (event, the seat that sees it): what an `event_type` holds."""
    cards, piles = game.schema.event_cards, game.schema.event_piles

    @glue
    def numbers_of(event: Event, seat: int) -> Any:
        card = NONE if is_hidden(event.kind, event.seat, seat) else cards[event.card]
        kind, turn, amount = np.int64(event.kind), np.int64(event.turn), np.int64(event.amount)
        return kind, turn, event.seat + 1, card, piles[event.place], amount, np.int64(event.move)

    return numbers_of


def history_reader(game: Game, move: Token, owner: tuple[Any, ...]) -> Callable[[Any], Any]:
    numbers_of = event_numbers(game)

    def seen_event(source: Any, place: int) -> Any:
        return numbers_of(records_at(source[0], place + 1, Event)[place], source[1])

    events = Items.read_from((int, int, owner), event_type(game, move), seen_event)

    def history(view: Any) -> Any:
        data, _, its_owner = unwrap(view)
        if not data.agent.log_address:
            raise LookupError  # Python will say why there is none.
        address, count = events_at(data.agent.log_address)
        return wrap(events, ((address, data.seat, its_owner), 0, 1, count))

    return history
