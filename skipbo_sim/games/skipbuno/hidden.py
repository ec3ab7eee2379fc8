"""What is hidden in a game of Skip-Buno-10: its odds, and dealing it anew."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from skipbo_sim.engine.chance import Chance, Odds, SampledHands
from skipbo_sim.engine.events import DREW, GAME_ENDED, NONE, PLAYED, ROUND_BEGAN, Event
from skipbo_sim.engine.streams import CHANCE, Stream, below, random_word, start_at, stream_start
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, WILD, copies_in_deck, in_hand
from skipbo_sim.games.skipbuno.events import CARD_SWAPPED, LAID, SWAPPED, TOOK, TURN_LOST
from skipbo_sim.games.skipbuno.manners import chance_of_lapse
from skipbo_sim.games.skipbuno.places.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.places.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import RUN, DrawPile, Hand, RawState, Table
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Record
from skipbo_sim.native.vectors import LANES


class Unseen(Record):
    copies: Annotated[ArrayOf[Int8], CARD_KINDS]


_WHOLE_DECK = np.array([([copies_in_deck(card) for card in range(CARD_KINDS)],)], Unseen.dtype)


@inlined
def count_unseen(table: Table, counts: Unseen) -> None:
    """The copies of each card that don't lie open."""
    copy_record(counts, _WHOLE_DECK[0])
    unseen = counts.copies
    for card in range(CARD_KINDS):
        unseen[card] -= table.dead[card]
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


@inlined
def _give_known_cards(state: RawState, kept: int, events: ArrayOf[Event]) -> None:
    """The others keep each card that they picked up face up, until they play one like it."""
    for seat in range(state.table.players):
        if not has(kept, seat):
            clear_record(state.hands[seat])
    start = len(events)
    while start and events[start - 1].kind != ROUND_BEGAN:
        start -= 1
    for event in events[start:]:
        if event.seat == NONE or has(kept, event.seat):
            continue
        hand, card = state.hands[event.seat], in_hand(event.card)
        if event.kind == CARD_SWAPPED:
            clear_record(hand)
        if event.kind in (PLAYED, LAID, SWAPPED) and hand.copies[card]:
            take_from_hand(hand, card)
        if event.kind in (TOOK, SWAPPED):
            add_to_hand(hand, card if event.kind == TOOK else WILD)


@compiled
def imagine(state: RawState, kept: int, events: ArrayOf[Event]) -> None:
    """Any card that is neither on the table nor known to be in a hand may be anywhere."""
    _give_known_cards(state, kept, events)
    table, unseen = state.table, scratch(Unseen)
    count_unseen(table, unseen)
    size = 0
    for card in range(CARD_KINDS):
        left = int64(unseen.copies[card])
        for hand in state.hands[: table.players]:
            left -= hand.copies[card]
        for _ in range(left):
            state.draw_pile.cards[size] = card
            size += 1
    table.draw_size = size
    for seat in range(table.players):
        for _ in range(table.seats[seat].hand_size - _cards_in(state.hands[seat])):
            add_to_hand(state.hands[seat], draw_from(state.draw_pile.cards, state))
    start_at(state.rounds_stream, random_word(state.card_stream))


@compiled
def tell_odds(state: RawState, chance: Chance, odds: Odds) -> None:
    table = state.table
    if chance.kind in (DREW, PLAYED):
        for card in state.draw_pile.cards[: table.draw_size]:
            odds.weights[card] += 1
    elif chance.kind == ROUND_BEGAN:  # The starter, by lot.
        for seat in range(table.players):
            odds.weights[seat] = 1
    elif chance.kind == GAME_ENDED:  # The winner, by lot among those who are level.
        best = table.seats[chance.outcome]
        for seat in range(table.players):
            player = table.seats[seat]
            odds.weights[seat] = player.score == best.score and player.rounds_won == best.rounds_won
    else:
        odds.weights[1] = chance_of_lapse(table.rules, chance.kind, chance.seat)
        odds.weights[0] = 1 - odds.weights[1]


@compiled
def sample_hands(state: RawState, seat: int, hands: SampledHands) -> None:
    """The first is drawn as `draw_from` will, and the others by a stream that nothing else uses."""
    pile, stream, size = scratch(DrawPile), scratch(Stream), int64(state.table.draw_size)
    copy_record(pile, state.draw_pile)
    copy_record(stream, state.card_stream)
    for card in range(CARD_KINDS):
        clear_record(hands.copies[card])
    for lane in range(LANES):
        for left in range(size, size - state.table.rules.hand_size[seat], -1):
            place, last = np.uint16(below(stream, left)), np.uint16(left - 1)
            card = pile.cards[place]
            pile.cards[place], pile.cards[last] = pile.cards[last], card
            hands.copies[np.uint8(card)].values[lane] += 1
        if not lane:
            start_at(stream, stream_start(stream.position, seat, CHANCE))


def imagining_gaps(table: Table, events: Sequence[Event]) -> list[str]:
    """With stacking, whoever draws for a Draw 2 at once shows that they hold none that matches."""
    kinds = [event.kind for event in events if event.kind in (TURN_LOST, ROUND_BEGAN)]
    has_shown = table.rules.stack_draw_two and kinds[-1:] == [TURN_LOST]
    return ["which players had no Draw 2 to stack"] * has_shown
