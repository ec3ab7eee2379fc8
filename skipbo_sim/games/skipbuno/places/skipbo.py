"""The Skip-Bo piles."""

from skipbo_sim.games.skipbuno.cards import TOP_NUMBER, WILD, face_of, of_numbers
from skipbo_sim.games.skipbuno.rules import PILES
from skipbo_sim.games.skipbuno.state import Pile, Table
from skipbo_sim.native.jit import inlined


@inlined
def pile_takes(pile: Pile) -> int:
    """The cards that fit, besides a wild, which always does."""
    return of_numbers(1 << pile.needs | (pile.size == 0))


@inlined
def top_of(pile: Pile) -> int:
    return pile.cards[pile.needs - 1]


@inlined
def clear_place(pile: Pile) -> None:
    pile.needs = 1
    pile.size = 0


@inlined
def build_on(table: Table, pile: Pile, card: int) -> None:
    number = pile.needs if card == WILD else face_of(card)
    pile.cards[number] = card
    pile.needs = number + 1
    pile.size += 1
    if number == TOP_NUMBER:
        for played_as in range(pile.needs - pile.size, pile.needs):
            table.dead[pile.cards[played_as]] += 1
        clear_place(pile)


@inlined
def take_from_pile(pile: Pile) -> None:
    pile.needs = max(1, pile.needs - 1)
    pile.size -= 1


@inlined
def numbers_needed(table: Table) -> int:
    numbers = 0
    for pile in range(PILES):
        numbers |= 1 << table.piles[pile].needs
    return numbers
