"""Environments for reinforcement learning. They need the extra `rl`."""

import importlib.util
from pathlib import Path

from skipbo_sim.support.shell import command_line

if not all(map(importlib.util.find_spec, ("gymnasium", "pettingzoo"))):
    _clone = Path(__file__).parents[2]
    _project = _clone if (_clone / "pyproject.toml").is_file() else "PATH_TO_YOUR_CLONE"
    raise ModuleNotFoundError(
        "skipbo_sim.envs needs Gymnasium and PettingZoo, which come with the extra rl. Run: "
        + command_line(["pip", "install", f"{_project}[rl]"])
    )

import gymnasium
import pettingzoo

from skipbo_sim.envs.aec import aec_env
from skipbo_sim.envs.gym import gym_env, vector_env
from skipbo_sim.envs.policy import policy_bot
from skipbo_sim.games import NAMES

__all__ = ["aec_env", "gym_env", "policy_bot", "vector_env"]

for _game in NAMES:
    # The version goes up whenever a policy trained on the last one would no longer fit.
    _id, _given = f"skipbo_sim/{_game}-v0", {"game": _game}
    gymnasium.register(
        _id, f"{__name__}:gym_env", vector_entry_point=f"{__name__}:vector_env", kwargs=_given
    )
    pettingzoo.register("aec", _id, f"{__name__}:aec_env", kwargs=_given)
