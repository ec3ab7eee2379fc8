"""Jackpot in words. A Jackpot card is its number with a J, as in 7J."""

from collections.abc import Iterable, Iterator, Sequence

from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT, PILE_CLOSED, TURNED_UP, Event
from skipbo_sim.engine.game import Words, status_line
from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.cards import CARD_KINDS, NO_CARD, WILD, is_jackpot, number_of
from skipbo_sim.games.jackpot.events import BOUGHT, DOOR_PAID
from skipbo_sim.games.jackpot.legal import FAULTS
from skipbo_sim.games.jackpot.openings import needs_of
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.support.wording import counted


def card_words(card: int) -> str:
    if card == WILD:
        return "wild"
    return f"{number_of(card)}J" if is_jackpot(card) else str(card)


def chips_words(orange: int, purple: int) -> str:
    counts = [f"{n} {colour}" for n, colour in ((purple, "purple"), (orange, "orange")) if n]
    return " and ".join(counts) or "no chips"


def _play_words(move: int) -> str:
    source = "stock" if moves.from_stock(move) else "hand"
    return f"{card_words(moves.card_of(move))} from {source} on pile {moves.pile_of(move) + 1}"


def move_words(move: int) -> str:
    if moves.is_pass(move):
        return "pass"
    if moves.is_discard(move):
        return f"discard {card_words(moves.card_of(move))}"
    buy = f"buy with {moves.purple_of(move)} purple and " if moves.is_buy(move) else ""
    door = f", door {moves.door_of(move) + 1}" if is_jackpot(moves.card_of(move)) else ""
    return f"{buy}play {_play_words(move)}{door}"


def _payout_words(move: int, events: Sequence[Event]) -> Iterator[str]:
    """The door that was picked pays first, and any others after it."""
    for nth, paid in enumerate(event for event in events if event.kind == DOOR_PAID):
        chips = chips_words(paid.amount - PURPLE_WORTH * paid.detail, paid.detail)
        yield f"{'the next door' if nth else f'door {moves.door_of(move) + 1}'} pays {chips}"


def _event_words(event: Event) -> str:
    if event.kind == TURNED_UP and event.amount:
        return f"turns up {card_words(event.card)}, {event.amount} left"
    return "the pile closes" if event.kind == PILE_CLOSED else ""


def story(move: int, events: Sequence[Event]) -> str:
    if moves.is_pass(move):
        return "passes"
    if moves.is_discard(move):
        return f"discards {card_words(moves.card_of(move))}"
    by_kind, deed = {event.kind: event for event in events}, f"plays {_play_words(move)}"
    if buy := by_kind.get(BOUGHT):
        chips = chips_words(
            buy.amount - PURPLE_WORTH * moves.purple_of(move), moves.purple_of(move)
        )
        deed = f"buys the {buy.card} for {chips}, and {deed}"
    after = (by_kind[kind] for kind in (PILE_CLOSED, TURNED_UP) if kind in by_kind)
    told = [deed, *_payout_words(move, events), *filter(None, map(_event_words, after))]
    if HAND_PLAYED_OUT in by_kind:
        told.append(f"draws a new hand: {_cards_words(e.card for e in events if e.kind == DREW)}")
    return "; ".join(told)


def _cards_words(cards: Iterable[int]) -> str:
    return " ".join(map(card_words, sorted(sorted(cards), key=number_of))) or "empty"


def hand_words(hand: Hand) -> str:
    return _cards_words(card for card in range(CARD_KINDS) for _ in range(hand.copies[card]))


def table_words(table: Table) -> str:
    lines = [status_line(table)]
    for pile, (number, slot) in enumerate(zip(needs_of(table), table.slots, strict=True), 1):
        holds = chips_words(slot.holds.orange, slot.holds.purple)
        lines.append(f"Pile {pile} needs {number}; its slot holds {holds}")
    for seat, player in enumerate(table.seats[: table.players], 1):
        top = "" if player.stock_top == NO_CARD else f" showing {card_words(player.stock_top)}"
        lines.append(
            f"Seat {seat}: stock of {player.stock_size}{top},"
            f" {counted(player.hand_size, 'card')} in hand,"
            f" {chips_words(player.chips.orange, player.chips.purple)}"
        )
    lines.append(f"{counted(table.draw_size, 'card')} to draw, {sum(table.set_aside)} set aside")
    return "\n".join(lines)


WORDS = Words(move=move_words, story=story, table=table_words, hand=hand_words, faults=FAULTS)
