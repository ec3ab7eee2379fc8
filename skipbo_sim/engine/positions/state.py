"""A position that never changes. Moves run on a copy, through the same code as in a batch."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from skipbo_sim.engine.contract import LEGAL, NOBODY, is_among_winners
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.positions.history import seen_by
from skipbo_sim.engine.positions.move import Move, move_code
from skipbo_sim.engine.positions.scenes import picture_of
from skipbo_sim.engine.positions.steps import GAME_OVER, steps_of
from skipbo_sim.engine.positions.view import View
from skipbo_sim.native.records import unpack
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError
from skipbo_sim.support.options import Settings, whole_number


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """A game at one moment, hidden cards and luck to come included. Seats count from 1."""

    _game: Game
    _data: bytes
    _events: bytes = field(default=b"", compare=False)  # All so far, as an array of Event.

    @property
    def _fields(self) -> Any:
        return np.frombuffer(self._data, self._game.engine.state)[0]

    @property
    def players(self) -> int:
        """How many seats there are."""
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
        """Whether somebody has won, or the game has ended unfinished."""
        return bool(self._fields["table"]["over"])

    @property
    def winner(self) -> int | None:
        """The winning seat; None while the game goes on, or if it ended unfinished."""
        winner = int(self._fields["table"]["winner"])
        return None if winner == NOBODY else winner + 1

    def legal_moves(self) -> tuple[Move, ...]:
        """Every distinct move that the seat to move may make; none once the game is over."""
        codes = steps_of(self._game.engine).legal_moves(self._data)
        return tuple([Move(self._game, code) for code in codes])

    def apply(self, move: Move | str) -> "State":
        """The state after a move, or its words. Raises IllegalMoveError, naming the rule."""
        game = self._game
        code = move_code(game, move)
        fault, after, events = steps_of(game.engine).apply(self._data, code)
        if fault != LEGAL:
            rule = "the game is over" if fault == GAME_OVER else game.words.faults[fault]
            raise IllegalMoveError(f"Seat {self.seat} can't {game.words.move(code)}: {rule}.")
        return State(game, after, self._events + events)

    def view(self, seat: int) -> View:
        """What that seat may see."""
        seat = whole_number("seat", seat, 1, self.players)
        table, hand = self._fields["table"], self._fields["hands"][seat - 1]
        events = seen_by(seat - 1, self._events)
        return View(self._game, table.tobytes(), hand.tobytes(), seat, events)

    def __str__(self) -> str:
        words, state = self._game.words, unpacked(self)
        hands = [
            f"Hand of seat {seat}: {words.hand(hand)}"
            for seat, hand in enumerate(state.hands[: self.players], 1)
        ]
        return "\n".join([words.table(state.table), *hands])

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        return picture_of(self)


def winners_of(state: State) -> list[int]:
    """The seats of the side that has won, from 1."""
    table = state._fields["table"]
    winner, sides = int(table["winner"]), int(table["sides"])
    return [seat + 1 for seat in range(state.players) if is_among_winners(seat, winner, sides)]


def events_of(state: State, since: State | None = None) -> Array:
    """All that has happened, or what has since an earlier state of the game."""
    return np.frombuffer(state._events, Event.dtype, offset=len(since._events) if since else 0)


def dealt(game: Game, rules: Settings, players: int, seed: int, deal: int) -> State:
    """The opening position of a deal."""
    start = game.before_the_deal(rules, players).tobytes()
    _, opening, events = steps_of(game.engine).deal(start, seed, deal)
    return State(game, opening, events)


def unpacked(state: State) -> Any:
    return unpack(state._game.engine.state, state._data)
