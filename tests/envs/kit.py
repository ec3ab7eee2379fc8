"""Policies, and ways to drive an environment."""

import numpy as np

# Short games, in which every kind of move still comes up.
SHORT = {
    "jackpot": {"stock_size": 4, "max_turns": 60},
    "classic": {"stock_size": 1, "max_turns": 60},
    "skipbuno": {"rounds": 2},
}


def erratic(observation, mask):
    """A legal action that depends on every number of the observation."""
    legal = np.flatnonzero(mask)
    return legal[int(observation.view(np.uint32).sum(dtype=np.int64) % 1009) % len(legal)]


def play_out(env, seed=None):
    """One episode of a Gymnasium environment: each step's results, those of the reset first."""
    steps = [env.reset(seed=seed)]
    while len(steps) == 1 or not any(steps[-1][2:4]):
        steps.append(env.step(erratic(steps[-1][0], env.action_masks())))
    return steps


def first_episodes(env, count, seed):
    """(reward, terminated, truncated) of a vector environment's first deals, in order."""
    (observations, _), ends = env.reset(seed=seed), {}
    while not ends.keys() >= set(range(count)):
        actions = list(map(erratic, observations, env.action_masks()))
        observations, *outcome, info = env.step(actions)
        for nth in np.flatnonzero(outcome[1] | outcome[2]):
            ends[info["deal"][nth]] = tuple(column[nth] for column in outcome)
    return [ends[deal] for deal in range(count)]


def an_illegal_action(mask):
    return int(np.flatnonzero(mask == 0)[-1])
