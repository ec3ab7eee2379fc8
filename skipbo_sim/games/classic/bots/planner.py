"""A bot that tries out lines of plays from its hand and discard piles, and starts on the best.

`paired` says whether it has a partner. It is a constant, so a game without pays nothing for them.
"""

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
    first_of_equals,
    nearest_in,
    way_to,
)
from skipbo_sim.games.classic.bots.shortage import (
    cards_are_short,
    gaps_to_close,
    has_closed,
    open_cards,
)
from skipbo_sim.games.classic.bots.targets import (
    has_wild_stock_card,
    nearer,
    side_discard_tops,
    stock_numbers,
    stock_play,
    target_of,
)
from skipbo_sim.games.classic.cards import TOP_NUMBER, WILD, cards_in, without_oldest
from skipbo_sim.games.classic.moves import FROM_HAND, NO_MOVE, PARTNERS, play
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Discarded, Hand, Seat, Table
from skipbo_sim.games.shared.reach import steps_to
from skipbo_sim.games.shared.ways import byte_for
from skipbo_sim.native.bits import either, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, read_as, scratch
from skipbo_sim.native.records import ArrayOf, Record


class _Weights(SettingsRecord):
    positions = option(40, "Most positions that it tries plays from, for one move", 1, 1000)
    wild_cost = option(120, "Points lost by playing a wild", 0, 500)
    hand_card = option(10, "Points for a card played from the hand", -100, 100)
    discarded_card = option(-10, "Points for a card played from a discard pile", -100, 100)
    new_hand = option(55, "Points for emptying the hand", 0, 500)
    blocking = option(250, "Points lost by leaving the next player's stock card playable", 0, 999)
    few_cards = option(18, "Cards in all hands and to draw, below which it won't block", 0, 99)
    closing = option(300, "Points for closing a pile then", 0, 2000)


_REACHING_THE_STOCK = 1_000_000
_ENDING_A_STALL = 20_000  # For playing at all. More than any parameters can set against it.
# While cards are short. A gap is a number that nobody shows, on the way to closing a pile.
_PER_GAP, _MORE_FOR_A_WILD, _LESS_FOR_A_DISCARD = 300, 200, 20
_CATCHING_UP = 20
_LEAD_THAT_DOUBLES_BLOCKING = 16  # In stock cards.

_PARTNERS_PLACE = 1 + DISCARD_PILES  # See `_sources`.
_MAX_WAITING = 128
_MIXER = 0x9E3779B97F4A7C15
_MIX_ONCE, _MIX_TWICE, _MIX_THRICE = (np.uint64(_MIXER**power % 2**64) for power in (1, 2, 3))


class _Line(Record):
    """Where some plays lead, their points, and the first of them. Whole words are fastest."""

    needs: int  # See distance.py.
    queue: int
    discards: int  # The top of each pile, as `_packed` gives it.
    partners: int  # The same for the partner's piles.
    points: int
    first: int


class _Seen(Record):
    marks: Annotated[ArrayOf[np.uint16], 256]


class _Search(Record):
    seen: _Seen
    lines: Annotated[ArrayOf[_Line], _MAX_WAITING + 1]


class _Threat(NamedTuple):
    """The next side's stock cards and top discards, and the points lost if a card can go."""

    card: int
    other_card: int
    tops: int
    points: int


@inlined
def _packed(top: Discarded, source: int) -> int:
    return (int64(top.card) | int64(top.under) << 8) << 16 * source


@inlined
def _packed_tops(player: Seat) -> int:
    discards = 0
    for source in range(DISCARD_PILES):
        discards |= _packed(player.discards[source], source)
    return discards


@inlined
def _uncovered(discards: int, source: int, table: Table) -> int:
    under = table.covered[byte_for(2 * source + 1, discards)]
    return discards & ~(0xFFFF << 16 * source) | _packed(under, source)


@inlined
def _is_new(seen: _Seen, line: _Line, paired: bool) -> bool:
    """Plays in another order often lead to the same position. A small hash table spots most."""
    mixed = np.uint64(line.needs | line.queue << 32) * _MIX_TWICE
    mixed += np.uint64(line.discards + (line.queue >> 32)) * _MIX_ONCE
    mixed += np.uint64(line.partners * paired) * _MIX_THRICE
    slot, mark = mixed >> np.uint64(56), np.uint16(mixed >> np.uint64(40) | np.uint64(1))
    new = seen.marks[slot] != mark
    seen.marks[slot] = mark
    return new


@inlined
def _sources(held: int, tops: int, theirs: int, card: int) -> int:
    """Where the card can come from, as a set: 0 is the hand, 1 to 4 are the discard piles, and 5
    is any of the partner's."""
    own = held >> card & 1 | (tops >> DISCARD_PILES * card & (1 << DISCARD_PILES) - 1) << 1
    return own | (theirs >> card & 1) << _PARTNERS_PLACE


@inlined
def _plays(line: _Line, paired: bool) -> tuple[int, int]:
    """A byte for each pile: its card, which is a wild for want of the number, and its sources."""
    held, tops, theirs = cards_in(line.queue), 0, 0
    for source in range(DISCARD_PILES):
        tops |= 1 << DISCARD_PILES * byte_for(2 * source, line.discards) + source
        theirs |= paired << byte_for(2 * source, line.partners)
    sources = 0
    for pile in range(PILES):
        sources |= _sources(held, tops, theirs, byte_for(pile, line.needs)) << 8 * pile
    wanting = 0x80 * ON_EVERY_PILE - sources >> 7 & ON_EVERY_PILE  # 1 in each byte that was 0.
    cards = line.needs & ~(0xFF * wanting) | WILD * wanting
    sources |= _sources(held, tops, theirs, WILD) * wanting
    return cards, sources & 0xFF * first_of_equals(line.needs)


@inlined
def _extend(
    longer: _Line, line: _Line, card: int, place: int, pile: int, table: Table, weights: _Weights
) -> None:
    """`place` is as in `_sources`. Both kinds of play are worked out, to spare the CPU a guess."""
    from_hand, source = place == 0, place - 1 & DISCARD_PILES - 1
    queue, discards = without_oldest(line.queue, card), _uncovered(line.discards, source, table)
    points = line.points + either(from_hand, weights.hand_card, weights.discarded_card)
    longer.needs = built_on(line.needs, pile)
    longer.queue = either(from_hand, queue, line.queue)
    longer.discards = either(from_hand, line.discards, discards)
    longer.points = points - weights.wild_cost * (card == WILD)
    longer.first = line.first or play(card, either(from_hand, FROM_HAND, source), pile)


@inlined
def _from_partner_instead(longer: _Line, line: _Line, card: int, pile: int, table: Table) -> None:
    source = 0
    while byte_for(2 * source, line.partners) != card:
        source += 1
    longer.discards, longer.partners = line.discards, _uncovered(line.partners, source, table)
    longer.first = line.first or play(card, source, pile) | PARTNERS


@inlined
def _branch(
    search: _Search, waiting: int, line: _Line, nearest: int, table: Table, weights: _Weights,
    paired: bool,
) -> int:  # fmt: skip
    """Add each longer line. That on the nearest pile goes in last, so that it is tried first."""
    cards, sources = _plays(line, paired)
    in_order = (sources << 32 | sources) >> 8 * (nearest + 1) & 0xFFFFFFFF
    while in_order:
        after, place = lowest(in_order) >> 3, lowest(in_order) & 7
        pile, longer = nearest + 1 + after & PILES - 1, search.lines[np.uint64(waiting)]
        _extend(longer, line, byte_for(pile, cards), place, pile, table, weights)
        if paired:
            longer.partners = line.partners
            if place == _PARTNERS_PLACE:
                _from_partner_instead(longer, line, byte_for(pile, cards), pile, table)
        waiting += _is_new(search.seen, longer, paired) & (waiting < _MAX_WAITING)
        in_order = without_lowest(in_order)
    return waiting


@inlined
def _threat(table: Table, weights: _Weights, paired: bool) -> _Threat:
    rival = next_seat(table)
    card = other = int64(table.seats[rival].stock_top)
    if paired:
        card, other = stock_numbers(table, rival)
    return _Threat(card, other, side_discard_tops(table, rival), weights.blocking * (card != WILD))


@inlined
def _danger(needs: int, threat: _Threat) -> int:
    """Halved for each card that the next player would have to find in their hand."""
    gaps = how_many(way_to(needs, threat.card) & ~threat.tops)
    return threat.points >> min(gaps, how_many(way_to(needs, threat.other_card) & ~threat.tops))


@inlined
def _safest_pile(needs: int, threat: _Threat) -> int:
    safest, least = 0, threat.points + 1
    for pile in range(PILES):
        danger = _danger(built_on(needs, pile), threat)
        if danger < least:
            safest, least = pile, danger
    return safest


@compiled
def _pile_to_close(table: Table, hand: Hand) -> int:
    """For a wild: the highest of those that leave the fewest gaps."""
    needs, cards = as_bytes(table.needs), open_cards(table) | cards_in(hand.queue)
    best, most = 0, -_REACHING_THE_STOCK
    for pile in range(PILES):
        need = byte_for(pile, needs)
        gaps = gaps_to_close(built_on(needs, pile), cards) * (need != TOP_NUMBER)
        if need - _PER_GAP * gaps > most:
            best, most = pile, need - _PER_GAP * gaps
    return best


@inlined
def _must_play_wilds(table: Table, queue: int) -> bool:
    return not table.rules.discard_wilds and cards_in(queue) == 1 << WILD


@inlined
def _first_of_best_line(line: _Line, table: Table, weights: _Weights, paired: bool) -> int:
    """Depth first. A line ends where unseen cards come up: at the stock card or a new hand."""
    target, has_hand = int64(table.seats[table.seat].stock_top), line.queue != 0
    search, waiting, threat = scratch(_Search), 0, _threat(table, weights, paired)
    first, second = stock_numbers(table, table.seat)
    shown, for_playing = (
        open_cards(table) if weights.closing else 0,
        _ENDING_A_STALL * (table.idle_turns > 0),
    )
    clear_record(search.seen)
    best, most = NO_MOVE, -_REACHING_THE_STOCK
    budget = int64(weights.positions)
    while True:
        if paired:
            target = nearer(line.needs, first, second)
        nearest, draws = nearest_in(line.needs, target), has_hand & (line.queue == 0)
        arrives = byte_for(nearest, line.needs) == target
        points = line.points + weights.new_hand * draws + _REACHING_THE_STOCK * arrives
        points += for_playing * (line.first != NO_MOVE)
        if shown and has_closed(table, line.needs):
            points += weights.closing
        elif shown:
            points -= _PER_GAP * gaps_to_close(line.needs, shown | cards_in(line.queue))
        if points > most and (arrives or not _must_play_wilds(table, line.queue)):
            points -= either(arrives, 0, _danger(line.needs, threat))
            best, most = either(points > most, line.first, best), max(points, most)
        # Once it has a way to the stock card, a line with far fewer points won't catch up.
        is_dearer = most - _REACHING_THE_STOCK - points > _CATCHING_UP
        if budget and not (arrives | draws | is_dearer):
            more = _branch(search, waiting, line, nearest, table, weights, paired)
            waiting, budget = more, budget - (more > waiting)
        # If the line at the bottom starts like the best, so do all above it.
        if waiting == 0 or search.lines[0].first == best:
            break
        waiting -= 1
        copy_record(line, search.lines[np.uint64(waiting)])
    return best


@inlined
def _plan_for(table: Table, hand: Hand, weights: _Weights, paired: bool) -> int:
    needs, target = as_bytes(table.needs), target_of(table, table.seat)
    nearest = nearest_in(needs, target)
    if byte_for(nearest, needs) == target:
        return stock_play(table, target, nearest)
    if has_wild_stock_card(table):
        if steps_to(byte_for(nearest, needs), target) == 1:
            return stock_play(table, WILD, nearest)
        if weights.closing:
            return stock_play(table, WILD, _pile_to_close(table, hand))
        return stock_play(table, WILD, _safest_pile(needs, _threat(table, weights, paired)))
    line = scratch(_Line)
    line.needs, line.queue, line.points, line.first = needs, hand.queue, 0, NO_MOVE
    line.discards = _packed_tops(table.seats[table.seat])
    line.partners = _packed_tops(table.seats[partner_of(table, table.seat)]) if paired else 0
    first = _first_of_best_line(line, table, weights, paired)
    if not first and _must_play_wilds(table, hand.queue):  # The search ran out of positions.
        return play(WILD, FROM_HAND, nearest)
    return first or orderly_discard(table, hand, target)


@inlined
def _fit_to(table: Table, weights: _Weights) -> None:
    if cards_are_short(table, weights.few_cards):
        weights.blocking = 0
        weights.wild_cost += _MORE_FOR_A_WILD
        weights.discarded_card -= _LESS_FOR_A_DISCARD
        return
    weights.closing = 0
    if not table.rules.partners and table.players > 2:  # Blocking matters most against a leader.
        lead = int64(table.seats[table.seat].stock_size) - table.seats[next_seat(table)].stock_size
        weights.blocking = max(
            0, weights.blocking + weights.blocking * lead // _LEAD_THAT_DOUBLES_BLOCKING
        )


@compiled
def _plan(table: Table, hand: Hand, given: _Weights) -> int:
    weights = scratch(_Weights)
    copy_record(weights, given)
    _fit_to(table, weights)
    if table.rules.partners:
        return _plan_for(table, hand, weights, True)
    return _plan_for(table, hand, weights, False)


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
