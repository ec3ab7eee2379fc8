"""What the table says has happened in Jackpot."""

from collections.abc import Iterator, Sequence

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import Event
from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.adapters.faces import card
from skipbo_sim.games.jackpot.adapters.text import chips_words
from skipbo_sim.games.jackpot.events import BOUGHT, DOOR_PAID
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.shared.scenes import consequences, stocks_left, the
from skipbo_sim.scenes.voice import MOVER, Name, Telling, aside
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital, counted


def _doors(table: Table, move: int, events: Sequence[Event]) -> Iterator[Telling]:
    for nth, paid in enumerate(event for event in events if event.kind == DOOR_PAID):
        door = f"door {(moves.door_of(move) + nth) % table.rules.doors + 1}"
        chips = counted(paid.amount, "chip")
        if paid.detail:
            which = chips_words(paid.amount - PURPLE_WORTH * paid.detail, paid.detail)
            chips = f"{chips} ({which})"
        if paid.amount:
            yield Telling(MOVER, f"won {chips} from {door}")
            yield aside(paid.seat, f"{capital(door)} paid you {chips}")
        else:
            yield Telling(MOVER, f"found nothing behind {door}")
            yield aside(paid.seat, f"{capital(door)} was empty")


def _deeds(table: Table, move: int, events: Sequence[Event]) -> Iterator[Telling]:
    which = the(card(moves.card_of(move)))
    if moves.is_discard(move):
        yield Telling(MOVER, f"discarded {which}")
        return
    for buy in (event for event in events if event.kind == BOUGHT):
        bought = f"bought the {buy.card} for {counted(buy.amount, 'chip')}"
        yield from (Telling(MOVER, bought), aside(buy.seat, f"You {bought}"))
    source = " from the stock" * moves.from_stock(move)
    played = f"played {which}{source} on pile {moves.pile_of(move) + 1}"
    yield Telling(MOVER, played, gist=f"played {{}}{source or ' from the hand'}")
    yield from _doors(table, move, events)


def tell(table: Table, move: int, events: Sequence[Event], name: Name) -> list[Telling]:
    deeds = [] if moves.is_pass(move) else _deeds(table, move, events)
    return [*deeds, *consequences(events, card)]


def ending(table: Table, events: Array, name: Name) -> list[str]:
    why = f"The game reached its limit of {counted(table.rules.max_turns, 'turn')}."
    if table.winner != NOBODY:
        why = f"{capital(name(table.winner))} played the last card of the stock."
    return [why, stocks_left(table, name)]
