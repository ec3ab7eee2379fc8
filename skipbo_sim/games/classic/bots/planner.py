"""A bot that tries out lines of plays from its hand and discard piles, and starts on the best."""

from typing import Annotated, NamedTuple

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import next_seat
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.games.classic.bots.discarding import orderly_discard
from skipbo_sim.games.classic.bots.distance import (
    ON_EVERY_PILE,
    as_bytes,
    built_on,
    byte_for,
    nearest_in,
    nearest_pile,
    way_to,
)
from skipbo_sim.games.classic.cards import WILD, cards_in, without_oldest
from skipbo_sim.games.classic.discards import discard_tops
from skipbo_sim.games.classic.moves import FROM_HAND, FROM_STOCK, NO_MOVE, play
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.native.bits import either, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Record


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
_MIXER = 0x9E3779B97F4A7C15
_MIX_ONCE, _MIX_TWICE = np.uint64(_MIXER), np.uint64(_MIXER**2 % 2**64)


class _Line(Record):
    """Where some plays lead, their points, and the first of them. Whole words are fastest."""

    needs: int  # See distance.py.
    queue: int
    discards: int  # The top of each pile, as `_packed` gives it.
    points: int
    first: int


class _Seen(Record):
    marks: Annotated[ArrayOf[np.uint16], 256]


class _Search(Record):
    seen: _Seen
    lines: Annotated[ArrayOf[_Line], _MAX_WAITING + 1]


class _Threat(NamedTuple):
    """The next player's stock card and top discards, and the points lost if the card can go."""

    card: int
    tops: int
    points: int


@inlined
def _packed(top: Discarded, source: int) -> int:
    return (int64(top.card) | int64(top.under) << 8) << 16 * source


@inlined
def _uncovered(discards: int, source: int, table: Table) -> int:
    under = table.covered[byte_for(2 * source + 1, discards)]
    return discards & ~(0xFFFF << 16 * source) | _packed(under, source)


@inlined
def _is_new(seen: _Seen, line: _Line) -> bool:
    """Plays in another order often lead to the same position. A small hash table spots most."""
    mixed = np.uint64(line.needs | line.queue << 32) * _MIX_TWICE
    mixed += np.uint64(line.discards) * _MIX_ONCE
    slot, mark = mixed >> np.uint64(56), np.uint16(mixed >> np.uint64(40) | np.uint64(1))
    new = seen.marks[slot] != mark
    seen.marks[slot] = mark
    return new


@inlined
def _sources(held: int, tops: int, card: int) -> int:
    """Where the card can come from, as a set: 0 is the hand, and 1 to 4 are the discard piles."""
    return held >> card & 1 | (tops >> DISCARD_PILES * card & (1 << DISCARD_PILES) - 1) << 1


@inlined
def _plays(line: _Line) -> tuple[int, int]:
    """A byte for each pile: its card, which is a wild for want of the number, and its sources."""
    held, tops = cards_in(line.queue), 0
    for source in range(DISCARD_PILES):
        tops |= 1 << DISCARD_PILES * byte_for(2 * source, line.discards) + source
    sources = 0
    for pile in range(PILES):
        sources |= _sources(held, tops, byte_for(pile, line.needs)) << 8 * pile
    wanting = 0x80 * ON_EVERY_PILE - sources >> 7 & ON_EVERY_PILE  # 1 in each byte that was 0.
    cards = line.needs & ~(0xFF * wanting) | WILD * wanting
    return cards, sources | _sources(held, tops, WILD) * wanting


@inlined
def _extend(
    longer: _Line, line: _Line, card: int, place: int, pile: int, table: Table, weights: _Weights
) -> None:
    """`place` is as in `_sources`. Both kinds of play are worked out, to spare the CPU a guess."""
    from_hand, source = place == 0, place - 1 & DISCARD_PILES - 1
    queue, discards = without_oldest(line.queue, card), _uncovered(line.discards, source, table)
    points = line.points + _ENDING_A_STALL * (table.idle_turns > 0)
    points += either(from_hand, weights.hand_card, weights.discarded_card)
    longer.needs = built_on(line.needs, pile)
    longer.queue = either(from_hand, queue, line.queue)
    longer.discards = either(from_hand, line.discards, discards)
    longer.points = points - weights.wild_cost * (card == WILD)
    longer.first = line.first or play(card, either(from_hand, FROM_HAND, source), pile)


@inlined
def _branch(
    search: _Search, waiting: int, line: _Line, nearest: int, table: Table, weights: _Weights
) -> int:
    """Add each longer line. That on the nearest pile goes in last, so that it is tried first."""
    cards, sources = _plays(line)
    in_order = (sources << 32 | sources) >> 8 * (nearest + 1) & 0xFFFFFFFF
    while in_order:
        after, place = lowest(in_order) >> 3, lowest(in_order) & 7
        pile, longer = nearest + 1 + after & PILES - 1, search.lines[np.uint64(waiting)]
        _extend(longer, line, byte_for(pile, cards), place, pile, table, weights)
        waiting += _is_new(search.seen, longer) & (waiting < _MAX_WAITING)
        in_order = without_lowest(in_order)
    return waiting


@inlined
def _threat(table: Table, weights: _Weights) -> _Threat:
    rival = table.seats[next_seat(table)]
    points = weights.blocking * (rival.stock_top != WILD)
    return _Threat(int64(rival.stock_top), int64(discard_tops(rival.discards)), int64(points))


@inlined
def _danger(needs: int, threat: _Threat) -> int:
    """Halved for each card that the next player would have to find in their hand."""
    return threat.points >> how_many(way_to(needs, threat.card) & ~threat.tops)


@inlined
def _safest_pile(needs: int, threat: _Threat) -> int:
    safest, least = 0, threat.points + 1
    for pile in range(PILES):
        danger = _danger(built_on(needs, pile), threat)
        if danger < least:
            safest, least = pile, danger
    return safest


@inlined
def _must_play_wilds(table: Table, queue: int) -> bool:
    return not table.rules.discard_wilds and cards_in(queue) == 1 << WILD


@inlined
def _first_of_best_line(line: _Line, table: Table, weights: _Weights) -> int:
    """Depth first. A line ends where unseen cards come up: at the stock card or a new hand."""
    target, has_hand = int64(table.seats[table.seat].stock_top), line.queue != 0
    search, waiting, threat = scratch(_Search), 0, _threat(table, weights)
    clear_record(search.seen)
    best, most = NO_MOVE, -_REACHING_THE_STOCK
    for _ in range(weights.positions):
        nearest, draws = nearest_in(line.needs, target), has_hand & (line.queue == 0)
        arrives = byte_for(nearest, line.needs) == target
        points = line.points + weights.new_hand * draws + _REACHING_THE_STOCK * arrives
        if points > most and (arrives or not _must_play_wilds(table, line.queue)):
            points -= either(arrives, 0, _danger(line.needs, threat))
            best, most = either(points > most, line.first, best), max(points, most)
        if not (arrives | draws):
            waiting = _branch(search, waiting, line, nearest, table, weights)
        # If the line at the bottom starts like the best, so do all above it.
        if waiting == 0 or search.lines[0].first == best:
            break
        waiting -= 1
        copy_record(line, search.lines[np.uint64(waiting)])
    return best


@compiled
def _plan(table: Table, hand: Hand, weights: _Weights) -> int:
    player, needs = table.seats[table.seat], as_bytes(table.needs)
    top = int64(player.stock_top)
    if top == WILD:
        return play(WILD, FROM_STOCK, _safest_pile(needs, _threat(table, weights)))
    nearest = nearest_pile(table.needs, top)
    if byte_for(nearest, needs) == top:
        return play(top, FROM_STOCK, nearest)
    line = scratch(_Line)
    line.needs, line.queue, line.discards = needs, hand.queue, 0
    line.points, line.first = 0, NO_MOVE
    for source in range(DISCARD_PILES):
        line.discards |= _packed(player.discards[source], source)
    first = _first_of_best_line(line, table, weights)
    if not first and _must_play_wilds(table, hand.queue):  # The search ran out of positions.
        return play(WILD, FROM_HAND, nearest)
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
