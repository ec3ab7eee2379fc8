"""The best few moves of a position, why, and how to play the rest of the turn."""

from dataclasses import dataclass

from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.lines import chance_with, facts_of, follow
from skipbo_sim.coach.reasons import Facts, for_another, for_the_best
from skipbo_sim.coach.tutor import Line, Step, sentences_for, steps_in
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.errors import InputError

_SHOWN, _FOLLOWED = 3, 12  # Moves.


@dataclass(frozen=True)
class Candidate:
    move: Move
    words: str
    chance: float  # Of winning the game.
    reason: str  # A sentence on the whole of `turn`.
    turn: tuple[Step, ...]  # From this move to the end of the turn, or until luck has a say.
    turn_words: str


@dataclass(frozen=True)
class Hint:
    moves: tuple[Candidate, ...]  # The best first. Of moves that come to the same, only one.

    @property
    def turn(self) -> tuple[Step, ...]:
        """The best way to play on."""
        return self.moves[0].turn

    def __str__(self) -> str:
        rows = (f"{one.chance:4.0%}  {one.turn_words}\n      {one.reason}" for one in self.moves)
        return "\n".join(rows)


def _distinct(lines: list[Line]) -> list[tuple[Line, Facts]]:
    chosen: list[tuple[Line, Facts]] = []
    for line in lines:
        facts = facts_of(line)
        if all(facts != other for _, other in chosen):
            chosen.append((line, facts))
        if len(chosen) == _SHOWN:
            break
    return chosen


def hint(view: View, judge: object = "master") -> Hint:
    """For the seat to move, from its view alone. `judge` is "master" or a trained folder."""
    legal = view.legal_moves()
    if not legal:
        raise InputError(f"Seat {view.seat} is not to move, so there is no hint to give.")
    asked = Judge(view, judge)
    chosen, chances = asked.move(view), {move: chance_with(view, move, asked) for move in legal}
    ranked = sorted(legal, key=lambda move: (move != chosen, -chances[move]))
    lines = [follow(view, move, asked) for move in ranked[:_FOLLOWED]]
    distinct = _distinct(sorted(lines, key=lambda line: not line.wins))
    best, *others = (facts for _, facts in distinct)
    reasons = [for_the_best(best, others), *(for_another(other, best) for other in others)]
    candidates, chance = [], 1.0
    for (line, _), reason in zip(distinct, reasons, strict=True):
        # A network overrates some moves that it never makes, so none counts above its choice.
        steps, chance = steps_in(line), min(chance, chances[line.moves[0]])
        first = steps[0].move, steps[0].words
        candidates.append(Candidate(*first, chance, reason, steps, sentences_for(line)))
    return Hint(tuple(candidates))
