"""What only Jackpot's large network is told: what the hand could do, in more detail."""

from skipbo_sim.bots.network.features import ActiveFeatures, tell, tell_if
from skipbo_sim.engine.contract import TURN_ENDS, next_seat
from skipbo_sim.games.jackpot.bots.master.features import FEATURES
from skipbo_sim.games.jackpot.bots.master.foresight import Position
from skipbo_sim.games.jackpot.cards import (
    JACKPOT,
    NO_CARD,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import numbers_for, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.race_features import OUTCOMES
from skipbo_sim.games.shared.reach import (
    just_below,
    reach_past,
    reach_with,
    steps_past_nearest,
    way_up_to,
    ways_up_to,
)
from skipbo_sim.native.bits import how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import inlined

_of = FEATURES.of
_BELOW_STOCK = _of("below_stock", held=16, nearest=7, wilds=3)
_GAPS_TO_FILL = _of("gaps_to_fill", gaps=5, cards=6, wilds_and_ends=6)
_BELOW_NEXT = _of("below_next", held=8, nearest=6, outcome=OUTCOMES)
_BLOCK_PRICE = _of("block_price", gaps_and_nearest=20, price=6, means=4)
_BLOCK_GAIN = _of("block_gain", gaps_left=4, nearest=5, then=7)
_NEXT_MEANS = _of("next_means", nearest=5, number=TOP_NUMBER, chips_in_threes=6)
_PILE_RUN = _of("pile_run", needs=13, held=8, ends=2)
_PILE_WORTH = _of("pile_worth", needs=13, prize=7)
_PRIZE_AT_HAND = _of("prize_at_hand", free=8, bought=8, outcome=OUTCOMES)
_PLAYING_OUT = _of("playing_out", gaps_and_twins=21, wilds=4, outcome=OUTCOMES)
_PLAYING_OUT_PRICE = _of("playing_out_price", price_in_twos=10, chips_in_threes=7, kind=4)
_HAND_SHAPE = _of("hand_shape", pairs=4, twins_and_near=12, outcome=OUTCOMES)


@inlined
def _first_price(table: Table, gaps: int) -> int:
    return price_of(table, min(lowest(gaps), TOP_NUMBER - 1)) if gaps else 0


@inlined
def _tell_stock_cards(position: Position, active: ActiveFeatures, held: int, needed: int) -> None:
    """Getting to the mover's own, and building past the next player's, which blocks it."""
    table, wilds, ends = position.table, position.hand.copies[WILD], position.outcome == TURN_ENDS
    player, rival = table.seats[table.seat], table.seats[next_seat(table)]
    target, theirs = number_of(player.stock_top), number_of(rival.stock_top)
    way, is_number = way_up_to(needed, target), NO_CARD < target < WILD
    tell_if(active, is_number, _BELOW_STOCK, just_below(held, target, 4), how_many(way), wilds)
    gaps = how_many(way & ~held)
    tell_if(active, is_number, _GAPS_TO_FILL, gaps, player.hand_size, 2 * min(wilds, 2) + ends)
    way, is_number = way_up_to(needed, theirs), theirs < WILD
    nearest, missing = how_many(way), (way | 1 << theirs) & ~held
    gaps, price = how_many(missing), _first_price(table, missing)
    can_pay, may_block = worth(player.chips) >= price, is_number and not ends
    near = just_below(held, theirs + 1, 3)
    tell_if(active, is_number, _BELOW_NEXT, near, nearest, position.outcome)
    both = 5 * min(gaps, 3) + min(nearest, 4)
    tell_if(active, may_block, _BLOCK_PRICE, both, price + 1 >> 1, 2 * (wilds > 0) + can_pay)
    then = steps_past_nearest(needed, theirs)
    tell_if(active, may_block, _BLOCK_GAIN, gaps - wilds + 1 - can_pay, nearest, then)
    tell_if(active, is_number, _NEXT_MEANS, nearest, theirs - 1, worth(rival.chips) // 3)


@inlined
def _tell_piles(position: Position, active: ActiveFeatures, held: int) -> None:
    table, jackpots = position.table, position.hand.cards >> JACKPOT & NUMBERS
    on_sale = numbers_for(table, worth(table.seats[table.seat].chips))
    free_prize, bought_prize = 0, 0
    for pile in range(PILES):
        needs, prize = need_of(table, pile), position.prizes[pile] + 2 >> 2
        run = (held | held << TOP_NUMBER) >> needs & 7
        tell(active, _PILE_RUN, needs, run, position.outcome == TURN_ENDS)
        tell(active, _PILE_WORTH, needs, prize)
        free = reach_with(1 << needs, held)
        bought = reach_past(free, on_sale, held) & ~free
        free_prize = max(free_prize, (prize + 1) * (free & jackpots != 0))
        bought_prize = max(bought_prize, (prize + 1) * (bought & jackpots != 0))
    tell_if(active, jackpots != 0, _PRIZE_AT_HAND, free_prize, bought_prize, position.outcome)


@inlined
def _tell_playing_out(position: Position, active: ActiveFeatures, held: int, needed: int) -> None:
    table, outcome, wilds = position.table, position.outcome, int64(position.hand.copies[WILD])
    player, gaps = table.seats[table.seat], ways_up_to(needed, held) & ~held
    twins = min(int64(player.hand_size) - wilds - how_many(held), 2)
    tell(active, _PLAYING_OUT, 3 * min(how_many(gaps), 6) + twins, wilds, outcome)
    price, buys = 0, how_many(gaps) - wilds
    for nth in range(3):
        price, gaps = price + _first_price(table, gaps) * (nth < buys), without_lowest(gaps)
    is_possible, kind = 0 < buys <= 3 and not twins, 2 * (buys > 1) + (outcome == TURN_ENDS)
    tell_if(active, is_possible, _PLAYING_OUT_PRICE, price >> 1, worth(player.chips) // 3, kind)
    twice = held | held << TOP_NUMBER
    near = min(how_many(held & twice >> 2), 3)
    tell(active, _HAND_SHAPE, how_many(held & twice >> 1), 4 * twins + near, outcome)


@inlined
def describe(position: Position, active: ActiveFeatures) -> None:
    held, needed = numbers_among(position.hand.cards), numbers_needed(position.table)
    _tell_stock_cards(position, active, held, needed)
    _tell_piles(position, active, held)
    _tell_playing_out(position, active, held, needed)
