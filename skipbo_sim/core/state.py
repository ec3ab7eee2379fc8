"""A position that never changes. Moves run on a copy, through the same code as in a batch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.core.engine import LEGAL, NOBODY
from skipbo_sim.core.errors import IllegalMoveError
from skipbo_sim.core.game import Game
from skipbo_sim.core.move import Move, move_code
from skipbo_sim.core.options import Settings, whole_number
from skipbo_sim.core.records import Record, unpack
from skipbo_sim.core.steps import GAME_OVER, steps_of
from skipbo_sim.core.view import View


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A game at one moment, hidden cards and luck to come included. Seats count from 1."""

    _game: Game
    _data: bytes

    @property
    def _fields(self) -> Any:
        return np.frombuffer(self._data, self._game.engine.state)[0]

    @property
    def players(self) -> int:
        return int(self._fields["table"]["players"])

    @property
    def seat(self) -> int:
        """Who is to move."""
        return int(self._fields["table"]["seat"]) + 1

    @property
    def turn(self) -> int:
        """The number of this turn, counting every player's, from 1."""
        return int(self._fields["table"]["turns"])

    @property
    def is_over(self) -> bool:
        return bool(self._fields["table"]["over"])

    @property
    def winner(self) -> int | None:
        """The winning seat; None while the game goes on, or if it ended unfinished."""
        winner = int(self._fields["table"]["winner"])
        return None if winner == NOBODY else winner + 1

    def legal_moves(self) -> tuple[Move, ...]:
        """Every distinct move that the seat to move may make; none once the game is over."""
        game = self._game
        codes = np.empty(game.engine.max_moves, np.int32)
        count = steps_of(game.engine).list_moves(np.frombuffer(self._data, np.uint8), codes)
        return tuple([Move(game, code) for code in codes[:count].tolist()])

    def apply(self, move: Move | str) -> "State":
        """The state after a move, or its words. Raises IllegalMoveError, naming the rule."""
        game = self._game
        code = move_code(game, move)
        after = np.frombuffer(self._data, np.uint8).copy()
        fault = steps_of(game.engine).apply(after, code)
        if fault != LEGAL:
            rule = "the game is over" if fault == GAME_OVER else game.words.faults[fault]
            raise IllegalMoveError(f"Seat {self.seat} can't {game.words.move(code)}: {rule}.")
        return State(game, after.tobytes())

    def view(self, seat: int) -> View:
        """What that seat may see."""
        seat = whole_number("seat", seat, 1, self.players)
        fields = self._fields
        return View(
            self._game, fields["table"].tobytes(), fields["hands"][seat - 1].tobytes(), seat
        )

    def __str__(self) -> str:
        words, state = self._game.words, unpacked(self)
        hands = [
            f"Hand of seat {seat}: {words.hand(hand)}"
            for seat, hand in enumerate(state.hands[: self.players], 1)
        ]
        return "\n".join([words.table(state.table), *hands])

    __repr__ = __str__


def dealt(game: Game, rules: Settings, players: int, seed: int, deal: int) -> State:
    """The opening position of a deal."""
    state = game.before_the_deal(rules, players)
    steps_of(game.engine).deal(state, seed, deal)
    return State(game, state.tobytes())


def unpacked(state: State) -> Record:
    return unpack(state._game.engine.state, state._data)
