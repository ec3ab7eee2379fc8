"""A position on a real table, from the fields of a position file. docs/advise.md describes them."""

import functools
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from skipbo_sim.engine.game import Game
from skipbo_sim.games.jackpot.adapters import faces
from skipbo_sim.games.jackpot.adapters.text import card_words
from skipbo_sim.games.jackpot.cards import CARD_KINDS, CARDS, TOP_NUMBER, WILD
from skipbo_sim.games.jackpot.deck import copies_in_deck
from skipbo_sim.games.jackpot.openings import openings_of
from skipbo_sim.games.jackpot.rules import MAX_SEATS, PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import MAX_DECK, Table
from skipbo_sim.games.shared.position import (
    WILD_NAMES,
    Count,
    Part,
    StockSeat,
    card_reader,
    check_copies,
    check_has_drawn,
    from_one_text,
    impossible,
    left_to_draw,
    parsed,
    seat_racers,
)
from skipbo_sim.native.records import unpack
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.naming import called, worded
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import counted

_COLOURS = ("orange", "purple")
_CARD_NAMES = {card_words(card).lower(): card for card in range(CARD_KINDS) if CARDS >> card & 1}
_CARD_NAMES |= dict.fromkeys(WILD_NAMES, WILD)

Card = Annotated[int, card_reader(_CARD_NAMES, '1 to 12, "7J" or "wild"')]
Cards = Annotated[list[Card], Field(max_length=MAX_DECK), from_one_text()]


class _Pile(Part):
    needs: Annotated[Count, Field(ge=1, le=TOP_NUMBER)]
    orange: Count | None = None
    purple: Count | None = None
    empty_door: Count | None = None


class _Seat(StockSeat):
    stock_top: Card
    orange: Count
    purple: Count


class _Position(Part):
    hand: Cards
    piles: Annotated[list[_Pile], Field(min_length=PILES, max_length=PILES)]
    seats: Annotated[list[_Seat], Field(min_length=2, max_length=MAX_SEATS)]
    set_aside: Cards = []
    rules: dict[str, Any] = {}


def _count_cards(position: _Position, state: Array, rules: Any) -> None:
    table, hand = state["table"], state["hands"][0]
    tops = [seat.stock_top for seat in position.seats]
    copies = functools.partial(copies_in_deck, rules)
    seen = [*position.hand, *position.set_aside, *tops]
    check_copies(seen, copies, lambda code: worded(card_words(code), faces.card(code).name))
    for card in position.hand:
        hand["copies"][card] += 1
        hand["cards"] |= 1 << card
    for card in position.set_aside:
        table["set_aside"][card] += 1
    held = int(table["seats"]["stock_size"].sum() + table["seats"]["hand_size"].sum())
    deck, placed = sum(map(copies, range(CARD_KINDS))), held + len(position.set_aside)
    table["draw_size"] = left_to_draw(
        deck, placed, f"hands, stocks and {called('set_aside', 'Cards seen')}"
    )
    check_has_drawn(position.hand, deck - placed)


def _count_chips(position: _Position, table: Array, rules: Any, colour: str) -> None:
    """Chips that no seat and no slot is said to hold are spread over the other slots."""
    in_game = sum(getattr(rules, f"{colour}_chips")[: len(position.seats)])
    in_game += PILES * rules.slot_chips * (colour == "orange")
    in_seats = [getattr(seat, colour) for seat in position.seats]
    in_slots = [getattr(pile, colour) for pile in position.piles]
    listed = sum(in_seats) + sum(filter(None, in_slots))
    unknown = [pile for pile, count in enumerate(in_slots) if count is None]
    if listed > in_game or (listed < in_game and not unknown):
        raise impossible(
            f"it has {counted(listed, f'{colour} chip')}, and the game has {in_game}."
            f" Count again, leave out a slot's number, or set {called(f'{colour}_chips')} under"
            f" {worded('[rules]', 'House rules')}"
        )
    for nth, pile in enumerate(unknown):
        in_slots[pile] = len(range(nth, in_game - listed, len(unknown)))
    table["seats"]["chips"][colour][: len(in_seats)] = in_seats
    table["slots"]["holds"][colour] = in_slots


def _mind_doors(position: _Position, table: Array, rules: Any) -> None:
    for number, (pile, slot) in enumerate(zip(position.piles, table["slots"], strict=True), 1):
        slot["entered"] = int(slot["holds"]["orange"]) + PURPLE_WORTH * int(slot["holds"]["purple"])
        if pile.empty_door is not None:
            door = (
                whole_number(
                    f"Pile {number}'s {worded('empty_door', 'empty door')}",
                    pile.empty_door,
                    1,
                    rules.doors,
                )
                - 1
            )
            if rules.doors <= rules.doors_opened and slot["entered"]:
                raise impossible(f"the slot of pile {number} holds chips, and has no other door")
            slot["left_behind"], slot["last_door"] = slot["holds"], door
            for opened in range(door, door + rules.doors_opened):
                slot["doors"][opened % rules.doors]["entered_by_then"] = slot["entered"]


def read_position(game: Game, fields: Mapping[str, object]) -> Array:
    """A state with only its table and the hand of seat 1, which is to move."""
    position = parsed(_Position, game, fields)
    players = len(position.seats)
    settings = game.settle_rules(position.rules, players)
    state = game.before_the_deal(settings, players)
    table = state["table"]
    rules = unpack(Table, table.tobytes()).rules
    table["turns"], table["openings"] = 1, openings_of(pile.needs for pile in position.piles)
    seat_racers(position.seats, position.hand, table, settings)
    _count_cards(position, state, rules)
    for colour in _COLOURS:
        _count_chips(position, table, rules, colour)
    _mind_doors(position, table, rules)
    return state
