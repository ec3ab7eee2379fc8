"""What master keeps beside the table as it looks ahead, and which moves it tries."""

from typing import Annotated

from skipbo_sim.bots.network.model import BasePosition, copier_without
from skipbo_sim.bots.network.transpositions import mixed
from skipbo_sim.engine.contract import WINS, WINS_ROUND
from skipbo_sim.games.classic.bots.distance import nearest_pile
from skipbo_sim.games.classic.bots.shortage import left_to_draw
from skipbo_sim.games.classic.bots.targets import has_wild_stock_card, target_of
from skipbo_sim.games.classic.cards import (
    MAX_DECK,
    NO_CARD,
    WILD,
    cards_in,
)
from skipbo_sim.games.classic.deck import count_unseen, nothing_to_draw, strike_out
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.moves import (
    card_of,
    from_partner,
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
from skipbo_sim.native.bits import has, int64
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


class Position(BasePosition):
    table: Table
    hand: Hand
    numbers_at_first: int  # Those in the hand before any of the moves.
    left_to_draw: int  # With those set aside, before any of the moves.
    plenty: Annotated[ArrayOf[UInt8], 16]  # Of each number and of wilds, among the unseen cards.
    stacks: Annotated[ArrayOf[Stack], DISCARD_PILES]  # The mover's.
    offers: Annotated[ArrayOf[UInt16], MAX_SEATS]  # All that each seat's piles have `in_order`.


@compiled
def _sum_up(table: Table, top: Discarded, stack: Stack) -> None:
    in_order, buried, height, breaks, above = 0, 0, 0, 0, 0
    while top.card != NO_CARD and height < _DEEPEST:
        if buried or top.card <= above:
            buried |= 1 << top.card
        else:
            in_order |= 1 << top.card
        breaks += top.card < above
        above = above if top.card == WILD else int64(top.card)
        top, height = table.covered[top.under], height + 1
    stack.in_order, stack.buried, stack.height, stack.breaks = in_order, buried, height, breaks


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


@compiled
def _sum_up_partners(position: Position) -> None:
    partner, stack = partner_of(position.table, position.table.seat), scratch(Stack)
    position.offers[partner] = 0
    for pile in range(DISCARD_PILES):
        _sum_up(position.table, position.table.seats[partner].discards[pile], stack)
        position.offers[partner] |= stack.in_order


@inlined
def follow(position: Position, move: int, outcome: int) -> int:
    table, pile = position.table, pile_of(move) if is_discard(move) else source_of(move)
    if from_partner(move):
        _sum_up_partners(position)
    elif pile < DISCARD_PILES:
        _sum_up(table, table.seats[table.seat].discards[pile], position.stacks[pile])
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
    key = mixed(
        mixed(key, (needs << 8 | player.stock_size) << 8 | player.stock_top), table.draw_size
    )
    for pile in range(DISCARD_PILES):
        stack, top = position.stacks[pile], player.discards[pile]
        word = (int64(stack.in_order) << 16 | stack.buried) << 8 | stack.height
        key = mixed(
            key, ((word << 8 | stack.breaks) << 4 | top.card) << 4 | table.covered[top.under].card
        )
    if table.rules.partners:
        partner = partner_of(table, table.seat)
        word = int64(position.offers[partner]) << 8 | table.seats[partner].stock_size
        key = mixed(key, word << 8 | table.seats[partner].stock_top)
    return mixed(key, position.hand.queue)


@inlined
def _must_build(position: Position) -> bool:
    """With more than two players the stocks hold most cards. If the rest pile up in discards, the
    game stalls, and only closing a pile brings new ones. So near that point it plays what fits."""
    table = position.table
    if table.players == 2 or position.left_to_draw >= _FEW_TO_DRAW:
        return False
    cards, needed = cards_in(position.hand.queue), 0
    for pile in range(PILES):
        needed |= 1 << table.needs[pile]
    return (cards | discard_tops(table.seats[table.seat].discards)) & needed != 0


@inlined
def is_worth_trying(position: Position, move: int) -> bool:
    """Of piles that are alike only the first, and a discard goes on its equal if it can."""
    table, card, pile = position.table, card_of(move), pile_of(move)
    discards, is_first = table.seats[table.seat].discards, True
    if is_play(move):
        for other in range(pile):
            is_first &= table.needs[other] != table.needs[pile]
        return is_first
    if _must_build(position):
        return False
    if has(discard_tops(discards), card) and not is_pass(move):
        return discards[pile].card == card
    for other in range(pile):
        is_first &= discards[other].card | discards[pile].card != NO_CARD
    return is_first


@inlined
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    """When holding cards back could stall the game, or keep a partner's stock card waiting."""
    if table.rules.partners:
        target = target_of(table, table.seat)
        if table.needs[nearest_pile(table.needs, target)] == target or has_wild_stock_card(table):
            return True
    patience = _USUAL_TURNS
    for seat in range(table.players):
        patience += _TURNS_PER_CARD * (table.rules.stock_size[seat] - table.seats[seat].stock_size)
    return table.turns - table.match.turns_before > patience or (
        table.idle_turns > 0 and nothing_to_draw(table)
    )
