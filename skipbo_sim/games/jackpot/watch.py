"""Jackpot's engine with an onlooker, who tallies what is too fine for every run to pay for."""

from dataclasses import replace

import numpy as np

from skipbo_sim.core.bits import has
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.race import finish_race, follow_race, last_of, leader_of, race_tallies
from skipbo_sim.core.records import clear_record, layout
from skipbo_sim.games.jackpot import engine, play
from skipbo_sim.games.jackpot.cards import TOP_NUMBER, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.legal import may_buy, numbers_needed
from skipbo_sim.games.jackpot.moves import DISCARD, card_of, pile_of
from skipbo_sim.games.jackpot.rules import MAX_SEATS, PILES
from skipbo_sim.games.jackpot.state import TALLIES, State, Tallies
from skipbo_sim.games.jackpot.unit import worth

LATE = 201  # This turn and all later ones are tallied together, and so are waits this long.
LEADING, NEITHER, LAST = range(3)


def _door_tallies(by: str, size: int) -> dict[str, object]:
    return {f"{what}_by_{by}": (np.int64, size) for what in ("doors", "paid", "empty")}


WATCHED = layout(
    usual=TALLIES,
    # As each turn begins.
    games_by_turn=(np.int64, LATE + 1),
    held_by_turn=(np.int64, LATE + 1),
    in_unit_by_turn=(np.int64, LATE + 1),
    broke_by_turn=(np.int64, LATE + 1),
    turns_by_standing=(np.int64, LAST + 1),
    spent_by_standing=(np.int64, LAST + 1),
    # A stock card that only a buy would play at once, counted once a turn, by the price.
    chances=(np.int64, TOP_NUMBER),
    too_poor=(np.int64, TOP_NUMBER),
    chips_short=(np.int64, TOP_NUMBER),
    turns_ended_too_poor=np.int64,
    **_door_tallies("turn", LATE + 1),
    **_door_tallies("standing", LAST + 1),
    # The place after the longest wait is for slots that have not paid yet.
    **_door_tallies("wait", LATE + 2),
    **race_tallies(MAX_SEATS),
    # On the game under way.
    notes=layout(
        turn=np.int32, standing=np.int32, chance_at=np.int32, paid_on_turn=(np.int32, PILES)
    ),
)


@inlined
def _begin_turn(state: State, tallies: Tallies) -> None:
    table, notes = state.table, tallies.notes
    notes.turn, notes.chance_at, notes.standing = table.turns, 0, NEITHER
    if table.seat == leader_of(table.seats, table.players):
        notes.standing = LEADING
    elif table.seat == last_of(table.seats, table.players):
        notes.standing = LAST
    tallies.turns_by_standing[notes.standing] += 1

    turn = min(table.turns, LATE)
    tallies.games_by_turn[turn] += 1
    for seat in range(table.players):
        tallies.held_by_turn[turn] += worth(table.seats[seat].chips)
        tallies.broke_by_turn[turn] += worth(table.seats[seat].chips) == 0
    for pile in range(PILES):
        tallies.in_unit_by_turn[turn] += worth(table.slots[pile].holds)


@inlined
def _price_to_play_stock(state: State) -> int:
    """0 if the stock card needs no buy, or if no buy would play it."""
    table = state.table
    number, needed = number_of(table.seats[table.seat].stock_top), numbers_needed(table)
    if number == WILD or has(needed, number) or not has(needed, number - 1):
        return 0
    return (number - 1) * may_buy(table, state.hands[table.seat], number - 1)


@inlined
def _weigh_purse(state: State, move: int, tallies: Tallies) -> None:
    player, price = state.table.seats[state.table.seat], _price_to_play_stock(state)
    short = max(0, price - worth(player.chips))
    if price and tallies.notes.chance_at != player.stock_size:
        tallies.notes.chance_at = player.stock_size
        tallies.chances[price] += 1
        tallies.too_poor[price] += short > 0
        tallies.chips_short[price] += short
    tallies.turns_ended_too_poor += short > 0 and move >= DISCARD


@inlined
def _see_door_open(pile: int, payout: int, tallies: Tallies) -> None:
    notes = tallies.notes
    turn, paid_on = min(notes.turn, LATE), notes.paid_on_turn[pile]
    wait = min(notes.turn - paid_on, LATE) if paid_on else LATE + 1
    tallies.doors_by_turn[turn] += 1
    tallies.doors_by_wait[wait] += 1
    tallies.doors_by_standing[notes.standing] += 1
    if payout:
        notes.paid_on_turn[pile] = notes.turn
        tallies.paid_by_turn[turn] += payout
        tallies.paid_by_wait[wait] += payout
        tallies.paid_by_standing[notes.standing] += payout
    else:
        tallies.empty_by_turn[turn] += 1
        tallies.empty_by_wait[wait] += 1
        tallies.empty_by_standing[notes.standing] += 1


@inlined
def step(state: State, move: int, tallies: Tallies) -> None:
    seat, turn = state.table.seat, state.table.turns
    if turn != tallies.notes.turn:
        _begin_turn(state, tallies)
    _weigh_purse(state, move, tallies)
    won_before, spent_before = state.row.chips_won[seat], state.row.chips_spent[seat]
    play.step(state, move, tallies.usual)
    tallies.spent_by_standing[tallies.notes.standing] += state.row.chips_spent[seat] - spent_before
    if move < DISCARD and is_jackpot(card_of(move)):
        _see_door_open(pile_of(move), state.row.chips_won[seat] - won_before, tallies)
    follow_race(state.table, seat, turn, tallies)


@inlined
def finish(state: State, tallies: Tallies) -> None:
    play.finish(state, tallies.usual)
    finish_race(state.table, tallies)
    clear_record(tallies.notes)


ENGINE = replace(engine.ENGINE, step=step, finish=finish, tallies=WATCHED)
