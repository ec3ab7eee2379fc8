"""The moves that legal.py allows: listed, or counted so that one is picked without the list."""

from typing import Annotated

import numpy as np

from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.games.jackpot.cards import (
    CARDS,
    JACKPOT,
    NUMBERS,
    WILD,
    is_jackpot,
    numbers_among,
)
from skipbo_sim.games.jackpot.legal import (
    discardable,
    doors_for,
    may_follow_a_buy,
    may_pass,
    on_sale,
    payment_fault,
    playable,
)
from skipbo_sim.games.jackpot.moves import (
    MAX_PURPLE,
    PASS,
    after_buying,
    card_of,
    discard,
    hand_play,
    opening,
    stock_play,
)
from skipbo_sim.games.jackpot.openings import (
    ON_EVERY_PILE,
    ON_ONE_PILE,
    first_pile,
    need_of,
    openings_for,
    piles_taking,
)
from skipbo_sim.games.jackpot.payment import most_payable, numbers_for, price_of, prices_met
from skipbo_sim.games.jackpot.rules import MAX_DOORS, MAX_HAND, PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.bits import has, how_many, lowest, nth_lowest, without_lowest
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record

# On a pile: a plain card, its twin by each door, a wild and the stock card; each also after a buy.
MAX_MOVES = PILES * (2 + 2 * MAX_DOORS) * (2 + MAX_PURPLE) + MAX_HAND

# A play on a pile has one of four cards. The set of plays has a member 16 * pile + way + door for
# each, which avoids a branch, often mispredicted, for every pile and card.
_STOCK_CARD, _PLAIN_CARD, _WILD_CARD, _JACKPOT_CARD = range(0, 16, MAX_DOORS)
_USUAL_HAND = 5


class _MoveList(Record):
    moves: Annotated[ArrayOf[Int32], MAX_MOVES]


@inlined
def _ways_to_play(openings: int, on_stock: int, held: int) -> int:
    """The set of plays with those sets of cards, by the first door only."""
    top_is = NUMBERS if has(on_stock, WILD) else numbers_among(on_stock)
    return (
        piles_taking(openings, top_is) << _STOCK_CARD
        | piles_taking(openings, held & NUMBERS) << _PLAIN_CARD
        | piles_taking(openings, NUMBERS * has(held, WILD)) << _WILD_CARD
        | piles_taking(openings, held >> JACKPOT & NUMBERS) << _JACKPOT_CARD
    )


@inlined
def _plays(table: Table, hand: Hand) -> int:
    on_stock, held = playable(table, hand, CARDS, True), playable(table, hand, CARDS, False)
    return _ways_to_play(table.openings, on_stock.members, held.members)


@inlined
def _buys(table: Table, hand: Hand) -> int:
    """The set of plays that can follow a buy, however it is paid."""
    on_stock = may_follow_a_buy(table, playable(table, hand, CARDS, True).members, True)
    held = may_follow_a_buy(table, playable(table, hand, CARDS, False).members, False)
    affordable = numbers_for(table, most_payable(table.seats[table.seat].chips))
    bought = openings_for(table, on_sale(table, hand, affordable).members)
    return _ways_to_play(bought << 1, on_stock.members, held.members)


@inlined
def _by_every_door(table: Table, plays: int) -> int:
    ways = 1 << _JACKPOT_CARD | is_jackpot(table.seats[table.seat].stock_top) << _STOCK_CARD
    return plays | (plays & ways * ON_EVERY_PILE) * ((1 << doors_for(table, JACKPOT)) - 1)


@inlined
def _first_play(table: Table, plays: int, bought: int) -> int:
    """The set's lowest member as a move. `bought` is 1 after a buy, and 0 otherwise."""
    pile, way, door = first_pile(plays), lowest(plays) & 0b1100, lowest(plays) & 0b11
    number = need_of(table, pile) + bought
    # All four side by side, since picking one by a shift takes no branch.
    cards = (
        stock_play(table.seats[table.seat].stock_top, 0) << 4 * _STOCK_CARD
        | number << 4 * _PLAIN_CARD
        | WILD << 4 * _WILD_CARD
        | (number + JACKPOT) << 4 * _JACKPOT_CARD
    )
    return opening(hand_play(cards >> 4 * way & 0xFFFF, pile), door)


@inlined
def _list_doors(table: Table, play: int, moves: ArrayOf[int], count: int) -> int:
    # Always write every door: faster than a loop of varying length. Extra ones are overwritten.
    for door in range(MAX_DOORS):
        moves[np.uint64(count) + np.uint64(door)] = opening(play, door)
    return count + doors_for(table, card_of(play))


@inlined
def _list_plays(table: Table, plays: int, moves: ArrayOf[int]) -> int:
    count = 0
    while plays:
        count = _list_doors(table, _first_play(table, plays, 0), moves, count)
        plays = without_lowest(plays)
    return count


@inlined
def _list_buys(table: Table, buys: int, moves: ArrayOf[int], count: int) -> int:
    chips = table.seats[table.seat].chips
    while buys:
        price, play = price_of(table, need_of(table, first_pile(buys))), _first_play(table, buys, 1)
        for purple in range(min(chips.purple, MAX_PURPLE) + 1):
            doors = _list_doors(table, after_buying(play, purple), moves, count) - count
            count += doors * (payment_fault(chips, price, purple) == LEGAL)
        buys = without_lowest(buys)
    return count


@inlined
def _list_discards(held: int, moves: ArrayOf[int], count: int) -> int:
    looked_at = 0
    # Take at least five steps: the length then seldom varies, so the CPU predicts the loop's end.
    while looked_at < _USUAL_HAND or held:
        moves[np.uint64(count)] = discard(lowest(held))
        count += held != 0
        held, looked_at = without_lowest(held), looked_at + 1
    return count


@inlined
def list_moves(table: Table, hand: Hand, moves: ArrayOf[int]) -> int:
    count = _list_plays(table, _plays(table, hand), moves)
    count = _list_buys(table, _buys(table, hand), moves, count)
    if may_pass(hand):
        moves[count] = PASS
        return count + 1
    return _list_discards(discardable(table, hand, CARDS).members, moves, count)


@inlined
def _count_buys(table: Table, buys: int) -> int:
    chips, buys, count = table.seats[table.seat].chips, _by_every_door(table, buys), 0
    for purple in range(min(chips.purple, MAX_PURPLE) + 1):
        least, most = prices_met(chips, purple)
        numbers = numbers_for(table, most) & ~numbers_for(table, least - 1)
        count += how_many(buys & piles_taking(table.openings, numbers) * ON_ONE_PILE)
    return count


@inlined
def pick_move(table: Table, hand: Hand, stream: Stream) -> int:
    """The move that `list_moves` would put at a random place."""
    plays, buys = _by_every_door(table, _plays(table, hand)), _buys(table, hand)
    first_buy = how_many(plays)
    first_discard = first_buy + _count_buys(table, buys)
    discards = discardable(table, hand, CARDS).members
    place = below(stream, first_discard + how_many(discards) + may_pass(hand))
    if place >= first_discard:
        return discard(nth_lowest(discards, place - first_discard)) if discards else PASS
    if place < first_buy:
        return _first_play(table, 1 << nth_lowest(plays, place), 0)
    moves = scratch(_MoveList).moves
    _list_buys(table, buys, moves, first_buy)
    return moves[place]
