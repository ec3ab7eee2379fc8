"""What a move of Skip-Buno-10 does, whichever of several equal piles or groups it uses."""

from skipbo_sim.games.skipbuno.moves import (
    FIRST_GROUP,
    FIRST_PILE,
    PLAY,
    SWAP,
    TAKE,
    UNO,
    action_of,
    card_of,
    place_of,
)
from skipbo_sim.games.skipbuno.state import Table
from skipbo_sim.native.bits import has


def effect(table: Table, move: int) -> object:
    """Cards can be taken back off a pile or a group, so all of them count."""
    action, place = action_of(move), place_of(move)
    if action not in (PLAY, TAKE, SWAP) or place == UNO:
        return move
    deed = action, card_of(move), has(table.turn.barred_places, place)
    if place < FIRST_GROUP:
        pile = table.piles[place - FIRST_PILE]
        return deed, pile.needs, pile.cards[pile.needs - pile.size : pile.needs]
    return deed, vars(table.groups[place - FIRST_GROUP]) | {"owner": None}
