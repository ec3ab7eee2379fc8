"""What the search for a sure win needs to know of Skip-Buno-10, where a win is going out."""

from typing import Any

from skipbo_sim.bots.network.sure_wins import FIRST, LATER, LOSES, NEEDLESS, NEXT, SureWins
from skipbo_sim.bots.network.transpositions import mixed, mixed_bytes
from skipbo_sim.engine.contract import DRAWS, LEGAL, WINS, WINS_ROUND
from skipbo_sim.engine.events import DREW, PLAYED, ROUND_ENDED, emit
from skipbo_sim.engine.referee import code_of
from skipbo_sim.games.skipbuno.bots.master.going_out import may_go_out
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, WILD, in_hand, points_of
from skipbo_sim.games.skipbuno.choices import open_groups
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.events import SCORED
from skipbo_sim.games.skipbuno.hidden import Unseen, count_unseen
from skipbo_sim.games.skipbuno.legal import fault
from skipbo_sim.games.skipbuno.moves import (
    ANNOUNCE,
    DRAW,
    END_TURN,
    PLAY,
    SWAP,
    TAKE,
    action_of,
    card_of,
)
from skipbo_sim.games.skipbuno.places.groups import wilds_stand_for
from skipbo_sim.games.skipbuno.places.hands import add_to_hand
from skipbo_sim.games.skipbuno.places.phases import cards_in
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch

_CHEAPEST, _DEAREST = points_of(0), points_of(WILD)
_AT_THE_END = 1 << PLAYED | 1 << ROUND_ENDED | 1 << SCORED
_TOO_LARGE = 120  # For a phase that can't be laid.


@inlined
def rank(position: Any, move: int) -> int:
    action = action_of(move)
    if move in (DRAW, END_TURN):
        return NEEDLESS
    if action == TAKE:
        return LATER
    return FIRST if action == ANNOUNCE or (action != SWAP and card_of(move) < WILD) else NEXT


@inlined
def count_ways(position: Any, move: int, outcome: int) -> int:
    return CARD_KINDS if outcome == DRAWS else 1


@inlined
def _may_be_drawn(table: Table, hand: Hand, card: int) -> bool:
    if table.draw_size:
        unseen = scratch(Unseen)
        count_unseen(table, unseen)
        return unseen.copies[card] > hand.copies[card]
    copies = 0
    for height in range(table.uno_size - 1):
        copies += in_hand(table.uno_pile[height]) == card
    return copies > 0


@compiled
def go_way(position: Any, move: int, outcome: int, nth: int) -> bool:
    table, player = position.table, position.table.seats[position.table.seat]
    if outcome == WINS_ROUND:
        emit(position, ROUND_ENDED)
        emit(position, SCORED)
        return True
    if outcome == DRAWS:
        if not _may_be_drawn(table, position.hand, nth):
            return False
        add_to_hand(position.hand, nth)
        player.hand_size += 1
        emit(position, DREW)
    may_pause = not (table.turn.owes_wild or table.turn.to_lay)
    position.may_be_stopped |= may_pause and table.rules.hesitate[table.seat] > 0
    # The lines that lay the phase first are tried by themselves.
    is_past_laying = action_of(move) == PLAY and table.turn.draw_twos == 0
    if position.is_in_order and is_past_laying and not player.phase_down:
        table.phase.size = _TOO_LARGE
    return True


@inlined
def key_of(table: Table, hand: Hand) -> int:
    turn, word = table.turn, int64(table.uno_top)
    for flag in (turn.drawn, turn.played, turn.owes_wild, turn.must_answer):
        word = word << 1 | flag
    word = (word << 8 | turn.to_lay) << 8 | table.phase.size
    word = word << 16 | turn.uno_plays * (table.rules.uno_plays_per_turn > 0)
    key = mixed(mixed(mixed(1, word << 8 | hand.copies[WILD]), turn.barred_places), turn.taken)
    key = mixed_bytes(key, hand.copies[:WILD])
    for index in range(PILES):
        key = mixed(key, int64(table.piles[index].needs) << 1 | (table.piles[index].size == 0))
    for group in table.groups[: open_groups(table)]:
        word = (int64(group.key) << 8 | group.size) << 8 | group.wilds
        key = mixed(mixed(key, word), wilds_stand_for(group))
    return key


@inlined
def prize_of(table: Table) -> int:
    """The others' cards are hidden, but not how many they hold."""
    if table.round < table.rules.rounds:
        return WINS_ROUND
    player, wins, loses = table.seats[table.seat], True, False
    for seat in range(table.players):
        rival = table.seats[seat]
        if seat != table.seat:
            lead, ahead = rival.score - player.score, player.rounds_won + 1 - rival.rounds_won
            wins &= lead + _CHEAPEST * rival.hand_size + (ahead > 0) > 0
            loses |= lead + _DEAREST * rival.hand_size - (ahead < 0) < 0
    if table.house.key and ~code_of(table).unheard & _AT_THE_END:  # It may change the scores.
        return WINS_ROUND
    return WINS if wins else LOSES if loses else WINS_ROUND


@inlined
def as_won(position: Any) -> None:
    clear_record(position.hand)
    position.table.seats[position.table.seat].hand_size, position.outcome = 0, WINS_ROUND


@inlined
def staying_in(table: Table, hand: Hand, move: int) -> int:
    action, turn = action_of(move), table.turn
    sheds = cards_in(table.phase) if action == ANNOUNCE else int64(action in (PLAY, SWAP))
    other = END_TURN if turn.drawn or turn.played else DRAW
    goes_out = sheds == table.seats[table.seat].hand_size
    return other if goes_out and fault(table, hand, other) == LEGAL else move


SURE_WINS = SureWins(
    ENGINE, may_go_out, rank, count_ways, go_way, key_of, prize_of, as_won, staying_in
)
