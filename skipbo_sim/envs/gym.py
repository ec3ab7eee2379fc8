"""Gymnasium's environments: one learner against bots, in one game or in many at once."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from skipbo_sim.bots.players import Player, read_players
from skipbo_sim.engine.game import Game
from skipbo_sim.envs.environment import METADATA, Environment
from skipbo_sim.envs.episodes import Episodes
from skipbo_sim.envs.seeding import checked_seed, next_deal
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import counted

MAX_ENVS = 1 << 16


def _infos(episodes: Episodes) -> dict[str, Array]:
    records = episodes.records
    return {
        "action_mask": episodes.seen.mask.astype(np.int8),
        "illegal_action": records["illegal_action"].copy(),
        "seat": records["seat"].astype(np.int64) + 1,
        "deal": records["deal"].copy(),
    }


class SingleEnv(Environment, gymnasium.Env[Array, Any]):
    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__(episodes, render_mode)
        self.observation_space = self._new_observation_space()
        self.action_space = self._new_action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=checked_seed(seed))
        self._episodes.reset(*next_deal(self.np_random, self.np_random_seed))
        self._show_a_human()
        return self._episodes.seen.observation[0], self._info()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if episodes.ended[0]:
            raise ResetNeeded("The episode has ended. Call reset() for the next one.")
        episodes.step(action, ())
        self._show_a_human()
        now = episodes.records[0]
        outcome = float(now["won"]), bool(now["terminated"]), bool(now["truncated"])
        return episodes.seen.observation[0], *outcome, self._info()

    def action_masks(self) -> Array:
        """True for each action that is legal now."""
        return self._episodes.seen.mask[0].copy()

    def render(self) -> Any:
        frames = self._frames()
        return frames and frames[0]

    def _info(self) -> dict[str, Any]:
        infos = _infos(self._episodes)
        return {name: rows[0] if rows.ndim > 1 else rows.item() for name, rows in infos.items()}


class BatchedEnv(Environment, VectorEnv[Array, Array, Array]):
    autoreset_mode = AutoresetMode.NEXT_STEP

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        super().__init__(episodes, render_mode)
        self.metadata["autoreset_mode"] = self.autoreset_mode
        self.num_envs = len(episodes.records)
        self.single_observation_space = self._new_observation_space()
        self.single_action_space = self._new_action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if "reset_mask" in (options or {}):
            raise InputError("reset() takes no reset_mask: a game restarts by itself when it ends.")
        super().reset(seed=checked_seed(seed))
        self._episodes.reset(*next_deal(self.np_random, self.np_random_seed))
        self._show_a_human()
        return self._episodes.seen.observation, self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        self._episodes.step(actions, (self.num_envs,))
        self._show_a_human()
        now = self._episodes.records
        outcomes = now["won"].astype(float), now["terminated"].copy(), now["truncated"].copy()
        return self._episodes.seen.observation, *outcomes, self._info()

    def action_masks(self) -> Array:
        """True for each action that is legal now, a row for each game."""
        return self._episodes.seen.mask.copy()

    def render(self) -> Any:
        return self._frames()

    def _info(self) -> dict[str, Array]:
        """Gymnasium pairs each key with `_key`, which says which games have it."""
        infos = _infos(self._episodes)
        return infos | {f"_{name}": np.ones(self.num_envs, bool) for name in infos}


def _lineup(
    game: Game, opponents: Any, players: int | None, seat: int | None
) -> list[Player | None]:
    bots = read_players(game, game.strongest_quick_bot if opponents is None else opponents)
    if len(bots) == 1:
        bots *= game.check_players(game.players[0] if players is None else players) - 1
    seats = len(bots) + 1
    if seats not in game.players or players not in (None, seats):
        others = range(game.players[0] - 1, game.players[-1])
        wanted = (
            f"{others[0]} to {others[-1]}" if players is None else game.check_players(players) - 1
        )
        raise InputError(
            f"{counted(len(bots), 'opponent')} can't fill the table beside the learner."
            f" Name {wanted}, or a single one for all the other seats."
        )
    before = 0 if seat is None else whole_number("seat", seat, 1, seats) - 1
    return [*bots[:before], None, *bots[before:]]


def gym_env(
    game: str = DEFAULT_GAME,
    opponents: Any = None,
    rules: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    seat: int | None = None,
    house_rules: Any = None,
    strict: bool = False,
    render_mode: str | None = "ansi",
) -> SingleEnv:
    """A Gymnasium environment with `action_masks()`, in which the learner plays against bots.

    `opponents` is a bot for each other seat, or one for all. Seats are drawn for each deal, unless
    `seat` fixes the learner's. An illegal action loses the episode, or raises if `strict`.
    """
    found = find_game(game, house_rules)
    lineup = _lineup(found, opponents, players, seat)
    return SingleEnv(Episodes(found, rules, lineup, 1, by_lot=not seat, strict=strict), render_mode)


vars(gym_env)["metadata"] = METADATA  # Where `gymnasium.make` looks for the render modes.


def vector_env(
    game: str = DEFAULT_GAME,
    num_envs: int = 1024,
    opponents: Any = None,
    rules: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    seat: int | None = None,
    house_rules: Any = None,
    strict: bool = False,
    render_mode: str | None = "ansi",
) -> BatchedEnv:
    """Many of `gym_env`'s games as a Gymnasium VectorEnv, all stepped in one compiled call.

    The step after a game's end ignores its action, and deals the next game.
    """
    found, count = find_game(game, house_rules), whole_number("num_envs", num_envs, 1, MAX_ENVS)
    lineup = _lineup(found, opponents, players, seat)
    episodes = Episodes(found, rules, lineup, count, by_lot=not seat, strict=strict)
    return BatchedEnv(episodes, render_mode)
