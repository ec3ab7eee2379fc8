"""PettingZoo's environment: a learner in every seat, and they act one after another."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from skipbo_sim.envs.environment import Environment
from skipbo_sim.envs.episodes import Episodes
from skipbo_sim.envs.seeding import SET_BY_THE_USER, checked_seed, next_deal
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.runs.plan import DEFAULT_PLAYERS
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import known_name


class TurnTakingEnv(Environment, AECEnv[str, dict[str, Array], Any]):
    def __init__(self, episodes: Episodes, players: int, render_mode: str | None) -> None:
        super().__init__(episodes, render_mode)
        self.metadata["is_parallelizable"] = False
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(players)]
        self.agents: list[str] = []
        self._seed_with(None)
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._new_observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed_with(checked_seed(seed))
        known = self._seed if self.np_random is self._seeded else SET_BY_THE_USER
        self._episodes.reset(*next_deal(self.np_random, known))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._read_outcome()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ResetNeeded("No game is under way. Call reset() first.")
        if self._episodes.ended[0]:
            self._was_dead_step(action)
            return
        self._episodes.step(action, ())
        self._read_outcome()
        self._accumulate_rewards()  # Nothing to clear first: only the last step has rewards.

    def observe(self, agent: str) -> dict[str, Array]:
        episodes, codec = self._episodes, self._episodes.codec
        seat = self.possible_agents.index(known_name("agent", agent, self.possible_agents))
        observation, mask = (rows[0].copy() for rows in episodes.seen)
        if seat != episodes.records["seat"][0]:
            observation, _ = codec.look(episodes.state(0).view(seat + 1), codec.new_choice())
            mask[:] = False
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def render(self) -> Any:
        frames = self._frames()
        return frames and frames[0]

    def close(self) -> None:
        """There is nothing to release. PettingZoo wants this of whatever can render."""

    def _seed_with(self, seed: int | None) -> None:
        self._seeded, self._seed = seeding.np_random(seed)
        self.np_random = self._seeded

    def _read_outcome(self) -> None:
        self._show_a_human()
        now, agents = self._episodes.records[0], self.agents
        mover = self.agent_selection = agents[now["seat"]]
        offender = mover if now["illegal_action"] else None
        self.terminations = dict.fromkeys(agents, bool(now["terminated"]))
        self.truncations = dict.fromkeys(agents, bool(now["truncated"]))
        self.infos = {
            agent: {"illegal_action": agent == offender, "deal": int(now["deal"])}
            for agent in agents
        }
        self.rewards = dict.fromkeys(agents, 0.0)
        if now["terminated"]:
            sides = [self._episodes.side_of(seat) for seat in range(len(agents))]
            winner = self._episodes.state(0).winner
            winning = {sides[winner - 1]} if winner else set()
            if offender:
                winning = set(sides) - {sides[now["seat"]]}
            for agent, side in zip(agents, sides, strict=True):
                self.rewards[agent] = 1 / len(winning) if side in winning else 0.0


def aec_env(
    game: str = DEFAULT_GAME,
    players: int = DEFAULT_PLAYERS,
    rules: Mapping[str, object] | None = None,
    *,
    house_rules: Any = None,
    strict: bool = False,
    render_mode: str | None = "ansi",
) -> TurnTakingEnv:
    """A PettingZoo AEC environment. Each observation has "observation" and "action_mask".

    An illegal action loses the episode, and the others share the win. If `strict`, it raises.
    """
    found = find_game(game, house_rules)
    learners = [None] * found.check_players(players)
    episodes = Episodes(found, rules, learners, 1, by_lot=False, strict=strict)
    return TurnTakingEnv(episodes, len(learners), render_mode)
