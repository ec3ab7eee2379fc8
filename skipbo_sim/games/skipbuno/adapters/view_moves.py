"""The ready tactics of a Skip-Buno-10 view, and what a user's bot can ask of a move."""

from typing import TypeAlias

from skipbo_sim.engine.schema import Schema, ViewData
from skipbo_sim.games.skipbuno import moves
from skipbo_sim.games.skipbuno.bots import greedy, tactics
from skipbo_sim.games.skipbuno.cards import (
    DRAW_TWO,
    EVERY_CARD,
    WILD,
    WILD_AS_COLOUR,
    WILD_AS_NUMBER,
    colour_of,
    face_of,
    in_hand,
    of_face,
)
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.jit import inlined

View: TypeAlias = ViewData[Table, Hand]

NONE = -1  # Where 0 is a card, a colour or a number like any other.


@inlined
def colour_shown(card: int) -> int:
    if card < WILD:
        return colour_of(card)
    return card - WILD_AS_COLOUR if WILD_AS_COLOUR <= card < WILD_AS_NUMBER else NONE


@inlined
def face_shown(card: int) -> int:
    return face_of(card) if card < WILD else WILD


@inlined
def _place(move: int) -> int:
    has_place = moves.action_of(move) in (moves.PLAY, moves.TAKE, moves.SWAP)
    return moves.place_of(move) if has_place else NONE


@inlined
def _has_card(move: int) -> bool:
    return moves.action_of(move) in (moves.PLAY, moves.TAKE, moves.SWAP, moves.LAY)


def declare_moves(schema: Schema) -> None:
    _declare_tactics(schema)
    _declare_attributes(schema)


def _declare_tactics(schema: Schema) -> None:
    if_legal = schema.legal_only()

    @schema.tactic
    def greedy_move(view: View) -> int:
        """The move of `greedy`. It always has one."""
        return greedy.choose(view.table, view.hand, view.agent)

    @schema.tactic
    def lay_phase(view: View) -> int:
        """Announce your phase with the fewest wilds, or lay its next card."""
        if view.table.turn.to_lay:
            return tactics.go_on_laying(view.table, view.hand)
        move = tactics.announce_phase(view.table, view.hand)
        return moves.NO_MOVE if view.table.turn.owes_wild or view.table.turn.must_answer else move

    @schema.tactic
    def play_on_group(view: View) -> int:
        """Add a number card to the first group that takes one."""
        return if_legal(view, tactics.add_to_a_group(view.table, view.hand))

    @schema.tactic
    def play_on_pile(view: View) -> int:
        """Play a number card on the first Skip-Bo pile that takes one."""
        return if_legal(view, tactics.build_on_a_pile(view.table, view.hand, EVERY_CARD))

    @schema.tactic
    def play_on_uno(view: View) -> int:
        """Play a matching card, not a wild, on the Uno pile."""
        among = of_face(DRAW_TWO) if view.table.turn.must_answer else EVERY_CARD
        return if_legal(view, tactics.match_on_uno(view.table, view.hand, among))

    @schema.tactic
    def play_wild(view: View) -> int:
        """Play a wild on the Uno pile, naming your commonest colour, or else on a Skip-Bo pile."""
        return if_legal(view, tactics.shed_wild(view.table, view.hand))

    @schema.tactic
    def draw(view: View) -> int:
        """Draw from the draw pile."""
        return if_legal(view, moves.DRAW)

    @schema.tactic
    def end_turn(view: View) -> int:
        """End the turn."""
        return if_legal(view, moves.END_TURN)


def _declare_attributes(schema: Schema) -> None:
    @schema.move_attribute
    def is_play(move: int) -> bool:
        """Whether it plays a card on the Uno pile, a Skip-Bo pile or a group."""
        return moves.action_of(move) == moves.PLAY

    @schema.move_attribute
    def is_draw(move: int) -> bool:
        """Whether it draws from the draw pile."""
        return move == moves.DRAW

    @schema.move_attribute
    def is_take(move: int) -> bool:
        """Whether it takes a card from the Uno pile, a Skip-Bo pile or a group."""
        return moves.action_of(move) == moves.TAKE

    @schema.move_attribute
    def is_swap(move: int) -> bool:
        """Whether it swaps its card for a wild in a group."""
        return moves.action_of(move) == moves.SWAP

    @schema.move_attribute
    def is_announce(move: int) -> bool:
        """Whether it names the groups of a phase. Each of their cards then takes a move."""
        return moves.action_of(move) == moves.ANNOUNCE

    @schema.move_attribute
    def is_lay(move: int) -> bool:
        """Whether it lays one card of the announced phase."""
        return moves.action_of(move) == moves.LAY

    @schema.move_attribute
    def is_end(move: int) -> bool:
        """Whether it ends the turn."""
        return move == moves.END_TURN

    @schema.move_attribute
    def card(move: int) -> int:
        """Its card; -1 if it has none."""
        return in_hand(moves.card_of(move)) if _has_card(move) else NONE

    @schema.move_attribute
    def is_wild(move: int) -> bool:
        """Whether its card is a wild."""
        return card(move) == WILD

    @schema.move_attribute
    def colour(move: int) -> int:
        """Its card's colour, or the one that it names for a wild; -1 if neither."""
        return colour_shown(moves.card_of(move)) if _has_card(move) else NONE

    @schema.move_attribute
    def face(move: int) -> int:
        """Its card's face, or the number that a wild stands for in a run; -1 if it has no card."""
        if not _has_card(move):
            return NONE
        shown = moves.card_of(move)
        return shown - WILD_AS_NUMBER if shown >= WILD_AS_NUMBER else face_shown(shown)

    @schema.move_attribute
    def on_uno(move: int) -> bool:
        """Whether it plays on, or takes from, the Uno pile."""
        return _place(move) == moves.UNO

    @schema.move_attribute
    def pile(move: int) -> int:
        """The Skip-Bo pile that it plays on or takes from; 0 if none."""
        place = _place(move)
        return place - moves.FIRST_PILE + 1 if moves.FIRST_PILE <= place < moves.FIRST_GROUP else 0

    @schema.move_attribute
    def group(move: int) -> int:
        """The group that it plays on, takes from or swaps with; 0 if none."""
        return max(0, _place(move) - moves.FIRST_GROUP + 1)

    @schema.move_attribute
    def set_number(move: int) -> int:
        """The number of the first set that it announces, in a phase of two groups; else -1."""
        number = moves.place_of(move)
        return number if is_announce(move) and number != moves.NO_SET else NONE

    @schema.move_attribute
    def key(move: int) -> int:
        """The number, lowest number or colour of the last group that it announces; else -1."""
        return moves.announced(move)[2] if is_announce(move) else NONE
