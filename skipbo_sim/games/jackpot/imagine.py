"""A whole game of Jackpot made up to fit what the seat to move can see."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from skipbo_sim.engine.events import Event
from skipbo_sim.engine.streams import below
from skipbo_sim.games.jackpot.cards import CARD_KINDS, NO_CARD, TOP_NUMBER
from skipbo_sim.games.jackpot.deck import (
    add_to_draw_pile,
    add_to_hand,
    copies_in_deck,
    draw_card,
    stock_place,
)
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, RawState, Table
from skipbo_sim.games.jackpot.unit import doors_opened, let_fall
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Record


class Unseen(Record):
    copies: Annotated[ArrayOf[int], CARD_KINDS]


@inlined
def count_unseen(table: Table, hand: Hand, unseen: ArrayOf[int]) -> None:
    for card in range(CARD_KINDS):
        unseen[card] = copies_in_deck(table.rules, card) - table.set_aside[card] - hand.copies[card]
    for pile in range(PILES):
        for number in range(1, TOP_NUMBER + 1):
            unseen[table.piles[pile].cards[number]] -= 1
    for seat in range(table.players):
        unseen[table.seats[seat].stock_top] -= 1


@compiled
def _imagine_cards(state: RawState) -> None:
    table, unseen = state.table, scratch(Unseen).copies
    count_unseen(table, state.hands[table.seat], unseen)
    table.draw_size = 0
    for card in range(NO_CARD + 1, CARD_KINDS):
        add_to_draw_pile(state, card, unseen[card])
    for seat in range(table.players):
        player = table.seats[seat]
        if seat != table.seat:
            for _ in range(player.hand_size):
                add_to_hand(state.hands[seat], draw_card(state))
        for height in range(1, player.stock_size):
            state.deck[stock_place(table, seat, height)] = draw_card(state)
        if player.stock_size:
            state.deck[stock_place(table, seat, player.stock_size)] = player.stock_top


@compiled
def _older_chip_door(state: RawState, pile: int) -> int:
    """A door for a chip that the last opening left behind.

    If one door stayed shut, it is that one. With more, a door is taken to be as likely as the
    worth that has entered since it was opened, which is close to the true odds but not exact.
    """
    slot = state.table.slots[pile]
    until = slot.doors[slot.last_door].entered_by_then
    chosen, total = 0, 0
    for door in range(state.table.rules.doors):
        weight = until - slot.doors[door].entered_by_then
        total += weight
        if weight and below(state.chance_stream, total) < weight:
            chosen = door
    return chosen


@compiled
def imagine(state: RawState) -> None:
    _imagine_cards(state)
    for pile in range(PILES):
        slot = state.table.slots[pile]
        older = slot.left_behind
        for _ in range(older.orange):
            state.behind_doors[pile, _older_chip_door(state, pile)].orange += 1
        for _ in range(older.purple):
            state.behind_doors[pile, _older_chip_door(state, pile)].purple += 1
        let_fall(state, pile, slot.holds.orange - older.orange, slot.holds.purple - older.purple)


def imagining_gaps(table: Table, events: Sequence[Event]) -> list[str]:
    """One opening of a slot is dealt with exactly, and so are any that leave one door shut."""
    openings = Counter(event.place for event in events if event.kind == DOOR_PAID)
    at_once = doors_opened(table)
    is_rough = table.rules.doors > at_once + 1 and any(n > at_once for n in openings.values())
    return ["some of what the doors' earlier payouts say about the chips behind them"] * is_rough
