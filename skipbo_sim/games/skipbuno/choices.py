"""The list of a player's legal moves."""

from typing import Annotated

from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    DRAW_TWO,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    in_hand,
    just,
    of_face,
)
from skipbo_sim.games.skipbuno.deck import can_draw
from skipbo_sim.games.skipbuno.groups import (
    card_at,
    group_takes,
    has_room_for,
    leaves_orphans,
    run_ends,
    slots_of,
    wilds_stand_for,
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
from skipbo_sim.games.skipbuno.phases import (
    cards_in,
    completes_after,
    keys,
    naturals_for,
    naturals_needed,
    next_to_lay,
    set_numbers,
)
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, PILES
from skipbo_sim.games.skipbuno.skipbo import pile_takes, top_of
from skipbo_sim.games.skipbuno.state import RUN, Hand, Seat, Table
from skipbo_sim.games.skipbuno.uno import matching, uno_is_open
from skipbo_sim.native.bits import has, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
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
    return has(turn.barred_places, place) and card == turn.taken and hand.copies[card] == 1


@inlined
def free_for(table: Table, hand: Hand, place: int) -> int:
    """The hand's cards, wilds aside, that may go there if they fit."""
    taken = table.turn.taken
    return hand.cards ^ just(taken) if is_barred(table, hand, taken, place) else hand.cards


@inlined
def has_wild_for(table: Table, hand: Hand, place: int) -> bool:
    return hand.copies[WILD] > 0 and not is_barred(table, hand, WILD, place)


@inlined
def open_groups(table: Table) -> int:
    """How many groups the player may use: all or none."""
    return table.group_count * table.seats[table.seat].phase_down


@inlined
def _add(move: int, moves: Array, count: int) -> int:
    moves[count] = move
    return count + 1


@compiled
def _add_each(members: int, first_move: int, moves: Array, count: int) -> int:
    while members:
        count = _add(first_move + lowest(members), moves, count)
        members = without_lowest(members)
    return count


@compiled
def list_takes(table: Table, moves: Array, count: int) -> int:
    """Add every draw of a card that lies face up."""
    if table.uno_size > 1:
        count = _add(take(in_hand(table.uno_top), UNO), moves, count)
    for pile in range(PILES):
        if table.piles[pile].size:
            count = _add(take(top_of(table.piles[pile]), FIRST_PILE + pile), moves, count)
    for index in range(open_groups(table)):
        group, place = table.groups[index], FIRST_GROUP + index
        if group.size == group.least:
            continue
        if group.kind == RUN:
            for number in range(group.key, group.key + group.size):
                card = group.cards[number]
                if not leaves_orphans(group, card) and has_room_for(table, group, card):
                    count = _add(take(card, place), moves, count)
            continue
        for slot in range(slots_of(group)):
            if group.cards[slot]:
                count = _add(take(card_at(group, slot), place), moves, count)
        if group.wilds:
            count = _add(take(WILD, place), moves, count)
    return count


@inlined
def _list_plays(table: Table, hand: Hand, moves: Array, count: int) -> int:
    for place in range(UNO if uno_is_open(table) else FIRST_PILE, FIRST_GROUP + open_groups(table)):
        first_wild, wilds, swaps = WILD, 1, 0
        if place == UNO:
            fitting = matching(table.uno_top)
            first_wild, wilds = WILD_AS_COLOUR, (1 << COLOURS) - 1
        elif place < FIRST_GROUP:
            fitting = pile_takes(table.piles[place - FIRST_PILE])
        else:
            group = table.groups[place - FIRST_GROUP]
            fitting, swaps = group_takes(group), wilds_stand_for(group)
            if group.kind == RUN:
                first_wild, wilds = WILD_AS_NUMBER, run_ends(group)
        cards = 0 if table.turn.owes_wild else free_for(table, hand, place)
        count = _add_each(cards & fitting, play(0, place), moves, count)
        count = _add_each(cards & swaps, swap(0, place), moves, count)
        if has_wild_for(table, hand, place):
            count = _add_each(wilds, play(first_wild, place), moves, count)
    return count


@inlined
def _list_announcements(table: Table, hand: Hand, moves: Array, count: int) -> int:
    phase = table.phase
    for number in set_numbers(phase):
        for key in keys(phase, number):
            if naturals_for(phase, hand, number, key) >= naturals_needed(phase, hand):
                count = _add(announce(number, phase.kind, key), moves, count)
    return count


@inlined
def _list_lays(table: Table, hand: Hand, moves: Array) -> int:
    count, cards = 0, hand.cards & next_to_lay(table)
    while cards:
        if completes_after(table, hand, lowest(cards)):
            count = _add(lay(lowest(cards)), moves, count)
        cards = without_lowest(cards)
    if hand.copies[WILD] and completes_after(table, hand, int64(WILD)):
        count = _add(lay(WILD), moves, count)
    return count


@compiled
def list_moves(table: Table, hand: Hand, moves: Array) -> int:
    turn = table.turn
    if turn.to_lay:
        return _list_lays(table, hand, moves)
    if turn.must_answer:
        count = _add(DRAW, moves, int64(0))
        return _add_each(stackable(table, hand, table.seat), play(0, UNO), moves, count)
    count, acted = int64(0), turn.drawn or turn.played
    if not acted:
        if can_draw(table):
            count = _add(DRAW, moves, count)
        count = list_takes(table, moves, count)
    if not table.seats[table.seat].phase_down:
        count = _list_announcements(table, hand, moves, count)
    if not must_keep_cards(table):
        count = _list_plays(table, hand, moves, count)
    if count == 0 or (acted and not turn.owes_wild):
        count = _add(END_TURN, moves, count)
    return count
