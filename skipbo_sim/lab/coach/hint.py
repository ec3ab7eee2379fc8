"""The best few moves of a position, why, and how to play the rest of the turn."""

from dataclasses import dataclass

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.lab.coach.judge import Judge
from skipbo_sim.lab.coach.lines import faults, follow, headlines, joined, merits
from skipbo_sim.lab.coach.phrases import phrase
from skipbo_sim.lab.coach.tutor import Facts, Line, tutor_of
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import capital

_SHOWN, _FOLLOWED = 3, 12  # Moves.


@dataclass(frozen=True)
class Step:
    move: Move
    words: str


@dataclass(frozen=True)
class Candidate:
    move: Move
    words: str
    chance: float  # Of winning the game.
    reason: str  # A sentence on the whole of `turn`.
    turn: tuple[Step, ...]  # From this move to the end of the turn, or until luck has a say.


@dataclass(frozen=True)
class Hint:
    moves: tuple[Candidate, ...]  # The best first. Of moves that come to the same, only one.

    @property
    def turn(self) -> tuple[Step, ...]:
        """The best way to play on."""
        return self.moves[0].turn

    def __str__(self) -> str:
        return "\n".join(
            f"{one.chance:4.0%}  {in_a_row(one.turn)}\n      {one.reason}" for one in self.moves
        )


def steps_of_line(line: Line) -> tuple[Step, ...]:
    return tuple(Step(move, phrase(view, move)) for view, move in line.steps())


def in_a_row(steps: tuple[Step, ...]) -> str:
    return " ".join(f"{step.words}." for step in steps)


def _for_the_best(facts: Facts, others: list[Facts]) -> str:
    said = headlines(facts) + [words for other in others for words in merits(facts, other)[:1]]
    said += [words for other in others for words in merits(facts, other)]
    return joined(said or [fact.words for fact in facts.values()][:1])


def _for_another(facts: Facts, best: Facts) -> str:
    against, in_favour = faults(facts, best), headlines(facts) + merits(facts, best)
    if against:
        return f"{in_favour[0]}, but {against[0]}" if in_favour else joined(against)
    differing = [fact.words for topic, fact in facts.items() if fact != best.get(topic)]
    return joined(in_favour + differing or [fact.words for fact in facts.values()][:1])


def hint(view: View, judge: object = "master") -> Hint:
    """For the seat to move, from its view alone. `judge` is "master" or a trained folder."""
    legal = view.legal_moves()
    if not legal:
        raise InputError(f"Seat {view.seat} is not to move, so there is no hint to give.")
    tutor, asked = tutor_of(view._game), Judge(view, judge)
    chosen, chances = asked.move(view), {move: asked.chance(view, move) for move in legal}
    ranked = sorted(legal, key=lambda move: (move != chosen, -chances[move]))
    lines = [follow(view, move, asked) for move in ranked[:_FOLLOWED]]
    lines.sort(key=lambda line: not line.wins)
    distinct: list[tuple[Line, Facts]] = []
    for line in lines:
        facts = tutor.facts(line)
        if len(distinct) < _SHOWN and all(facts != other for _, other in distinct):
            distinct.append((line, facts))
    best, *others = (facts for _, facts in distinct)
    reasons = [_for_the_best(best, others), *(_for_another(other, best) for other in others)]
    # A network overrates some moves that it never makes, so none counts for more than its choice.
    candidates, most = [], 1.0
    for (line, _), reason in zip(distinct, reasons, strict=True):
        steps, most = steps_of_line(line), min(most, chances[line.moves[0]])
        candidates.append(
            Candidate(steps[0].move, steps[0].words, most, f"{capital(reason)}.", steps)
        )
    return Hint(tuple(candidates))
