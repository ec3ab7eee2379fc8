"""What master keeps beside the table as it looks ahead, and which moves it tries."""

from typing import Annotated

from skipbo_sim.bots.network.model import BasePosition, copier_without
from skipbo_sim.bots.network.transpositions import mixed
from skipbo_sim.engine.contract import NOBODY, WINS, WINS_ROUND, next_seat
from skipbo_sim.games.classic.bots.discarding import orderly_discard
from skipbo_sim.games.classic.bots.master.digging import LANE, dug_out, run_of, with_pile
from skipbo_sim.games.classic.bots.shortage import left_to_draw
from skipbo_sim.games.classic.bots.targets import target_of
from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    MAX_DECK,
    NO_CARD,
    WILD,
    cards_in,
)
from skipbo_sim.games.classic.deck import add_to_hand, count_unseen, nothing_to_draw, strike_out
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.legal import numbers_needed
from skipbo_sim.games.classic.moves import (
    card_of,
    from_partner,
    from_stock,
    is_discard,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, MAX_SEATS, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.games.shared.imagine import Unseen
from skipbo_sim.games.shared.race_features import plenty_of
from skipbo_sim.games.shared.reach import way_up_to
from skipbo_sim.native.bits import either, has, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Record, UInt8, UInt16

_DEEPEST = 12  # No deeper cards of a discard pile are looked at.
_USUAL_TURNS, _TURNS_PER_CARD = 60, 8
_FEW_TO_DRAW = 12


class Stack(Record):
    """A discard pile, summed up."""

    in_order: UInt16  # The cards that one rising run could take off its top, as a set.
    buried: UInt16  # The others.
    height: UInt8
    breaks: UInt8  # How often a card lies on a lower one.
    upper: UInt16  # Its top four cards, four bits for each, from the top down.


class Position(BasePosition):
    table: Table
    hand: Hand
    numbers_at_first: int  # Those in the hand before any of the moves.
    lacked: int  # What the next player's discards lacked for their stock card, as their turn ended.
    left_to_draw: int  # With those set aside, before any of the moves.
    plenty: Annotated[ArrayOf[UInt8], 16]  # Of each number and of wilds, among the unseen cards.
    stacks: Annotated[ArrayOf[Stack], DISCARD_PILES]  # The mover's.
    offers: Annotated[ArrayOf[UInt16], MAX_SEATS]  # All that each seat's piles have `in_order`.
    uppers: Annotated[ArrayOf[int], MAX_SEATS]  # The `upper` of each seat's piles: see digging.py.
    runs: Annotated[ArrayOf[int], MAX_SEATS]


@compiled
def _sum_up(table: Table, top: Discarded, stack: Stack) -> None:
    in_order, buried, height, breaks, above, cards = 0, 0, 0, 0, 0, 0
    while top.card != NO_CARD and height < _DEEPEST:
        if buried or top.card <= above:
            buried |= 1 << top.card
        else:
            in_order |= 1 << top.card
        breaks += top.card < above
        cards |= int64(top.card) << CARD_BITS * height
        above = above if top.card == WILD else int64(top.card)
        top, height = table.covered[top.under], height + 1
    stack.in_order, stack.buried, stack.height, stack.breaks = in_order, buried, height, breaks
    stack.upper = cards & LANE


@inlined
def _note_upper(position: Position, seat: int, pile: int, stack: Stack) -> None:
    position.uppers[seat] = with_pile(position.uppers[seat], pile, stack.upper)
    position.runs[seat] = with_pile(position.runs[seat], pile, run_of(int64(stack.upper)))


@inlined
def dug_out_by(position: Position, seat: int, needed: int) -> int:
    table = position.table
    partners = position.runs[partner_of(table, seat)] if table.rules.partners else 0
    return dug_out(needed, position.runs[seat], partners)


@inlined
def survey(position: Position) -> None:
    table, unseen, total = position.table, scratch(Unseen).copies, 0
    count_unseen(table, unseen)
    strike_out(position.hand, unseen)
    for card in range(1, WILD + 1):
        total += unseen[card]
    for card in range(1, WILD + 1):
        position.plenty[card] = plenty_of(unseen[card], total)
    position.left_to_draw = left_to_draw(table)
    position.numbers_at_first = cards_in(position.hand.queue) & ~(1 << WILD)
    for seats_on in range(1, table.players + 1):  # The mover's own come last, and stay.
        seat = (table.seat + seats_on) % table.players
        position.offers[seat] = 0
        for pile in range(DISCARD_PILES):
            _sum_up(table, table.seats[seat].discards[pile], position.stacks[pile])
            position.offers[seat] |= position.stacks[pile].in_order
            _note_upper(position, int64(seat), pile, position.stacks[pile])
    rival = next_seat(table)
    needed = int64(table.last_turns[rival].needed) or numbers_needed(table)
    dug = dug_out_by(position, rival, needed)
    position.lacked = way_up_to(needed, target_of(table, rival)) & ~dug


@compiled
def _sum_up_partners(position: Position) -> None:
    partner, stack = partner_of(position.table, position.table.seat), scratch(Stack)
    position.offers[partner] = 0
    for pile in range(DISCARD_PILES):
        _sum_up(position.table, position.table.seats[partner].discards[pile], stack)
        position.offers[partner] |= stack.in_order
        _note_upper(position, int64(partner), pile, stack)


@inlined
def follow(position: Position, move: int, outcome: int) -> int:
    table, pile = position.table, pile_of(move) if is_discard(move) else source_of(move)
    if from_partner(move):
        _sum_up_partners(position)
    elif pile < DISCARD_PILES:
        _sum_up(table, table.seats[table.seat].discards[pile], position.stacks[pile])
        _note_upper(position, int64(table.seat), pile, position.stacks[pile])
    return WINS if outcome == WINS_ROUND else outcome  # It plays each round to win it.


_copy_but_covered = copier_without(Position, "covered")


@inlined
def take_back(after: Position, before: Position) -> None:
    """Of the covered cards, a move changes only the place that it took or the one that it freed."""
    taken, freed = before.table.free_place % MAX_DECK, after.table.free_place % MAX_DECK
    copy_record(after.table.covered[taken], before.table.covered[taken])
    copy_record(after.table.covered[freed], before.table.covered[freed])
    _copy_but_covered(after, before)


@inlined
def key_of(position: Position, key: int) -> int:
    table = position.table
    player, needs = table.seats[table.seat], position.outcome
    for pile in range(PILES):
        needs = needs << 4 | table.needs[pile]
    key = mixed(key, (needs << 8 | player.stock_size) << 8 | player.stock_top)
    heights = 0
    for pile in range(DISCARD_PILES):
        heights = heights << 8 | position.stacks[pile].height
    key = mixed(mixed(key, heights), position.uppers[table.seat])
    if table.rules.partners:
        partner = partner_of(table, table.seat)
        word = int64(table.seats[partner].stock_size) << 8 | table.seats[partner].stock_top
        key = mixed(mixed(key, word), position.uppers[partner])
    return mixed(key, position.hand.queue)


@inlined
def _must_build(position: Position) -> bool:
    """With more than two players the stocks hold most cards. If the rest pile up in discards, the
    game stalls, and only closing a pile brings new ones. So near that point it plays what fits."""
    table = position.table
    if table.players == 2 or position.left_to_draw >= _FEW_TO_DRAW:
        return False
    cards = cards_in(position.hand.queue) | discard_tops(table.seats[table.seat].discards)
    return cards & numbers_needed(table) != 0


@inlined
def is_worth_trying(position: Position, move: int) -> bool:
    """Of piles that are alike only the first, and a discard goes on its equal if it can."""
    table, card, pile = position.table, card_of(move), pile_of(move)
    discards, is_first = table.seats[table.seat].discards, True
    if is_play(move):
        theirs = table.seats[partner_of(table, table.seat)].stock_top
        if table.rules.partners and table.needs[pile] == theirs:
            is_first = from_stock(move) and card == theirs  # Never past the partner's stock card.
        for other in range(pile):
            is_first &= table.needs[other] != table.needs[pile]
        return is_first
    if _must_build(position):
        return False
    equal = empty = 0  # Without branches, since the CPU would often guess them wrong.
    for other in range(DISCARD_PILES):
        equal |= (discards[other].card == card) << other
        empty |= (discards[other].card == NO_CARD) << other
    return has(either((equal != 0) & (not is_pass(move)), equal, ~(empty & empty - 1)), pile)


@inlined
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    """When holding cards back could stall the game."""
    patience = _USUAL_TURNS
    for seat in range(table.players):
        patience += _TURNS_PER_CARD * (table.rules.stock_size[seat] - table.seats[seat].stock_size)
    return table.turns - table.match.turns_before > patience or (
        table.idle_turns > 0 and nothing_to_draw(table)
    )


@inlined
def likely_ending(position: Position) -> int:
    table = position.table
    return orderly_discard(table, position.hand, target_of(table, table.seat))


@inlined
def _seat_to_turn_up(table: Table) -> int:
    """The mover or their partner, if a stock card of theirs doesn't show yet, or else NOBODY."""
    for seat in (int64(table.seat), partner_of(table, table.seat)):
        if table.seats[seat].stock_size and table.seats[seat].stock_top == NO_CARD:
            return seat
    return NOBODY


@inlined
def veil(position: Position, last: Position, unseen: ArrayOf[int]) -> int:
    table, owner = position.table, _seat_to_turn_up(last.table)
    player, held = table.seats[table.seat], last.table.seats[table.seat].hand_size
    cards = int64(player.hand_size) - held + (owner != NOBODY)
    if owner != NOBODY:
        table.seats[owner].stock_top = NO_CARD
    player.hand_size, position.hand.queue = held, last.hand.queue
    count_unseen(table, unseen)
    strike_out(position.hand, unseen)
    position.numbers_at_first = cards_in(position.hand.queue) & ~(1 << WILD)
    return cards


@inlined
def take_in(position: Position, card: int) -> None:
    table, owner = position.table, _seat_to_turn_up(position.table)
    if owner != NOBODY:
        table.seats[owner].stock_top = card
    else:
        add_to_hand(position.hand, card, int64(table.seats[table.seat].hand_size))
        table.seats[table.seat].hand_size += 1
        position.numbers_at_first |= (card != WILD) << card
