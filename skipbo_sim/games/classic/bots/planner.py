"""A bot that tries out lines of plays from its hand and discard piles, and starts on the best."""

from typing import Annotated

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import next_seat
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.classic.bots.discarding import orderly_discard
from skipbo_sim.games.classic.bots.distance import fewest_missing, nearest_pile
from skipbo_sim.games.classic.cards import TOP_NUMBER, WILD, cards_in, without_oldest
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    NO_MOVE,
    card_of,
    pile_of,
    play,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record, UInt8, UInt64


class _Weights(SettingsRecord):
    positions = option(40, "Most positions looked at for one move", 1, 1000)
    wild_cost = option(120, "Points lost by playing a wild", 0, 500)
    hand_card = option(10, "Points for a card played from the hand", -100, 100)
    discarded_card = option(-10, "Points for a card played from a discard pile", -100, 100)
    new_hand = option(55, "Points for emptying the hand", 0, 500)
    blocking = option(250, "Points lost by leaving the next player's stock card playable", 0, 999)


_REACHING_THE_STOCK = 1_000_000
_ENDING_A_STALL = 2000  # For each card played. More than any parameters can set against it.

_MAX_WAITING = 128
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class _Line(Record):
    """Where some plays lead, their points, and the first of them."""

    needs: Annotated[ArrayOf[UInt8], PILES]
    queue: Int32
    discards: Annotated[ArrayOf[Discarded], DISCARD_PILES]
    points: Int32
    first: Int32


class _Position(Record):
    """The first three fields of a _Line, read as two words."""

    needs_and_queue: UInt64
    discards: UInt64


class _Seen(Record):
    marks: Annotated[ArrayOf[np.uint16], 256]


class _Search(Record):
    waiting: int
    seen: _Seen
    lines: Annotated[ArrayOf[_Line], _MAX_WAITING + 1]


@inlined
def _is_new(search: _Search, line: _Line) -> bool:
    """Plays in another order often lead to the same position. A small hash table spots most."""
    position = read_as(line, _Position)
    mixed = (position.needs_and_queue * _MIXER + position.discards) * _MIXER
    slot, mark = mixed >> np.uint64(56), np.uint16(mixed >> np.uint64(40) | np.uint64(1))
    new = search.seen.marks[slot] != mark
    search.seen.marks[slot] = mark
    return new


@inlined
def _build_on(line: _Line, pile: int) -> None:
    line.needs[pile] = line.needs[pile] % TOP_NUMBER + 1


@compiled
def _try_later(search: _Search, line: _Line, move: int, table: Table, weights: _Weights) -> None:
    longer, card, source = search.lines[search.waiting], card_of(move), source_of(move)
    copy_record(longer, line)
    _build_on(longer, pile_of(move))
    longer.first = line.first or move
    longer.points += _ENDING_A_STALL * (table.idle_turns > 0) - weights.wild_cost * (card == WILD)
    if source == FROM_HAND:
        longer.queue = without_oldest(line.queue, card)
        longer.points += weights.hand_card
    else:
        copy_record(longer.discards[source], table.covered[line.discards[source].under])
        longer.points += weights.discarded_card
    search.waiting += _is_new(search, longer) & (search.waiting < _MAX_WAITING)


@inlined
def _branch(search: _Search, line: _Line, nearest: int, table: Table, weights: _Weights) -> None:
    """The pile nearest to the stock card goes in last, so that it is tried first."""
    held, tops = cards_in(line.queue), discard_tops(line.discards)
    for after in range(1, PILES + 1):
        pile = (nearest + after) % PILES
        card = line.needs[pile] if has(held | tops, line.needs[pile]) else WILD
        if has(held, card):
            _try_later(search, line, play(card, FROM_HAND, pile), table, weights)
        for source in range(DISCARD_PILES if has(tops, card) else 0):
            if line.discards[source].card == card:
                _try_later(search, line, play(card, source, pile), table, weights)


@inlined
def _danger(line: _Line, table: Table, weights: _Weights) -> int:
    """Halved for each card that the next player would have to find in their hand."""
    rival = table.seats[next_seat(table)]
    if rival.stock_top == WILD:
        return 0
    return weights.blocking >> fewest_missing(
        line.needs, rival.stock_top, discard_tops(rival.discards)
    )


@inlined
def _safest_pile(line: _Line, table: Table, weights: _Weights) -> int:
    safest, least = 0, weights.blocking + 1
    for pile in range(PILES):
        _build_on(line, pile)
        danger = _danger(line, table, weights)
        if danger < least:
            safest, least = pile, danger
        line.needs[pile] = table.needs[pile]
    return safest


@inlined
def _must_play_wilds(table: Table, queue: int) -> bool:
    return not table.rules.discard_wilds and cards_in(queue) == 1 << WILD


@inlined
def _first_of_best_line(line: _Line, table: Table, weights: _Weights) -> int:
    """Depth first. A line ends where unseen cards come up: at the stock card or a new hand."""
    target, has_hand = table.seats[table.seat].stock_top, line.queue != 0
    search = scratch(_Search)
    clear_record(search.seen)
    search.waiting = 0
    best, most = NO_MOVE, -_REACHING_THE_STOCK
    for _ in range(weights.positions):
        nearest, draws = nearest_pile(line.needs, target), has_hand and line.queue == 0
        points = line.points + weights.new_hand * draws
        arrives = line.needs[nearest] == target
        if arrives:
            points += _REACHING_THE_STOCK
        else:
            points -= _danger(line, table, weights)
            if not draws:
                _branch(search, line, nearest, table, weights)
        if points > most and (arrives or not _must_play_wilds(table, line.queue)):
            best, most = line.first, points
        if search.waiting == 0:
            break
        search.waiting -= 1
        copy_record(line, search.lines[search.waiting])
    return best


@compiled
def _plan(table: Table, hand: Hand, weights: _Weights) -> int:
    player, line = table.seats[table.seat], scratch(_Line)
    for pile in range(PILES):
        if table.needs[pile] == player.stock_top:
            return play(player.stock_top, FROM_STOCK, pile)
        line.needs[pile] = table.needs[pile]
    if player.stock_top == WILD:
        return play(WILD, FROM_STOCK, _safest_pile(line, table, weights))
    for pile in range(DISCARD_PILES):
        copy_record(line.discards[pile], player.discards[pile])
    line.queue, line.points, line.first = hand.queue, 0, NO_MOVE
    first = _first_of_best_line(line, table, weights)
    if not first and _must_play_wilds(table, hand.queue):  # The search ran out of positions.
        return play(WILD, FROM_HAND, nearest_pile(table.needs, player.stock_top))
    return first or orderly_discard(table, hand)


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return _plan(table, hand, read_as(agent.bot.parameters, _Weights))


BOT = Bot(
    "planner",
    "Searches its hand and discard piles for a way to its stock card, keeps its discard piles in"
    " order, and blocks the next player.",
    choose,
    options_of(_Weights),
)
