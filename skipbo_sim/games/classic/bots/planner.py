"""A bot that tries out lines of plays from its hand and discard piles, and starts on the best."""

import numpy as np

from skipbo_sim.core.bits import has
from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.engine import next_seat
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.options import Option, options_layout
from skipbo_sim.core.records import Record, clear_record, copy_record, layout, read_as, scratch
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
from skipbo_sim.games.classic.state import DISCARDED, Hand, Table

PARAMETERS = (
    Option("positions", 40, "Most positions looked at for one move", 1, 1000),
    Option("wild_cost", 120, "Points lost by playing a wild", 0, 500),
    Option("hand_card", 10, "Points for a card played from the hand", -100, 100),
    Option("discarded_card", -10, "Points for a card played from a discard pile", -100, 100),
    Option("new_hand", 55, "Points for emptying the hand", 0, 500),
    Option("blocking", 250, "Points lost by leaving the next player's stock card playable", 0, 999),
)
_WEIGHTS = options_layout(PARAMETERS)

_REACHING_THE_STOCK = 1_000_000
_ENDING_A_STALL = 2000  # For each card played. More than any parameters can set against it.

# Where some plays lead, their points, and the first of them. `_POSITION` overlays the front.
_LINE = layout(
    needs=(np.uint8, PILES),
    queue=np.int32,
    discards=(DISCARDED, DISCARD_PILES),
    points=np.int32,
    first=np.int32,
)
_POSITION = layout(needs_and_queue=np.uint64, discards=np.uint64)
_MAX_WAITING = 128
_SEARCH = layout(
    waiting=np.int64, seen=layout(marks=(np.uint16, 256)), lines=(_LINE, _MAX_WAITING + 1)
)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _is_new(search: Record, line: Record) -> bool:
    """Plays in another order often lead to the same position. A small hash table spots most."""
    position = read_as(line, _POSITION)
    mixed = (position.needs_and_queue * _MIXER + position.discards) * _MIXER
    slot, mark = mixed >> np.uint64(56), np.uint16(mixed >> np.uint64(40) | np.uint64(1))
    new = search.seen.marks[slot] != mark
    search.seen.marks[slot] = mark
    return new


@inlined
def _build_on(line: Record, pile: int) -> None:
    line.needs[pile] = line.needs[pile] % TOP_NUMBER + 1


@compiled
def _try_later(search: Record, line: Record, move: int, table: Table, weights: Record) -> None:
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
def _branch(search: Record, line: Record, nearest: int, table: Table, weights: Record) -> None:
    """The pile nearest to the stock card goes in last, so that it is tried first."""
    held, tops = cards_in(line.queue), discard_tops(line)
    for after in range(1, PILES + 1):
        pile = (nearest + after) % PILES
        card = line.needs[pile] if has(held | tops, line.needs[pile]) else WILD
        if has(held, card):
            _try_later(search, line, play(card, FROM_HAND, pile), table, weights)
        for source in range(DISCARD_PILES if has(tops, card) else 0):
            if line.discards[source].card == card:
                _try_later(search, line, play(card, source, pile), table, weights)


@inlined
def _danger(line: Record, table: Table, weights: Record) -> int:
    """Halved for each card that the next player would have to find in their hand."""
    rival = table.seats[next_seat(table)]
    if rival.stock_top == WILD:
        return 0
    return weights.blocking >> fewest_missing(line.needs, rival.stock_top, discard_tops(rival))


@inlined
def _safest_pile(line: Record, table: Table, weights: Record) -> int:
    safest, least = 0, weights.blocking + 1
    for pile in range(PILES):
        _build_on(line, pile)
        danger = _danger(line, table, weights)
        if danger < least:
            safest, least = pile, danger
        line.needs[pile] = table.needs[pile]
    return safest


@inlined
def _first_of_best_line(line: Record, table: Table, weights: Record) -> int:
    """Depth first. A line ends where unseen cards come up: at the stock card or a new hand."""
    target, has_hand = table.seats[table.seat].stock_top, line.queue != 0
    search = scratch(_SEARCH)
    clear_record(search.seen)
    search.waiting = 0
    best, most = NO_MOVE, -_REACHING_THE_STOCK
    for _ in range(weights.positions):
        nearest, draws = nearest_pile(line.needs, target), has_hand and line.queue == 0
        points = line.points + weights.new_hand * draws
        if line.needs[nearest] == target:
            points += _REACHING_THE_STOCK
        else:
            points -= _danger(line, table, weights)
            if not draws:
                _branch(search, line, nearest, table, weights)
        if points > most:
            best, most = line.first, points
        if search.waiting == 0:
            break
        search.waiting -= 1
        copy_record(line, search.lines[search.waiting])
    return best


@compiled
def _plan(table: Table, hand: Hand, weights: Record) -> int:
    player, line = table.seats[table.seat], scratch(_LINE)
    for pile in range(PILES):
        if table.needs[pile] == player.stock_top:
            return play(player.stock_top, FROM_STOCK, pile)
        line.needs[pile] = table.needs[pile]
    if player.stock_top == WILD:
        return play(WILD, FROM_STOCK, _safest_pile(line, table, weights))
    for pile in range(DISCARD_PILES):
        copy_record(line.discards[pile], player.discards[pile])
    line.queue, line.points, line.first = hand.queue, 0, NO_MOVE
    return _first_of_best_line(line, table, weights) or orderly_discard(table, hand)


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    return _plan(table, hand, read_as(mind.bot.parameters, _WEIGHTS))


BOT = Bot(
    "planner",
    "Searches its hand and discard piles for a way to its stock card, keeps its discard piles in"
    " order, and blocks the next player.",
    choose,
    PARAMETERS,
)
