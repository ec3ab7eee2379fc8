"""A position as one row of cards: the middle of the table, the player, and the next player."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

from skipbo_sim.games.shared.scenes import pile_id
from skipbo_sim.games.skipbuno.adapters.text import phase_words
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.scenes.picture import card_box
from skipbo_sim.scenes.scene import HAND, Area, Card, Spot
from skipbo_sim.support.wording import counted

WIDEST = 1080  # Pixels that fit across the page.
_CARD, _HEIGHT, _STEP, _GAP = 44, 62, 48, 26
_LINE, _LETTER, _COVERED, _MOST_COVERED = 17, 8.2, 15, 2


class _Stack(NamedTuple):
    cards: Sequence[Card]  # From the bottom up.
    notes: Sequence[str] = ()


class _Group(NamedTuple):
    label: str
    stacks: Sequence[_Stack]
    step: int = _STEP


def _in_a_row(label: str, cards: Sequence[Card]) -> _Group:
    return _Group(label, [_Stack([card]) for card in cards])


def _has_a_jackpot_card_for(view: Any, pile: int) -> bool:
    needs = view.needs(pile)
    is_on_stock = view.stock_top(view.seat) == needs and view.stock_top_is_jackpot(view.seat)
    return is_on_stock or view.holds(needs, jackpot=True) > 0


def _pile(view: Any, pile: int, spot: Spot) -> _Stack:
    notes = [spot.note]
    if spot.slot:
        notes.append(counted(spot.slot.chips.worth, "chip"))
        empty = [door for door, is_empty in enumerate(spot.slot.known_empty, 1) if is_empty]
        if len(empty) == 1 and _has_a_jackpot_card_for(view, pile):  # Else doors don't matter.
            notes += [f"door {empty[0]}", "is empty"]
    return _Stack(spot.cards[-1:], notes)


def _of_a_seat(area: Area, whose: str) -> Iterator[_Group]:
    chips = [counted(area.chips.worth, "chip")] if area.chips else []
    for spot in area.spots:
        if spot.id == "stock":
            yield _Group(f"{whose} stock", [_Stack(spot.cards, chips)])
    if discards := [spot for spot in area.spots if spot.spread == "column"]:
        shown = 1 + _MOST_COVERED * (whose == "Your")
        yield _Group(f"{whose} discards", [_Stack(spot.cards[-shown:]) for spot in discards])


def _groups(view: Any) -> Iterator[_Group]:
    scene, table = scene_of(view)
    own = scene.seats[view.seat - 1]
    middle = {spot.id: spot for area in scene.middle for spot in area.spots}
    if uno := middle.get("uno"):
        yield _Group(uno.label, [_Stack(uno.cards)])
    ids = filter(middle.__contains__, map(pile_id, range(len(middle))))
    piles = [_pile(view, pile, middle[one]) for pile, one in enumerate(ids, 1)]
    yield _Group(f"{'Skip-Bo piles' if uno else 'Piles'} 1 to {len(piles)}", piles, _STEP + 26)
    for number, spot in enumerate((one for one in middle.values() if one.spread == "row"), 1):
        yield _in_a_row(f"Group {number}", spot.cards)._replace(step=_STEP * 3 // 4)
    yield from _of_a_seat(own, "Your")
    has_a_phase = uno and not view.phase_down(view.seat)
    label = f"Your hand. Phase: {phase_words(table.phase)}" if has_a_phase else "Your hand"
    yield _in_a_row(label, next(spot.cards for spot in own.spots if spot.id == HAND))
    yield from _of_a_seat(scene.seats[view.seat % view.players], "Their")


def _text(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def _stack(stack: _Stack, x: float) -> tuple[str, float]:
    """The drawing, and how far down it reaches."""
    y, parts = _LINE + 4 - _COVERED, []
    for card in stack.cards:
        y += _COVERED
        parts.append(card_box(card).at(x, y))
    if not stack.cards:
        y += _COVERED
        outline = 'rx="5" fill="none" stroke="#888" stroke-dasharray="3 3"'
        parts.append(f'<rect x="{x:g}" y="{y}" width="{_CARD}" height="{_HEIGHT}" {outline}/>')
    y += _HEIGHT
    for note in stack.notes:
        y += _LINE - 1
        parts.append(_text(x + _CARD / 2, y, note, 'font-size="14" text-anchor="middle"'))
    return "".join(parts), y + 4


def draw(view: Any) -> tuple[str, float]:
    """An SVG picture, and its width."""
    x, height, parts = 26.0, 0.0, []
    for group in _groups(view):
        parts.append(_text(x, _LINE - 3, group.label, 'font-size="14" font-weight="bold"'))
        for nth, stack in enumerate(group.stacks):
            drawing, bottom = _stack(stack, x + nth * group.step)
            parts, height = [*parts, drawing], max(height, bottom)
        cards = (len(group.stacks) - 1) * group.step + _CARD
        x += max(cards, _LETTER * len(group.label)) + _GAP + (group.step > _STEP) * 12
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{x:g}" height="{height:g}"'
        f' viewBox="0 0 {x:g} {height:g}" font-family="DejaVu Sans, Verdana, sans-serif">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>\n'
    ), x
