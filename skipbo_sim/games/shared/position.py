"""What the position files of all games have in common. docs/advise.md describes their fields."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from skipbo_sim.engine.game import Game
from skipbo_sim.scenes.form import SEAT, Form
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.files import first_slip, refuse_misplaced_keys
from skipbo_sim.support.naming import called, is_in_a_form, worded
from skipbo_sim.support.options import Settings, by_seat, whole_number
from skipbo_sim.support.wording import counted

WILD_NAMES = ("wild", "w", "sb", "skipbo")


def _not_true_or_false(given: object) -> object:
    return str(given) if isinstance(given, bool) else given


Count = Annotated[int, BeforeValidator(_not_true_or_false), Field(ge=0)]


def card_reader(cards: Mapping[str, int], how_to_write: str) -> BeforeValidator:
    """`cards` are by their names in lower case, without spaces."""

    def read_card(given: object) -> int:
        card = cards.get(re.sub(r"[\s_]", "", plain_name(given)))
        if card is None:
            raise ValueError(f"{shown(given)} is no card. Write {how_to_write}")
        return card

    return BeforeValidator(read_card)


def from_one_text(one_card: str = r"[^\s,;]+") -> BeforeValidator:
    """Cards may also come as one text, such as "3 5J wild"."""

    def each(given: object) -> object:
        is_text = isinstance(given, str | int)
        return re.findall(one_card, str(given), re.IGNORECASE) if is_text else given

    return BeforeValidator(each)


class Part(BaseModel):
    """The file, or a table in it."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _in_our_spelling(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise ValueError(f"{shown(given)} should be a table of {', '.join(cls.model_fields)}")
        fields = {known_name("field", name, cls.model_fields): given[name] for name in given}
        if len(fields) < len(given):
            raise ValueError("a field is given twice. Keep one")
        return fields


class StockSeat(Part):
    """A seat in a race to empty a stock. A game narrows `stock_top` to its own cards."""

    stock_top: int
    stock_size: Count
    hand_size: Count | None = None


P = TypeVar("P", bound=Part)


_SLIPS = {
    "missing": "needs a number",
    "greater_than_equal": "must be at least {low}",
    "less_than_equal": "must be at most {le:,}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "too_short": "needs a card",
    "too_long": "can hold at most {max_length:,}",
}


def _slip_in_form(form: Form, refusal: ValidationError) -> str:
    error = refusal.errors()[0]
    location, seat = error["loc"], error["loc"][1:2]
    sections = [(section.title, section.fields) for section in (*form.middle, *form.more)]
    if location[:1] == ("seats",) and seat:
        location = ("seats", SEAT, *location[2:])
        sections = [
            ("You", form.you) if seat == (0,) else (f"Seat {int(seat[0]) + 1}", form.opponent)
        ]
    for title, fields in [*sections, ("You", form.you)]:
        for field in fields:
            if location[: len(field.path)] == field.path:
                usual = "must be a whole number" if field.kind == "number" else "can't be that"
                limits = error.get("ctx", {}) | {"low": field.low}
                slip = _SLIPS.get(error["type"], usual).format(**limits)
                return f"{title}: {called('', field.label)} {slip}."
    return "This position can't be read. Choose Start over, and set it up again."


def parsed(form: type[P], game: Game, fields: Mapping[str, object]) -> P:
    for table in ("piles", "seats", "rules"):
        refuse_misplaced_keys(fields, table, ["game", *form.model_fields])
    for rule in game.options:
        if rule.name in map(plain_name, fields):
            raise InputError(
                f"In the position, {rule.name} is at the top, where it is read as a field."
                " To set the rule, put it below a line [rules] at the end of the file."
            )
    try:
        return form.model_validate(fields)
    except ValidationError as refusal:
        if is_in_a_form():
            raise InputError(_slip_in_form(game.form, refusal)) from None
        location, reason = first_slip(refusal)
        place = " ".join(str(at + 1) if isinstance(at, int) else at for at in location)
        raise InputError(f"In the position{place and ', at '}{place}: {reason}.") from None


def whose(seat: int) -> str:
    """Of a seat from 0. A form calls the first one "You"."""
    return worded(f"seat {seat + 1}'s", f"seat {seat + 1}'s" if seat else "your")


def has(seat: int) -> str:
    return worded(f"seat {seat + 1} has", f"seat {seat + 1} has" if seat else "you have")


def impossible(reason: str) -> InputError:
    return InputError(f"This position is impossible: {reason}.")


def check_own_hand_size(given: int | None, hand: Sequence[int]) -> None:
    if given not in (None, len(hand)):
        raise impossible(f"seat 1 is you, and its hand has {counted(len(hand), 'card')}")


def seat_racers(
    seats: Sequence[StockSeat],
    hand: list[int],
    table: Array,
    rules: Settings,
    shortest_stock: int = 1,
) -> None:
    """Write each seat's stock and the size of its hand into the table."""
    check_own_hand_size(seats[0].hand_size, hand)
    seats[0].hand_size = len(hand)
    for at, (seat, record) in enumerate(zip(seats, table["seats"], strict=False)):
        dealt = {name: by_seat(rules[name], len(seats))[at] for name in ("hand_size", "stock_size")}
        held = dealt["hand_size"] - 1 if seat.hand_size is None else seat.hand_size
        for name, place, size, least in (
            ("hand_size", "hand", held, 0),
            ("stock_size", "stock", seat.stock_size, shortest_stock),
        ):
            most = dealt[name]
            under_rules = worded(
                f"With the rule {name}={most}, seat {at + 1}'s {name}",
                f"Under House rules, {called(name)} is {most}. So the number of cards in"
                f" {whose(at)} {place}",
            )
            record[name] = whole_number(under_rules, size, least, most)
        record["stock_top"] = seat.stock_top


def check_copies(
    seen: Iterable[int], copies_in_deck: Callable[[int], int], words: Callable[[int], str]
) -> None:
    for card, count in Counter(seen).items():
        if count > copies_in_deck(card):
            shows = worded(
                f"{counted(count, 'card')} {words(card)}",
                f"the {words(card)} {counted(count, 'time')}",
            )
            raise impossible(f"it shows {shows}, and the deck has {copies_in_deck(card)}")


def left_to_draw(deck: int, placed: int, places: str) -> int:
    if placed > deck:
        raise impossible(f"its {places} take {placed} cards of {deck}")
    return deck - placed


def check_has_drawn(hand: Sequence[int], draw_size: int) -> None:
    if not hand and draw_size:
        raise impossible(
            "an empty hand draws new cards at once. Draw, and "
            + worded("list them as hand", "put them in your hand")
        )
