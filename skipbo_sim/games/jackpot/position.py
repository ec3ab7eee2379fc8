"""A position on a real table, from the fields of a position file. docs/advise.md describes them."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from skipbo_sim.engine.game import Game
from skipbo_sim.games.jackpot.cards import CARD_KINDS, CARDS, TOP_NUMBER, WILD
from skipbo_sim.games.jackpot.deck import copies_in_deck
from skipbo_sim.games.jackpot.openings import openings_of
from skipbo_sim.games.jackpot.rules import MAX_SEATS, PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import MAX_DECK, Table
from skipbo_sim.games.jackpot.text import card_words
from skipbo_sim.native.records import unpack
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.files import first_slip, refuse_misplaced_keys
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import counted

_COLOURS = ("orange", "purple")
_CARD_NAMES = {card_words(card).lower(): card for card in range(CARD_KINDS) if CARDS >> card & 1}
_CARD_NAMES |= dict.fromkeys(("w", "sb", "skipbo"), WILD)


def _card(given: object) -> int:
    card = _CARD_NAMES.get(plain_name(given).replace("_", ""))
    if card is None:
        raise ValueError(f'{shown(given)} is no card. Write 1 to 12, "7J" or "wild"')
    return card


def _each(given: object) -> object:
    """Cards may also come as one text, such as "3 5J wild"."""
    return re.findall(r"[^\s,;]+", str(given)) if isinstance(given, str | int) else given


def _not_true_or_false(given: object) -> object:
    return str(given) if isinstance(given, bool) else given


Count = Annotated[int, BeforeValidator(_not_true_or_false), Field(ge=0)]
Card = Annotated[int, BeforeValidator(_card)]
Cards = Annotated[list[Card], Field(max_length=MAX_DECK), BeforeValidator(_each)]


class _Part(BaseModel):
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


class _Pile(_Part):
    needs: Annotated[Count, Field(ge=1, le=TOP_NUMBER)]
    orange: Count | None = None
    purple: Count | None = None
    empty_door: Count | None = None


class _Seat(_Part):
    stock_top: Card
    stock_size: Count
    orange: Count
    purple: Count
    hand_size: Count | None = None


class _Position(_Part):
    hand: Cards
    piles: Annotated[list[_Pile], Field(min_length=PILES, max_length=PILES)]
    seats: Annotated[list[_Seat], Field(min_length=2, max_length=MAX_SEATS)]
    set_aside: Cards = []
    rules: dict[str, Any] = {}


def _parsed(game: Game, fields: Mapping[str, object]) -> _Position:
    for table in ("piles", "seats", "rules"):
        refuse_misplaced_keys(fields, table, ["game", *_Position.model_fields])
    for rule in game.options:
        if rule.name in map(plain_name, fields):
            raise InputError(
                f"In the position, {rule.name} is at the top, where it is read as a field."
                " To set the rule, put it below a line [rules] at the end of the file."
            )
    try:
        return _Position.model_validate(fields)
    except ValidationError as refusal:
        location, reason = first_slip(refusal)
        place = " ".join(str(at + 1) if isinstance(at, int) else at for at in location)
        raise InputError(f"In the position{place and ', at '}{place}: {reason}.") from None


def _impossible(reason: str) -> InputError:
    return InputError(f"This position is impossible: {reason}.")


def _seat_players(position: _Position, table: Array, rules: Any) -> None:
    if position.seats[0].hand_size not in (None, len(position.hand)):
        raise _impossible(f"seat 1 is you, and its hand has {counted(len(position.hand), 'card')}")
    position.seats[0].hand_size = len(position.hand)
    for number, (seat, record) in enumerate(zip(position.seats, table["seats"], strict=False), 1):
        held = rules.hand_size - 1 if seat.hand_size is None else seat.hand_size
        for name, size, least in (("hand_size", held, 0), ("stock_size", seat.stock_size, 1)):
            under_rules = f"With the rule {name}={getattr(rules, name)}, seat {number}'s {name}"
            record[name] = whole_number(under_rules, size, least, getattr(rules, name))
        record["stock_top"] = seat.stock_top


def _count_cards(position: _Position, state: Array, rules: Any) -> None:
    table, hand = state["table"], state["hands"][0]
    tops = [seat.stock_top for seat in position.seats]
    for card, seen in Counter([*position.hand, *position.set_aside, *tops]).items():
        if seen > copies_in_deck(rules, card):
            raise _impossible(
                f"it shows {counted(seen, 'card')} {card_words(card)},"
                f" and the deck has {copies_in_deck(rules, card)}"
            )
    for card in position.hand:
        hand["copies"][card] += 1
        hand["cards"] |= 1 << card
    for card in position.set_aside:
        table["set_aside"][card] += 1
    deck = sum(copies_in_deck(rules, card) for card in range(CARD_KINDS))
    held = int(table["seats"]["stock_size"].sum() + table["seats"]["hand_size"].sum())
    placed = held + len(position.set_aside)
    if placed > deck:
        raise _impossible(f"its hands, stocks and set_aside take {placed} cards of {deck}")
    table["draw_size"] = deck - placed
    if not position.hand and placed < deck:
        raise _impossible("an empty hand draws new cards at once. Draw, and list them as hand")


def _count_chips(position: _Position, table: Array, rules: Any, colour: str) -> None:
    """Chips that no seat and no slot is said to hold are spread over the other slots."""
    in_game = sum(getattr(rules, f"{colour}_chips")[: len(position.seats)])
    in_game += PILES * rules.slot_chips * (colour == "orange")
    in_seats = [getattr(seat, colour) for seat in position.seats]
    in_slots = [getattr(pile, colour) for pile in position.piles]
    listed = sum(in_seats) + sum(filter(None, in_slots))
    unknown = [pile for pile, count in enumerate(in_slots) if count is None]
    if listed > in_game or (listed < in_game and not unknown):
        raise _impossible(
            f"it has {counted(listed, f'{colour} chip')}, and the game has {in_game}."
            f" Count again, leave out a slot's number, or set {colour}_chips under [rules]"
        )
    for nth, pile in enumerate(unknown):
        in_slots[pile] = len(range(nth, in_game - listed, len(unknown)))
    table["seats"]["chips"][colour][: len(in_seats)] = in_seats
    table["slots"]["holds"][colour] = in_slots


def _mind_doors(position: _Position, table: Array, rules: Any) -> None:
    for number, (pile, slot) in enumerate(zip(position.piles, table["slots"], strict=True), 1):
        slot["entered"] = int(slot["holds"]["orange"]) + PURPLE_WORTH * int(slot["holds"]["purple"])
        if pile.empty_door is not None:
            door = whole_number(f"Pile {number}'s empty_door", pile.empty_door, 1, rules.doors) - 1
            if rules.doors == 1 and slot["entered"]:
                raise _impossible(f"the slot of pile {number} holds chips, and has no other door")
            slot["left_behind"], slot["last_door"] = slot["holds"], door
            slot["doors"][door]["entered_by_then"] = slot["entered"]


def read_position(game: Game, fields: Mapping[str, object]) -> Array:
    """A state with only its table and the hand of seat 1, which is to move."""
    position = _parsed(game, fields)
    players = len(position.seats)
    state = game.before_the_deal(game.settle_rules(position.rules, players), players)
    table = state["table"]
    rules = unpack(Table, table.tobytes()).rules
    table["turns"], table["openings"] = 1, openings_of(pile.needs for pile in position.piles)
    _seat_players(position, table, rules)
    _count_cards(position, state, rules)
    for colour in _COLOURS:
        _count_chips(position, table, rules, colour)
    _mind_doors(position, table, rules)
    return state
