"""What a move does to a game of Jackpot."""

import numpy as np

from skipbo_sim.engine.contract import next_seat
from skipbo_sim.engine.events import (
    DISCARDED,
    HAND_PLAYED_OUT,
    NONE,
    PASSED,
    PILE_CLOSED,
    PLAYED,
    TURN_BEGAN,
    TURNED_UP,
    emit,
)
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    NO_CARD,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
)
from skipbo_sim.games.jackpot.deck import (
    add_to_draw_pile,
    copies_in_deck,
    deal_to_the_back,
    draw_card,
    draw_up,
    stock_place,
    take_from_hand,
)
from skipbo_sim.games.jackpot.events import BOUGHT
from skipbo_sim.games.jackpot.legal import orange_due, price_of
from skipbo_sim.games.jackpot.moves import (
    BUY,
    DISCARD,
    FROM_STOCK,
    PASS,
    card_of,
    door_of,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import need_of, raise_pile, start_pile
from skipbo_sim.games.jackpot.rules import PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, RawState, Tallies
from skipbo_sim.games.jackpot.unit import (
    add_chips,
    door_after,
    doors_opened,
    drop_chips,
    open_door,
    worth,
)
from skipbo_sim.games.shared.dealing import extremes
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record


@inlined
def _build_on(state: RawState, seat: int, pile: int, card: int) -> None:
    table = state.table
    number = need_of(table, pile)
    emit(state, PLAYED, seat, card, pile)
    table.piles[pile].cards[number] = card
    raise_pile(table, pile)
    if number == TOP_NUMBER:
        for played_as in range(1, TOP_NUMBER + 1):
            table.set_aside[table.piles[pile].cards[played_as]] += 1
        table.set_aside[NO_CARD] = 0
        clear_record(table.piles[pile])
        start_pile(table, pile, 1)
        emit(state, PILE_CLOSED, seat, place=pile)


@inlined
def _deal_stocks(state: RawState) -> None:
    """From the top down and round the table, so that a longer stock begins like a shorter one."""
    table, sizes = state.table, state.table.rules.stock_size
    least, most = extremes(sizes, table.players)
    if least == most:  # Such stocks lie in the order of the deal, and one loop is faster.
        deal_to_the_back(state, stock_place(table, 0, most))
    else:
        for depth in range(most):
            for seat in range(table.players):
                if depth < sizes[seat]:
                    state.deck[stock_place(table, seat, sizes[seat] - depth)] = draw_card(state)
    for seat in range(table.players):
        player = table.seats[seat]
        player.stock_size = sizes[seat]
        player.stock_top = state.deck[stock_place(table, seat, sizes[seat])]
        emit(state, TURNED_UP, seat, player.stock_top, amount=sizes[seat])


@compiled
def set_up(state: RawState) -> None:
    table, rules = state.table, state.table.rules
    for card in range(CARD_KINDS):
        add_to_draw_pile(state, card, copies_in_deck(rules, card))
    for pile in range(PILES):
        drop_chips(state, pile, rules.slot_chips, 0)
        card = draw_card(state)
        start_pile(table, pile, 1 if card == WILD else number_of(card))
        _build_on(state, NONE, pile, card)
    for seat in range(table.players):
        player = table.seats[seat]
        add_chips(player.chips, rules.orange_chips[seat], rules.purple_chips[seat])
        draw_up(state, seat)
    _deal_stocks(state)
    table.turns = 1
    emit(state, TURN_BEGAN, table.seat)


@inlined
def _buy(state: RawState, seat: int, pile: int, purple: int, tallies: Tallies) -> None:
    table = state.table
    number = need_of(table, pile)
    price = price_of(table, number)
    orange = orange_due(price, purple)
    add_chips(table.seats[seat].chips, -orange, -purple)
    drop_chips(state, pile, orange, purple)
    raise_pile(table, pile)

    paid = orange + PURPLE_WORTH * purple
    state.row.buys[seat] += 1
    state.row.chips_spent[seat] += paid
    state.row.chips_overpaid[seat] += paid - price
    tallies.prices[number] += 1
    emit(state, BOUGHT, seat, number, pile, paid)


@inlined
def _win_jackpot(state: RawState, seat: int, pile: int, door: int, tallies: Tallies) -> None:
    payout = open_door(state, seat, pile, door)
    state.row.jackpots[seat] += 1
    state.row.chips_won[seat] += payout
    tallies.payouts[np.uint64(min(payout, TOP_PAYOUT))] += 1


@compiled
def _open_more_doors(state: RawState, move: int, tallies: Tallies) -> None:
    table, door = state.table, door_of(move)
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        _win_jackpot(state, table.seat, pile_of(move), door, tallies)


@inlined
def _turn_up_stock(state: RawState, seat: int) -> None:
    table = state.table
    player = table.seats[seat]
    player.stock_size -= 1
    if player.stock_size:
        player.stock_top = state.deck[np.uint16(stock_place(table, seat, player.stock_size))]
    else:
        player.stock_top = NO_CARD
        table.winner = seat
        table.over = True
    top = player.stock_top if player.stock_size else NONE
    emit(state, TURNED_UP, seat, top, amount=player.stock_size)


@inlined
def _give_up_card(state: RawState, seat: int, card: int) -> None:
    take_from_hand(state.hands[seat], card)
    state.table.seats[seat].hand_size -= 1


@inlined
def _play(state: RawState, seat: int, move: int, tallies: Tallies) -> None:
    table, card, pile = state.table, card_of(move), pile_of(move)
    if move & BUY:
        _buy(state, seat, pile, purple_of(move), tallies)
    _build_on(state, seat, pile, card)
    if move & FROM_STOCK:
        _turn_up_stock(state, seat)
    else:
        _give_up_card(state, seat, card)
    if is_jackpot(card):
        _win_jackpot(state, seat, pile, door_of(move), tallies)
        if table.rules.doors_opened > 1:
            _open_more_doors(state, move, tallies)
    if table.seats[seat].hand_size == 0 and not move & FROM_STOCK:
        emit(state, HAND_PLAYED_OUT, seat)
        draw_up(state, seat)


@inlined
def _end_turn(state: RawState) -> None:
    table = state.table
    if table.turns == table.rules.max_turns:
        table.over = True
        return
    table.turns += 1
    table.seat = next_seat(table)
    emit(state, TURN_BEGAN, table.seat)
    draw_up(state, table.seat)


@inlined
def step(state: RawState, move: int, tallies: Tallies) -> None:
    seat = state.table.seat
    if move < DISCARD:
        _play(state, seat, move, tallies)
        return
    if move == PASS:
        emit(state, PASSED, seat)
    else:
        emit(state, DISCARDED, seat, card_of(move))
        _give_up_card(state, seat, card_of(move))
        state.table.set_aside[card_of(move)] += 1
    _end_turn(state)


@inlined
def finish(state: RawState, tallies: Tallies) -> None:
    table = state.table
    for seat in range(table.players):
        state.row.stock_left[seat] = table.seats[seat].stock_size
        state.row.chips_left[seat] = worth(table.seats[seat].chips)
    for pile in range(PILES):
        state.row.chips_in_unit += worth(table.slots[pile].holds)
