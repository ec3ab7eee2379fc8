"""A game that has ended, or one of a stored run: to step through, and to review."""

from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.users_rules import described
from skipbo_sim.support.options import whole_number
from skipbo_sim.table.coaching import review_data
from skipbo_sim.table.frames import Data, frame_of
from skipbo_sim.table.narration import story_of
from skipbo_sim.table.offer import spelled_rules


def about(saved: SavedGame) -> Data:
    """What doesn't change during a game."""
    changed = saved.game.changed_rules(saved.rules, len(saved.names))
    return {"changed_rules": spelled_rules(changed), "house_rules": described(saved.game)}


class EndedGame:
    def __init__(self, saved: SavedGame) -> None:
        self.saved, self._states = saved, saved.states()
        self._reviews: dict[int, Data] = {}
        turns = [(state.turn, state.seat) for state in self._states.without_history()]
        self._turn_starts = [at for at, turn in enumerate(turns) if not at or turn != turns[at - 1]]

    def frame(self, moves: int | None = None, seen_from: int | None = None) -> Data:
        """After so many moves, or after all."""
        saved, total = self.saved, len(self.saved.moves)
        moves = total if moves is None else whole_number("The move", moves, 0, total)
        return {
            **frame_of(self._states[moves], saved.names, saved.seat, seen_from=seen_from),
            **about(saved),
            **story_of(self._states, saved.moves[:moves], saved.seat),
            "has_ended": True,
            "number": moves,
            "total": total,
            "turn_starts": self._turn_starts,
        }

    def review(self, seat: int) -> Data:
        seat = whole_number("seat", seat, 1, len(self.saved.names))
        if seat not in self._reviews:
            self._reviews[seat] = review_data(self.saved, seat)
        return self._reviews[seat]
