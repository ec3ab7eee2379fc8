"""What the search for a sure win needs to know of classic Skip-Bo.

A hand that is played out is taken to stay empty, since new cards can only help.
"""

from typing import Any

from skipbo_sim.bots.network.sure_wins import FIRST, LATER, NEEDLESS, NEXT, Effort, SureWins
from skipbo_sim.bots.network.transpositions import mixed
from skipbo_sim.engine.contract import DRAWS, TURNS_UP, WINS, WINS_ROUND
from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT, TURNED_UP, emit
from skipbo_sim.games.classic.bots.distance import as_bytes, nearest_pile, way_to
from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    NO_CARD,
    TOP_NUMBER,
    WILD,
    card_at,
    cards_in,
    is_in,
)
from skipbo_sim.games.classic.deck import count_unseen, strike_out
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.moves import card_of, from_hand, from_stock, is_play, pile_of
from skipbo_sim.games.classic.rules import DISCARD_PILES, POINTS_FOR_WINNING, POINTS_PER_CARD
from skipbo_sim.games.classic.sides import owner_of, partner_of
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.games.shared.imagine import Unseen
from skipbo_sim.games.shared.ways import WIDEST, Counts, count_steps, hardest_number, number_below
from skipbo_sim.native.bits import has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch


@inlined
def _own_seats(table: Table) -> range:
    return range(table.seat % table.sides, table.players, table.sides)


@inlined
def _count_unseen(table: Table, hand: Hand, unseen: Unseen) -> None:
    count_unseen(table, unseen.copies)
    strike_out(hand, unseen.copies)


@inlined
def _count_supply(table: Table, hand: Hand, supply: Counts) -> int:
    """The side's cards in sight, however deep they lie. Returns them as a set too."""
    clear_record(supply)
    queue, cards = hand.queue, cards_in(hand.queue)
    while queue:
        supply.of[card_at(queue, 0)] += 1
        queue >>= CARD_BITS
    for seat in _own_seats(table):
        supply.of[table.seats[seat].stock_top] += 1
        cards |= 1 << table.seats[seat].stock_top
        for pile in range(DISCARD_PILES):
            discarded = table.seats[seat].discards[pile]
            while discarded.card != NO_CARD:
                supply.of[discarded.card] += 1
                cards |= 1 << discarded.card
                discarded = table.covered[discarded.under]
    return cards


@inlined
def _has_cards_for(wanted: Counts, supply: Counts) -> bool:
    gaps = 0
    for number in range(len(wanted.of)):
        gaps += max(0, wanted.of[number] - supply.of[number])
    return gaps <= supply.of[WILD]


@compiled
def _may_play_any(table: Table, hand: Hand, supply: Counts, hidden: int, stocks: int) -> bool:
    """Whether it could cope if the next stock cards were all those of a few numbers in a row."""
    unseen, wanted, needs = scratch(Unseen), scratch(Counts), as_bytes(table.needs)
    _count_unseen(table, hand, unseen)
    hardest = hardest_number(needs)
    for nth in range(TOP_NUMBER):
        highest, copies = number_below(hardest, int64(nth)), 0
        for width in range(1, WIDEST + 1 if stocks == 1 else 2):
            copies += unseen.copies[number_below(highest, width - 1)]
            # With two stocks, one copy can wait on the first while the second shows other cards.
            cards = hidden if hidden <= copies else copies - (stocks > 1)
            count_steps(needs, highest, int64(width), cards, wanted)
            if not _has_cards_for(wanted, supply):
                return False
            if cards == hidden:
                break
    return True


@inlined
def may_win(table: Table, hand: Hand, effort: Effort) -> bool:
    supply, hidden, stocks = scratch(Counts), 0, 0
    cards = _count_supply(table, hand, supply)
    for seat in _own_seats(table):
        player, partner = table.seats[seat], table.seats[partner_of(table, seat)]
        hidden, stocks = hidden + max(0, player.stock_size - 1), stocks + (player.stock_size > 0)
        if NO_CARD < player.stock_top < WILD:
            gaps = how_many(way_to(as_bytes(table.needs), int64(player.stock_top)) & ~cards)
            if gaps > supply.of[WILD] + table.rules.partners * max(0, partner.stock_size - 1):
                return False
    return hidden == 0 or _may_play_any(table, hand, supply, hidden, stocks)


@inlined
def rank(position: Any, move: int) -> int:
    """A number goes before a wild from the hand, and a discard before its twin from the hand."""
    table, hand = position.table, position.hand
    card, pile, need = card_of(move), pile_of(move), int64(table.needs[pile_of(move)])
    tops, is_on_the_way = 0, False
    for seat in _own_seats(table):
        tops |= discard_tops(table.seats[seat].discards)
        target = table.seats[seat].stock_top
        is_on_the_way |= NO_CARD < target < WILD and nearest_pile(table.needs, target) == pile
    for other in range(pile):
        if table.needs[other] == need:
            return NEEDLESS
    if not is_play(move):
        return NEEDLESS
    if from_hand(move) and (has(tops, card) or has(tops, need)):
        return NEEDLESS
    if from_hand(move) and card == WILD and is_in(hand.queue, need):
        return NEEDLESS
    return FIRST if from_stock(move) else NEXT if is_on_the_way else LATER


@inlined
def count_ways(position: Any, move: int, outcome: int) -> int:
    return WILD if outcome == TURNS_UP else 1


@compiled
def go_way(position: Any, move: int, outcome: int, nth: int) -> bool:
    table, unseen = position.table, scratch(Unseen)
    if outcome == DRAWS:
        emit(position, HAND_PLAYED_OUT)
        emit(position, DREW)
    if outcome != TURNS_UP:
        return True
    _count_unseen(table, position.hand, unseen)
    card = number_below(hardest_number(as_bytes(table.needs)), nth) if nth < TOP_NUMBER else WILD
    table.seats[owner_of(table, move)].stock_top = card
    emit(position, TURNED_UP)
    return unseen.copies[card] > 0


@inlined
def key_of(table: Table, hand: Hand) -> int:
    key = mixed(mixed(1, as_bytes(table.needs)), hand.queue)
    for seat in _own_seats(table):
        player, word = table.seats[seat], 0
        for pile in range(DISCARD_PILES):
            word = (word << 8 | player.discards[pile].under) << 4 | player.discards[pile].card
        key = mixed(key, (word << 8 | player.stock_size) << 4 | player.stock_top)
        if player.stock_size > 1:  # Then it matters which cards have been turned up.
            unseen = scratch(Unseen)
            _count_unseen(table, hand, unseen)
            for card in range(1, WILD + 1):
                key = mixed(key, unseen.copies[card])
    return key


@inlined
def prize_of(table: Table) -> int:
    score = table.match.scores[table.seat] + POINTS_FOR_WINNING
    for seat in range(table.players if table.rules.target_score else 0):
        is_rival = seat % table.sides != table.seat % table.sides
        score += POINTS_PER_CARD * table.seats[seat].stock_size * is_rival
    return WINS if score >= table.rules.target_score else WINS_ROUND


@inlined
def as_won(position: Any) -> None:
    """With one card left, so that the chance of the match counts on the round's true points."""
    table, position.outcome = position.table, WINS
    for seat in _own_seats(table):
        table.seats[seat].stock_size = seat == table.seat


SURE_WINS = SureWins(ENGINE, may_win, rank, count_ways, go_way, key_of, prize_of, as_won)
