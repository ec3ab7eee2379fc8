"""Random play in other card-game simulators, each driven the fastest way that we found.

A move is a player's decision, as it is for us. Deals and draws by chance are not counted.
"""

import functools
import random
import time
from collections.abc import Callable
from typing import Any

from benchmarks.timing import Timing


def rlcard_uno(games: int) -> Timing:
    """The game object itself, which skips the observations that `env.run` would encode."""
    import rlcard

    game, moves = rlcard.make("uno", config={"seed": 0}).game, 0
    began = time.perf_counter()
    for _ in range(games):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            moves += 1
    return Timing(time.perf_counter() - began, games, moves)


def open_spiel_crazy_eights(games: int) -> Timing:
    """`evaluate_bots` with built-in random bots, which plays a whole game in C++."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    began = time.perf_counter()
    states = [game.new_initial_state() for _ in range(games)]
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.perf_counter() - began
    moves = sum(step.player >= 0 for state in states for step in state.full_history())
    return Timing(seconds, games, moves)


_PGX_BATCH = 1024


@functools.cache
def _pgx_batch() -> Callable[[Any], Any]:
    import jax
    import jax.numpy as jnp
    import pgx

    env = pgx.make("sparrow_mahjong")

    def move(carried: Any) -> Any:
        state, key, moves = carried
        key, choice = jax.random.split(key)
        action = jax.random.categorical(choice, jnp.log(state.legal_action_mask), axis=-1)
        return jax.vmap(env.step)(state, action), key, moves + (~state.terminated).sum()

    def play(key: Any) -> Any:
        state = jax.vmap(env.init)(jax.random.split(key, _PGX_BATCH))
        going = lambda carried: ~carried[0].terminated.all()  # noqa: E731
        return jax.lax.while_loop(going, move, (state, key, 0))[2]

    compiled = jax.jit(play)
    return lambda seed: int(compiled(jax.random.PRNGKey(seed)))


def pgx_sparrow_mahjong(games: int) -> Timing:
    """Batches of games under `vmap`, with the whole loop compiled by `jit`."""
    play, batches = _pgx_batch(), -(-games // _PGX_BATCH)
    began = time.perf_counter()
    moves = sum(play(seed) for seed in range(batches))
    return Timing(time.perf_counter() - began, batches * _PGX_BATCH, moves)


PEERS = {
    "rlcard": ("RLCard, UNO", rlcard_uno),
    "open_spiel": ("OpenSpiel, crazy_eights", open_spiel_crazy_eights),
    "pgx": ("pgx, sparrow_mahjong", pgx_sparrow_mahjong),
}
