"""What a move does to a game of classic Skip-Bo."""

from skipbo_sim.engine.contract import NOBODY, next_seat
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
from skipbo_sim.games.classic.cards import (
    NO_CARD,
    TOP_NUMBER,
    WILD,
    copies_in_deck,
    without_oldest,
)
from skipbo_sim.games.classic.deck import (
    add_to_draw_pile,
    draw_card,
    draw_up,
    nothing_to_draw,
    stock_place,
)
from skipbo_sim.games.classic.discards import cover, free_all_places, uncover
from skipbo_sim.games.classic.moves import (
    DISCARD,
    FROM_HAND,
    FROM_STOCK,
    PASS,
    card_of,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rules import (
    IDLE_ROUNDS,
    PILES,
    POINTS_FOR_WINNING,
    POINTS_PER_CARD,
)
from skipbo_sim.games.classic.state import RawState, Table, Tallies
from skipbo_sim.games.shared.dealing import extremes
from skipbo_sim.native.bits import has, how_many
from skipbo_sim.native.jit import compiled, inlined


@compiled
def set_up(state: RawState) -> None:
    table, sizes = state.table, state.table.rules.stock_size
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, copies_in_deck(card))
    for pile in range(PILES):
        table.needs[pile] = 1
    free_all_places(table)
    for seat in range(table.players):
        draw_up(state, seat)
    # Top cards first, so that runs with different stock sizes start from the same position.
    _, most = extremes(sizes, table.players)
    for depth in range(most):
        for seat in range(table.players):
            if depth < sizes[seat]:
                state.stocks[stock_place(table, seat, sizes[seat] - depth)] = draw_card(state)
    for seat in range(table.players):
        table.seats[seat].stock_size = sizes[seat]
        table.seats[seat].stock_top = state.stocks[stock_place(table, seat, sizes[seat])]
        emit(state, TURNED_UP, seat, table.seats[seat].stock_top, amount=sizes[seat])
    table.turns = 1
    emit(state, TURN_BEGAN, table.seat)


@inlined
def _close(table: Table, pile: int) -> None:
    wilds = table.wilds_as[pile]
    for number in range(1, TOP_NUMBER + 1):
        table.set_aside[number] += not has(wilds, number)
    table.set_aside[WILD] += how_many(wilds)
    table.set_aside_size += TOP_NUMBER
    table.wilds_as[pile] = 0
    table.needs[pile] = 1


@inlined
def _build_on(state: RawState, pile: int, card: int) -> None:
    table = state.table
    number = table.needs[pile]
    emit(state, PLAYED, table.seat, card, pile)
    table.wilds_as[pile] |= (card == WILD) << number
    table.needs[pile] = number + 1
    if number == TOP_NUMBER:
        _close(table, pile)
        emit(state, PILE_CLOSED, table.seat, place=pile)


@inlined
def _turn_up_stock(state: RawState) -> None:
    table, player = state.table, state.table.seats[state.table.seat]
    player.stock_size -= 1
    if player.stock_size == 0:
        player.stock_top = NO_CARD
        table.winner, table.over = table.seat, True
    else:
        player.stock_top = state.stocks[stock_place(table, table.seat, player.stock_size)]
    top = player.stock_top if player.stock_size else NONE
    emit(state, TURNED_UP, table.seat, top, amount=player.stock_size)


@inlined
def _give_up_card(state: RawState, card: int) -> None:
    hand = state.hands[state.table.seat]
    hand.queue = without_oldest(hand.queue, card)
    state.table.seats[state.table.seat].hand_size -= 1


@inlined
def _play(state: RawState, move: int, tallies: Tallies) -> None:
    table, source = state.table, source_of(move)
    _build_on(state, pile_of(move), card_of(move))
    table.has_played = True
    tallies.plays[(source >= FROM_HAND) + (source >= FROM_STOCK)] += 1
    if source == FROM_STOCK:
        _turn_up_stock(state)
    elif source == FROM_HAND:
        _give_up_card(state, card_of(move))
        if state.hands[table.seat].queue == 0:
            emit(state, HAND_PLAYED_OUT, table.seat)
            draw_up(state, table.seat)
    else:
        uncover(table, table.seats[table.seat].discards[source])


@inlined
def _end_turn(state: RawState) -> None:
    table = state.table
    table.idle_turns = (table.idle_turns + 1) * (nothing_to_draw(table) & (not table.has_played))
    table.has_played = False
    if table.idle_turns == IDLE_ROUNDS * table.players or table.turns == table.rules.max_turns:
        table.over = True
    else:
        table.turns += 1
        table.seat = next_seat(table)
        emit(state, TURN_BEGAN, table.seat)
        draw_up(state, table.seat)


@inlined
def step(state: RawState, move: int, tallies: Tallies) -> None:
    table = state.table
    if move < DISCARD:
        _play(state, move, tallies)
        return
    if move == PASS:
        emit(state, PASSED, table.seat)
    else:
        emit(state, DISCARDED, table.seat, card_of(move), pile_of(move))
        _give_up_card(state, card_of(move))
        cover(table, table.seats[table.seat].discards[pile_of(move)], card_of(move))
    _end_turn(state)


@inlined
def finish(state: RawState, tallies: Tallies) -> None:
    table, cards_left = state.table, 0
    for seat in range(table.players):
        state.row.stock_left[seat] = table.seats[seat].stock_size
        cards_left += table.seats[seat].stock_size
    if table.winner != NOBODY:
        state.row.score[table.winner] = POINTS_FOR_WINNING + POINTS_PER_CARD * cards_left
