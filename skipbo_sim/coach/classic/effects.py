"""What a move or a line of classic Skip-Bo does, whichever of several equal piles it uses."""

from skipbo_sim.coach.classic.words import discards_of
from skipbo_sim.coach.tutoring.race import side_of
from skipbo_sim.coach.tutoring.tutor import Line
from skipbo_sim.games.classic.discards import from_the_top
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    card_of,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rules import PILES
from skipbo_sim.games.classic.sides import owner_of
from skipbo_sim.games.classic.state import Table


def effect(table: Table, move: int) -> object:
    owner = owner_of(table, move)
    card, source, pile = card_of(move), source_of(move), pile_of(move)

    def discards(nth: int) -> list[int]:
        return list(from_the_top(table, table.seats[owner].discards[nth]))

    if not is_play(move):
        return move if is_pass(move) else (card, discards(pile))
    return owner, card, discards(source) if source < FROM_HAND else source, table.needs[pile]


def outcome(line: Line) -> object:
    end = line.views[-1]
    side = [(end.stock_size(s), sorted(discards_of(end, s))) for s in side_of(end, end.seat)]
    needs = sorted(end.needs(pile + 1) for pile in range(PILES))
    return line.moves[-1].is_play, sorted(end.hand), needs, side
