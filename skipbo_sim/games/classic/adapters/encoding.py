"""Classic Skip-Bo's observation and actions, for the learning environments."""

from typing import Annotated

from skipbo_sim.games.classic import moves
from skipbo_sim.games.classic.cards import DECK_SIZE, MAX_DECK, NO_CARD, TOP_NUMBER, WILD, card_at
from skipbo_sim.games.classic.rules import DISCARD_PILES, IDLE_ROUNDS, MAX_SEATS, PILES
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.games.shared.encoding import Encoding, Number, Numbers, seat_from
from skipbo_sim.games.shared.stocks import deck_size
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record
from skipbo_sim.support.options import Settings

_COVERED_SHOWN = 4  # Of the cards under a discard pile's top.


class Observation(Record):
    hand: Annotated[Numbers, WILD]
    needs: Annotated[Numbers, PILES, TOP_NUMBER]
    stock_top: Annotated[Numbers, MAX_SEATS, WILD]
    stock_size: Annotated[Numbers, MAX_SEATS]
    hand_size: Annotated[Numbers, MAX_SEATS]
    discard_top: Annotated[Numbers, MAX_SEATS * DISCARD_PILES, WILD]
    discard_covered: Annotated[Numbers, MAX_SEATS * DISCARD_PILES, _COVERED_SHOWN]
    set_aside: Annotated[Numbers, WILD]
    draw_size: Number


class Details(Record):
    discard_size: Annotated[Numbers, MAX_SEATS * DISCARD_PILES]
    discard_buried: Annotated[Numbers, DECK_SIZE]
    pile_wilds: Annotated[Numbers, PILES, TOP_NUMBER]
    has_played: Number
    idle_turns: Number


class WiderDetails(Details):
    """For partners, a match or a larger deck."""

    discard_buried: Annotated[Numbers, MAX_DECK]
    partner: Annotated[Numbers, MAX_SEATS]
    score: Annotated[Numbers, MAX_SEATS]
    starter: Annotated[Numbers, MAX_SEATS]
    round: Number
    round_turn: Number
    rounds_unwon: Number


@inlined
def _observe_discards(table: Table, discarded: Discarded, row: int, out: Observation) -> None:
    if discarded.card == NO_CARD:
        return
    out.discard_top[row, discarded.card - 1] = 1
    for depth in range(_COVERED_SHOWN):
        discarded = table.covered[discarded.under]
        if discarded.card == NO_CARD:
            return
        out.discard_covered[row, depth] = discarded.card * 0.1


@inlined
def observe(table: Table, hand: Hand, seat: int, out: Observation) -> None:
    for place in range(table.seats[seat].hand_size):
        out.hand[card_at(hand.queue, place) - 1] += 1
    for pile in range(PILES):
        out.needs[pile, table.needs[pile] - 1] = 1
    for nth in range(table.players):
        player = table.seats[seat_from(table, seat, nth)]
        if player.stock_top != NO_CARD:
            out.stock_top[nth, player.stock_top - 1] = 1
        out.stock_size[nth] = player.stock_size * 0.1
        out.hand_size[nth] = player.hand_size * 0.1
        for pile in range(DISCARD_PILES):
            _observe_discards(table, player.discards[pile], DISCARD_PILES * nth + pile, out)
    for card in range(1, WILD + 1):
        out.set_aside[card - 1] = table.set_aside[card] * 0.1
    out.draw_size = table.draw_size * 0.01


@inlined
def observe_details(table: Table, hand: Hand, seat: int, out: Details) -> None:
    buried = 0  # One pile can hold most of the deck, so the piles share one list.
    for row in range(DISCARD_PILES * table.players):
        player = table.seats[seat_from(table, seat, row // DISCARD_PILES)]
        discarded, size = player.discards[row % DISCARD_PILES], 0
        while discarded.card != NO_CARD:
            if size > _COVERED_SHOWN:
                out.discard_buried[buried] = discarded.card * 0.1
                buried += 1
            discarded, size = table.covered[discarded.under], size + 1
        out.discard_size[row] = size * 0.1
    for pile in range(PILES):
        for number in range(1, table.needs[pile]):
            out.pile_wilds[pile, number - 1] = has(table.wilds_as[pile], number)
    out.has_played, out.idle_turns = table.has_played, table.idle_turns * 0.1


@inlined
def _observe_wider(table: Table, hand: Hand, seat: int, out: WiderDetails) -> None:
    observe_details(table, hand, seat, out)
    match = table.match
    for nth in range(table.players):
        out.partner[nth] = nth == table.sides
        out.score[nth] = match.scores[seat_from(table, seat, nth)] * 0.01
        out.starter[nth] = seat_from(table, seat, nth) == match.starter
    out.round, out.rounds_unwon = match.round * 0.1, match.rounds_unwon * 0.1
    out.round_turn = (table.turns - match.turns_before) * 0.01


@inlined
def _is_dead(table: Table) -> bool:
    return table.idle_turns == IDLE_ROUNDS * table.players


# A play doesn't name its number, since the pile decides it. In the order of a move's sources.
_SOURCES = (*(f"discard {pile + 1}" for pile in range(DISCARD_PILES)), "number card", "stock card")


def _play(source: str, pile: int) -> str:
    return f"play {source} on pile {pile + 1}"


def _discard(card: int, pile: int) -> str:
    return f"discard {'wild' if card == WILD else card} on discard pile {pile + 1}"


_ACTIONS = (
    *(_play(source, pile) for source in (*_SOURCES, "wild") for pile in range(PILES)),
    *(_discard(card, pile) for card in range(1, WILD + 1) for pile in range(DISCARD_PILES)),
    "pass",
)


_PARTNERS_ACTIONS = tuple(
    _play(f"partner's {_SOURCES[source]}", pile)
    for source in moves.OPEN_SOURCES
    for pile in range(PILES)
)


def _actions_of(move: int) -> tuple[str]:
    card, pile, source = moves.card_of(move), moves.pile_of(move), moves.source_of(move)
    if not moves.is_play(move):
        return ("pass" if moves.is_pass(move) else _discard(card, pile),)
    if moves.from_partner(move):
        return (_play(f"partner's {_SOURCES[source]}", pile),)
    is_a_held_wild = card == WILD and source == moves.FROM_HAND
    return (_play("wild" if is_a_held_wild else _SOURCES[source], pile),)


_WIDER = Encoding(
    Observation.dtype, observe, WiderDetails.dtype, _observe_wider, _ACTIONS + _PARTNERS_ACTIONS,
    _actions_of, _is_dead,
)  # fmt: skip


def _wider_if_needed(rules: Settings) -> Encoding | None:
    is_needed = rules["partners"] or rules["target_score"] or deck_size(rules) > DECK_SIZE
    return _WIDER if is_needed else None


ENCODING = Encoding(
    Observation.dtype, observe, Details.dtype, observe_details, _ACTIONS, _actions_of, _is_dead,
    _wider_if_needed,
)  # fmt: skip
