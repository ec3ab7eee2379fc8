"""What the four piles need, as one set, so that all are looked at in one go."""

from collections.abc import Iterable

from skipbo_sim.games.jackpot.cards import TOP_NUMBER
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.native.bits import lowest
from skipbo_sim.native.jit import inlined

# An opening is a pile and the number that it needs, as the member 16 * pile + number of a set.
ON_EVERY_PILE = sum(1 << 16 * pile for pile in range(PILES))
ON_ONE_PILE = 0xFFFF


def openings_of(needs: Iterable[int]) -> int:
    """For Python, which sets up a table from the number that each pile needs."""
    return sum(1 << 16 * pile + number for pile, number in enumerate(needs))


def needs_of(table: Table) -> list[int]:
    """For Python, which can't call `need_of`."""
    return [(table.openings >> 16 * pile & ON_ONE_PILE).bit_length() - 1 for pile in range(PILES)]


@inlined
def openings_for(table: Table, numbers: int) -> int:
    return table.openings & numbers * ON_EVERY_PILE


@inlined
def need_of(table: Table, pile: int) -> int:
    """The number that the pile takes next."""
    return lowest(table.openings >> 16 * pile)


@inlined
def start_pile(table: Table, pile: int, number: int) -> None:
    table.openings = table.openings & ~(ON_ONE_PILE << 16 * pile) | 1 << 16 * pile + number


@inlined
def raise_pile(table: Table, pile: int) -> None:
    """Make it need the next number: a member added to itself is the next member."""
    table.openings += table.openings & ON_ONE_PILE << 16 * pile


@inlined
def first_pile(openings: int) -> int:
    return lowest(openings) >> 4


@inlined
def piles_taking(openings: int, numbers: int) -> int:
    """The set with the member 16 * pile for each pile whose opening is among `numbers`."""
    # Added to a pile's bits, this carries just past the top number unless they are all 0.
    carried = (openings & numbers * ON_EVERY_PILE) + ((2 << TOP_NUMBER) - 1) * ON_EVERY_PILE
    return carried >> TOP_NUMBER + 1 & ON_EVERY_PILE
