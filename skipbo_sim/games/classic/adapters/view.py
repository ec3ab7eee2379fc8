"""What a user's bot can ask of a classic view or move. Piles and seats count from 1."""

from typing import TypeAlias

from skipbo_sim.engine.events import NONE
from skipbo_sim.engine.schema import ME, Listing, Schema, ViewData, checked, give, seat_index
from skipbo_sim.games.classic import cards, moves
from skipbo_sim.games.classic.bots import greedy
from skipbo_sim.games.classic.cards import HAND_SIZE, MAX_HAND, NO_CARD, card_at, fits
from skipbo_sim.games.classic.deck import copies_in_deck
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    NO_MOVE,
    PARTNERS,
    is_discard,
    is_play,
    source_of,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Discarded, Hand, Table
from skipbo_sim.native.bits import has, how_many
from skipbo_sim.native.jit import inlined

View: TypeAlias = ViewData[Table, Hand]

SCHEMA = Schema(ENGINE, NO_MOVE)
SCHEMA.constant("WILD", cards.WILD, "13, the number of a wild.")
SCHEMA.events_show(card=lambda card: card or NONE, pile=lambda place: place + 1)

_if_legal = SCHEMA.legal_only()
_pile = checked("A pile", 1, PILES)
_discard_pile = checked("A discard pile", 1, DISCARD_PILES)
_number = checked("A card's number", 1, cards.WILD)


@SCHEMA.seeded_by
def _telling_numbers(view: View, out: Listing) -> None:
    for place in range(HAND_SIZE):
        give(out, card_at(view.hand.queue, place))
    for pile in range(PILES):
        give(out, view.table.needs[pile])
    for player in view.table.seats[: view.table.players]:
        give(out, player.stock_top)
        give(out, player.stock_size)


@inlined
def _on_first_pile(view: View, card: int, source: int) -> int:
    for pile in range(PILES):
        if fits(card, view.table.needs[pile]):
            return moves.play(card, source, pile)
    return NO_MOVE


@inlined
def _top_discard(view: View, pile: int, seat: int) -> Discarded:
    return view.table.seats[seat_index(view, seat)].discards[_discard_pile(pile) - 1]


@SCHEMA.attribute
def next_seat(view: View) -> int:
    """The seat that plays after yours."""
    return (view.seat + 1) % view.table.players + 1


@SCHEMA.attribute
def partner(view: View) -> int:
    """Your partner's seat; 0 in a game without partners."""
    return (partner_of(view.table, view.seat) + 1) * view.table.rules.partners


@SCHEMA.attribute
def side(view: View) -> int:
    """Your side: the lower of your seat and your partner's, or your seat if you have none."""
    return view.seat % view.table.sides + 1


@SCHEMA.attribute
def round(view: View) -> int:
    """The number of this round of a match; 1 in a single game."""
    return view.table.match.round


@SCHEMA.method
def score(view: View, seat: int = ME) -> int:
    """The points that the seat's side has in a match so far; 0 in a single game."""
    return view.table.match.scores[seat_index(view, seat)]


@SCHEMA.list
def hand(view: View, out: Listing) -> None:
    """The numbers of your cards, oldest first."""
    for place in range(view.table.seats[view.seat].hand_size):
        give(out, card_at(view.hand.queue, place))


@SCHEMA.method
def holds(view: View, number: int) -> int:
    """How many cards of that number you hold."""
    count = 0
    for place in range(MAX_HAND):
        count += card_at(view.hand.queue, place) == _number(number)
    return count


@SCHEMA.method
def hand_size(view: View, seat: int = ME) -> int:
    """How many cards the seat holds."""
    return view.table.seats[seat_index(view, seat)].hand_size


@SCHEMA.method
def stock_top(view: View, seat: int = ME) -> int:
    """The number of the seat's stock card; 0 once the stock is empty."""
    return view.table.seats[seat_index(view, seat)].stock_top


@SCHEMA.method
def stock_size(view: View, seat: int = ME) -> int:
    """How many cards are left in the seat's stock."""
    return view.table.seats[seat_index(view, seat)].stock_size


@SCHEMA.method
def discard_top(view: View, pile: int, seat: int = ME) -> int:
    """The number on top of that discard pile of the seat; 0 if it is empty."""
    return _top_discard(view, pile, seat).card


@SCHEMA.list
def discards(view: View, out: Listing, pile: int, seat: int = ME) -> None:
    """The numbers in that discard pile of the seat, from the top down."""
    place = _top_discard(view, pile, seat)
    while place.card != NO_CARD:
        give(out, place.card)
        place = view.table.covered[place.under]


@SCHEMA.method
def needs(view: View, pile: int) -> int:
    """The number that the building pile takes next."""
    return view.table.needs[_pile(pile) - 1]


@SCHEMA.method
def on_pile(view: View, pile: int, number: int) -> int:
    """How many cards of that number lie in the building pile."""
    wilds = view.table.wilds_as[_pile(pile) - 1]
    if _number(number) == cards.WILD:
        return how_many(wilds)
    return number < needs(view, pile) and not has(wilds, number)


@SCHEMA.method
def in_deck(view: View, number: int) -> int:
    """How many cards of that number the whole deck has."""
    return copies_in_deck(view.table, _number(number))


@SCHEMA.method
def set_aside(view: View, number: int) -> int:
    """How many cards of that number left with a finished pile since the last shuffle."""
    return view.table.set_aside[_number(number)]


@SCHEMA.attribute
def draw_size(view: View) -> int:
    """How many cards are in the draw pile."""
    return view.table.draw_size


@SCHEMA.tactic
def greedy_move(view: View) -> int:
    """The move of `greedy`. It always has one."""
    return greedy.choose(view.table, view.hand, view.agent)


@SCHEMA.tactic
def play_stock(view: View) -> int:
    """Play your stock card, or else your partner's, on the first pile that takes it."""
    own = _on_first_pile(view, stock_top(view, ME), FROM_STOCK)
    if own or not partner(view):
        return own
    move = _on_first_pile(view, stock_top(view, partner(view)), FROM_STOCK)
    return move and move | PARTNERS


@SCHEMA.tactic
def play_discarded(view: View) -> int:
    """Play the first top discard that fits, yours before your partner's, on the first pile."""
    for is_partners in range(1 + view.table.rules.partners):
        owner = partner(view) if is_partners else ME
        for source in range(DISCARD_PILES):
            move = _on_first_pile(view, discard_top(view, source + 1, owner), source)
            if move:
                return move | PARTNERS * is_partners
    return NO_MOVE


@SCHEMA.tactic
def play_number(view: View) -> int:
    """Play the oldest number card in your hand that fits, on the first pile that takes it."""
    for place in range(hand_size(view, ME)):
        card = card_at(view.hand.queue, place)
        move = _on_first_pile(view, card, FROM_HAND)
        if move and card != cards.WILD:
            return move
    return NO_MOVE


@SCHEMA.tactic
def play_wild(view: View, pile: int = 1) -> int:
    """Play a wild from your hand on the pile."""
    return _if_legal(view, moves.play(cards.WILD, FROM_HAND, _pile(pile) - 1))


@SCHEMA.tactic
def play(view: View, number: int, pile: int) -> int:
    """Play that number from your hand on the pile."""
    return _if_legal(view, moves.play(_number(number), FROM_HAND, _pile(pile) - 1))


@SCHEMA.tactic
def discard(view: View, number: int, pile: int) -> int:
    """Discard that number on that discard pile."""
    return _if_legal(view, moves.discard(_number(number), _discard_pile(pile) - 1))


SCHEMA.move_attributes(is_play, is_discard, moves.is_pass, moves.from_stock, moves.from_hand)
SCHEMA.move_attributes(moves.from_partner)


@SCHEMA.move_attribute
def number(move: int) -> int:
    """The number of its card; 13 for a wild, 0 for a pass."""
    return moves.card_of(move)


@SCHEMA.move_attribute
def is_wild(move: int) -> bool:
    """Whether its card is a wild."""
    return number(move) == cards.WILD


@SCHEMA.move_attribute
def pile(move: int) -> int:
    """The building pile that it plays on; 0 if it is no play."""
    return moves.pile_of(move) + 1 if is_play(move) else 0


@SCHEMA.move_attribute
def discard_pile(move: int) -> int:
    """The discard pile that its card goes on or comes from; 0 if neither."""
    if is_discard(move):
        return moves.pile_of(move) + 1
    return source_of(move) + 1 if source_of(move) < DISCARD_PILES else 0
