"""A game in progress between one person and some bots."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from skipbo_sim.bots.players import Player, seated
from skipbo_sim.bots.versions import versions_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.engine.events import DREW
from skipbo_sim.engine.identities import FIRST
from skipbo_sim.positions.move import Move, move_code, move_words
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State, dealt, events_of
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.positions.timeline import Timeline
from skipbo_sim.runs.playing.supervisor import error_words
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import BotError, HouseRuleError, InputError
from skipbo_sim.support.messages import say


class OngoingGame:
    def __init__(self, saved: SavedGame, bots: Mapping[int, Player]) -> None:
        """`bots` are by seat, from 1."""
        self._saved, self._bots = saved, bots  # A user's bot must outlive its agent.
        self.names = saved.names
        self.game, self.seat, self.peeked = saved.game, saved.seat, saved.peeked
        self.state = dealt(saved.game, saved.rules, len(saved.names), saved.seed, saved.deal)
        self.moves: list[Move] = []
        self.states = Timeline(self.state)
        self._movers: list[tuple[int, Array | None]] = []  # Seats, and their bots before each move.
        self._agents = {
            seat: seated(saved.game, bot, saved.seed, saved.deal, seat - 1)
            for seat, bot in bots.items()
        }
        # A newer version takes over with an empty memory: it would have planned other moves.
        unchanged = {
            seat
            for seat, bot in bots.items()
            if saved.versions.get(saved.names[seat - 1], FIRST) == versions_of(saved.game, bot)
        }
        for move in saved.moves:
            agent = self._agents.get(self.state.seat)
            before = None if agent is None else agent.copy()
            if agent is not None and self.state.seat in unchanged:
                with suppress(BotError):  # It may have been edited since. Its move stands.
                    self._ask(agent)  # So that its memory and its stream are as they were.
            self._make(move, before)

    @property
    def saved(self) -> SavedGame:
        return replace(self._saved, moves=tuple(self.moves), peeked=self.peeked)

    @property
    def is_my_turn(self) -> bool:
        return not self.state.is_over and self.state.seat == self.seat

    @property
    def can_take_back(self) -> bool:
        return any(seat == self.seat for seat, _ in self._movers)

    @property
    def token(self) -> str:
        """Stands for the position. It is made only of what everybody saw."""
        return hashlib.sha256(repr([move._code for move in self.moves]).encode()).hexdigest()[:16]

    def play(self, words: str) -> None:
        self.check_my_turn()
        self._make(Move(self.game, move_code(self.game, words)))

    def take_shortcut(self) -> None:
        """Finish a step of several moves, such as laying a phase, by the first legal ones."""
        self.check_my_turn()
        while self.is_my_turn and scene_of(self.state)[0].shortcut:
            self._make(self.state.legal_moves()[0])

    def let_a_bot_move(self) -> None:
        if self.state.is_over or self.is_my_turn:
            raise InputError("No bot is to move.")
        seat = self.state.seat
        before = self._agents[seat].copy()
        try:
            move = self._ask(self._agents[seat])
            if move not in self.state.legal_moves():
                raise self._failure(f"chose an illegal move: {move_words(self.game, move._code)}")
        except BotError:
            self._agents[seat] = before
            raise
        self._make(move, before)

    def take_back(self) -> None:
        """Undo the person's last move, and the bots' moves since."""
        if not self.can_take_back:
            raise InputError("You have no move to take back.")
        kept = max(at for at, (seat, _) in enumerate(self._movers) if seat == self.seat)
        earlier = self.states[kept]
        self.peeked |= len(self.moves) > kept + 1 or self._showed_something_since(earlier)
        for seat, agent in reversed(self._movers[kept:]):
            if agent is not None:
                self._agents[seat] = agent
        self.state = earlier
        self.states.go_back_to(kept)
        del self._movers[kept:], self.moves[kept:]

    def check_my_turn(self) -> None:
        if not self.is_my_turn:
            raise InputError("It is not your turn.")

    def _showed_something_since(self, earlier: State) -> bool:
        return any(
            kind in self.game.scenery.revealing_events or (kind == DREW and seat + 1 == self.seat)
            for kind, seat in events_of(self.state, since=earlier)[["kind", "seat"]].tolist()
        )

    def _make(self, move: Move, agent: Array | None = None) -> None:
        self.states.add(move)
        self._movers.append((self.state.seat, agent))
        self.moves.append(move)
        self.state = self.states[-1]

    def _ask(self, agent: Array) -> Move:
        try:
            code = steps_of(self.game.engine).ask(self.state._data, agent, self.state._events)
        except HouseRuleError:
            raise
        except Exception as error:
            raise self._failure(f"raised {error_words(error)}") from error
        return Move(self.game, code)

    def _failure(self, what: str) -> BotError:
        """What went wrong may name the bot's cards, so only the terminal is told."""
        who = f"The bot {self.names[self.state.seat - 1]} in seat {self.state.seat}"
        say(f"{who} {what}")
        return BotError(f"{who} failed to move. The terminal says why.")
