"""What a move of classic Skip-Bo does, whichever of several equal piles it uses."""

from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    card_of,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.sides import owner_of
from skipbo_sim.games.classic.state import Table


def effect(table: Table, move: int) -> object:
    owner = owner_of(table, move)
    discards = [list(from_the_top(table, top)) for top in table.seats[owner].discards]
    card, source, pile = card_of(move), source_of(move), pile_of(move)
    if not is_play(move):
        return move if is_pass(move) else (card, discards[pile])
    return owner, card, discards[source] if source < FROM_HAND else source, table.needs[pile]
