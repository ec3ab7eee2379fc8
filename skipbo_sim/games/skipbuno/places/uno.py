"""The Uno pile."""

from skipbo_sim.games.skipbuno.cards import (
    DECK_SIZE,
    DRAW_TWO,
    REVERSE,
    SKIP,
    WILD,
    WILD_AS_COLOUR,
    colour_of,
    face_of,
    of_colour,
    of_face,
)
from skipbo_sim.games.skipbuno.state import Table
from skipbo_sim.native.jit import inlined


@inlined
def colour_shown(top: int) -> int:
    return colour_of(top) if top < WILD else top - WILD_AS_COLOUR


@inlined
def matching(top: int) -> int:
    """The cards, other than wilds, that can be played on `top`."""
    return of_colour(colour_shown(top)) | of_face(face_of(top)) * (top < WILD)


@inlined
def uno_is_open(table: Table) -> bool:
    limit = table.rules.uno_plays_per_turn
    return limit == 0 or table.turn.uno_plays < limit


@inlined
def uno_room(table: Table) -> int:
    """How many more Uno plays this turn allows."""
    limit = table.rules.uno_plays_per_turn
    return limit - table.turn.uno_plays if limit else DECK_SIZE


@inlined
def put_on_uno(table: Table, card: int) -> None:
    table.uno_pile[table.uno_size] = card
    table.uno_size += 1
    table.uno_top = card


@inlined
def play_on_uno(table: Table, card: int) -> None:
    """An action card is only noted here. It acts when the turn ends."""
    put_on_uno(table, card)
    turn, face = table.turn, face_of(card)  # No wild's face reads as an action.
    turn.uno_plays += 1
    turn.reversed ^= face == REVERSE
    turn.skips |= (face == SKIP) | (face == DRAW_TWO)
    turn.played_skip |= face == SKIP
    turn.must_answer = False
    turn.draw_twos += face == DRAW_TWO


@inlined
def take_from_uno(table: Table) -> None:
    table.uno_size -= 1
    table.uno_top = table.uno_pile[table.uno_size - 1]
