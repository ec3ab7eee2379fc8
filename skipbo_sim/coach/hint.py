"""The best few moves of a position, why, and how to play the rest of the turn."""

from dataclasses import dataclass
from itertools import islice

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.lines import facts_of
from skipbo_sim.coach.judging.ranking import Choice, Ranking
from skipbo_sim.coach.tutoring.reasons import for_a_mistake, for_another, for_the_best
from skipbo_sim.coach.tutoring.tutor import Line, Step, chance_words, sentences_for, steps_in
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.errors import InputError

_SHOWN = 3  # Moves in a hint.


@dataclass(frozen=True)
class Candidate:
    move: Move
    words: str
    chance: float  # Of winning the game.
    chance_words: str
    reason: str  # A sentence on the whole of `turn`.
    turn: tuple[Step, ...]  # From this move to the end of the turn, or until luck has a say.
    turn_words: str  # `turn` in words, shortened if it is long.


@dataclass(frozen=True)
class Hint:
    moves: tuple[Candidate, ...]  # The first of the Ranking. A win needs no alternatives.

    @property
    def turn(self) -> tuple[Step, ...]:
        """The best way to play on."""
        return self.moves[0].turn

    def __str__(self) -> str:
        rows = (f"{c.chance_words:>4}  {c.turn_words}\n      {c.reason}" for c in self.moves)
        return "\n".join(rows)


def _candidate(choice: Choice, reason: str) -> Candidate:
    steps, chance = steps_in(choice.line), choice.chance
    turn = steps, sentences_for(choice.line)
    return Candidate(choice.move, steps[0].words, chance, chance_words(chance), reason, *turn)


def hint(view: View, judge: object = "master") -> Hint:
    """For the seat to move, from its view alone. `judge` is as for `Judge`."""
    if not view.legal_moves():
        raise InputError(f"Seat {view.seat} is not to move, so there is no hint to give.")
    ranking = Ranking(view, Judge(view, judge))
    choices = list(islice(ranking, 1 if ranking.best.line.wins else _SHOWN))
    best, *others = (facts_of(choice.line) for choice in choices)
    reasons = [for_the_best(best, others), *(for_another(other, best) for other in others)]
    return Hint(tuple(map(_candidate, choices, reasons)))


def why_worse(made: Line, better: Line, whose: str = "Your") -> str:
    """Compares two lines from one position. With `whose="Seat 2's"`, nobody is called "you"."""
    goes_on = len(made.moves) > 1
    return for_a_mistake(facts_of(made), facts_of(better), goes_on=goes_on, whose=whose)
