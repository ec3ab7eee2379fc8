"""What users' house rules can do in Jackpot. Chips come from the box, and go back to it."""

from typing import Annotated, Any

from skipbo_sim.engine.events import Event
from skipbo_sim.engine.referee import (
    OWN_QUESTIONS,
    Number,
    Operation,
    Question,
    Referee,
    answer_to,
    call_rule,
    code_of,
    how_much,
    note_act,
    seat_named,
)
from skipbo_sim.engine.schema import checked
from skipbo_sim.games.jackpot import unit
from skipbo_sim.games.jackpot.cards import NO_CARD, TOP_NUMBER, WILD, number_of, plain_twin_first
from skipbo_sim.games.jackpot.deck import TURNS, add_to_hand, take_from_hand
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.moves import card_of, from_stock, is_buy, is_pass, is_play
from skipbo_sim.games.jackpot.rules import MAX_HAND, MAX_PRICE, PILES, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, Hand, RawState, Table, Tallies
from skipbo_sim.games.shared.stock_operations import card_operations
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of, scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.support.errors import HouseRuleError

_PRICE, _PAYOUT = OWN_QUESTIONS, OWN_QUESTIONS + 1
_FOR_SALE = TOP_NUMBER - 1
_MOST_CHIPS = 30_000  # In the whole game, so that any count of them fits in 16 bits.
_TOO_MANY_CHIPS = f"put more than {_MOST_CHIPS:,} chips into one game. Have them hand out fewer."

_pile = checked("A pile", 1, PILES)


class _ByNumber(Record):
    listed: Annotated[ArrayOf[Number], _FOR_SALE]


@inlined
def _check_room_for(table: Table, chips: int) -> None:
    for seat in range(table.players):
        chips += unit.worth(table.seats[seat].chips)
    for pile in range(PILES):
        chips += unit.worth(table.slots[pile].holds)
    if chips > _MOST_CHIPS:
        raise HouseRuleError(_TOO_MANY_CHIPS)


@inlined
def give_chips(state: Any, seat: int, count: int) -> int:
    """Give the seat orange chips from the box."""
    who = seat_named(state, seat)
    _check_room_for(state.table, how_much(count))
    unit.add_chips(state.table.seats[who].chips, count, 0)
    state.house_row.house_chips[who] += count
    return count


@inlined
def take_chips(state: Any, seat: int, count: int) -> int:
    """Put chips of that worth into the box, or all that the seat has. Purple ones get change."""
    who = seat_named(state, seat)
    chips = state.table.seats[who].chips
    taken = min(how_much(count), unit.worth(chips))
    purple = (max(0, taken - chips.orange) + PURPLE_WORTH - 1) // PURPLE_WORTH
    unit.add_chips(chips, PURPLE_WORTH * purple - taken, -purple)
    state.house_row.house_chips[who] -= taken
    return taken


@inlined
def drop_chips(state: RawState, pile: int, count: int) -> int:
    """Drop orange chips from the box into the pile's slot."""
    _check_room_for(state.table, how_much(count))
    unit.drop_chips(state, _pile(pile) - 1, count, 0)
    return count


@inlined
def _trade(hand: Hand, number: int, card: int) -> int:
    given = plain_twin_first(hand.cards, number)
    if not has(hand.cards, given):
        return NO_CARD
    take_from_hand(hand, given)
    add_to_hand(hand, card)
    return given


@inlined
def _pay_instead(state: RawState, event: Event, payout: int, tallies: Tallies) -> None:
    """The box makes up the difference. All that was counted of the payout is corrected."""
    held, held_purple = int64(event.amount), int64(event.detail)
    purple = min(held_purple, payout // PURPLE_WORTH)
    _check_room_for(state.table, payout - held)
    more_orange = payout - held - PURPLE_WORTH * (purple - held_purple)
    unit.add_chips(state.table.seats[event.seat].chips, more_orange, purple - held_purple)
    state.row.chips_won[event.seat] += payout - held
    tallies.payouts[min(held, TOP_PAYOUT)] -= 1
    tallies.payouts[min(payout, TOP_PAYOUT)] += 1
    event.amount, event.detail = payout, purple


@inlined
def _review(state: RawState, events: ArrayOf[Event], tallies: Tallies) -> None:
    rule = code_of(state.table).functions[_PAYOUT]
    for place in range(len(events) if rule.address else 0):
        event = events[place]
        if event.kind == DOOR_PAID:
            seat = int64(event.seat)
            payout = answer_to(rule, state.table, state.hands[seat], seat, event.amount)
            note_act(state, _PAYOUT, payout != event.amount)
            _pay_instead(state, event, int64(payout), tallies)


@inlined
def _set_prices(table: Table, hand: Hand) -> bool:
    rule, prices, differs = code_of(table).functions[_PRICE], table.rules.prices, False
    if rule.address:
        numbers, answers = scratch(_ByNumber), scratch(_ByNumber)
        for place in range(_FOR_SALE):  # The rule sees the option's prices, and not its own last.
            numbers.listed[place].value, prices[place] = place + 1, table.house.usual[place]
        given, out = address_of(numbers), address_of(answers)
        call_rule(rule, table, hand, int64(table.seat), given, _FOR_SALE, out)
        for place in range(_FOR_SALE):
            prices[place] = answers.listed[place].value
            differs |= prices[place] != table.house.usual[place]
    return differs


@inlined
def _preference(move: int) -> int:
    card = card_of(move)
    if not is_play(move):
        return 0 if is_pass(move) or card == WILD else 10 + number_of(card)
    if is_buy(move):
        return 1
    return 50 if from_stock(move) else 2 if card == WILD else 40


REFEREE = Referee(
    (
        Operation(give_chips, "seat {whose} gets {amount}", "chip"),
        Operation(take_chips, "seat {whose} pays {amount}", "chip"),
        Operation(drop_chips, "slot {whose} gets {amount}", "chip"),
        *card_operations(TURNS, MAX_HAND, wild=WILD, number_of=number_of, trade=_trade),
    ),
    _preference,
    questions=(
        Question("price", "number", MAX_PRICE, numbers=_FOR_SALE),
        Question("payout", "chips", _MOST_CHIPS, DOOR_PAID),
    ),
    review=_review,
    prepare=_set_prices,
    rewrites="prices",
    columns=("house_chips",),
)
