"""Classic Skip-Bo in words."""

from collections.abc import Iterable, Sequence

from skipbo_sim.engine.events import (
    DREW,
    HAND_PLAYED_OUT,
    NONE,
    PILE_CLOSED,
    ROUND_BEGAN,
    ROUND_ENDED,
    TURNED_UP,
    Event,
)
from skipbo_sim.engine.game import Words, status_line
from skipbo_sim.games.classic.cards import MAX_HAND, NO_CARD, WILD, card_at
from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.classic.legal import FAULTS
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    from_partner,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Hand, Table
from skipbo_sim.support.wording import counted


def card_words(card: int) -> str:
    return "wild" if card == WILD else str(card)


def _cards_words(cards: Iterable[int]) -> str:
    return " ".join(card_words(card) for card in cards if card != NO_CARD)


def hand_words(hand: Hand) -> str:
    """The oldest card comes first."""
    return _cards_words(card_at(hand.queue, place) for place in range(MAX_HAND)) or "empty"


def move_words(move: int) -> str:
    if is_pass(move):
        return "pass"
    card, pile, source = card_words(card_of(move)), pile_of(move) + 1, source_of(move)
    if not is_play(move):
        return f"discard {card} on discard pile {pile}"
    origin = {FROM_HAND: "hand", FROM_STOCK: "stock"}.get(source, f"discard pile {source + 1}")
    whose = "partner's " * from_partner(move)
    return f"play {card} from {whose}{origin} on pile {pile}"


def story(move: int, events: Sequence[Event]) -> str:
    told = ["passes" if is_pass(move) else move_words(move).replace(" ", "s ", 1)]
    for event in events:
        if event.kind == ROUND_BEGAN:
            return "; ".join([*told, f"round {event.amount} is dealt"])
        if event.kind == ROUND_ENDED and event.seat == NONE:
            told.append(f"nobody wins round {event.amount}")
        elif event.kind == ROUND_ENDED:
            told.append(f"wins round {event.amount} and {event.detail} points")
        elif event.kind == PILE_CLOSED:
            told.append("the pile closes")
        elif event.kind == TURNED_UP and event.amount:
            told.append(f"turns up {card_words(event.card)}, {event.amount} left")
        elif event.kind == HAND_PLAYED_OUT:
            drawn = _cards_words(draw.card for draw in events if draw.kind == DREW)
            told.append(f"draws a new hand: {drawn}" if drawn else "nothing is left to draw")
    return "; ".join(told)


def table_words(table: Table) -> str:
    lines, target = [status_line(table)], table.rules.target_score
    lines += [f"Round {table.match.round} of a match to {target}"] * bool(target)
    lines += [f"Pile {pile} needs {number}" for pile, number in enumerate(table.needs, 1)]
    for seat, player in enumerate(table.seats[: table.players], 1):
        showing = f" showing {card_words(player.stock_top)}" if player.stock_size else ""
        piles = " ".join(f"[{_cards_words(from_the_top(table, top))}]" for top in player.discards)
        partner = f" (partner of seat {partner_of(table, seat - 1) + 1})" * table.rules.partners
        score = f" {table.match.scores[seat - 1]} points," * bool(target)
        lines.append(
            f"Seat {seat}{partner}:{score} stock of {player.stock_size}{showing},"
            f" {counted(player.hand_size, 'card')} in hand, discard piles (top first) {piles}"
        )
    lines.append(f"{counted(table.draw_size, 'card')} to draw, {table.set_aside_size} set aside")
    return "\n".join(lines)


WORDS = Words(move=move_words, story=story, table=table_words, hand=hand_words, faults=FAULTS)
