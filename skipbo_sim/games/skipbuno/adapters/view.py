"""What a user's bot can ask of a Skip-Buno-10 view. Piles, groups and seats count from 1."""

from skipbo_sim.engine.schema import ME, Listing, Schema, checked, give, seat_index
from skipbo_sim.games.skipbuno import cards, state
from skipbo_sim.games.skipbuno.adapters.view_moves import (
    View,
    colour_shown,
    declare_moves,
    face_shown,
)
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, FACES, WILD, in_hand
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE, NO_MOVE
from skipbo_sim.games.skipbuno.places.groups import card_at, slots_of
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Group, Seat
from skipbo_sim.native.jit import inlined
from skipbo_sim.support.errors import InputError

SCHEMA = Schema(ENGINE, NO_MOVE)
SCHEMA.events_show(card=in_hand, pile=lambda place: place * (FIRST_PILE <= place < FIRST_GROUP))

_pile = checked("A pile", 1, PILES)
_card = checked("A card", 0, WILD)
_face = checked("A face", 0, FACES - 1)
_colour = checked("A colour", 0, cards.COLOURS - 1)

for _name in ("RED", "YELLOW", "GREEN", "BLUE"):
    SCHEMA.constant(_name, getattr(cards, _name), "A colour.")
for _name in ("SKIP", "REVERSE", "DRAW_TWO"):
    SCHEMA.constant(_name, getattr(cards, _name), "The face of an action card.")
for _name in ("SET", "RUN", "COLOUR"):
    SCHEMA.constant(_name, getattr(state, _name), "A kind of group.")
SCHEMA.constant("WILD", WILD, "The wild card, and its face.")


@SCHEMA.seeded_by
def _telling_numbers(view: View, out: Listing) -> None:
    for card in range(CARD_KINDS):
        if view.hand.copies[card]:
            give(out, card)
            give(out, view.hand.copies[card])
    give(out, in_hand(view.table.uno_top))
    for pile in range(PILES):
        give(out, view.table.piles[pile].needs)


@inlined
def _player(view: View, seat: int) -> Seat:
    return view.table.seats[seat_index(view, seat)]


@inlined
def _group(view: View, group: int) -> Group:
    if not 1 <= group <= view.table.group_count:
        raise InputError("A group must be from 1 to view.groups.")
    return view.table.groups[group - 1]


@SCHEMA.method
def card(view: View, colour: int, face: int) -> int:
    """The card with that colour and face."""
    return cards.card_with(_colour(colour), _face(face))


@SCHEMA.method
def colour_of(view: View, card: int) -> int:
    """The card's colour; -1 for a wild."""
    return colour_shown(_card(card))


@SCHEMA.method
def face_of(view: View, card: int) -> int:
    """The card's number from 0 to 12, or SKIP, REVERSE, DRAW_TWO or WILD."""
    return face_shown(_card(card))


@SCHEMA.method
def points_of(view: View, card: int) -> int:
    """What the card counts against you if you hold it when the round ends."""
    return cards.points_of(_card(card))


@SCHEMA.list
def hand(view: View, out: Listing) -> None:
    """Your cards, by colour and face, wilds last."""
    for card in range(CARD_KINDS):
        for _ in range(view.hand.copies[card]):
            give(out, card)


@SCHEMA.method
def holds(view: View, card: int) -> int:
    """How many copies of the card you hold."""
    return view.hand.copies[_card(card)]


@SCHEMA.method
def hand_size(view: View, seat: int = ME) -> int:
    """How many cards the seat holds."""
    return _player(view, seat).hand_size


@SCHEMA.method
def score(view: View, seat: int = ME) -> int:
    """The seat's points so far. The lowest score wins."""
    return _player(view, seat).score


@SCHEMA.method
def rounds_won(view: View, seat: int = ME) -> int:
    """How often the seat has gone out."""
    return _player(view, seat).rounds_won


@SCHEMA.method
def phase_down(view: View, seat: int = ME) -> bool:
    """Whether the seat has laid its phase in this round."""
    return _player(view, seat).phase_down


@SCHEMA.attribute
def direction(view: View) -> int:
    """1 while play goes clockwise, up the seats, and -1 the other way."""
    return view.table.direction


@SCHEMA.attribute
def next_seat(view: View) -> int:
    """The seat after yours in that direction."""
    return (view.seat + view.table.direction) % view.table.players + 1


@SCHEMA.attribute
def round(view: View) -> int:
    """The number of this round, which is also the number of its phase."""
    return view.table.round


@SCHEMA.attribute
def uno_top(view: View) -> int:
    """The card on top of the Uno pile."""
    return in_hand(view.table.uno_top)


@SCHEMA.attribute
def uno_colour(view: View) -> int:
    """Its colour, or the one that was named for a wild."""
    return colour_shown(view.table.uno_top)


@SCHEMA.list
def uno_pile(view: View, out: Listing) -> None:
    """The cards of the Uno pile, from the bottom up."""
    for place in range(view.table.uno_size):
        give(out, in_hand(view.table.uno_pile[place]))


@SCHEMA.method
def needs(view: View, pile: int) -> int:
    """The number that the Skip-Bo pile takes next. An empty place needs 1, but takes a 0 too."""
    return view.table.piles[_pile(pile) - 1].needs


@SCHEMA.list
def pile_cards(view: View, out: Listing, pile: int) -> None:
    """The cards of the Skip-Bo pile, from the bottom up."""
    built = view.table.piles[_pile(pile) - 1]
    for number in range(built.needs - built.size, built.needs):
        give(out, in_hand(built.cards[number]))


@SCHEMA.method
def dead(view: View, card: int) -> int:
    """How many copies of the card lie in dead piles."""
    return view.table.dead[_card(card)]


@SCHEMA.attribute
def draw_size(view: View) -> int:
    """How many cards are in the draw pile."""
    return view.table.draw_size


@SCHEMA.attribute
def groups(view: View) -> int:
    """How many groups lie on the table."""
    return view.table.group_count


@SCHEMA.method
def group_kind(view: View, group: int) -> int:
    """SET, RUN or COLOUR."""
    return _group(view, group).kind


@SCHEMA.method
def group_key(view: View, group: int) -> int:
    """A set's number, a run's lowest number, or a colour group's colour."""
    return _group(view, group).key


@SCHEMA.method
def group_least(view: View, group: int) -> int:
    """The size at which the group was laid, and which it must keep."""
    return _group(view, group).least


@SCHEMA.method
def group_owner(view: View, group: int) -> int:
    """The seat that laid the group."""
    return _group(view, group).owner + 1


@SCHEMA.list
def group_cards(view: View, out: Listing, group: int) -> None:
    """The group's cards; a run's are in order."""
    laid = _group(view, group)
    if laid.kind == state.RUN:
        for number in range(laid.key, laid.key + laid.size):
            give(out, in_hand(laid.cards[number]))
        return
    for slot in range(slots_of(laid)):
        for _ in range(laid.cards[slot]):
            give(out, card_at(laid, slot))
    for _ in range(laid.wilds):
        give(out, WILD)


@SCHEMA.attribute
def has_drawn(view: View) -> bool:
    """Whether a card was drawn or taken in this turn."""
    return view.table.turn.drawn


@SCHEMA.attribute
def has_played(view: View) -> bool:
    """Whether a card was played in this turn."""
    return view.table.turn.played


@SCHEMA.attribute
def uno_plays(view: View) -> int:
    """How many cards went on the Uno pile in this turn."""
    return view.table.turn.uno_plays


@SCHEMA.attribute
def to_lay(view: View) -> int:
    """How many cards are still to come of a phase that is being laid."""
    return view.table.turn.to_lay


@SCHEMA.attribute
def owes_wild(view: View) -> bool:
    """Whether a swap has freed a wild, which must be played next."""
    return view.table.turn.owes_wild


@SCHEMA.attribute
def will_reverse(view: View) -> bool:
    """Whether the direction flips when this turn ends."""
    return view.table.turn.reversed


@SCHEMA.attribute
def will_skip(view: View) -> bool:
    """Whether the next player loses a turn when this one ends."""
    return view.table.turn.skips


@SCHEMA.attribute
def will_draw(view: View) -> int:
    """How many cards the next player must draw when this turn ends."""
    return 2 * view.table.turn.draw_twos - must_draw(view)


@SCHEMA.attribute
def must_draw(view: View) -> int:
    """With `stack_draw_two`, how many cards the player to move draws unless they stack a Draw 2."""
    return 2 * view.table.turn.draw_twos * view.table.turn.must_answer


declare_moves(SCHEMA)
