"""Which moves Skip-Buno-10's rules allow. It all follows from the table and the mover's hand."""

from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.games.skipbuno.cards import WILD, WILD_AS_COLOUR, WILD_AS_NUMBER, in_hand, just
from skipbo_sim.games.skipbuno.choices import (
    MoveList,
    is_barred,
    list_moves,
    must_keep_cards,
    stackable,
)
from skipbo_sim.games.skipbuno.moves import (
    ANNOUNCE,
    DRAW,
    END_TURN,
    FIRST_GROUP,
    FIRST_PILE,
    LAY,
    PLAY,
    SWAP,
    TAKE,
    UNO,
    action_of,
    announced,
    card_of,
    lay,
    place_of,
    play,
)
from skipbo_sim.games.skipbuno.places.deck import can_draw
from skipbo_sim.games.skipbuno.places.groups import (
    fits_group,
    has_room_for,
    is_in_group,
    leaves_orphans,
    wilds_stand_for,
)
from skipbo_sim.games.skipbuno.places.phases import (
    completes_after,
    keys,
    naturals_for,
    naturals_needed,
    next_to_lay,
    set_numbers,
)
from skipbo_sim.games.skipbuno.places.skipbo import pile_takes, top_of
from skipbo_sim.games.skipbuno.places.uno import matching, uno_is_open
from skipbo_sim.games.skipbuno.rules import MAX_SPLITS
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch

FAULTS: dict[int, str] = {}


def _rule(words: str) -> int:
    FAULTS[len(FAULTS) + 1] = words
    return len(FAULTS)


NO_SUCH_MOVE = _rule("there is no such move")
NOT_IN_HAND = _rule("that card is not in the hand")
NO_MATCH = _rule("the Uno pile takes only its top card's colour, number or action, or a wild")
UNO_LIMIT = _rule("at this table, plays on the Uno pile are limited")
NOT_NEXT = _rule("a Skip-Bo pile starts at 0 or 1, and takes only its next number or a wild")
NO_SUCH_GROUP = _rule("there is no such group on the table")
PHASE_NOT_DOWN = _rule("laid groups are only for players whose own phase is down")
NOT_FOR_GROUP = _rule("that card doesn't fit the group")
GOING_BACK = _rule("a taken card can't go back where it came from in the same turn")
MUST_KEEP = _rule("at this table, a player keeps as many cards as the phase needs until it is down")
DRAWING_LATE = _rule("a player draws one card at most, as the first act of the turn")
NOTHING_TO_DRAW = _rule("the draw pile is empty, and there is nothing to remake it from")
NOT_THERE = _rule("that card is not on top of that pile, or not in that group")
LAST_UNO_CARD = _rule("the Uno pile must keep a card")
ORPHANS = _rule("each part that is left must be at least the size at which the group was laid")
NO_ROOM = _rule(f"the table has room for {MAX_SPLITS} splits in a round")
NO_SUCH_WILD = _rule("no wild in that group stands for that card")
WILD_OWED = _rule("the wild freed by a swap must be the very next card played")
ALREADY_DOWN = _rule("a phase is laid only once")
WRONG_PHASE = _rule(
    "that is not this round's phase; name the larger set first, or the lower of two equal ones"
)
INCOMPLETE = _rule("a phase must be complete, with a number card in each group")
NOT_LAYING = _rule("a phase's groups are named before its cards are laid")
STILL_LAYING = _rule("the phase that was begun must be laid whole first")
OUT_OF_ORDER = _rule("a phase is laid group by group, and a run from its lowest number")
IDLE_TURN = _rule("a turn needs a draw or a play before it ends")
UNANSWERED = _rule("a Draw 2 is answered with one that matches the Uno pile, or by drawing")


@inlined
def _group_fault(table: Table, place: int) -> int:
    if not table.seats[table.seat].phase_down:
        return PHASE_NOT_DOWN
    return LEGAL if place - FIRST_GROUP < table.group_count else NO_SUCH_GROUP


@inlined
def _fit_fault(table: Table, card: int, place: int) -> int:
    if place == UNO:
        if not uno_is_open(table):
            return UNO_LIMIT
        fits = matching(table.uno_top) & just(card) != 0 or WILD_AS_COLOUR <= card < WILD_AS_NUMBER
        return LEGAL if fits else NO_MATCH
    if place < FIRST_GROUP:
        fits = pile_takes(table.piles[place - FIRST_PILE]) & just(card) != 0 or card == WILD
        return LEGAL if fits else NOT_NEXT
    broken = _group_fault(table, place)
    if broken:
        return broken
    return LEGAL if fits_group(table.groups[place - FIRST_GROUP], card) else NOT_FOR_GROUP


@inlined
def play_fault(table: Table, hand: Hand, card: int, place: int) -> int:
    if hand.copies[in_hand(card)] == 0:
        return NOT_IN_HAND
    if must_keep_cards(table):
        return MUST_KEEP
    if is_barred(table, hand, in_hand(card), place):
        return GOING_BACK
    return _fit_fault(table, card, place)


@inlined
def _take_fault(table: Table, card: int, place: int) -> int:
    if place == UNO:
        if card != in_hand(table.uno_top):
            return NOT_THERE
        return LEGAL if table.uno_size > 1 else LAST_UNO_CARD
    if place < FIRST_GROUP:
        pile = table.piles[place - FIRST_PILE]
        return LEGAL if pile.size > 0 and card == top_of(pile) else NOT_THERE
    broken = _group_fault(table, place)
    if broken:
        return broken
    group = table.groups[place - FIRST_GROUP]
    if not is_in_group(group, card):
        return NOT_THERE
    if leaves_orphans(group, card):
        return ORPHANS
    return LEGAL if has_room_for(table, group, card) else NO_ROOM


@inlined
def swap_fault(table: Table, hand: Hand, card: int, place: int) -> int:
    broken = _group_fault(table, place) if place >= FIRST_GROUP else NO_SUCH_MOVE
    if broken:
        return broken
    if not hand.cards & just(card):
        return NOT_IN_HAND
    if not has(wilds_stand_for(table.groups[place - FIRST_GROUP]), card):
        return NO_SUCH_WILD
    return GOING_BACK if is_barred(table, hand, card, place) else LEGAL


@inlined
def _announce_fault(table: Table, hand: Hand, move: int) -> int:
    if table.seats[table.seat].phase_down:
        return ALREADY_DOWN
    phase, (number, kind, key) = table.phase, announced(move)
    if kind != phase.kind or number not in set_numbers(phase) or key not in keys(phase, number):
        return WRONG_PHASE
    enough = naturals_for(phase, hand, number, key) >= naturals_needed(phase, hand)
    return LEGAL if enough else INCOMPLETE


@inlined
def _lay_fault(table: Table, hand: Hand, move: int) -> int:
    card = card_of(move)
    if move != lay(card) or card > WILD:
        return STILL_LAYING
    if hand.copies[card] == 0:
        return NOT_IN_HAND
    if card != WILD and not has(next_to_lay(table), card):
        return OUT_OF_ORDER
    return LEGAL if completes_after(table, hand, card) else INCOMPLETE


@compiled
def _rarer_fault(table: Table, hand: Hand, move: int) -> int:
    action, card, place = action_of(move), card_of(move), place_of(move)
    if action == TAKE or move == DRAW:
        if table.turn.drawn or table.turn.played:
            return DRAWING_LATE
        if action == TAKE:
            return _take_fault(table, card, place)
        return LEGAL if can_draw(table) else NOTHING_TO_DRAW
    if action == SWAP:
        return swap_fault(table, hand, card, place)
    if action == ANNOUNCE:
        return _announce_fault(table, hand, move)
    if move == END_TURN:
        moves = scratch(MoveList).moves
        list_moves(table, hand, moves)
        return LEGAL if moves[0] == END_TURN else IDLE_TURN
    return NOT_LAYING if action == LAY else NO_SUCH_MOVE


@compiled
def _answer_fault(table: Table, hand: Hand, move: int) -> int:
    card = card_of(move)
    stacks = move == play(card, UNO) and stackable(table, hand, table.seat) & just(card) != 0
    return LEGAL if stacks or move == DRAW else UNANSWERED


@inlined
def fault(table: Table, hand: Hand, move: int) -> int:
    turn = table.turn
    if turn.to_lay:
        return _lay_fault(table, hand, move)
    if turn.must_answer:
        return _answer_fault(table, hand, move)
    if turn.owes_wild and (action_of(move) != PLAY or card_of(move) < WILD):
        return WILD_OWED
    if action_of(move) == PLAY:
        return play_fault(table, hand, card_of(move), place_of(move))
    if move == END_TURN and (turn.drawn or turn.played):
        return LEGAL
    return _rarer_fault(table, hand, move)
