"""What a move does to a game of classic Skip-Bo."""

from skipbo_sim.core.bits import has, how_many
from skipbo_sim.core.engine import NOBODY, next_seat
from skipbo_sim.core.jit import compiled, inlined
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
from skipbo_sim.games.classic.state import State, Table, Tallies


@compiled
def set_up(state: State) -> None:
    table, stock_size = state.table, state.table.rules.stock_size
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, copies_in_deck(card))
    for pile in range(PILES):
        table.needs[pile] = 1
    free_all_places(table)
    for seat in range(table.players):
        draw_up(state, seat)
    # Top cards first, so that runs with different stock sizes start from the same position.
    for height in range(stock_size, 0, -1):
        for seat in range(table.players):
            state.stocks[stock_place(table, seat, height)] = draw_card(state)
    for seat in range(table.players):
        table.seats[seat].stock_size = stock_size
        table.seats[seat].stock_top = state.stocks[stock_place(table, seat, stock_size)]
    table.turns = 1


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
def _build_on(table: Table, pile: int, card: int) -> None:
    number = table.needs[pile]
    table.wilds_as[pile] |= (card == WILD) << number
    table.needs[pile] = number + 1
    if number == TOP_NUMBER:
        _close(table, pile)


@inlined
def _turn_up_stock(state: State) -> None:
    table, player = state.table, state.table.seats[state.table.seat]
    player.stock_size -= 1
    if player.stock_size == 0:
        player.stock_top = NO_CARD
        table.winner, table.over = table.seat, True
    else:
        player.stock_top = state.stocks[stock_place(table, table.seat, player.stock_size)]


@inlined
def _give_up_card(state: State, card: int) -> None:
    hand = state.hands[state.table.seat]
    hand.queue = without_oldest(hand.queue, card)
    state.table.seats[state.table.seat].hand_size -= 1


@inlined
def _play(state: State, move: int, tallies: Tallies) -> None:
    table, source = state.table, source_of(move)
    _build_on(table, pile_of(move), card_of(move))
    table.has_played = True
    tallies.plays[(source >= FROM_HAND) + (source >= FROM_STOCK)] += 1
    if source == FROM_STOCK:
        _turn_up_stock(state)
    elif source == FROM_HAND:
        _give_up_card(state, card_of(move))
        if state.hands[table.seat].queue == 0:
            draw_up(state, table.seat)
    else:
        uncover(table, table.seats[table.seat].discards[source])


@inlined
def _end_turn(state: State) -> None:
    table = state.table
    table.idle_turns = (table.idle_turns + 1) * (nothing_to_draw(table) & (not table.has_played))
    table.has_played = False
    if table.idle_turns == IDLE_ROUNDS * table.players or table.turns == table.rules.max_turns:
        table.over = True
    else:
        table.turns += 1
        table.seat = next_seat(table)
        draw_up(state, table.seat)


@inlined
def step(state: State, move: int, tallies: Tallies) -> None:
    table = state.table
    if move < DISCARD:
        _play(state, move, tallies)
        return
    if move != PASS:
        _give_up_card(state, card_of(move))
        cover(table, table.seats[table.seat].discards[pile_of(move)], card_of(move))
    _end_turn(state)


@inlined
def finish(state: State, tallies: Tallies) -> None:
    table, cards_left = state.table, 0
    for seat in range(table.players):
        state.row.stock_left[seat] = table.seats[seat].stock_size
        cards_left += table.seats[seat].stock_size
    if table.winner != NOBODY:
        state.row.score[table.winner] = POINTS_FOR_WINNING + POINTS_PER_CARD * cards_left
