"""Steps a second of `vector_env` and of pgx's batched environment.

Both step 1,024 games from Python on one core, and give observations and masks. Actions are random
and legal, and picking them is not timed. A step of pgx is one player's move. A step of ours is one
action of the learner, and all the moves of the bots that follow it.
"""

import functools
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.timing import Case, Timing

BATCH = 1024


def _random_actions(masks: Any, dice: np.random.Generator) -> Any:
    return (dice.random(masks.shape, np.float32) + 2 * np.asarray(masks)).argmax(axis=1)


@functools.cache
def _our_env(game: str, opponents: str) -> Any:
    """Kept from one timing to the next, so that games are timed in all their stages."""
    from skipbo_sim import envs

    env = envs.vector_env(game, BATCH, opponents)
    env.reset(seed=0)
    return env


def ours(game: str, opponents: str, batches: int) -> Timing:
    env, dice, seconds, steps = _our_env(game, opponents), np.random.default_rng(batches), 0.0, 0
    masks = env.action_masks()
    for _ in range(batches):
        actions = _random_actions(masks, dice)
        began = time.process_time()
        _, _, terminated, truncated, _ = env.step(actions)
        masks = env.action_masks()
        seconds += time.process_time() - began
        steps += BATCH - int((terminated | truncated).sum())  # A step that only deals is no step.
    return Timing(seconds, batches, steps)


@functools.cache
def _pgx_functions(restarts: bool) -> tuple[Callable[..., Any], Callable[..., Any]]:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("sparrow_mahjong")
    step = auto_reset(env.step, env.init) if restarts else env.step
    return jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(step))


def pgx_steps(restarts: bool, batches: int) -> Timing:
    """With pgx's own automatic restart, or else with a new batch, not timed, once half are over."""
    import jax

    (init, step), dice = _pgx_functions(restarts), np.random.default_rng(batches)
    state, seconds = None, 0.0
    for batch in range(batches):
        keys = jax.random.split(jax.random.PRNGKey(batch), BATCH)
        if state is None or (not restarts and state.terminated.mean() > 0.5):
            state = init(keys)
        actions = jax.numpy.asarray(_random_actions(state.legal_action_mask, dice))
        jax.block_until_ready((state, actions, keys))
        began = time.process_time()
        state = jax.block_until_ready(step(state, actions, keys))
        seconds += time.process_time() - began
    return Timing(seconds, batches, batches * BATCH)  # To pgx's gain, finished games count too.


PGX = {
    "pgx sparrow_mahjong, restarting its games": Case(functools.partial(pgx_steps, True), "peers"),
    "pgx sparrow_mahjong, not restarting them": Case(functools.partial(pgx_steps, False), "peers"),
}
