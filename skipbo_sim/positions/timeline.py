"""Every position of one game, in little memory."""

from collections.abc import Iterable, Iterator

from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.support.errors import IllegalMoveError, InputError


class Timeline:
    """A State holds all earlier events. Here those are kept once, and a State is made on demand."""

    def __init__(self, opening: State, moves: Iterable[Move] = ()) -> None:
        self._game, self._events = opening._game, bytearray(opening._events)
        self._steps = [(opening._data, len(self._events))]
        for number, move in enumerate(moves, 1):
            try:
                self.add(move)
            except IllegalMoveError as error:
                raise InputError(f"Move {number} of the saved game is illegal. {error}") from None

    def add(self, move: Move) -> None:
        after = State(self._game, self._steps[-1][0]).apply(move)
        self._events += after._events
        self._steps.append((after._data, len(self._events)))

    def go_back_to(self, index: int) -> None:
        del self._steps[index + 1 :], self._events[self._steps[index][1] :]

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> State:
        data, length = self._steps[index]
        return State(self._game, data, bytes(self._events[:length]))

    def without_history(self) -> Iterator[State]:
        """Each with only the events of the deal or the move that led to it."""
        start = 0
        for data, stop in self._steps:
            yield State(self._game, data, bytes(self._events[start:stop]))
            start = stop
