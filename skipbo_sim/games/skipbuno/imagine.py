"""A whole game of Skip-Buno-10 made up to fit what the seat to move can see."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from skipbo_sim.engine.events import NONE, PLAYED, ROUND_BEGAN, Event
from skipbo_sim.engine.streams import random_word, start_at
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, WILD, copies_in_deck, in_hand
from skipbo_sim.games.skipbuno.deck import draw_card
from skipbo_sim.games.skipbuno.events import LAID, SWAPPED, TOOK, TURN_LOST
from skipbo_sim.games.skipbuno.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import RUN, Hand, RawState, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Record


class _Unseen(Record):
    copies: Annotated[ArrayOf[Int8], CARD_KINDS]


_WHOLE_DECK = np.array([([copies_in_deck(card) for card in range(CARD_KINDS)],)], _Unseen.dtype)


@inlined
def _strike_out_table(table: Table, unseen: ArrayOf[int]) -> None:
    for height in range(table.uno_size):
        unseen[in_hand(table.uno_pile[height])] -= 1
    for index in range(PILES):
        pile = table.piles[index]
        for number in range(pile.needs - pile.size, pile.needs):
            unseen[pile.cards[number]] -= 1
    for index in range(table.group_count):
        group = table.groups[index]
        if group.kind == RUN:
            for number in range(group.key, group.key + group.size):
                unseen[in_hand(group.cards[number])] -= 1
        else:
            unseen[WILD] -= group.wilds
            for slot in range(slots_of(group)):
                unseen[card_at(group, slot)] -= group.cards[slot]


@inlined
def _cards_in(hand: Hand) -> int:
    count = int64(hand.copies[WILD])
    for copies in hand.faces:
        count += copies
    return count


@compiled
def imagine(state: RawState) -> None:
    """Any card that is not yet in a hand, and not on the table, may be anywhere."""
    table, unseen = state.table, scratch(_Unseen)
    copy_record(unseen, _WHOLE_DECK[0])
    _strike_out_table(table, unseen.copies)
    size = 0
    for card in range(CARD_KINDS):
        left = unseen.copies[card] - table.dead[card]
        for hand in state.hands[: table.players]:
            left -= hand.copies[card]
        for _ in range(left):
            state.draw_pile.cards[size] = card
            size += 1
    table.draw_size = size
    for seat in range(table.players):
        for _ in range(table.seats[seat].hand_size - _cards_in(state.hands[seat])):
            add_to_hand(state.hands[seat], draw_card(state))
    start_at(state.rounds_stream, random_word(state.card_stream))


@compiled
def imagine_from_history(state: RawState, events: ArrayOf[Event]) -> None:
    """The others keep each card that they picked up face up, until they play one like it."""
    start = len(events)
    while start and events[start - 1].kind != ROUND_BEGAN:
        start -= 1
    for event in events[start:]:
        if event.seat in (NONE, int64(state.table.seat)):
            continue
        hand, card = state.hands[event.seat], in_hand(event.card)
        if event.kind in (PLAYED, LAID, SWAPPED) and hand.copies[card]:
            take_from_hand(hand, card)
        if event.kind in (TOOK, SWAPPED):
            add_to_hand(hand, card if event.kind == TOOK else WILD)
    imagine(state)


def imagining_gaps(table: Table, events: Sequence[Event]) -> list[str]:
    """With stacking, whoever draws for a Draw 2 at once shows that they hold none that matches."""
    kinds = [event.kind for event in events if event.kind in (TURN_LOST, ROUND_BEGAN)]
    has_shown = table.rules.stack_draw_two and kinds[-1:] == [TURN_LOST]
    return ["which players had no Draw 2 to stack"] * has_shown
