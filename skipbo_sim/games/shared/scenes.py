"""What the scenes and forms of the games with stocks share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from skipbo_sim.engine import events as kinds
from skipbo_sim.engine.events import NONE, Event
from skipbo_sim.scenes.form import SEAT, Field, Palette
from skipbo_sim.scenes.scene import BACK, HAND, Card, Spot, Telling

STOCK, PASS_BUTTON = "stock", "pass"


def number_card(number: int, code: int, caption: str = "") -> Card:
    colour = ("blue", "green", "red")[(number - 1) // 4]
    return Card(f"{caption} {number}".strip(), str(number), colour, caption, code=code)


def wild_card(code: int, played_as: int = 0) -> Card:
    name = f"wild as {played_as}" if played_as else "wild"
    return Card(name, str(played_as or "\N{BLACK STAR}"), "wild", "wild", code=code)


def the(card: Card) -> str:
    return f"a {card.name}" if card.caption == "wild" else f"the {card.name}"


def pile_id(pile: int) -> str:
    return f"pile{pile + 1}"


def draw_spot(size: int) -> Spot:
    return Spot("draw", "Draw pile", [BACK, BACK][:size], note=f"{size} left")


def hand_spot(cards: Sequence[Card] | None, size: int) -> Spot:
    """`cards` is None for a hand that doesn't show."""
    return Spot(HAND, "Hand", [BACK] * size if cards is None else cards, "row", count=size)


def stock_spot(player: Any, card: Callable[[int], Card]) -> Spot:
    top = [card(player.stock_top)] if player.stock_size else []
    return Spot(STOCK, "Stock", top, count=player.stock_size)


def consequences(events: Sequence[Event], card: Callable[[int], Card]) -> Iterator[Telling]:
    for event in events:
        if event.kind == kinds.TURNED_UP and event.amount:
            words = f"turned up {the(card(event.card))}, with {event.amount} left in the stock"
            yield Telling(event.seat, words)
        elif event.kind == kinds.HAND_PLAYED_OUT:
            drew = any(other.kind == kinds.DREW for other in events)
            yield Telling(event.seat, "drew a new hand" if drew else "found nothing to draw")
        elif event.kind == kinds.PASSED:
            yield Telling(event.seat, "passed")
        elif event.kind == kinds.PILE_CLOSED:
            yield Telling(NONE, f"Pile {event.place + 1} reached 12 and was set aside")
        elif event.kind == kinds.SHUFFLED:
            yield Telling(NONE, "The draw pile was remade")


def pile_top_field(pile: int) -> Field:
    """A position file has the number that a pile needs, where a person sees its top card."""
    tops = [(1, None), *((top + 1, number_card(top, top)) for top in range(1, 12))]
    return Field(("piles", pile, "needs"), f"Pile {pile + 1}", "card", 2 * pile + 1, tops)


def stock_fields(cards: Palette) -> tuple[Field, Field]:
    return (
        Field(("seats", SEAT, "stock_top"), "Stock", "card", "8", cards),
        Field(("seats", SEAT, "stock_size"), "Cards in stock", "number", 10, low=1),
    )
