"""Jackpot's legal moves, as a list or counted, so that one can be picked without the list."""

import numpy as np

from skipbo_sim.core.bits import has, how_many, lowest, nth_lowest, without_lowest
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.records import Array, layout, scratch
from skipbo_sim.core.streams import Stream, below
from skipbo_sim.games.jackpot.cards import (
    JACKPOT,
    NO_CARD,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
)
from skipbo_sim.games.jackpot.legal import can_pay, may_discard, on_sale, prices_payable
from skipbo_sim.games.jackpot.moves import (
    FROM_STOCK,
    MAX_PURPLE,
    PASS,
    after_buying,
    card_of,
    discard,
    hand_play,
    opening,
)
from skipbo_sim.games.jackpot.openings import (
    ON_EVERY_PILE,
    ON_ONE_PILE,
    first_pile,
    need_of,
    openings_for,
    piles_taking,
)
from skipbo_sim.games.jackpot.rules import MAX_DOORS, MAX_HAND, PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import worth

# On a pile: a plain card, its twin by each door, a wild and the stock card; each also after a buy.
MAX_MOVES = PILES * (2 + 2 * MAX_DOORS) * (2 + MAX_PURPLE) + MAX_HAND
_MOVE_LIST = layout(moves=(np.int32, MAX_MOVES))

# A play on a pile has one of four cards. The set of plays has a member 16 * pile + way + door for
# each, which spares a branch, often guessed wrong, for every pile and card.
_STOCK_CARD, _PLAIN_CARD, _WILD_CARD, _JACKPOT_CARD = range(0, 16, MAX_DOORS)
_USUAL_HAND = 5


@inlined
def _ways_to_play(openings: int, top: int, held: int) -> int:
    """The set of plays, by the first door only."""
    top_is = NUMBERS if top == WILD else 1 << number_of(top)
    return (
        piles_taking(openings, top_is) << _STOCK_CARD
        | piles_taking(openings, held & NUMBERS) << _PLAIN_CARD
        | piles_taking(openings, NUMBERS * has(held, WILD)) << _WILD_CARD
        | piles_taking(openings, held >> JACKPOT & NUMBERS) << _JACKPOT_CARD
    )


@inlined
def _plays(table: Table, hand: Hand) -> int:
    top = table.seats[table.seat].stock_top
    return _ways_to_play(table.openings, top, hand.cards)


@inlined
def _buys(table: Table, hand: Hand) -> int:
    """The set of plays that can follow a buy, however it is paid."""
    rules, player = table.rules, table.seats[table.seat]
    barred = (not rules.buy_for_wild) << WILD
    top = NO_CARD if has(barred, player.stock_top) else player.stock_top
    held = hand.cards & ~barred if rules.buy_for_hand else 0
    affordable = (2 << min(worth(player.chips), TOP_NUMBER)) - 1
    return _ways_to_play(openings_for(table, on_sale(table, hand) & affordable) << 1, top, held)


@inlined
def _by_every_door(table: Table, plays: int) -> int:
    ways = 1 << _JACKPOT_CARD | is_jackpot(table.seats[table.seat].stock_top) << _STOCK_CARD
    return plays | (plays & ways * ON_EVERY_PILE) * ((1 << table.rules.doors) - 1)


@inlined
def _first_play(table: Table, plays: int, bought: int) -> int:
    """The set's lowest member as a move. `bought` is 1 after a buy, and 0 otherwise."""
    pile, way, door = first_pile(plays), lowest(plays) & 0b1100, lowest(plays) & 0b11
    number = need_of(table, pile) + bought
    # All four side by side, since picking one by a shift takes no branch.
    cards = (
        (table.seats[table.seat].stock_top | FROM_STOCK) << 4 * _STOCK_CARD
        | number << 4 * _PLAIN_CARD
        | WILD << 4 * _WILD_CARD
        | (number + JACKPOT) << 4 * _JACKPOT_CARD
    )
    return opening(hand_play(cards >> 4 * way & 0xFFFF, pile), door)


@inlined
def _list_doors(table: Table, play: int, moves: Array, count: int) -> int:
    for door in range(MAX_DOORS):  # Those too many are written over.
        moves[np.uint64(count) + np.uint64(door)] = opening(play, door)
    return count + 1 + (table.rules.doors - 1) * is_jackpot(card_of(play))


@inlined
def _list_plays(table: Table, plays: int, moves: Array) -> int:
    count = 0
    while plays:
        count = _list_doors(table, _first_play(table, plays, 0), moves, count)
        plays = without_lowest(plays)
    return count


@inlined
def _list_buys(table: Table, buys: int, moves: Array, count: int) -> int:
    chips = table.seats[table.seat].chips
    while buys:
        price, play = need_of(table, first_pile(buys)), _first_play(table, buys, 1)
        for purple in range(min(chips.purple, MAX_PURPLE) + 1):
            doors = _list_doors(table, after_buying(play, purple), moves, count) - count
            count += doors * can_pay(chips, price, purple)
        buys = without_lowest(buys)
    return count


@inlined
def _list_discards(held: int, moves: Array, count: int) -> int:
    looked_at = 0
    # A loop that mostly has one length ends where the CPU guesses it will.
    while looked_at < _USUAL_HAND or held:
        moves[np.uint64(count)] = discard(lowest(held))
        count += held != 0
        held, looked_at = without_lowest(held), looked_at + 1
    return count


@inlined
def list_moves(table: Table, hand: Hand, moves: Array) -> int:
    count = _list_plays(table, _plays(table, hand), moves)
    count = _list_buys(table, _buys(table, hand), moves, count)
    if not hand.cards:
        moves[count] = PASS
        return count + 1
    return _list_discards(hand.cards, moves, count) if may_discard(table, hand) else count


@inlined
def _count_buys(table: Table, buys: int) -> int:
    chips, buys, count = table.seats[table.seat].chips, _by_every_door(table, buys), 0
    for purple in range(MAX_PURPLE + 1):
        piles = piles_taking(table.openings, prices_payable(chips, purple))
        count += how_many(buys & piles * ON_ONE_PILE)
    return count


@inlined
def pick_move(table: Table, hand: Hand, stream: Stream) -> int:
    """The move that `list_moves` would put at a random place."""
    plays, buys = _by_every_door(table, _plays(table, hand)), _buys(table, hand)
    first_buy = how_many(plays)
    first_discard = first_buy + _count_buys(table, buys)
    ends = how_many(hand.cards) * may_discard(table, hand) if hand.cards else 1
    place = below(stream, first_discard + ends)
    if place >= first_discard:
        return discard(nth_lowest(hand.cards, place - first_discard)) if hand.cards else PASS
    if place < first_buy:
        return _first_play(table, 1 << nth_lowest(plays, place), 0)
    moves = scratch(_MOVE_LIST).moves
    _list_buys(table, buys, moves, first_buy)
    return moves[place]
