"""A game that has ended, or one of a stored run: to step through, to review, and to try again."""

import threading

from skipbo_sim.coach.review.mistakes import Mistake
from skipbo_sim.coach.review.review import Review, review_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.positions.state import State
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import whole_number
from skipbo_sim.table.coaching import review_data
from skipbo_sim.table.frames import Data, frame_of, ways_to_move
from skipbo_sim.table.narration import story_of
from skipbo_sim.table.retry import tried


class EndedGame:
    def __init__(self, saved: SavedGame) -> None:
        self.saved, self._states = saved, saved.states()
        self._reviews: dict[int, Review] = {}
        self._reviewing = threading.Lock()  # So that a reload doesn't start the work again.
        turns = [(state.turn, state.seat) for state in self._states.without_history()]
        self._turn_starts = [at for at, turn in enumerate(turns) if not at or turn != turns[at - 1]]

    def frame(self, moves: int | None = None, seen_from: int | None = None) -> Data:
        """After so many moves, or after all."""
        saved, total = self.saved, len(self.saved.moves)
        moves = total if moves is None else whole_number("The move", moves, 0, total)
        return {
            **frame_of(self._states[moves], saved.names, saved.seat, seen_from=seen_from),
            **story_of(self._states, saved.moves[:moves], saved.seat),
            "has_ended": True,
            "number": moves,
            "total": total,
            "turn_starts": self._turn_starts,
        }

    def review(self, seat: int) -> Data:
        return review_data(self._review(seat)) | {"is_own": seat == self.saved.seat}

    def before_move(self, moves: int) -> State:
        """The position after so many moves, if another followed."""
        return self._states[whole_number("The move", moves, 0, len(self.saved.moves) - 1)]

    def retry(self, moves: int) -> Data:
        """The position of a mistake as its player saw it, with all the moves that they had."""
        self._mistake(moves)
        state = self.before_move(moves)
        return self.frame(moves, seen_from=state.seat) | ways_to_move(state)

    def try_move(self, moves: int, words: str) -> Data:
        return tried(self.saved, self.before_move(moves), self._mistake(moves), words)

    def _review(self, seat: int) -> Review:
        seat = whole_number("seat", seat, 1, len(self.saved.names))
        with self._reviewing:
            if seat not in self._reviews:
                self._reviews[seat] = review_of(self.saved, seat)
            return self._reviews[seat]

    def _mistake(self, moves: int) -> Mistake:
        for mistake in self._review(self.before_move(moves).seat).mistakes:
            if mistake.index == moves:
                return mistake
        raise InputError("The review finds no mistake in this move. Pick one from its list.")
