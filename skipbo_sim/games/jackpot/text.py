"""Jackpot in words. A Jackpot card is its number with a J, as in 7J."""

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.game import Words
from skipbo_sim.core.wording import counted, standing
from skipbo_sim.games.jackpot.cards import CARD_KINDS, NO_CARD, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.legal import FAULTS
from skipbo_sim.games.jackpot.moves import (
    BUY,
    DISCARD,
    FROM_STOCK,
    PASS,
    card_of,
    door_of,
    pile_of,
    purple_of,
)
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.state import Chips, Hand, State, Table


def card_words(card: int) -> str:
    if card == WILD:
        return "wild"
    return f"{number_of(card)}J" if is_jackpot(card) else str(card)


def _chips_words(orange: int, purple: int) -> str:
    counts = [f"{n} {colour}" for n, colour in ((purple, "purple"), (orange, "orange")) if n]
    return " and ".join(counts) or "no chips"


def _play_words(move: int) -> str:
    source = "stock" if move & FROM_STOCK else "hand"
    return f"{card_words(card_of(move))} from {source} on pile {pile_of(move) + 1}"


def move_words(move: int) -> str:
    if move == PASS:
        return "pass"
    if move & DISCARD:
        return f"discard {card_words(card_of(move))}"
    buy = f"buy with {purple_of(move)} purple and " if move & BUY else ""
    door = f", door {door_of(move) + 1}" if is_jackpot(card_of(move)) else ""
    return f"{buy}play {_play_words(move)}{door}"


def _less(more: Chips, fewer: Chips) -> tuple[int, int]:
    return more.orange - fewer.orange, more.purple - fewer.purple


def story(before: State, move: int, after: State) -> str:
    if move == PASS:
        return "passes"
    if move & DISCARD:
        return f"discards {card_words(card_of(move))}"
    seat, pile = before.table.seat, pile_of(move)
    was, now = before.table.seats[seat], after.table.seats[seat]
    events = [f"plays {_play_words(move)}"]
    orange, purple = _less(now.chips, was.chips)
    if move & BUY:
        price = needs_of(before.table)[pile]
        paid = max(0, price - 5 * purple_of(move)), purple_of(move)
        events[0] = f"buys the {price} for {_chips_words(*paid)}, and {events[0]}"
        orange, purple = orange + paid[0], purple + paid[1]
    if is_jackpot(card_of(move)):
        events.append(f"door {door_of(move) + 1} pays {_chips_words(orange, purple)}")
    if needs_of(after.table)[pile] == 1:
        events.append("the pile closes")
    if move & FROM_STOCK and after.table.winner == NOBODY:
        events.append(f"turns up {card_words(now.stock_top)}, {now.stock_size} left")
    if not move & FROM_STOCK and was.hand_size == 1:
        events.append(f"draws a new hand: {hand_words(after.hands[seat])}")
    return "; ".join(events)


def hand_words(hand: Hand) -> str:
    in_order = sorted(range(CARD_KINDS), key=number_of)
    return " ".join(card_words(c) for c in in_order for _ in range(hand.copies[c])) or "empty"


def table_words(table: Table) -> str:
    lines = [standing(table)]
    for pile, (number, slot) in enumerate(zip(needs_of(table), table.slots, strict=True), 1):
        holds = _chips_words(slot.holds.orange, slot.holds.purple)
        lines.append(f"Pile {pile} needs {number}; its slot holds {holds}")
    for seat, player in enumerate(table.seats[: table.players], 1):
        top = "" if player.stock_top == NO_CARD else f" showing {card_words(player.stock_top)}"
        lines.append(
            f"Seat {seat}: stock of {player.stock_size}{top},"
            f" {counted(player.hand_size, 'card')} in hand,"
            f" {_chips_words(player.chips.orange, player.chips.purple)}"
        )
    lines.append(f"{counted(table.draw_size, 'card')} to draw, {sum(table.set_aside)} set aside")
    return "\n".join(lines)


WORDS = Words(move=move_words, story=story, table=table_words, hand=hand_words, faults=FAULTS)
