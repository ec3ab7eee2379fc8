"""Games under way between learners and bots. Every form of environment is a wrapper of these."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from skipbo_sim.bots.players import Player, mention_untrained
from skipbo_sim.engine.agents import Agent, LoadedBot
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.events import Event, played_layout
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.loop import Control
from skipbo_sim.envs.codec import Seen, codec_of
from skipbo_sim.envs.stepping import Episode, compiled_step
from skipbo_sim.native.records import blank
from skipbo_sim.positions.move import move_words
from skipbo_sim.positions.state import State
from skipbo_sim.runs.playing.supervisor import error_words
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import BotError, InputError, shown

# A log starts with room for this many events, and grows when a step leaves it half full.
_FIRST_LOG_ROOM = 1 << 15


class Episodes:
    """`lineup` has a bot for each seat, or None for a learner. `by_lot` shuffles it each deal."""

    def __init__(
        self, game: Game, rules: Mapping[str, object] | None, lineup: Sequence[Player | None],
        count: int, *, by_lot: bool, strict: bool,
    ) -> None:  # fmt: skip
        settled = game.settle_rules(rules, len(lineup))
        self.codec, self._lineup = codec_of(game, settled), lineup
        self._by_lot, self._strict = by_lot, strict
        self._start = game.before_the_deal(settled, len(lineup))
        for opponent in filter(None, lineup):
            mention_untrained(game, opponent, settled, len(lineup))
        self._listens = bool(self._load_bots()["reads_log"].any())
        self._states = np.zeros(count, played_layout(game.engine, self._listens))
        self._logs = [np.empty(_FIRST_LOG_ROOM, Event.dtype) for _ in range(count * self._listens)]
        self._agents = np.zeros((count, len(lineup)), Agent.dtype)
        self._choices, self._control = np.zeros(count, self.codec.choice), blank(Control)
        self.records = np.zeros(count, Episode.dtype)
        self._seed, self._resets = -1, 0
        self._seen: Seen | None = None  # None until a reset, and after a bot has failed.
        self._write_addresses()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._write_addresses()

    @property
    def seen(self) -> Seen:
        """The learners' observations and masks, a row for each game."""
        if self._seen is None:
            raise ResetNeeded("No game is under way. Call reset() first.")
        return self._seen

    @property
    def ended(self) -> Array:
        return self.records["terminated"] | self.records["truncated"]

    def reset(self, seed: int, nth: int) -> None:
        """Deal for the seed's `nth` reset, counted from 0."""
        count = len(self.records)
        deals_before = (nth - 1) * count + np.arange(count)
        if seed == self._seed and nth >= self._resets:  # Games also go on to deals by themselves.
            deals_before = np.maximum(deals_before, self.records["deal"])
        self._seed, self._resets = seed, nth + 1
        self.records["deal"], self.records["terminated"] = deals_before, True
        self._play(np.zeros(count, np.int64))

    def step(self, given: object, shape: tuple[int, ...]) -> None:
        """`shape` is what the user's actions must have: that of one number, or of a list."""
        masks, actions = self.seen.mask, read_actions(given, shape)
        if self._strict:
            allowed = (masks & (actions[:, None] == np.arange(masks.shape[1]))).any(axis=1)
            for nth in np.flatnonzero(~allowed & ~self.ended):
                where = f" in environment {nth}" * len(shape)
                raise self.codec.illegal(int(actions[nth]), masks[nth], where)
        self._play(actions)

    def side_of(self, seat: int) -> int:
        """Seats and sides count from 0."""
        return seat % int(self._states["table"]["sides"][0])

    def state(self, nth: int) -> State:
        game = self.codec.game
        return State(game, self._states[nth].tobytes()[: game.engine.state.itemsize])

    def text(self, nth: int) -> str:
        """What the learner sees, and the actions that it has taken of an unfinished move."""
        choice, codec = self._choices[nth], self.codec
        taken = codec.paths[choice["moves"][0], : choice["taken"]] if self._seen else []
        so_far = ", ".join(codec.action_names[one] for one in taken if choice["count"])
        view = self.state(nth).view(int(self.records["seat"][nth]) + 1)
        return f"{view}\nChosen so far: {so_far}" if so_far else str(view)

    def _load_bots(self) -> Array:
        game = self.codec.game
        return np.array([bot.record(game) if bot else blank(LoadedBot) for bot in self._lineup])

    def _write_addresses(self) -> None:
        """They hold for one copy in one process only, so a copy writes them anew."""
        self._bots = self._load_bots()
        self._agents["bot"] = self._bots[self.records["order"][:, : len(self._bots)]]
        for nth in range(len(self._logs)):
            self._write_log_address(nth)

    def _write_log_address(self, nth: int) -> None:
        log = self._states["log"][nth : nth + 1]
        log["address"], log["room"] = self._logs[nth].ctypes.data, len(self._logs[nth])
        self._agents["log_address"][nth] = log.ctypes.data

    def _play(self, actions: Array) -> None:
        codec, count, self._seen = self.codec, len(actions), None
        step = compiled_step(codec, self._listens)
        observations = np.empty((count, codec.size), np.float32)
        masks = np.empty((count, len(codec.action_names)), bool)
        try:
            fault = step(
                *(self._start, self._seed, self._bots, self._by_lot, codec.paths, self._states),
                *(self._agents, self.records, self._choices, self._control, actions),
                *(np.frombuffer(observations, codec.observation), masks),
            )
        except Exception as error:
            raise self._failure(f"raised {error_words(error)}") from error
        if fault != LEGAL:
            move = move_words(codec.game, int(self._control["move"]))
            raise self._failure(
                f"chose an illegal move ({move}): {codec.game.words.faults[fault]}."
            )
        if self._listens:
            self._grow_logs()
        self._seen = Seen(observations, masks)

    def _grow_logs(self) -> None:
        logs = self._states["log"]
        if (logs["count"] > logs["room"]).any():
            raise InputError(
                f"An opponent reads the game's history, and over {_FIRST_LOG_ROOM // 2:,} events"
                " came between two of the learner's moves. Choose rules that give it more moves."
            )
        for nth in np.flatnonzero(2 * logs["count"] > logs["room"]):
            self._logs[nth] = np.tile(self._logs[nth], 2)
            self._write_log_address(int(nth))

    def _failure(self, what: str) -> BotError:
        nth = int(self._control["games"])
        state, episode = self.state(nth), self.records[nth]
        bot = self._lineup[episode["order"][state.seat - 1]]
        return BotError(
            f"The bot {bot and bot.name} in seat {state.seat}, in deal {episode['deal']} of seed"
            f" {self._seed}, {what}\n\n{state}\n"
        )


def read_actions(given: object, shape: tuple[int, ...]) -> Array:
    """As a row of whole numbers."""
    actions = np.asarray(given)
    if actions.shape != shape or actions.dtype.kind not in "iu":
        wanted = f"{shape[0]:,} whole numbers, one for each game" if shape else "one whole number"
        raise InputError(
            f"Give {wanted}, not {shown(given)} (shape {actions.shape}, type {actions.dtype})."
            " An action is a position in the mask."
        )
    return np.ascontiguousarray(actions, np.int64)
