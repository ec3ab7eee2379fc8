"""What classic Skip-Bo's network is told. Piles are told alike, so their order doesn't matter.

Partners are told as one player, with both their stocks, and the stock card that is nearer.
"""

from skipbo_sim.bots.network.features import ActiveFeatures, Features, tell, tell_if
from skipbo_sim.engine.contract import TURN_ENDS, next_seat
from skipbo_sim.games.classic.bots.master.digging import card_in, layer
from skipbo_sim.games.classic.bots.master.foresight import Position
from skipbo_sim.games.classic.bots.targets import target_of
from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    HAND_SIZE,
    NO_CARD,
    WILD,
    cards_in,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, MAX_SEATS, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.race_features import OUTCOMES, race_teller, side_stock, side_to_move
from skipbo_sim.games.shared.reach import (
    FAR,
    reach_past,
    reach_with,
    steps_from_a_pile,
    steps_to,
)
from skipbo_sim.games.shared.ways import numbers_on_the_way
from skipbo_sim.native.bits import has, how_many, lowest, without_lowest
from skipbo_sim.native.jit import inlined

_CARDS = WILD + 1  # With 0 for no card, or a stock card that is not known yet.
_NUMBERS = (1 << WILD) - 2

FEATURES = Features(128)
_of = FEATURES.of
_tell_race = race_teller(FEATURES, 30, MAX_SEATS, card_worth=1.3)
_LEFT_TO_DRAW = _of("left_to_draw", cards_in_eights=8, wild_plenty=10)
_STOCK_CARD = _of("stock_card", number=_CARDS, outcome=OUTCOMES)
_HAND = _of("hand", cards=HAND_SIZE + 1, wilds=5, outcome=OUTCOMES)
_STUCK_CARDS = _of("stuck_cards", stuck=HAND_SIZE + 1, wilds=3, outcome=OUTCOMES)
_NUMBERS_AT_HAND = _of("numbers_at_hand", numbers=13, outcome=OUTCOMES)
_BURIED = _of("buried", numbers=9, wild_on_top=2, wild_buried=2)
_FREE_REACH = _of("free_reach", numbers=13, outcome=OUTCOMES)
_WILD_REACH = _of("wild_reach", numbers=13, wilds=3, outcome=OUTCOMES)
_GAPS = _of("gaps", gaps=8, wilds=4, ends=2)
_TWO_WAYS = _of("two_ways", gaps=6, more_on_second=4, ends=2)
_GAP_PLENTY = _of("gap_plenty", gaps=4, plenty=8)
_PILE = _of("pile", needs=13, outcome=OUTCOMES)
_PILE_BETWEEN = _of("pile_between", to_stock=FAR + 1, to_next_stock=FAR + 1, ends=2)
_STACK_TOP = _of("stack_top", top=_CARDS, under=_CARDS)
_STACK_PLACE = _of("stack_place", to_stock=FAR + 1, above_pile=6, covers_a_gap=2)
_STACK_ORDER = _of("stack_order", height=8, breaks=4, in_order=4)
_NUMBER = _of("number", number=13, copies=3, is_on_a_stack=2)
_NUMBER_TO_STOCK = _of("number_to_stock", to_stock=FAR + 1, above_pile=5, ends=2)
_NEXT_STOCK_CARD = _of("next_stock_card", number=_CARDS, hand=HAND_SIZE)
_NEXT_GAPS = _of("next_gaps", gaps=8, nearest=8, outcome=OUTCOMES)
_NEXT_TWO_WAYS = _of("next_two_ways", gaps=5, more_on_second=4, ends=2)
_NEXT_HAND = _of("next_hand", gaps=6, cards=HAND_SIZE, wild_on_top=2)
_NEXT_PLENTY = _of("next_plenty", gaps=4, plenty=8)
_NEXT_REACH = _of("next_reach", numbers=13, ends=2)
_NEXT_OFFERS = _of("next_offers", numbers=11)
_RIVAL = _of("rival", seats_on=MAX_SEATS, lead=17)
_RIVAL_GAPS = _of("rival_gaps", seats_on=MAX_SEATS, gaps=5)


@inlined
def _ways(table: Table, top: int, cards: int) -> tuple[int, int, int]:
    """The numbers that `cards` lack on the best way to a stock card, and how many more the next
    best lacks. Also the fewest steps. For a wild or unknown card, all are 0."""
    gaps, second, nearest = _NUMBERS, FAR, FAR
    for pile in range(PILES):
        way = numbers_on_the_way(table.needs[pile], top) * (NO_CARD < top < WILD)
        second = min(second, max(how_many(gaps), how_many(way & ~cards)))
        gaps = way & ~cards if how_many(way & ~cards) < how_many(gaps) else gaps
        nearest = min(nearest, how_many(way))
    return gaps, second - how_many(gaps), nearest


@inlined
def _partners_offers(position: Position, seat: int) -> int:
    table = position.table
    return position.offers[partner_of(table, seat)] if table.rules.partners else 0


@inlined
def _tell_hand(
    position: Position, active: ActiveFeatures, target: int, needed: int, copies: int
) -> int:
    """Returns the numbers that are missing on the way to the stock card."""
    table, outcome, ends = position.table, position.outcome, position.outcome == TURN_ENDS
    player, held = table.seats[table.seat], cards_in(position.hand.queue)
    wilds, offered, buried = copies >> CARD_BITS * WILD, _partners_offers(position, table.seat), 0
    for pile in range(DISCARD_PILES):
        offered |= position.stacks[pile].in_order
        buried |= position.stacks[pile].buried
    at_hand, spare = (held | offered) & _NUMBERS, wilds + has(offered, WILD)
    free = reach_with(needed, at_hand)
    tell(active, _LEFT_TO_DRAW, position.left_to_draw >> 3, position.plenty[WILD])
    tell(active, _STOCK_CARD, target, outcome)
    tell(active, _HAND, player.hand_size, wilds, outcome)
    tell(active, _STUCK_CARDS, player.hand_size - wilds - how_many(held & free), wilds, outcome)
    tell(active, _NUMBERS_AT_HAND, how_many(at_hand), outcome)
    tell(active, _BURIED, how_many(buried & ~at_hand), has(offered, WILD), has(buried, WILD))
    tell(active, _FREE_REACH, how_many(free), outcome)
    tell(active, _WILD_REACH, how_many(reach_past(free, _NUMBERS, at_hand)), spare, outcome)
    gaps, more, _ = _ways(table, target, at_hand)
    is_number = NO_CARD < target < WILD
    tell_if(active, is_number, _GAPS, how_many(gaps), spare, ends)
    tell_if(active, is_number, _TWO_WAYS, how_many(gaps), more, ends)
    tell_if(active, gaps != 0, _GAP_PLENTY, how_many(gaps) - 1, position.plenty[lowest(gaps) & 15])
    return gaps


@inlined
def _tell_stack(
    position: Position, active: ActiveFeatures, target: int, needed: int, gaps: int, pile: int
) -> None:
    stack = position.stacks[pile]
    top, under = card_in(stack.upper, 0, 0), card_in(stack.upper, 0, 1)
    to_stock, above = steps_to(top, target), steps_from_a_pile(needed, top)
    tell(active, _STACK_TOP, top, under)
    tell_if(active, has(_NUMBERS, top), _STACK_PLACE, to_stock, above, stack.buried & gaps)
    tell(active, _STACK_ORDER, stack.height, stack.breaks, how_many(stack.in_order) - 1)


@inlined
def _tell_cards(
    position: Position, active: ActiveFeatures, target: int, needed: int, copies: int, gaps: int
) -> None:
    ends, numbers = position.outcome == TURN_ENDS, position.numbers_at_first
    _tell_stack(position, active, target, needed, gaps, 0)
    _tell_stack(position, active, target, needed, gaps, 1)
    _tell_stack(position, active, target, needed, gaps, 2)
    _tell_stack(position, active, target, needed, gaps, 3)
    tops = layer(position.uppers[position.table.seat], 0)
    for _ in range(HAND_SIZE):
        number, numbers = lowest(numbers) & 15, without_lowest(numbers)
        held = (copies >> CARD_BITS * number & 15) * (number != NO_CARD)
        to_stock, above = steps_to(number, target), steps_from_a_pile(needed, number)
        tell_if(active, held > 0, _NUMBER, number, held - 1, has(tops, number))
        tell_if(active, held > 0, _NUMBER_TO_STOCK, to_stock, above, ends)


@inlined
def _tell_next_player(position: Position, active: ActiveFeatures, target: int, needed: int) -> None:
    table, ends = position.table, position.outcome == TURN_ENDS
    rival, offered = table.seats[next_seat(table)], position.offers[next_seat(table)]
    theirs, offered = (
        target_of(table, next_seat(table)),
        offered | _partners_offers(position, next_seat(table)),
    )
    for pile in range(PILES):
        to_stock = steps_to(table.needs[pile], target)
        tell(active, _PILE, table.needs[pile], position.outcome)
        tell(active, _PILE_BETWEEN, to_stock, steps_to(table.needs[pile], theirs), ends)
    gaps, more, nearest = _ways(table, theirs, offered & _NUMBERS)
    count = how_many(gaps)
    tell(active, _NEXT_STOCK_CARD, theirs, rival.hand_size)
    tell(active, _NEXT_GAPS, count, nearest, position.outcome)
    tell(active, _NEXT_TWO_WAYS, count, more, ends)
    tell(active, _NEXT_HAND, count, rival.hand_size, has(offered, WILD))
    tell_if(active, count > 0, _NEXT_PLENTY, count - 1, position.plenty[lowest(gaps) & 15])
    tell(active, _NEXT_REACH, how_many(reach_with(needed, offered & _NUMBERS)), ends)
    tell(active, _NEXT_OFFERS, how_many(offered))


@inlined
def _tell_other_rivals(position: Position, active: ActiveFeatures) -> None:
    table, mover = position.table, side_to_move(position.table)
    for seats_on in range(1, table.sides if table.sides > 2 else 0):
        side = (mover + seats_on) % table.sides
        tell(active, _RIVAL, seats_on, 8 + side_stock(table, side) - side_stock(table, mover))
        if seats_on > 1:
            offered = position.offers[side] | _partners_offers(position, side)
            gaps = _ways(table, target_of(table, side), offered & _NUMBERS)[0]
            tell(active, _RIVAL_GAPS, seats_on, how_many(gaps))


@inlined
def tell_table(position: Position, active: ActiveFeatures, target: int, needed: int) -> None:
    """All that follows from the building piles, the stocks and the others' cards."""
    _tell_race(position, active)
    _tell_next_player(position, active, target, needed)
    _tell_other_rivals(position, active)


@inlined
def tell_own_cards(
    position: Position, active: ActiveFeatures, target: int, needed: int, copies: int
) -> None:
    gaps = _tell_hand(position, active, target, needed, copies)
    _tell_cards(position, active, target, needed, copies, gaps)
