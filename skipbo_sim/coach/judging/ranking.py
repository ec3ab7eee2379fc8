"""A position's moves in the judge's order. Hints, advice, reviews and guides all go by this."""

import functools
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.lines import ends_alike, follow, outcome_of, wins_by_a_house_rule
from skipbo_sim.coach.tutoring.tutor import Line, effects_in
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View

_ALL_BUT_SURE = 0.999


@dataclass(frozen=True, eq=False)
class Choice:
    """All the moves that come to the same, by the one with the highest chance."""

    move: Move
    chance: float
    line: Line


class Ranking:
    """Iterate for the choices, the best first. Lines are followed only when they are needed.

    Moves come to the same if they differ only in which of alike piles they use, or if the turns
    that they start end alike.
    """

    def __init__(self, view: View, judge: Judge) -> None:
        self._view, self._judge = view, judge
        self.chances = judge.ranked(view)  # Of every legal move, the best first.
        if view._game.house_rules:  # The judge doesn't foresee one that ends the game.
            won = {move: _ALL_BUT_SURE for move in self.chances if wins_by_a_house_rule(view, move)}
            self.chances = dict(sorted((self.chances | won).items(), key=lambda pair: -pair[1]))
        self._waiting = iter(self.chances)
        self._choices: dict[Move, Choice] = {}
        self._by_effect: dict[Hashable, Choice] = {}
        self._by_outcome: dict[tuple[Hashable, float | None], Choice] = {}

    def __iter__(self) -> Iterator[Choice]:
        return (one for move in self.chances if (one := self.choice_of(move)).move == move)

    @property
    def best(self) -> Choice:
        return next(iter(self))

    def choice_of(self, move: Move) -> Choice:
        while move not in self._choices:
            self._place(next(self._waiting))
        return self._choices[move]

    def line(self, move: Move) -> Line:
        """The best line that starts with this move, and not just with an equivalent one."""
        return follow(self._view, move, self._judge)

    @functools.cached_property
    def _effects(self) -> dict[Move, str]:
        return effects_in(self._view)

    def _place(self, move: Move) -> None:
        chance = self.chances[move]
        # House rules can tell any pile from another. Where they do, the judge's chances differ.
        apart = chance if self._view._game.house_rules else None
        effect = self._effects[move], apart
        if effect not in self._by_effect:
            rows = (one for (_, its), one in self._by_outcome.items() if its == apart)
            row = next((one for one in rows if self._belongs(move, one)), None)
            if row is None:
                new = Choice(move, chance, self.line(move))
                row = self._by_outcome.setdefault((outcome_of(new.line), apart), new)
            self._by_effect[effect] = row
        self._choices[move] = self._by_effect[effect]

    def _belongs(self, move: Move, row: Choice) -> bool:
        """Whether the move comes to the same as the row, as far as that shows without a search.

        It does if both win, or if the row's line has it later, and ends alike with it made first.
        """
        line, moves = row.line, list(row.line.moves)
        if line.wins and self.chances[move] == row.chance:
            return True
        return any(
            ends_alike(line, [later, *moves[:at], *moves[at + 1 :]])
            for at, later in enumerate(moves)
            if self._effects.get(later) == self._effects[move]
        )
