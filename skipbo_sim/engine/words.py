"""What a game provides to put itself into words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from skipbo_sim.engine.contract import NOBODY, BaseTable, has_won
from skipbo_sim.engine.events import Event
from skipbo_sim.support.wording import counted, listed


@dataclass(frozen=True)
class Words:
    """Records arrive unpacked. Seats, piles and doors are shown counted from 1."""

    # (move): a short order such as "discard 7", different for every move.
    move: Callable[[int], str]
    # (move, the events that it brought about): what happened, for a replay.
    story: Callable[[int, Sequence[Event]], str]
    # (table): several lines on what everybody can see.
    table: Callable[[Any], str]
    # (hand): its cards, on one line.
    hand: Callable[[Any], str]
    # The rule that each code of `Engine.fault` stands for.
    faults: Mapping[int, str]


def status_line(table: BaseTable) -> str:
    """Whose turn it is, or how the game ended."""
    if not table.over:
        return f"Turn {table.turns}: seat {table.seat + 1} to move"
    if table.winner == NOBODY:
        return f"Unfinished after {counted(table.turns, 'turn')}"
    winners = [seat + 1 for seat in range(table.players) if has_won(table, seat)]
    return (
        f"Seat{'s' * bool(winners[1:])} {listed(winners)} won after {counted(table.turns, 'turn')}"
    )
