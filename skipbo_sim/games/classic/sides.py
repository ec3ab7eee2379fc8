"""Partners. They sit opposite each other, so the next player is always an opponent."""

from skipbo_sim.games.classic.moves import from_partner
from skipbo_sim.games.classic.state import Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined


@inlined
def partner_of(table: Table, seat: int) -> int:
    """Without partners, the seat itself."""
    opposite = int64(seat) + table.sides
    return opposite - int64(table.players) * (opposite >= table.players)


@inlined
def owner_of(table: Table, move: int) -> int:
    """The seat whose card it is."""
    return partner_of(table, table.seat) if from_partner(move) else int64(table.seat)
