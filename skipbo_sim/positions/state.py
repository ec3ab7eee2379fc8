"""A position that never changes: whole, or as one seat sees it. Each leads to the other.

Moves run on a copy, through the same code as in a batch.
"""

from dataclasses import dataclass, field, fields
from types import MethodType, SimpleNamespace
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, Answers
from skipbo_sim.engine.asking import answering, answering_by_events, judge_at, judging, reads_log
from skipbo_sim.engine.contract import LEGAL, NOBODY, is_among_winners
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.settings import read_settings
from skipbo_sim.native.records import Bare, offset_of, plain, unpack
from skipbo_sim.positions.history import SeenEvent, history_of, seen_by
from skipbo_sim.positions.members import memory_in, reader_of, seat_and_over_at
from skipbo_sim.positions.move import Move, move_code, moves_of, no_such_member
from skipbo_sim.positions.scenes import picture_of
from skipbo_sim.positions.steps import GAME_OVER, steps_of
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError, InputError, shown
from skipbo_sim.support.options import Settings, whole_number

WORLD_SEEDS = 2**62  # How many worlds a view can imagine.
_MEMORY_AT = offset_of(Agent.dtype, "memory")


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The table, one seat's hand and what it saw happen, and no more. `dir` lists its members."""

    _game: Game
    _table: bytes
    _hand: bytes
    seat: int
    # As the seat saw them, in an array of Event. None in a game that keeps no events.
    _events: bytes | None = field(default=b"", compare=False)
    _agent: Bare | None = field(default=None, compare=False)
    _answers: Bare = field(
        default_factory=lambda: Bare(bytearray(Answers.dtype.itemsize)), compare=False
    )

    def __eq__(self, other: object) -> bool:
        """A dataclass's own would tell apart those of a subclass."""
        if not isinstance(other, View):
            return NotImplemented
        return all(
            getattr(self, f.name) == getattr(other, f.name) for f in fields(self) if f.compare
        )

    @property
    def memory(self) -> Array:
        """Whole numbers that are the bot's to change. They are 0 when a game starts."""
        return memory_in(self._own_agent().data, _MEMORY_AT)

    @property
    def rules(self) -> Any:
        """The rule options, as attributes."""
        table = np.frombuffer(self._table, self._game.engine.table)[0]
        rules = read_settings(self._game.options, table["rules"], table["players"])
        own = (option.name for option in self._game.options if option.viewed_as_own)
        return SimpleNamespace(**rules | {name: rules[name][self.seat - 1] for name in own})

    @property
    def history(self) -> tuple[SeenEvent, ...]:
        """All that has happened in the game, oldest first, without the cards that others drew."""
        if self._events is None:
            raise InputError("The playouts of advise keep no view.history. Choose another bot.")
        return history_of(self._game, self._events)

    def ask(self, bot: str) -> Move | None:
        """The move that a built-in bot, such as "planner(caution=30)", would make in your place."""
        if not isinstance(bot, str):
            raise InputError(
                f"view.ask takes the name of a built-in bot, not {shown(bot)}. To ask a bot of"
                " your own, call it: my_bot(view)."
            )
        game = self._game
        address = game.load_bot(game, bot)
        if not self._is_to_move():
            return None
        given = *self._records, self._own_agent(), self._answers, address
        if reads_log(address):
            events = np.frombuffer(self._events or b"", Event.dtype)
            return moves_of(game)[answering_by_events(game.engine).call(*given, events)]
        return moves_of(game)[answering(game.engine).call(*given)]

    def win_chance(self, move: Move | str, depth: int = 0) -> float:
        """Your chance of winning the game if you make this legal move, as master estimates it.

        It looks `depth` moves ahead, or with 0 as far as when it plays.
        """
        return self._chance_by(self._game.load_bot(self._game, judge_at(depth)), move)

    def _chance_by(self, judge_address: int, move: Move | str) -> float:
        game, code = self._game, move_code(self._game, move)
        if not self._is_to_move():
            raise IllegalMoveError(f"Seat {self.seat} is not to move, so it has no move to judge.")
        steps = judging(game.engine).call(*self._records, judge_address, code)
        if steps < 0:
            raise IllegalMoveError(f"Can't {Move(game, code)}: {refusal_of(self, code, -steps)}")
        return steps / CHANCE_STEPS

    def imagine(self) -> "State":
        """A whole game that fits this view, with all that is hidden dealt at random."""
        return sampled_world(self, self.random_below(WORLD_SEEDS), self._events or b"")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        member = self._game.schema.of_view.get(name)
        if member is None:
            raise no_such_member(f"A view of {self._game.title}", name, self)
        read = reader_of(self._game, member)
        return read(self) if member.is_attribute else MethodType(read, self)

    def __dir__(self) -> list[str]:
        own = "ask", "history", "imagine", "memory", "rules", "win_chance"
        return [*self._game.schema.of_view, *own]

    def __str__(self) -> str:
        engine, words = self._game.engine, self._game.words
        hand = words.hand(unpack(engine.hand, self._hand))
        return f"{words.table(unpack(engine.table, self._table))}\nHand of seat {self.seat}: {hand}"

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        return picture_of(self)

    def _what_shows(self) -> tuple[Any, dict[int, Any]]:
        engine = self._game.engine
        return unpack(engine.table, self._table), {self.seat - 1: unpack(engine.hand, self._hand)}

    @property
    def _records(self) -> tuple[Bare, Bare]:
        return Bare(self._table), Bare(self._hand)

    def _own_agent(self) -> Bare:
        """Outside a run, random numbers are seeded from what the seat sees, so they leak none."""
        agent = self._agent
        if agent is None:
            agent = Bare(bytearray(Agent.dtype.itemsize))
            self._game.schema.seating.call(*self._records, agent, self.seat - 1)
            object.__setattr__(self, "_agent", agent)
        return agent

    def _is_to_move(self) -> bool:
        seat_at, over_at = seat_and_over_at(self._game)
        return self._table[seat_at] + 1 == self.seat and not self._table[over_at]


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
            rule = (
                "the game is over."
                if fault == GAME_OVER
                else refusal_of(self.view(self.seat), code, fault)
            )
            raise IllegalMoveError(f"Seat {self.seat} can't {game.words.move(code)}: {rule}")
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

    def _what_shows(self) -> tuple[Any, dict[int, Any]]:
        hands = plain(self._fields["hands"][: self.players])
        return plain(self._fields["table"]), dict(enumerate(hands))


def sampled_world(view: View, seed: int, events: bytes = b"") -> State:
    """A whole game that fits the view and these events. The seed deals all that is hidden."""
    imagine = steps_of(view._game.engine).imagine
    return State(view._game, imagine(view._table, view._hand, view.seat - 1, events, seed), events)


def refusal_of(view: View, move: int, fault: int) -> str:
    """Why a move is illegal. It is made of what the mover sees, so it gives nothing away."""
    table, hands = view._what_shows()
    return view._game.refusal(table, hands[view.seat - 1], move, fault)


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


def winners_of(state: State) -> list[int]:
    """The seats of the side that has won, from 1."""
    table = state._fields["table"]
    winner, sides = int(table["winner"]), int(table["sides"])
    return [seat + 1 for seat in range(state.players) if is_among_winners(seat, winner, sides)]
