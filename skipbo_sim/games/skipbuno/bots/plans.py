"""The search for the plays that leave the fewest cards.

The three games share only the hand, so one order serves for any turn: the runs and the Skip-Bo
piles one after another, then a chain on the Uno pile. Wilds, and cards that fit a set or a colour
group, can always go last, so they count as shed.
"""

from typing import Annotated

from skipbo_sim.games.skipbuno.bots.chains import (
    CARD_WORTH,
    Chain,
    Link,
    count_in,
    longest_chain,
    worth_within,
    write_chain,
)
from skipbo_sim.games.skipbuno.cards import (
    DECK_SIZE,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    WILD_AS_NUMBER,
    face_of,
    just,
    numbers_among,
    of_numbers,
)
from skipbo_sim.games.skipbuno.choices import free_for, has_wild_for, open_groups
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE, UNO, play
from skipbo_sim.games.skipbuno.places.groups import group_takes, span
from skipbo_sim.games.skipbuno.places.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.places.uno import uno_room
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, PILES
from skipbo_sim.games.skipbuno.state import RUN, Hand, Table
from skipbo_sim.native.bits import has, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Int32, Record

_MAX_DEPTH = 60
_MAX_PLAYS = 200


class Plays(Record):
    """The best plays so far."""

    loss: int  # The worth of the cards that they leave.
    budget: int
    count: int
    moves: Annotated[ArrayOf[Int32], _MAX_PLAYS]


class _Track(Record):
    """A Skip-Bo pile or an end of a run: the number that it needs, and which way it goes on."""

    place: Int8
    needs: Int8
    step: Int8
    takes_zero: bool


class _Tracks(Record):
    tracks: Annotated[ArrayOf[_Track], PILES + 2 * MAX_GROUPS]


class _Held(Record):
    """A hand, summed up as in a Link."""

    cards: int
    twins: int
    wanted: int
    actions: int


class _Node(Record):
    held: _Held
    card: int  # That of `move`, as it was in the hand.
    move: Int32  # The play that led here.
    least_loss: int  # No chain from here can leave less.
    track: _Track
    index: int  # Of the track being tried; no earlier one is tried again.
    untried: int
    wild_untried: bool
    seen: int  # Tracks that are alike need trying only once.


class _Path(Record):
    nodes: Annotated[ArrayOf[_Node], _MAX_DEPTH + 1]


@inlined
def _set_track(track: _Track, place: int, needs: int, step: int, takes_zero: bool) -> None:
    track.place, track.needs, track.step, track.takes_zero = place, needs, step, takes_zero


@inlined
def _survey(table: Table, hand: Hand, tracks: ArrayOf[_Track]) -> tuple[int, int]:
    """Fill in the tracks. Returns how many there are, and the cards that fit other groups."""
    count, outlets = 0, 0
    for index in range(open_groups(table)):
        group, place = table.groups[index], FIRST_GROUP + index
        if group.kind == RUN:
            _set_track(tracks[count], place, group.key + group.size, 1, False)
            _set_track(tracks[count + 1], place, group.key - 1, -1, False)
            count += 2
        else:
            outlets |= group_takes(group) & free_for(table, hand, place)
    for index in range(PILES):
        pile = table.piles[index]
        _set_track(tracks[count + index], FIRST_PILE + index, pile.needs, 1, pile.size == 0)
    return count + PILES, outlets


@inlined
def _look_at_track(table: Table, hand: Hand, node: _Node, outlets: int) -> None:
    """Find what to try there. A wild is tried only to reach a card beyond a gap."""
    track = node.track
    node.untried, node.wild_untried = 0, False
    if not 0 <= track.needs <= TOP_NUMBER:
        return
    look = 1 << (track.needs + 16 * (track.step < 0) + 32 * track.takes_zero)
    if node.seen & look:
        return
    node.seen |= look * (not has(table.turn.barred_places, track.place))
    cards = free_for(table, hand, track.place)
    node.untried = cards & of_numbers(1 << track.needs | track.takes_zero)
    if not node.untried and has_wild_for(table, hand, track.place):
        gap = min(hand.copies[WILD], TOP_NUMBER)
        beyond = span(track.needs + 1, gap) if track.step > 0 else span(track.needs, gap) >> gap
        if track.place < FIRST_GROUP:
            beyond |= beyond >> TOP_NUMBER & ~1  # A pile starts again after 12.
        node.wild_untried = numbers_among(cards & ~outlets) & beyond & NUMBERS != 0


@inlined
def _sum_up(hand: Hand, outlets: int, held: _Held) -> None:
    cards = held.cards = hand.cards
    while cards:
        card, cards = lowest(cards), without_lowest(cards)
        held.twins |= just(card) * (hand.copies[card] > 1)
        count_in(held, card, hand.copies[card] * (not has(outlets, card)))


@inlined
def _count_out(held: _Held | Link, hand: Hand, card: int, outlets: int) -> None:
    """For a card that the hand still has."""
    held.cards ^= just(card) * (hand.copies[card] == 1)
    held.twins ^= just(card) * (hand.copies[card] == 2)
    count_in(held, card & WILD - 1, -int64(just(card) & ~outlets != 0))


@inlined
def _play_next(hand: Hand, node: _Node, after: _Node, outlets: int) -> bool:
    """Make the next play to try there. Returns whether it is a number card."""
    card, track = lowest(node.untried), node.track  # With none left, that is WILD.
    copy_record(after.held, node.held)
    _count_out(after.held, hand, card, outlets)
    take_from_hand(hand, card)
    node.untried, node.wild_untried = without_lowest(node.untried), False
    after.card, after.index = card, node.index
    on_run = track.place >= FIRST_GROUP
    after.move = play(
        WILD_AS_NUMBER + track.needs if card == WILD and on_run else card, track.place
    )
    number = track.needs if card == WILD else face_of(card)
    dead = number == TOP_NUMBER and not on_run
    _set_track(after.track, track.place, 1 if dead else number + track.step, track.step, dead)
    after.seen = 0
    after.least_loss = node.least_loss - CARD_WORTH * (just(card) & ~outlets != 0)
    return card != WILD


@inlined
def _keeps_back(table: Table, hand: Hand) -> bool:
    """Whether it holds a card that was taken, and may not go on the Uno pile."""
    return has(table.turn.barred_places, UNO) and hand.copies[table.turn.taken] > 0


@inlined
def _start_chain(table: Table, hand: Hand, held: _Held, outlets: int, start: Link) -> int:
    """Returns the worth of all that the hand has left to shed."""
    clear_record(start)
    start.cards, start.twins, start.wanted = held.cards, held.twins, held.wanted
    start.actions, start.wilds, kept_back = held.actions, hand.copies[WILD], 0
    if _keeps_back(table, hand):
        _count_out(start, hand, int64(table.turn.taken), outlets)
        start.wilds -= table.turn.taken == WILD
        kept_back = CARD_WORTH * (just(table.turn.taken) & ~outlets != 0)
    start.hop.entering, start.room = table.uno_top, DECK_SIZE
    worth = worth_within(start, -1) + kept_back
    start.room = uno_room(table)
    return worth


@compiled
def improve_plays(table: Table, whole: Hand, best: Plays) -> bool:
    """Put in `best` any plays that leave less than its own, and say whether there were some."""
    tracks, nodes = scratch(_Tracks).tracks, scratch(_Path).nodes
    hand, supply, start, chain = scratch(Hand), scratch(Hand), scratch(Link), scratch(Chain)
    (track_count, outlets), improved = _survey(table, whole, tracks), False
    copy_record(hand, whole)
    clear_record(nodes[0])
    nodes[0].card = WILD  # Any card will do: the hand is not used once this is taken back.
    _sum_up(whole, outlets, nodes[0].held)
    copy_record(nodes[0].track, tracks[0])
    depth, arrived, may_stop = 0, True, True
    while depth >= 0:
        node = nodes[depth]
        if arrived and may_stop and (depth == 0 or node.least_loss < best.loss):
            worth = _start_chain(table, hand, node.held, outlets, start)
            node.least_loss = worth - worth_within(start, -1)
            to_beat = chain.worth = worth - best.loss
            if node.least_loss < best.loss:
                best.budget = longest_chain(start, outlets, chain, best.budget)
            else:
                best.budget -= 1
            if chain.worth > to_beat:
                best.loss, improved = worth - chain.worth, True
                for step in range(depth):
                    best.moves[step] = nodes[step + 1].move
                copy_record(supply, hand)
                if _keeps_back(table, hand):
                    take_from_hand(supply, table.turn.taken)
                best.count = write_chain(chain, start, supply, outlets, best.moves, depth)
        elif arrived:
            best.budget -= 1
        if best.loss == 0 or best.budget <= 0:
            break
        if arrived:
            _look_at_track(table, hand, node, outlets)
        while not (node.untried or node.wild_untried) and node.index + 1 < track_count:
            node.index += 1
            copy_record(node.track, tracks[node.index])
            _look_at_track(table, hand, node, outlets)
        arrived = depth < _MAX_DEPTH and (node.untried != 0 or node.wild_untried)
        if arrived:
            may_stop = _play_next(hand, node, nodes[depth + 1], outlets)
        else:
            add_to_hand(hand, node.card)
        depth += 1 if arrived else -1
    return improved
