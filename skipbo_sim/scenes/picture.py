"""A scene as a picture. It is plain SVG with no styles or links, so any program can show it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from skipbo_sim.scenes.scene import Area, Card, Chips, Scene, Slot, Spot
from skipbo_sim.support.wording import counted

_FELT, _PANEL, _INK, _FAINT, _GOLD = "#17523c", "#10402e", "#ffffff", "#bcd9cb", "#ffd45e"
_COLOURS = {
    "red": "#c9303a", "yellow": "#f2c230", "green": "#1f8a4c", "blue": "#2263c4",
    "wild": "#3b2a63", "back": "#23304f",
}  # fmt: skip
_SHAPES = {
    "red": "\N{BLACK CIRCLE}", "yellow": "\N{BLACK UP-POINTING TRIANGLE}",
    "green": "\N{BLACK SQUARE}", "blue": "\N{BLACK DIAMOND}",
}  # fmt: skip
_ORANGE, _PURPLE = "#f28a1e", "#8a4fd3"

_WIDTH, _GAP, _LINE = 720, 10, 15
_CARD_WIDTH, _CARD_HEIGHT = 44, 62
_OVERLAPS = {"back": 7, "column": 16}  # How much of a covered card shows.
_LETTER = 0.6  # A generous guess at a letter's width, as a share of the font's size.


class _Box(NamedTuple):
    """Some drawing, with its top left corner at the origin."""

    width: float
    height: float
    svg: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g} {y:g})">{self.svg}</g>'


def _text(x: float, y: float, words: str, size: int, fill: str, more: str = "") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{more}>{escape(words)}</text>'
    )


def _rectangle(width: float, height: float, more: str) -> str:
    return f'<rect width="{width:g}" height="{height:g}" rx="5" {more}/>'


def _line(words: str, fill: str = _FAINT, size: int = 11) -> _Box:
    return _Box(_LETTER * size * len(words), size + 4, _text(0, size, words, size, fill))


def _centred(words: str) -> _Box:
    width = _line(words).width
    return _Box(width, _LINE, _text(width / 2, 11, words, 11, _FAINT, ' text-anchor="middle"'))


def _stacked(boxes: Sequence[_Box], gap: float = 0, centred: bool = False) -> _Box:
    width, y, parts = max(box.width for box in boxes), 0.0, []
    for box in boxes:
        parts.append(box.at((width - box.width) / 2 * centred, y))
        y += box.height + gap
    return _Box(width, y - gap, "".join(parts))


def _flowed(boxes: Sequence[_Box], gap: float, room: float = _WIDTH - 4 * _GAP) -> _Box:
    """From left to right, and on to a new line where there is no more room."""
    x = y = width = bottom = 0.0
    parts = []
    for box in boxes:
        if x and x + box.width > room:
            x, y = 0, bottom + gap
        parts.append(box.at(x, y))
        width, bottom = max(width, x + box.width), max(bottom, y + box.height)
        x += box.width + gap
    return _Box(width, bottom, "".join(parts))


def card_box(card: Card) -> _Box:
    ink, middle = "#221c08" if card.colour == "yellow" else _INK, _CARD_WIDTH / 2
    edge = _GOLD if card.caption and not card.suited else _INK
    shape = _SHAPES[card.colour] if card.suited else ""
    parts = [
        f"<title>{escape(card.name)}</title>",
        _rectangle(_CARD_WIDTH, _CARD_HEIGHT, f'fill="{_COLOURS[card.colour]}" stroke="{edge}"'),
        _text(4, 12, f"{card.face} {shape}".strip(), 10, ink),
        _text(middle, 41, card.face, 22, ink, ' text-anchor="middle" font-weight="bold"'),
        _text(middle, 56, card.caption, 9, ink, ' text-anchor="middle"'),
    ]
    return _Box(_CARD_WIDTH, _CARD_HEIGHT, "".join(parts))


def _cards(spot: Spot) -> _Box:
    cards = [card_box(card) for card in (spot.cards[-1:] if spot.spread == "stack" else spot.cards)]
    if not cards:
        outline = f'fill="none" stroke="{_FAINT}" stroke-dasharray="3 3"'
        return _Box(_CARD_WIDTH, _CARD_HEIGHT, _rectangle(_CARD_WIDTH, _CARD_HEIGHT, outline))
    if spot.spread == "column":
        return _stacked(cards, _OVERLAPS["column"] - _CARD_HEIGHT)
    return _flowed(cards, _OVERLAPS["back"] - _CARD_WIDTH if not spot.cards[0].face else 3)


def _chips(chips: Chips) -> _Box:
    parts = []
    for count, colour, worth in ((chips.purple, _PURPLE, "5"), (chips.orange, _ORANGE, "1")):
        disc = f'<circle cx="7" cy="7" r="7" fill="{colour}"/>'
        disc += _text(7, 10.5, worth, 9, _INK, ' text-anchor="middle" font-weight="bold"')
        parts += [_Box(14, _LINE, disc), _line(f"\N{MULTIPLICATION SIGN}{count} ", _INK)]
    return _flowed(parts, 3)


def _slot(slot: Slot) -> _Box:
    doors = []
    for number, is_empty in enumerate(slot.known_empty, 1):
        fill, ink = ("none", _FAINT) if is_empty else (_GOLD, "#221c08")
        door = _rectangle(16, 18, f'fill="{fill}" stroke="{_GOLD}"')
        doors.append(
            _Box(16, 21, door + _text(8, 13, str(number), 10, ink, ' text-anchor="middle"'))
        )
    holds = _centred(counted(slot.chips.worth, "chip"))
    return _stacked([holds, _flowed(doors, 3)], 3, centred=True)


def _spot(spot: Spot) -> _Box:
    label = spot.label if spot.count is None else f"{spot.label}: {spot.count}"
    label += f" (seat {spot.owner})" if spot.owner else ""
    parts = [_centred(label), *([_slot(spot.slot)] if spot.slot else []), _cards(spot)]
    return _stacked([*parts, _centred(spot.note)] if spot.note else parts, 2, centred=True)


def _area(area: Area, title: str = "", edge: str = "none") -> _Box:
    heading = [_line(title, _INK, 13)] if title else []
    heading += [_chips(area.chips)] if area.chips else []
    heading += [_line(", ".join(area.notes))] if area.notes else []
    spots = _flowed([_spot(spot) for spot in area.spots], _GAP)
    inside = _stacked([_flowed(heading, _GAP), spots], 4) if heading else spots
    width, height = inside.width + 2 * _GAP, inside.height + 2 * _GAP
    panel = _rectangle(width, height, f'fill="{_PANEL}" stroke="{edge}"')
    return _Box(width, height, panel + inside.at(_GAP, _GAP))


def picture(scene: Scene, status: str, marked_seat: int | None) -> str:
    """`marked_seat` counts from 0, and gets a frame."""
    lines = [_line(status, _INK, 14), *([_line(scene.heading, size=12)] if scene.heading else [])]
    seats = [
        _area(area, f"Seat {seat + 1}", _GOLD if seat == marked_seat else "none")
        for seat, area in enumerate(scene.seats)
    ]
    rows = [_stacked(lines), *map(_area, scene.middle), _flowed(seats, _GAP, _WIDTH - 2 * _GAP)]
    table = _stacked(rows, _GAP)
    width, height = table.width + 2 * _GAP, table.height + 2 * _GAP
    felt = _rectangle(width, height, f'fill="{_FELT}"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="DejaVu Sans, Verdana, sans-serif"'
        f' role="img"><title>{escape(status)}</title>{felt}{table.at(_GAP, _GAP)}</svg>'
    )
