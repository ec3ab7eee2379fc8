"""Whether a hand can be played out in this turn. It never says no in error, and seldom yes.

The places share only the hand, so the order among them is free. Cards of one colour follow each
other on the Uno pile, so the search is over the hops between colours. A colour is opened when the
chain can pause in it. What is left over goes to the outlets.
"""

from typing import Annotated

from skipbo_sim.bots.network.sure_wins import Effort
from skipbo_sim.games.skipbuno.bots.chains import with_colours_of, with_faces_of
from skipbo_sim.games.skipbuno.bots.master.outlets import (
    NO_NUMBER,
    Load,
    Outlets,
    can_place,
    could_free_a_wild,
    find_outlets,
)
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    DECK_SIZE,
    EVERY_CARD,
    FACES,
    NUMBER_CARDS,
    TOP_NUMBER,
    WILD,
    WILD_AS_COLOUR,
    card_with,
    colour_of,
    face_of,
    just,
    of_colour,
    of_face,
)
from skipbo_sim.games.skipbuno.choices import MoveList, list_announcements, list_takes
from skipbo_sim.games.skipbuno.moves import UNO, card_of, place_of
from skipbo_sim.games.skipbuno.places.hands import take_from_hand
from skipbo_sim.games.skipbuno.places.phases import begin_phase, cards_in
from skipbo_sim.games.skipbuno.places.uno import colour_shown, uno_room
from skipbo_sim.games.skipbuno.play import take_card
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import has, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Record

_MOST_HOPS = 24
_NO_CARD = -1


class _Taken(Record):
    """A card that was taken in this turn. One copy of it must go somewhere else."""

    card: int  # Or _NO_CARD, if that is no hindrance.
    copies: int  # In the hand, before any hop.
    is_from_uno: bool


class _Link(Record):
    hand: Hand
    top: int
    room: int
    wilds: int  # With those that swaps can free.
    opened: int  # Every card of the opened colours,
    paused: int  # and of those in which the chain has paused since it last gained anything.
    direct: int  # Hops still to try: cards that match the top card's face,
    bridged: int  # cards that match the face of a card in this colour,
    named: int  # and colours for a wild to name, as their 0s.


class _Chain(Record):
    links: Annotated[ArrayOf[_Link], _MOST_HOPS + 1]


@inlined
def _count_load(link: _Link, opened: int, outlets: Outlets, load: Load) -> None:
    hand = link.hand
    clear_record(load)
    load.room, load.wilds, load.unbarred_number = link.room, link.wilds, NO_NUMBER
    load.wilds_for_barred = link.wilds
    for number in range(TOP_NUMBER + 1):
        load.held[number] = hand.faces[number]
    cards = hand.cards & NUMBER_CARDS & ~outlets.summary.always_fit
    cards &= ~opened if link.room > DECK_SIZE // 2 else EVERY_CARD  # Then they all find room.
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        load.homeless[face_of(card)] += hand.copies[card]
        load.stranded[face_of(card)] += hand.copies[card] * (not has(opened, card))
    for face in range(TOP_NUMBER + 1, FACES):
        load.room -= hand.faces[face]


@compiled
def _can_shed(link: _Link, opened: int, taken: _Taken, outlets: Outlets, effort: Effort) -> bool:
    """With no more hops, if the Uno pile takes any card of the opened colours."""
    hand, load, card, summary = link.hand, scratch(Load), taken.card, outlets.summary
    if hand.cards & ~NUMBER_CARDS & ~opened:
        return False
    _count_load(link, opened, outlets, load)
    if load.room < 0:
        return False
    if card == _NO_CARD or (card == WILD and taken.is_from_uno):
        return can_place(outlets, load, hand, effort)
    if card == WILD:
        load.wilds_for_barred -= link.wilds == taken.copies
        return can_place(outlets, load, hand, effort)
    number, is_homeless = face_of(card), not has(summary.always_fit, card)
    if taken.is_from_uno:
        if is_homeless and has(opened, card):
            load.stranded[number] += 1
            load.homeless[number] = max(load.homeless[number], load.stranded[number])
        return can_place(outlets, load, hand, effort)
    if hand.copies[card] < taken.copies:  # A copy has served in a hop.
        return can_place(outlets, load, hand, effort)
    load.unbarred_number = number
    if can_place(outlets, load, hand, effort):
        return True
    is_welcome, without = has(summary.fit_unbarred, card), scratch(_Link)
    if not (is_welcome or has(opened, card)):
        return False
    copy_record(without, link)
    take_from_hand(without.hand, card)
    without.room -= not is_welcome
    _count_load(without, opened, outlets, load)
    return load.room >= 0 and can_place(outlets, load, without.hand, effort)


@inlined
def _find_hops(link: _Link, taken: _Taken, is_first: bool) -> int:
    """Returns the cards of all the colours that the chain might yet reach."""
    cards, here = link.hand.cards, of_colour(colour_shown(link.top))
    wilds = link.wilds - (taken.is_from_uno and taken.card == WILD)
    if taken.is_from_uno and link.hand.copies[taken.card] == 1:
        cards &= ~just(taken.card)
    elsewhere = cards & ~here & ~link.paused
    link.direct = elsewhere & of_face(face_of(link.top)) if link.top < WILD and link.room else 0
    link.direct *= is_first or link.opened & here == 0  # Or the last hop could have led there.
    link.bridged = elsewhere & with_faces_of(cards & here) if link.room > 1 else 0
    link.named = with_colours_of(elsewhere) & ~link.opened & of_face(0)
    link.named *= wilds > 0 and link.room > 1
    reach = with_colours_of(link.direct | link.bridged | link.named)
    for _ in range(COLOURS - 1 if link.room > 1 else 0):
        reach |= with_colours_of(cards & with_faces_of(cards & reach))
    return reach | here | link.opened


@inlined
def _hop(link: _Link, after: _Link) -> None:
    """Make the next hop that is left to try, to a new colour if there is one."""
    copy_record(after, link)
    colour = colour_shown(link.top)
    new = ~link.opened if (link.bridged | link.direct | link.named) & ~link.opened else EVERY_CARD
    after.room -= 1
    if link.bridged & new:
        after.top = lowest(link.bridged & new)
        link.bridged ^= just(after.top)
        take_from_hand(after.hand, card_with(colour, face_of(after.top)))
        after.room -= 1
        after.opened |= of_colour(colour)
    elif link.direct & new:
        after.top = lowest(link.direct & new)
        link.direct ^= just(after.top)
    else:
        after.top = WILD_AS_COLOUR + colour_of(lowest(link.named))
        link.named = without_lowest(link.named)
        after.wilds -= 1
        after.opened |= of_colour(colour)
    if after.top < WILD:
        take_from_hand(after.hand, after.top)
    is_gain = link.opened & of_colour(colour_shown(after.top)) == 0
    after.paused = 0 if is_gain else link.paused | after.opened & of_colour(colour)


@inlined
def _note_taken(table: Table, hand: Hand, outlets: Outlets, taken: _Taken) -> None:
    turn, summary, card = table.turn, outlets.summary, int64(table.turn.taken)
    taken.card, taken.copies = card, hand.copies[card] + summary.wilds * (card == WILD)
    taken.is_from_uno = has(turn.barred_places, UNO)
    if card == WILD:
        is_free = could_free_a_wild(summary, hand)
    else:
        is_free = not taken.is_from_uno and has(summary.unbarred_slots, card)
    if is_free or not turn.barred_places or not hand.copies[card]:
        taken.card, taken.is_from_uno = _NO_CARD, False


@compiled
def _may_play_out(table: Table, hand: Hand, effort: Effort) -> bool:
    """With the groups that are open to the mover now."""
    outlets, taken, links = scratch(Outlets), scratch(_Taken), scratch(_Chain).links
    find_outlets(table, table.turn.barred_places, outlets)
    _note_taken(table, hand, outlets, taken)
    if taken.is_from_uno and just(taken.card) & ~NUMBER_CARDS:
        return False
    link, depth, has_arrived = links[0], 0, True
    copy_record(link.hand, hand)
    link.top, link.room, link.opened, link.paused = table.uno_top, uno_room(table), 0, 0
    link.wilds = hand.copies[WILD] + outlets.summary.wilds
    while depth >= 0 and effort.steps_left >= 0:
        link = links[depth]
        if has_arrived:
            effort.steps_left -= 1
            opened = link.opened | of_colour(colour_shown(link.top))
            reach = _find_hops(link, taken, depth == 0)
            if not _can_shed(link, reach, taken, outlets, effort):
                link.direct = link.bridged = link.named = 0
            elif reach == opened or _can_shed(link, opened, taken, outlets, effort):
                return True
        has_arrived = depth < _MOST_HOPS and link.direct | link.bridged | link.named != 0
        if has_arrived:
            _hop(link, links[depth + 1])
        depth += 1 if has_arrived else -1
    return False


@compiled
def _may_go_out_as_it_is(table: Table, hand: Hand, effort: Effort) -> bool:
    """Without a draw. A phase may as well be laid before anything else is played."""
    player, actions = table.seats[table.seat], 0
    for face in range(TOP_NUMBER + 1, FACES):
        actions += hand.faces[face]
    if actions > uno_room(table):
        return False
    if (player.phase_down or not table.rules.phase_to_go_out) and _may_play_out(
        table, hand, effort
    ):
        return True
    if player.phase_down or player.hand_size < cards_in(table.phase):
        return False
    moves, laying = scratch(MoveList).moves, scratch(Table)
    for move in moves[: list_announcements(table, hand, moves, int64(0))]:
        copy_record(laying, table)
        begin_phase(laying, int64(move))
        if _may_play_out(laying, hand, effort):
            return True
    return False


@compiled
def may_go_out(table: Table, hand: Hand, effort: Effort) -> bool:
    """A card from the draw pile never makes that sure, as it may be one that is of no use."""
    if _may_go_out_as_it_is(table, hand, effort):
        return True
    turn, actions = table.turn, 0
    for face in range(TOP_NUMBER + 1, FACES):
        actions += hand.faces[face]
    if turn.drawn or turn.played or turn.must_answer or turn.to_lay or actions > uno_room(table):
        return False
    moves, after, held = scratch(MoveList).moves, scratch(Table), scratch(Hand)
    for move in moves[: list_takes(table, moves, int64(0))]:
        copy_record(after, table)
        copy_record(held, hand)
        take_card(after, held, card_of(move), place_of(move))
        if _may_go_out_as_it_is(after, held, effort):
            return True
    return False
