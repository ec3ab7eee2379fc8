"""What master keeps beside the table as it looks ahead. Laying a phase counts as one move."""

from skipbo_sim.bots.network.model import BasePosition
from skipbo_sim.bots.network.transpositions import mixed, mixed_bytes
from skipbo_sim.engine.contract import TURN_ENDS, WINS_ROUND
from skipbo_sim.games.skipbuno.bots.tactics import go_on_laying
from skipbo_sim.games.skipbuno.cards import WILD
from skipbo_sim.games.skipbuno.moves import (
    DRAW,
    FIRST_GROUP,
    FIRST_PILE,
    PLAY,
    TAKE,
    action_of,
    announced,
    card_of,
    place_of,
)
from skipbo_sim.games.skipbuno.places.phases import (
    cards_in,
    closest_phase,
    naturals_for,
    naturals_needed,
)
from skipbo_sim.games.skipbuno.play import lay_from_hand
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record

PHASE_FAR = 4  # Missing cards that count as hopeless.


class Position(BasePosition):
    table: Table
    hand: Hand
    missing_at_first: int  # For the phase, before any of the moves.
    is_between_rounds: bool  # Then only the scores count.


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
    position.is_between_rounds = False


@inlined
def follow(position: Position, move: int, outcome: int) -> int:
    table, hand, player = position.table, position.hand, position.table.seats[position.table.seat]
    if move == DRAW and outcome == TURN_ENDS:  # The cards for a Draw 2 count only by their number.
        player.hand_size += min(2 * table.turn.draw_twos, table.draw_size)
        clear_record(table.turn)
    while table.turn.to_lay:
        lay_from_hand(table, hand, card_of(go_on_laying(table, hand)))
    return outcome if player.hand_size else WINS_ROUND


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


@inlined
def key_of(position: Position, key: int) -> int:
    table, hand, turn = position.table, position.hand, position.table.turn
    key = mixed_bytes(mixed(mixed(key, hand.cards), turn.barred_places), hand.faces)
    word = (int64(hand.copies[WILD]) << 8 | table.uno_top) << 16 | turn.uno_plays
    word = (word << 4 | position.outcome) << 8 | turn.draw_twos & 0xFF
    for flag in (turn.drawn, turn.played, turn.owes_wild, turn.reversed, turn.skips):
        word = word << 1 | flag
    key, word = mixed(key, word), 0
    for index in range(PILES):
        pile = table.piles[index]
        word = (word << 4 | pile.needs) << 4 | pile.size
    key = mixed(key, word)
    for index in range(table.group_count):
        group = table.groups[index]
        key = mixed(key, (int64(group.key) << 8 | group.size) << 8 | group.wilds)
    return key


@inlined
def between_rounds(position: Position, last: Position) -> bool:
    table = position.table
    if table.round == last.table.round:
        return False
    clear_record(position.hand)
    for seat in range(table.players):
        table.seats[seat].hand_size, table.seats[seat].phase_down = 0, False
    table.round -= 1
    table.starter = (table.starter + table.players - 1) % table.players
    position.outcome, position.is_between_rounds = WINS_ROUND, True
    return True
