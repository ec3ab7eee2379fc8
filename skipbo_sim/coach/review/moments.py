"""The moments that a review picks out: costly decisions, and strokes of luck."""

from dataclasses import dataclass

from skipbo_sim.coach.phrases import Step
from skipbo_sim.positions.move import Move


@dataclass(frozen=True)
class Mistake:
    index: int  # Of the move, from 0, and so of the position before it.
    turn: int
    played: Move
    better: Move
    played_words: str
    better_words: str
    better_turn: tuple[Step, ...]  # The better move, and how to go on.
    better_turn_words: str
    cost: float  # In chance of winning.
    reason: str


@dataclass(frozen=True)
class Stroke:
    """Of luck, good or bad."""

    index: int  # Of the position that it led to.
    luck: float
    words: str
