"""A position on a real table, from the fields of a position file. docs/advise.md describes them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from skipbo_sim.engine.game import Game
from skipbo_sim.games.classic.adapters.text import card_words
from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    MAX_DECK,
    NO_CARD,
    TOP_NUMBER,
    WILD,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, MAX_SEATS, PILES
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
    whose,
)
from skipbo_sim.games.shared.stocks import deck_size
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.naming import called, worded
from skipbo_sim.support.options import by_number, whole_number

_CARD_NAMES = {str(card): card for card in range(1, WILD)} | dict.fromkeys(WILD_NAMES, WILD)

Card = Annotated[int, card_reader(_CARD_NAMES, '1 to 12 or "wild"')]
Cards = Annotated[list[Card], Field(max_length=MAX_DECK), from_one_text()]


class _Pile(Part):
    needs: Annotated[Count, Field(ge=1, le=TOP_NUMBER)]
    wilds_as: Cards = []


class _Seat(StockSeat):
    stock_top: Card = NO_CARD
    score: Count | None = None
    discards: Annotated[list[Cards], Field(max_length=DISCARD_PILES)] = []


class _Position(Part):
    hand: Cards
    piles: Annotated[list[_Pile], Field(min_length=PILES, max_length=PILES)]
    seats: Annotated[list[_Seat], Field(min_length=2, max_length=MAX_SEATS)]
    set_aside: Cards = []
    round: Annotated[Count, Field(ge=1, le=10_000)] = 1
    started_by: Count = 1
    rules: dict[str, Any] = {}


def _built_cards(position: _Position) -> Iterator[int]:
    for place, pile in enumerate(position.piles, 1):
        for number in pile.wilds_as:
            if number >= pile.needs:
                take = worded("wilds_as takes", "wilds stand for")
                raise impossible(
                    f"pile {place} needs {pile.needs}, so its {take} only numbers below that, not"
                    f" {card_words(number)}"
                )
        yield from (WILD if n in pile.wilds_as else n for n in range(1, pile.needs))


def _stack_discards(position: _Position, table: Array) -> None:
    """As linked lists: see discards.py."""
    covered, free = table["covered"], 0
    covered["under"] = np.arange(MAX_DECK) + 1
    for seat, record in zip(position.seats, table["seats"], strict=False):
        for pile, cards in enumerate(seat.discards):
            for card in reversed(cards):
                covered[free] = record["discards"][pile]
                record["discards"][pile] = card, free
                free += 1
    table["free_place"] = free


def _check_stocks(seats: list[_Seat], sides: int) -> None:
    for at, seat in enumerate(seats):
        if not any(one.stock_size for one in seats[at % sides :: sides]):
            raise impossible(f"{whose(at)} side has no stock card left, so it has won")
        if seat.stock_size and not seat.stock_top:
            raise impossible(
                worded(
                    f"seat {at + 1} has a stock, but no stock_top. Give its top card",
                    f"{whose(at)} stock has cards, but none on top. Pick its top card",
                )
            )
        if seat.stock_top and not seat.stock_size:
            raise impossible(
                f"{whose(at)} stock is empty. "
                + worded("Leave out its stock_top", "Pick the gap as its top card")
            )


def _write_match(position: _Position, table: Array) -> None:
    seats, match, sides = position.seats, table["match"], int(table["sides"])
    target = int(table["rules"]["target_score"])
    match["round"] = position.round
    match["starter"] = (
        whole_number(
            called("started_by", "The seat that started"), position.started_by, 1, len(seats)
        )
        - 1
    )
    for at in range(len(seats)):
        score, *others = {seat.score for seat in seats[at % sides :: sides]} - {None} or {0}
        if others:
            raise impossible(f"seat {at + 1} and its partner have different scores")
        match_to = worded(f"With the rule target_score={target}", f"In a match to {target}")
        match["scores"][at] = whole_number(
            f"{match_to}, {whose(at)} score", score, 0, max(target - 1, 0)
        )


def read_position(game: Game, fields: Mapping[str, object]) -> Array:
    """A state with only its table and the hand of seat 1, which is to move."""
    position = parsed(_Position, game, fields)
    seats, hand = position.seats, position.hand
    rules = game.settle_rules(position.rules, len(seats))
    state = game.before_the_deal(rules, len(seats))
    table = state["table"]
    seat_racers(seats, hand, table, rules, shortest_stock=int(not rules["partners"]))
    _check_stocks(seats, int(table["sides"]))
    _write_match(position, table)
    discarded = [card for seat in seats for pile in seat.discards for card in pile]
    lying = [*_built_cards(position), *discarded, *position.set_aside]
    tops = [seat.stock_top for seat in seats if seat.stock_size]
    copies: list[Any] = [*by_number(rules["copies_per_number"]), rules["wilds"]]
    deck = deck_size(rules)
    check_copies([*hand, *lying, *tops], lambda card: copies[card - 1], card_words)
    dealt = int(table["seats"]["stock_size"].sum() + table["seats"]["hand_size"].sum())
    placed = dealt + len(lying)
    table["draw_size"] = left_to_draw(
        deck, placed, f"hands, stocks, piles and {worded('set_aside', 'closed piles')}"
    )
    check_has_drawn(hand, deck - placed)
    table["turns"], table["set_aside_size"] = 1, len(position.set_aside)
    table["needs"] = [pile.needs for pile in position.piles]
    table["wilds_as"] = [sum({1 << number for number in pile.wilds_as}) for pile in position.piles]
    np.add.at(table["set_aside"], np.array(position.set_aside, int), 1)
    _stack_discards(position, table)
    state["hands"][0]["queue"] = sum(card << CARD_BITS * at for at, card in enumerate(hand))
    return state
