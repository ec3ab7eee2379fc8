"""What the mover can know of the position after a move. Laying a phase counts as one move."""

from skipbo_sim.bots.network.model import DRAWS, GOES_ON, TURN_ENDS, WINS_ROUND, BasePosition
from skipbo_sim.games.skipbuno.bots.tactics import go_on_laying
from skipbo_sim.games.skipbuno.cards import WILD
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
    action_of,
    announced,
    card_of,
    place_of,
)
from skipbo_sim.games.skipbuno.phases import (
    begin_phase,
    cards_in,
    closest_phase,
    naturals_for,
    naturals_needed,
)
from skipbo_sim.games.skipbuno.play import lay_from_hand, play_card, swap_wild, take_card
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record

PHASE_FAR = 4  # Missing cards that count as hopeless.


class Position(BasePosition):
    table: Table
    hand: Hand
    missing_at_first: int  # For the phase, before any of the moves.


@compiled
def missing_for_phase(table: Table, hand: Hand) -> int:
    """How many more cards the mover needs to lay it, up to PHASE_FAR."""
    player, needed = table.seats[table.seat], naturals_needed(table.phase, hand)
    if player.phase_down or player.hand_size + PHASE_FAR <= cards_in(table.phase):
        return PHASE_FAR
    closest = closest_phase(table.phase, hand, max(1, needed - PHASE_FAR + 1))
    if not closest:
        return PHASE_FAR
    number, _, key = announced(closest)
    return max(0, needed - naturals_for(table.phase, hand, number, key))


@inlined
def survey(position: Position) -> None:
    position.missing_at_first = missing_for_phase(position.table, position.hand)


@inlined
def foresee(position: Position, move: int) -> int:
    table, hand = position.table, position.hand
    action, card, place = action_of(move), card_of(move), place_of(move)
    if move == DRAW and table.turn.must_answer:
        table.seats[table.seat].hand_size += min(2 * table.turn.draw_twos, table.draw_size)
        clear_record(table.turn)
        return TURN_ENDS
    if move in (DRAW, END_TURN):
        table.turn.drawn |= move == DRAW
        return DRAWS if move == DRAW else TURN_ENDS
    if action == PLAY:
        play_card(table, hand, card, place)
    elif action == SWAP:
        swap_wild(table, hand, card, place)
    elif action == ANNOUNCE:
        begin_phase(table, move)
    elif action == LAY:
        lay_from_hand(table, hand, card)
    else:
        take_card(table, hand, card, place)
    while table.turn.to_lay:
        lay_from_hand(table, hand, card_of(go_on_laying(table, hand)))
    return GOES_ON if table.seats[table.seat].hand_size else WINS_ROUND


@inlined
def is_worth_trying(position: Position, move: int) -> bool:
    """Of Skip-Bo piles that are alike only the first, and a wild only on the first group."""
    piles, place, is_first = position.table.piles, place_of(move), True
    if action_of(move) != PLAY:
        return move != DRAW  # That is valued with the turn that it opens.
    if place >= FIRST_GROUP:
        return card_of(move) != WILD or place == FIRST_GROUP
    for other in range(place - FIRST_PILE):
        pile = piles[place - FIRST_PILE]
        is_first &= piles[other].needs != pile.needs or piles[other].size != pile.size
    return is_first


@inlined
def opens_a_turn(move: int) -> bool:
    return move == DRAW or action_of(move) == TAKE


@inlined
def is_left_to_teacher(table: Table, hand: Hand) -> bool:
    """The cards of a phase, the answer to a Draw 2, and rounds that drag on."""
    return table.turn.to_lay > 0 or table.turn.must_answer or table.round_turns > 25 * table.players
