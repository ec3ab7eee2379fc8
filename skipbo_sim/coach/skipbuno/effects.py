"""What a move or a line of Skip-Buno-10 does, whichever of equal piles or groups it uses."""

from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.games.skipbuno import moves
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.records import unpack


def effect(table: Table, move: int) -> object:
    """Cards can be taken back off a pile or a group, so all of them count."""
    action, place = moves.action_of(move), moves.place_of(move)
    if action not in (moves.PLAY, moves.TAKE, moves.SWAP) or place == moves.UNO:
        return move
    deed = action, moves.card_of(move), has(table.turn.barred_places, place)
    if place < moves.FIRST_GROUP:
        pile = table.piles[place - moves.FIRST_PILE]
        return deed, pile.needs, pile.cards[pile.needs - pile.size : pile.needs]
    return deed, vars(table.groups[place - moves.FIRST_GROUP]) | {"owner": None}


def outcome(line: Line) -> object:
    end = line.views[-1]
    table = unpack(end._game.engine.table, end._table)
    places = (
        (end.uno_top, end.uno_colour, sorted(end.uno_pile)),
        sorted(end.pile_cards(pile + 1) for pile in range(PILES)),
        sorted(repr(vars(one) | {"owner": None}) for one in table.groups[: table.group_count]),
    )
    return end.hand, places, table.seats, table.seat, table.direction, end.must_draw
