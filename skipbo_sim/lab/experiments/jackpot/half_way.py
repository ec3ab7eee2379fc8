"""Observers that note who leads and who is last at half way, and see whether they go on to win.

Half way is the start of the first turn at which somebody has played half their stock. That is known
when it comes, so a game reaches the same position whatever is changed from then on. Luck counts
from then on too: what came before picked the leader, and so does not average zero.
"""

from typing import Any

from skipbo_sim.analysis.common.race import last_of, leader_of
from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import GAME_ENDED, TURN_BEGAN, Event
from skipbo_sim.engine.observers import Observer
from skipbo_sim.games.jackpot.cards import JACKPOT, TOP_NUMBER, number_of
from skipbo_sim.games.jackpot.deck import add_to_hand, take_from_hand
from skipbo_sim.games.jackpot.state import RawState
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int32, Record


class _Notes(Record):
    is_past: bool
    leader: Int32
    last: Int32
    leaders_luck: Int32  # Up to half way, in LUCK_STEPS.
    lasts_luck: Int32


class Tallies(Record):
    """Games with a player alone in that place at half way, and how they ended."""

    lasts: int
    lasts_won: int
    lasts_unfinished: int
    lasts_luck: int
    leaders: int
    leaders_won: int
    leaders_unfinished: int
    leaders_luck: int


@inlined
def _follow(state: Any, events: ArrayOf[Event], notes: _Notes, tallies: Tallies) -> None:
    table, luck = state.table, state.log.luck.steps
    for event in events:
        if event.kind == TURN_BEGAN and not notes.is_past:
            notes.leader = leader_of(table.seats, table.players)
            notes.last = last_of(table.seats, table.players)
            notes.leaders_luck = luck[max(notes.leader, 0)]
            notes.lasts_luck = luck[max(notes.last, 0)]
            for seat in range(table.players):
                notes.is_past |= 2 * table.seats[seat].stock_size <= table.rules.stock_size[seat]
        elif event.kind == GAME_ENDED and notes.is_past:
            if notes.last != NOBODY:
                tallies.lasts += 1
                tallies.lasts_won += event.seat == notes.last
                tallies.lasts_unfinished += event.seat == NOBODY
                tallies.lasts_luck += luck[notes.last] - notes.lasts_luck
            if notes.leader != NOBODY:
                tallies.leaders += 1
                tallies.leaders_won += event.seat == notes.leader
                tallies.leaders_unfinished += event.seat == NOBODY
                tallies.leaders_luck += luck[notes.leader] - notes.leaders_luck


@inlined
def _make_cards_plain(state: RawState) -> None:
    """Every Jackpot card becomes its plain twin where it lies, so the same numbers are drawn."""
    table = state.table
    for place in range(len(state.deck)):
        state.deck[place] = number_of(state.deck[place])
    for seat in range(table.players):
        table.seats[seat].stock_top = number_of(table.seats[seat].stock_top)
    for number in range(1, TOP_NUMBER + 1):
        table.rules.jackpot_cards_per_number[number - 1] = 0
        table.set_aside[number] += table.set_aside[number + JACKPOT]
        table.set_aside[number + JACKPOT] = 0
        for pile in table.piles:
            pile.cards[number] = number_of(pile.cards[number])
        for hand in state.hands:
            for _ in range(hand.copies[number + JACKPOT]):
                take_from_hand(hand, number + JACKPOT)
                add_to_hand(hand, number)


@inlined
def _end_jackpots(state: RawState, events: ArrayOf[Event], notes: _Notes, tallies: Tallies) -> None:
    was_past = notes.is_past
    _follow(state, events, notes, tallies)
    if notes.is_past and not was_past:
        _make_cards_plain(state)


AS_USUAL = Observer(_follow, _Notes, Tallies, needs="door_paid")
NO_JACKPOTS_AFTER = Observer(_end_jackpots, _Notes, Tallies, needs="door_paid")
