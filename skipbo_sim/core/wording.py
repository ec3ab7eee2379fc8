"""Turns of phrase that every game and table shares."""

from collections.abc import Sequence

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.records import Record


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def listed(items: Sequence[object]) -> str:
    """As in "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def standing(table: Record) -> str:
    """Whose turn it is, or how the game ended."""
    if not table.over:
        return f"Turn {table.turns}: seat {table.seat + 1} to move"
    if table.winner == NOBODY:
        return f"Unfinished after {counted(table.turns, 'turn')}"
    return f"Seat {table.winner + 1} won after {counted(table.turns, 'turn')}"
