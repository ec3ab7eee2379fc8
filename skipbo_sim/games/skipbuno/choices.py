"""The list of a player's legal moves."""

from typing import Annotated

import numpy as np

from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    DRAW_TWO,
    EVERY_CARD,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    in_hand,
    just,
    of_face,
)
from skipbo_sim.games.skipbuno.moves import (
    DRAW,
    END_TURN,
    FIRST_GROUP,
    FIRST_PILE,
    UNO,
    announce,
    lay,
    play,
    swap,
    take,
)
from skipbo_sim.games.skipbuno.places.deck import can_draw
from skipbo_sim.games.skipbuno.places.groups import (
    card_at,
    group_takes,
    has_room_for,
    leaves_orphans,
    run_ends,
    slots_of,
    wilds_stand_for,
)
from skipbo_sim.games.skipbuno.places.phases import (
    Supplies,
    cards_in,
    completes_after,
    count_supplies,
    naturals_for,
    naturals_needed,
    next_to_lay,
    promising_keys,
    promising_numbers,
)
from skipbo_sim.games.skipbuno.places.skipbo import pile_takes, top_of
from skipbo_sim.games.skipbuno.places.uno import matching, uno_is_open
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, PILES
from skipbo_sim.games.skipbuno.state import RUN, Group, Hand, Seat, Table
from skipbo_sim.native.bits import has, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record
from skipbo_sim.support.arrays import Array

# No group gives, or takes, more than 13 cards and a wild. The rest covers swaps and the piles.
MAX_MOVES = MAX_GROUPS * 2 * (TOP_NUMBER + 2) + 256


class MoveList(Record):
    moves: Annotated[ArrayOf[Int32], MAX_MOVES]


@inlined
def _must_keep_cards(table: Table, player: Seat) -> bool:
    at_risk = table.rules.phase_to_go_out and not player.phase_down
    return at_risk and player.hand_size <= cards_in(table.phase)


@inlined
def must_keep_cards(table: Table) -> bool:
    return _must_keep_cards(table, table.seats[table.seat])


@inlined
def stackable(table: Table, hand: Hand, seat: int) -> int:
    """The Draw 2s that the seat, whose hand this is, could answer another with."""
    cards = hand.cards & of_face(DRAW_TWO) & matching(table.uno_top)
    return 0 if _must_keep_cards(table, table.seats[seat]) else cards


@inlined
def is_barred(table: Table, hand: Hand, card: int, place: int) -> bool:
    """Whether playing `card` there would put back the one that was taken."""
    turn = table.turn
    return has(turn.barred_places, place) & (card == turn.taken) & (hand.copies[card] == 1)


@inlined
def free_for(table: Table, hand: Hand, place: int) -> int:
    """The hand's cards, wilds aside, that may go there if they fit."""
    taken = table.turn.taken
    return hand.cards ^ just(taken) * is_barred(table, hand, taken, place)


@inlined
def has_wild_for(table: Table, hand: Hand, place: int) -> bool:
    return (hand.copies[WILD] > 0) & (not is_barred(table, hand, WILD, place))


@inlined
def open_groups(table: Table) -> int:
    """How many groups the player may use: all or none."""
    return table.group_count * table.seats[table.seat].phase_down


@inlined
def _add_if(is_legal: bool, move: int, moves: Array, count: int) -> int:
    # Written either way, which spares the CPU a branch that it can't predict.
    moves[np.uint64(count)] = move
    return count + is_legal


@inlined
def _add_each(members: int, first_move: int, moves: Array, count: int) -> int:
    # Always write two: there are seldom more, and what is extra is overwritten.
    end = count + how_many(members)
    for place in range(2):
        moves[np.uint64(count + place)] = first_move + lowest(members)
        members = without_lowest(members)
    count += 2
    while members:
        count = _add_if(True, first_move + lowest(members), moves, count)
        members = without_lowest(members)
    return end


@inlined
def _list_takes_from(table: Table, group: Group, place: int, moves: Array, count: int) -> int:
    if group.kind == RUN:
        for number in range(group.key, group.key + group.size):
            card = group.cards[number]
            may_go = not leaves_orphans(group, card) and has_room_for(table, group, card)
            count = _add_if(may_go, take(card, place), moves, count)
        return count
    for slot in range(slots_of(group)):
        count = _add_if(group.cards[slot] > 0, take(card_at(group, slot), place), moves, count)
    return _add_if(group.wilds > 0, take(WILD, place), moves, count)


@compiled
def list_takes(table: Table, moves: Array, count: int) -> int:
    """Add every draw of a card that lies face up."""
    count = _add_if(table.uno_size > 1, take(in_hand(table.uno_top), UNO), moves, count)
    for index in range(PILES):
        pile = table.piles[index]
        count = _add_if(pile.size > 0, take(top_of(pile), FIRST_PILE + index), moves, count)
    for index in range(open_groups(table)):
        group = table.groups[index]
        if group.size != group.least:
            count = _list_takes_from(table, group, FIRST_GROUP + index, moves, count)
    return count


@inlined
def _list_plays(table: Table, hand: Hand, moves: Array, count: int) -> int:
    naturals = EVERY_CARD * (not table.turn.owes_wild)
    if uno_is_open(table):
        cards = naturals & free_for(table, hand, UNO) & matching(table.uno_top)
        count = _add_each(cards, play(0, UNO), moves, count)
        has_wild = has_wild_for(table, hand, UNO)
        for colour in range(COLOURS):
            count = _add_if(has_wild, play(WILD_AS_COLOUR + colour, UNO), moves, count)
    for index in range(PILES):
        place = FIRST_PILE + index
        cards = naturals & free_for(table, hand, place) & pile_takes(table.piles[index])
        count = _add_each(cards, play(0, place), moves, count)
        count = _add_if(has_wild_for(table, hand, place), play(WILD, place), moves, count)
    for index in range(open_groups(table)):
        group, place = table.groups[index], FIRST_GROUP + index
        cards, has_wild = naturals & free_for(table, hand, place), has_wild_for(table, hand, place)
        count = _add_each(cards & group_takes(group), play(0, place), moves, count)
        count = _add_each(cards & wilds_stand_for(group), swap(0, place), moves, count)
        if group.kind == RUN:
            count = _add_each(run_ends(group) * has_wild, play(WILD_AS_NUMBER, place), moves, count)
        else:
            count = _add_if(has_wild, play(WILD, place), moves, count)
    return count


@inlined
def list_announcements(table: Table, hand: Hand, moves: Array, count: int) -> int:
    phase, supplies = table.phase, scratch(Supplies)
    numbers = promising_numbers(phase, hand)
    if numbers:
        count_supplies(phase, hand, supplies)
    while numbers:
        number, numbers = lowest(numbers), without_lowest(numbers)
        keys = promising_keys(phase, hand, supplies, number)
        while keys:
            key, keys = lowest(keys), without_lowest(keys)
            is_whole = naturals_for(phase, hand, number, key) >= naturals_needed(phase, hand)
            count = _add_if(is_whole, announce(number, phase.kind, key), moves, count)
    return count


@inlined
def _list_lays(table: Table, hand: Hand, moves: Array) -> int:
    count, cards = 0, hand.cards & next_to_lay(table)
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        count = _add_if(completes_after(table, hand, card), lay(card), moves, count)
    may_lay_wild = hand.copies[WILD] > 0 and completes_after(table, hand, int64(WILD))
    return _add_if(may_lay_wild, lay(WILD), moves, count)


@compiled
def list_moves(table: Table, hand: Hand, moves: Array) -> int:
    turn = table.turn
    if turn.to_lay:
        return _list_lays(table, hand, moves)
    if turn.must_answer:
        moves[0] = DRAW
        return _add_each(stackable(table, hand, table.seat), play(0, UNO), moves, 1)
    count, acted = int64(0), turn.drawn | turn.played
    if not acted:
        count = list_takes(table, moves, _add_if(can_draw(table), DRAW, moves, count))
    if not table.seats[table.seat].phase_down:
        count = list_announcements(table, hand, moves, count)
    if not must_keep_cards(table):
        count = _list_plays(table, hand, moves, count)
    return _add_if((count == 0) | acted & (not turn.owes_wild), END_TURN, moves, count)
