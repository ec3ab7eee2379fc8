"""A whole game of Skip-Buno-10 made up to fit what the seat to move can see."""

from typing import Annotated

import numpy as np

from skipbo_sim.engine.streams import random_word, start_at
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, WILD, copies_in_deck, in_hand
from skipbo_sim.games.skipbuno.deck import draw_card
from skipbo_sim.games.skipbuno.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.hands import add_to_hand
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import RUN, RawState, Table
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


@compiled
def imagine(state: RawState) -> None:
    """Any unseen card may be anywhere: the table doesn't recall who picked up which."""
    table, unseen = state.table, scratch(_Unseen)
    copy_record(unseen, _WHOLE_DECK[0])
    _strike_out_table(table, unseen.copies)
    own, size = state.hands[table.seat], 0
    for card in range(CARD_KINDS):
        for _ in range(unseen.copies[card] - table.dead[card] - own.copies[card]):
            state.draw_pile.cards[size] = card
            size += 1
    table.draw_size = size
    for seat in range(table.players):
        if seat != table.seat:
            for _ in range(table.seats[seat].hand_size):
                add_to_hand(state.hands[seat], draw_card(state))
    start_at(state.rounds_stream, random_word(state.card_stream))
