"""Follows Jackpot's chips through a replay, and tallies what is too fine for every run to count."""

from typing import Annotated, TypeAlias

from skipbo_sim.analysis.common.race import last_of, leader_of
from skipbo_sim.engine.events import DISCARDED, PASSED, TURN_BEGAN, Event
from skipbo_sim.engine.observers import Observer
from skipbo_sim.games.jackpot.cards import TOP_NUMBER, WILD, number_of
from skipbo_sim.games.jackpot.events import BOUGHT, DOOR_PAID
from skipbo_sim.games.jackpot.legal import may_buy, numbers_needed
from skipbo_sim.games.jackpot.payment import most_payable, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import RawState, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int32, Record

LATE = 201  # This turn and all later ones are tallied together, and so are waits this long.
LEADING, NEITHER, LAST = range(3)

_ByTurn: TypeAlias = Annotated[ArrayOf[int], LATE + 1]
_ByStanding: TypeAlias = Annotated[ArrayOf[int], LAST + 1]
_ByNumber: TypeAlias = Annotated[ArrayOf[int], TOP_NUMBER]
_ByWait: TypeAlias = Annotated[ArrayOf[int], LATE + 2]  # The last is for slots yet to pay.


class _Notes(Record):
    standing: Int32  # Of the seat to move, as its turn began.
    chance_at: Int32  # The size of its stock at the last chance that was counted in this turn.
    is_too_poor: bool  # For its stock card, just now.
    paid_on_turn: Annotated[ArrayOf[Int32], PILES]


class _Tallies(Record):
    # As each turn begins.
    games_by_turn: _ByTurn
    held_by_turn: _ByTurn
    in_unit_by_turn: _ByTurn
    broke_by_turn: _ByTurn
    turns_by_standing: _ByStanding
    spent_by_standing: _ByStanding
    # A stock card that only a buy would play at once, counted once a turn.
    chances: _ByNumber
    too_poor: _ByNumber
    chips_short: _ByNumber
    turns_ended_too_poor: int
    # Doors opened, the chips that they paid, and those that were empty.
    doors_by_turn: _ByTurn
    paid_by_turn: _ByTurn
    empty_by_turn: _ByTurn
    doors_by_standing: _ByStanding
    paid_by_standing: _ByStanding
    empty_by_standing: _ByStanding
    doors_by_wait: _ByWait
    paid_by_wait: _ByWait
    empty_by_wait: _ByWait


@inlined
def _begin_turn(table: Table, notes: _Notes, tallies: _Tallies) -> None:
    notes.chance_at, notes.standing = 0, NEITHER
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
def _number_to_buy(state: RawState) -> int:
    """0 if the stock card needs no buy, or if no buy would play it."""
    table = state.table
    number, needed = number_of(table.seats[table.seat].stock_top), numbers_needed(table)
    if number == WILD or has(needed, number) or not has(needed, number - 1):
        return 0
    return (number - 1) * may_buy(table, state.hands[table.seat], number - 1)


@inlined
def _check_means(state: RawState, notes: _Notes, tallies: _Tallies) -> None:
    """Before a move: whether the player can pay for a buy that would play their stock card."""
    player, number = state.table.seats[state.table.seat], _number_to_buy(state)
    short = max(0, price_of(state.table, number) - most_payable(player.chips)) if number else 0
    notes.is_too_poor = short > 0
    if number and notes.chance_at != player.stock_size:
        notes.chance_at = player.stock_size
        tallies.chances[number] += 1
        tallies.too_poor[number] += short > 0
        tallies.chips_short[number] += short


@inlined
def _see_door_open(event: Event, notes: _Notes, tallies: _Tallies) -> None:
    turn, paid_on, payout = min(event.turn, LATE), notes.paid_on_turn[event.place], event.amount
    wait = min(event.turn - paid_on, LATE) if paid_on else LATE + 1
    tallies.doors_by_turn[turn] += 1
    tallies.doors_by_wait[wait] += 1
    tallies.doors_by_standing[notes.standing] += 1
    if payout:
        notes.paid_on_turn[event.place] = event.turn
        tallies.paid_by_turn[turn] += payout
        tallies.paid_by_wait[wait] += payout
        tallies.paid_by_standing[notes.standing] += payout
    else:
        tallies.empty_by_turn[turn] += 1
        tallies.empty_by_wait[wait] += 1
        tallies.empty_by_standing[notes.standing] += 1


@inlined
def _follow(state: RawState, events: ArrayOf[Event], notes: _Notes, tallies: _Tallies) -> None:
    for event in events:
        if event.kind == TURN_BEGAN:
            _begin_turn(state.table, notes, tallies)
        elif event.kind == BOUGHT:
            tallies.spent_by_standing[notes.standing] += event.amount
        elif event.kind == DOOR_PAID:
            _see_door_open(event, notes, tallies)
        elif event.kind in (DISCARDED, PASSED):
            tallies.turns_ended_too_poor += notes.is_too_poor
    if not state.table.over:
        _check_means(state, notes, tallies)


CHIPS = Observer(_follow, _Notes, _Tallies, needs="door_paid")
