"""Dealing to seats that may each get another number of cards."""

from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf
from skipbo_sim.support.options import Settings


def lower_to(name: str, rules: Settings, room: int, players: int) -> str:
    """The way out when the seats' values of an option add up to more than `room`."""
    if isinstance(rules[name], list):
        return f"Make the values of {name} add up to {room} at most"
    return f"Set {name} from 1 to {room // players}"


@inlined
def extremes(sizes: ArrayOf[int], players: int) -> tuple[int, int]:
    """The least and the most that a seat gets."""
    least = most = sizes[0]
    for seat in range(1, players):
        least, most = min(least, sizes[seat]), max(most, sizes[seat])
    return least, most
