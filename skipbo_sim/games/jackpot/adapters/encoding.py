"""Jackpot's observation and actions, for the learning environments."""

from typing import Annotated

from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.cards import JACKPOT, NO_CARD, TOP_NUMBER, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import MAX_DOORS, MAX_SEATS, PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.encoding import Encoding, Number, Numbers, seat_from
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record


class Observation(Record):
    hand: Annotated[Numbers, WILD]
    hand_jackpots: Annotated[Numbers, TOP_NUMBER]
    needs: Annotated[Numbers, PILES, TOP_NUMBER]
    stock_top: Annotated[Numbers, MAX_SEATS, WILD]
    stock_top_is_jackpot: Annotated[Numbers, MAX_SEATS]
    stock_size: Annotated[Numbers, MAX_SEATS]
    hand_size: Annotated[Numbers, MAX_SEATS]
    orange_chips: Annotated[Numbers, MAX_SEATS]
    purple_chips: Annotated[Numbers, MAX_SEATS]
    slot_chips: Annotated[Numbers, PILES]
    entered_since_opened: Annotated[Numbers, PILES, MAX_DOORS]
    set_aside: Annotated[Numbers, WILD]
    draw_size: Number


class Details(Record):
    prices: Annotated[Numbers, TOP_NUMBER - 1]
    slot_purple_chips: Annotated[Numbers, PILES]
    slot_entered: Annotated[Numbers, PILES]
    left_behind: Annotated[Numbers, PILES, 2]
    last_door: Annotated[Numbers, PILES]
    door_paid: Annotated[Numbers, PILES, MAX_DOORS]
    door_opened_on: Annotated[Numbers, PILES, MAX_DOORS]
    pile_cards: Annotated[Numbers, PILES, TOP_NUMBER - 1]
    set_aside_jackpots: Annotated[Numbers, TOP_NUMBER]


@inlined
def observe(table: Table, hand: Hand, seat: int, out: Observation) -> None:
    for number in range(1, WILD + 1):
        out.hand[number - 1] = hand.copies[number] + hand.copies[number + JACKPOT]
        aside = table.set_aside[number] + table.set_aside[number + JACKPOT]
        out.set_aside[number - 1] = aside * 0.1
    for number in range(1, TOP_NUMBER + 1):
        out.hand_jackpots[number - 1] = hand.copies[number + JACKPOT]
    for pile in range(PILES):
        slot = table.slots[pile]
        out.needs[pile, need_of(table, pile) - 1] = 1
        out.slot_chips[pile] = worth(slot.holds) * 0.1
        for door in range(table.rules.doors):
            entered = slot.entered - slot.doors[door].entered_by_then
            out.entered_since_opened[pile, door] = entered * 0.1
    for nth in range(table.players):
        player = table.seats[seat_from(table, seat, nth)]
        if player.stock_top != NO_CARD:
            out.stock_top[nth, number_of(player.stock_top) - 1] = 1
        out.stock_top_is_jackpot[nth] = is_jackpot(player.stock_top)
        out.stock_size[nth] = player.stock_size * 0.1
        out.hand_size[nth] = player.hand_size * 0.1
        out.orange_chips[nth] = player.chips.orange * 0.1
        out.purple_chips[nth] = player.chips.purple
    out.draw_size = table.draw_size * 0.01


@inlined
def observe_details(table: Table, hand: Hand, seat: int, out: Details) -> None:
    for number in range(1, TOP_NUMBER):
        out.prices[number - 1] = table.rules.prices[number - 1] * 0.1
    for number in range(1, TOP_NUMBER + 1):
        out.set_aside_jackpots[number - 1] = table.set_aside[number + JACKPOT] * 0.1
    for pile in range(PILES):
        slot = table.slots[pile]
        out.slot_purple_chips[pile], out.slot_entered[pile] = slot.holds.purple, slot.entered * 0.01
        out.left_behind[pile, 0] = slot.left_behind.orange * 0.1
        out.left_behind[pile, 1] = slot.left_behind.purple * 0.1
        out.last_door[pile] = (slot.last_door + 1) * (slot.doors[slot.last_door].opened_on_turn > 0)
        for door in range(table.rules.doors):
            out.door_paid[pile, door] = slot.doors[door].paid * 0.01
            out.door_opened_on[pile, door] = slot.doors[door].opened_on_turn * 0.01
        for number in range(1, TOP_NUMBER):
            card = table.piles[pile].cards[number]
            kind = (card != NO_CARD) + is_jackpot(card) + 2 * (card == WILD)
            out.pile_cards[pile, number - 1] = kind * 0.1


# A play doesn't name its number, since the pile decides it.
_KINDS = _STOCK, _PLAIN, _JACKPOT, _WILD = ("stock card", "plain card", "Jackpot card", "wild")


def _play(buys: bool, kind: str, pile: int) -> str:
    return f"{'buy and ' * buys}play {kind} on pile {pile + 1}"


def _discard(card: int) -> str:
    return f"discard {'Jackpot ' * is_jackpot(card)}{'wild' if card == WILD else number_of(card)}"


_PAYMENTS = tuple(f"pay with {purple} purple" for purple in range(moves.MAX_PURPLE + 1))
_DOORS = tuple(f"open door {door + 1}" for door in range(MAX_DOORS))
_ACTIONS = (
    *(
        _play(buys, kind, pile)
        for buys in (False, True)
        for kind in _KINDS
        for pile in range(PILES)
    ),
    *_PAYMENTS,
    *_DOORS,
    *(_discard(number) for number in range(1, WILD + 1)),
    *(_discard(number + JACKPOT) for number in range(1, TOP_NUMBER + 1)),
    "pass",
)


def _actions_of(move: int) -> tuple[str, ...]:
    card, buys = moves.card_of(move), moves.is_buy(move)
    if not moves.is_play(move):
        return ("pass" if moves.is_pass(move) else _discard(card),)
    in_hand = _WILD if card == WILD else _JACKPOT if is_jackpot(card) else _PLAIN
    return (
        _play(buys, _STOCK if moves.from_stock(move) else in_hand, moves.pile_of(move)),
        *[_PAYMENTS[moves.purple_of(move)]] * buys,
        *[_DOORS[moves.door_of(move)]] * is_jackpot(card),
    )


ENCODING = Encoding(
    Observation.dtype, observe, Details.dtype, observe_details, _ACTIONS, _actions_of
)
