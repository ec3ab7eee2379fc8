"""What the games' scenes and forms share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from skipbo_sim.engine import events as kinds
from skipbo_sim.engine.events import NONE, Event
from skipbo_sim.scenes.form import SEAT, Field, Palette
from skipbo_sim.scenes.scene import BACK, HAND, Card, Gesture, Spot, Standing
from skipbo_sim.scenes.voice import Name, Telling, aside
from skipbo_sim.support.wording import a_number, counted, listed

STOCK, PASS_BUTTON, _DRAW = "stock", "pass", "draw"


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
    return Spot(_DRAW, "Draw pile", [BACK, BACK][:size], note=f"{size} left")


def hand_spot(cards: Sequence[Card] | None, size: int) -> Spot:
    """`cards` is None for a hand that doesn't show."""
    return Spot(HAND, "Hand", [BACK] * size if cards is None else cards, "row", count=size)


def stock_spot(player: Any, card: Callable[[int], Card]) -> Spot:
    top = [card(player.stock_top)] if player.stock_size else []
    return Spot(STOCK, "Stock", top, count=player.stock_size)


def consequences(events: Sequence[Event], card: Callable[[int], Card]) -> Iterator[Telling]:
    for event in events:
        if event.kind == kinds.TURNED_UP and event.amount:
            words = f"turned up {the(card(event.card))} ({event.amount} left in the stock)"
            yield Telling(event.seat, words, gist="turned up")
        elif event.kind == kinds.TURNED_UP:
            yield Telling(event.seat, "emptied the stock", gist="turned up")
        elif event.kind == kinds.HAND_PLAYED_OUT:
            drawn = sum(other.kind == kinds.DREW for other in events)
            yield Telling(event.seat, "drew a new hand" if drawn else "found nothing to draw")
            then = (
                f"so you drew {counted(drawn, 'new card')}" if drawn else "and none is left to draw"
            )
            yield aside(event.seat, f"You played every card in your hand, {then}")
        elif event.kind == kinds.PASSED:
            yield Telling(event.seat, "passed")
        elif event.kind == kinds.PILE_CLOSED:
            yield Telling(NONE, f"Pile {event.place + 1} reached 12 and was set aside")
        elif event.kind == kinds.SHUFFLED:
            yield Telling(NONE, "The draw pile was remade")


def stocks_left(table: Any, name: Name) -> str:
    left = [
        f"{player.stock_size} for {name(seat)}"
        for seat, player in enumerate(table.seats[: table.players])
        if player.stock_size
    ]
    return f"Stock cards left: {listed(left)}."


def standings(totals: Sequence[int], ranks: Sequence[Any]) -> list[Standing]:
    """The lowest rank is best, and equal ones share a place."""
    places = [1 + sum(other < rank for other in ranks) for rank in ranks]
    seats = sorted(range(len(totals)), key=places.__getitem__)
    return [Standing(seat + 1, places[seat], totals[seat]) for seat in seats]


def no_move(gesture: Gesture, discards: str) -> str:
    """In a race to empty a stock. The ids of the places to discard on begin with `discards`."""
    source, _, target = gesture
    if source == _DRAW or target == HAND:
        return "your hand fills by itself from the draw pile, and takes no other card"
    if target.startswith(discards):
        return "only a card from your hand can be discarded"
    if source.startswith("pile"):
        return "a card that is on a building pile stays there"
    if target.endswith(STOCK):
        return "nothing is ever put on a stock"
    return "nothing is ever put on the draw pile"


def piles_want(needs: Iterable[int]) -> str:
    return f"The piles take {a_number(listed(sorted(set(needs)), 'or'))}."


def pile_top_field(pile: int) -> Field:
    """A position file has the number that a pile needs, where a person sees its top card."""
    tops = [(1, None), *((top + 1, number_card(top, top)) for top in range(1, 12))]
    return Field(("piles", pile, "needs"), f"Pile {pile + 1}", "card", 2 * pile + 1, tops)


def stock_fields(cards: Palette, fewest: int = 1) -> tuple[Field, Field]:
    return (
        Field(("seats", SEAT, "stock_top"), "Stock", "card", "8", cards),
        Field(("seats", SEAT, "stock_size"), "Cards in stock", "number", 10, low=fewest),
    )
