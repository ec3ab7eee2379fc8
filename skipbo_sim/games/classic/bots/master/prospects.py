"""More of what classic's network is told: what each side can get to, digging card by card."""

from skipbo_sim.bots.network.features import BLOCK, ActiveFeatures, tell, tell_if
from skipbo_sim.engine.contract import TURN_ENDS, TURNS_UP, next_seat
from skipbo_sim.games.classic.bots.distance import as_bytes
from skipbo_sim.games.classic.bots.master.digging import card_in, layer
from skipbo_sim.games.classic.bots.master.features import FEATURES, tell_own_cards, tell_table
from skipbo_sim.games.classic.bots.master.foresight import Position, dug_out_by
from skipbo_sim.games.classic.bots.targets import has_wild_stock_card, stock_numbers, target_of
from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    HAND_SIZE,
    MAX_HAND,
    NO_CARD,
    TOP_NUMBER,
    WILD,
    card_at,
    cards_in,
)
from skipbo_sim.games.classic.legal import numbers_needed
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.shared.race_features import OUTCOMES, side_stock, side_to_move
from skipbo_sim.games.shared.reach import (
    FAR,
    just_below,
    numbers_below,
    reach_past,
    reach_with,
    steps_from_a_pile,
    steps_past_nearest,
    steps_to,
    way_up_to,
    ways_up_to,
)
from skipbo_sim.native.bits import has, how_many, int64
from skipbo_sim.native.jit import inlined

_NUMBERS = (1 << WILD) - 2
# The words of `active.basis`: what the table's features follow from, and three things they found.
_TABLE, _THEIR_CARD, _THEIR_GAPS, _THEIR_GAPS_IF_BLOCKED = range(4)
_FIRST_OWN = BLOCK  # The table's features take fewer. A fixed place saves counting.

_of, _remembered = FEATURES.of, FEATURES.remembered
_NEXT_FAILED = _remembered("next_failed", gaps=6, then=7, cards=HAND_SIZE)
_NEXT_FAILED_ON = _remembered("next_failed_on", gaps=6, same_gaps=5, has_them_all=2)
_NEXT_WAITED = _remembered("next_waited", gaps=5, waited=5, held_in_threes=6)
_NEXT_DISCARD = _remembered("next_discard", gaps=4, to_stock=FAR + 1)
_NEXT_DIGS = _of("next_digs", gaps=7, nearest=FAR, outcome=OUTCOMES)
_NEXT_DIGS_TO = _of("next_digs_to", free=13, with_a_wild=13)
_NEXT_BLOCKS = _of("next_blocks", gaps=5, nearest=8, ends=2)
_NEXT_STACKS = _of("next_stacks", on_top=5, more_under=5, pairs=6)
_NEXT_BELOW_STOCK = _of("next_below_stock", held=16, nearest=7)
_STOCKS_APART = _of("stocks_apart", steps=FAR + 1, nearest=8, ends=2)
_DIGS = _of("digs", gaps=7, wilds=4, outcome=OUTCOMES)
_DIGS_FAR = _of("digs_far", gaps=5, nearest=FAR, ends=2)
_DIGS_AND_DRAWS = _of("digs_and_draws", gaps_left=5, cards=HAND_SIZE + 1, outcome=OUTCOMES)
_BELOW_STOCK = _of("below_stock", held=16, nearest=6, ends=2)
_BLOCK = _of("block", gaps=5, wilds=3, their_gaps=5)
_BLOCK_GAIN = _of("block_gain", gaps_left=4, their_gaps=4, then=6)
_BELOW_NEXT = _of("below_next", held=4, their_gaps=6, outcome=OUTCOMES)
_DIGS_TO = _of("digs_to", numbers=13, wilds=3, outcome=OUTCOMES)
_DIGS_WITH_A_WILD_TO = _of("digs_with_a_wild_to", numbers=13, wilds=3, outcome=OUTCOMES)
_PLAYING_OUT = _of("playing_out", gaps_and_twins=21, wilds=4, outcome=OUTCOMES)
_STACK_UNDER = _of("stack_under", to_stock=FAR + 1, above_pile=6, is_top_free=2)
_BOTH_STOCKS = _of("both_stocks", gaps=6, more_for_other=5, outcome=OUTCOMES)
_BOTH_STOCKS_WILDS = _of("both_stocks_wilds", gaps=6, wilds_and_wild_top=6, outcome=OUTCOMES)
_PARTNER = _of("partner", gaps=6, cards=HAND_SIZE, ends=2)
_SHORTER_STOCK = _of("shorter_stock", cards=8, longer_by=12)
_NEXT_BOTH_STOCKS = _of("next_both_stocks", gaps=6, more_for_other=5, ends=2)


@inlined
def _gaps_to_both(position: Position, seat: int, needed: int, at_hand: int) -> tuple[int, int]:
    """For the side's easier stock card, and how many more the other takes."""
    first, second = stock_numbers(position.table, seat)
    to_first = how_many(way_up_to(needed, first) & ~at_hand)
    to_second = how_many(way_up_to(needed, second) & ~at_hand) if second != first else FAR
    return min(to_first, to_second), abs(to_first - to_second)


@inlined
def _tell_last_turn(position: Position, active: ActiveFeatures, theirs: int, gaps: int) -> None:
    """Whoever stopped short of their stock card lacked what it took."""
    table, then, count = position.table, position.lacked, how_many(gaps)
    rival, last = table.seats[next_seat(table)], table.last_turns[next_seat(table)]
    is_known = last.needed != 0
    tell_if(active, is_known, _NEXT_FAILED, count, how_many(then), rival.hand_size)
    tell_if(active, is_known, _NEXT_FAILED_ON, count, how_many(then & gaps), then & ~gaps == 0)
    tell_if(active, is_known, _NEXT_WAITED, count, last.waited, last.held_for // 3)
    tell_if(active, is_known, _NEXT_DISCARD, count, steps_to(last.discarded, theirs))


@inlined
def _tell_next_player(position: Position, active: ActiveFeatures, target: int, needed: int) -> None:
    table, seat, ends = position.table, next_seat(position.table), position.outcome == TURN_ENDS
    theirs, dug = target_of(table, seat), dug_out_by(position, seat, needed)
    way, own_way, free = (
        way_up_to(needed, theirs),
        way_up_to(needed, target),
        reach_with(needed, dug),
    )
    if_blocked = numbers_below(theirs, steps_past_nearest(needed, theirs))
    active.basis[_THEIR_CARD], active.basis[_THEIR_GAPS] = theirs, how_many(way & ~dug)
    active.basis[_THEIR_GAPS_IF_BLOCKED] = how_many(if_blocked & ~dug)
    _tell_last_turn(position, active, theirs, way & ~dug)
    tell(active, _NEXT_DIGS, how_many(way & ~dug), how_many(way), position.outcome)
    tell(active, _NEXT_DIGS_TO, how_many(free), how_many(reach_past(free, _NUMBERS, dug)))
    is_number, to_block = NO_CARD < target < WILD, how_many((own_way | 1 << target) & ~dug)
    tell_if(active, is_number, _NEXT_BLOCKS, to_block, how_many(own_way), ends)
    tell_if(active, is_number, _STOCKS_APART, steps_to(target, theirs), how_many(own_way), ends)
    tops = layer(position.uppers[seat], 0) & _NUMBERS
    upper = tops | layer(position.uppers[seat], 1) & _NUMBERS
    pairs = how_many(upper & (upper | upper << TOP_NUMBER) >> 1)
    tell(active, _NEXT_STACKS, how_many(tops), how_many(upper & ~tops), pairs)
    tell_if(active, theirs < WILD, _NEXT_BELOW_STOCK, just_below(upper, theirs, 4), how_many(way))
    if table.rules.partners:
        gaps, more = _gaps_to_both(position, seat, needed, dug)
        tell(active, _NEXT_BOTH_STOCKS, gaps, more, ends)


@inlined
def _tell_partners(
    position: Position, active: ActiveFeatures, needed: int, at_hand: int, wilds: int
) -> None:
    table, seat, outcome = position.table, int64(position.table.seat), position.outcome
    player, partner = table.seats[seat], table.seats[partner_of(table, seat)]
    gaps, more = _gaps_to_both(position, seat, needed, at_hand)
    shows = stock_numbers(table, seat)[0] < WILD
    tell_if(active, shows, _BOTH_STOCKS, gaps, more, outcome)
    means = 2 * min(wilds, 2) + has_wild_stock_card(table)
    tell(active, _BOTH_STOCKS_WILDS, gaps if shows else FAR, means, outcome)
    gaps = _gaps_to_both(position, seat, needed, dug_out_by(position, seat, needed))[0]
    tell_if(active, shows, _PARTNER, gaps, partner.hand_size, outcome == TURN_ENDS)
    shorter = min(player.stock_size, partner.stock_size)
    tell(active, _SHORTER_STOCK, shorter, abs(int64(player.stock_size) - partner.stock_size))


@inlined
def _tell_blocking(
    position: Position, active: ActiveFeatures, needed: int, at_hand: int, on_top: int, wilds: int
) -> None:
    """To build past the next player's stock card."""
    theirs, their_gaps = active.basis[_THEIR_CARD], active.basis[_THEIR_GAPS]
    gaps = how_many((way_up_to(needed, theirs) | 1 << theirs) & ~at_hand)
    may_block, then = theirs < WILD and position.outcome != TURN_ENDS, _THEIR_GAPS_IF_BLOCKED
    tell_if(active, may_block, _BLOCK, gaps, wilds, their_gaps)
    left = gaps - wilds + 1 if gaps else 0
    tell_if(active, may_block, _BLOCK_GAIN, left, their_gaps, active.basis[then])
    near = just_below(on_top, theirs + 1, 2)
    tell_if(active, theirs < WILD, _BELOW_NEXT, near, their_gaps, position.outcome)


@inlined
def _tell_own_ways(
    position: Position, active: ActiveFeatures, target: int, needed: int, wilds_held: int
) -> None:
    table, outcome, ends = position.table, position.outcome, position.outcome == TURN_ENDS
    uppers, cards = position.uppers[table.seat], int64(table.seats[table.seat].hand_size)
    held, tops = cards_in(position.hand.queue) & _NUMBERS, layer(uppers, 0)
    wilds, on_top = wilds_held + has(tops, WILD), held | tops & _NUMBERS
    at_hand = held | dug_out_by(position, int64(table.seat), needed)
    is_number, way = NO_CARD < target < WILD, way_up_to(needed, target)
    gaps, free = how_many(way & ~at_hand), reach_with(needed, at_hand)
    tell_if(active, is_number, _DIGS, gaps, wilds, outcome)
    tell_if(active, is_number, _DIGS_FAR, gaps, how_many(way), ends)
    tell_if(active, is_number, _DIGS_AND_DRAWS, gaps - wilds, cards, outcome)
    tell_if(active, is_number, _BELOW_STOCK, just_below(on_top, target, 4), how_many(way), ends)
    _tell_blocking(position, active, needed, at_hand, on_top, wilds)
    tell(active, _DIGS_TO, how_many(free), wilds, outcome)
    tell(
        active, _DIGS_WITH_A_WILD_TO, how_many(reach_past(free, _NUMBERS, at_hand)), wilds, outcome
    )
    gaps, twins = how_many(ways_up_to(needed, held) & ~at_hand), cards - wilds_held - how_many(held)
    tell(active, _PLAYING_OUT, 3 * min(gaps, 6) + min(twins, 2), wilds, outcome)
    for pile in range(DISCARD_PILES):
        under, is_free = card_in(uppers, pile, 1), has(free, card_in(uppers, pile, 0))
        to_stock, above = steps_to(under, target), steps_from_a_pile(needed, under)
        tell_if(active, NO_CARD < under < WILD, _STACK_UNDER, to_stock, above, is_free)
    if table.rules.partners:
        _tell_partners(position, active, needed, at_hand, wilds)


@inlined
def _copies_in(queue: int) -> int:
    """Four bits for each card count its copies."""
    copies = 0
    for place in range(HAND_SIZE):
        copies += 1 << CARD_BITS * card_at(queue, place)
    if queue >> CARD_BITS * HAND_SIZE:
        for place in range(HAND_SIZE, MAX_HAND):
            copies += 1 << CARD_BITS * card_at(queue, place)
    return copies


@inlined
def describe(position: Position, active: ActiveFeatures) -> None:
    """The table's features stay from one discard to the next."""
    table, needed, copies = (
        position.table,
        numbers_needed(position.table),
        _copies_in(position.hand.queue),
    )
    target = target_of(table, table.seat) * (position.outcome != TURNS_UP)
    basis = (as_bytes(table.needs) << 4 | target) << 4 | position.outcome
    basis = basis << 16 | side_stock(table, side_to_move(table))
    if active.basis[_TABLE] != basis:
        tell_table(position, active, target, needed)
        _tell_next_player(position, active, target, needed)
        active.basis[_TABLE] = basis
    active.count = _FIRST_OWN
    tell_own_cards(position, active, target, needed, copies)
    _tell_own_ways(position, active, target, needed, copies >> CARD_BITS * WILD)
