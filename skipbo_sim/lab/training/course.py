"""What a training plays, and in which order. None of it depends on the number of jobs.

It runs in generations. Each is played with frozen weights on all cores or on a cluster, while one
core learns from the generation before.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from math import ceil, prod
from operator import call
from typing import Any

import numpy as np
from joblib import delayed

from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import BuiltIn, Named, Player, read_players
from skipbo_sim.engine.game import Game
from skipbo_sim.lab.training import descent
from skipbo_sim.lab.training.practice import Practice, with_targets
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.options import Option, lists_of_values, settle

MAX_TABLES = 64
_PIECE, _PIECES = 32, 8  # Games that one core plays at a time, and such pieces in a generation.
GENERATION = _PIECE * _PIECES
_MOST_TAUGHT = 20_000  # Games. The teacher makes all moves in the first half, and then ever fewer.
_ERROR = 0.05  # In log odds. It misjudges by up to so much, to see what other moves lead to.
_FIRST_RATE = 0.012  # The learning rate then falls evenly to 0.
# A trained network starts lower, unless it has so many games to recover from the large steps.
_LONG = 400_000
_MOST_BETWEEN_SAVES = 200  # Generations.


@dataclass(frozen=True)
class Course:
    tables: Sequence[Plan]  # Played in turn. The learner is the first bot of each.
    generations: int
    is_from_nothing: bool

    def practice(self, generation: int, weights: Array, supervisor: Supervisor) -> Practice:
        taught = min(_MOST_TAUGHT / GENERATION, self.generations / 4)
        teaching = np.clip(2 - 2 * generation / taught, 0, 1) * self.is_from_nothing
        error = _ERROR * network_bot(self.tables[0].game).model.pace
        return Practice(supervisor, descent.as_whole_numbers(weights), teaching, error)

    def learn(self, generation: int, weights: Array, pieces: list[Array]) -> None:
        first = _FIRST_RATE * network_bot(self.tables[0].game).model.pace
        if not self.is_from_nothing:
            first *= min(1, np.sqrt(self.generations * GENERATION / _LONG))
        generator = np.random.default_rng([self.tables[0].seed, generation])
        rate = first * (1 - generation / self.generations)
        descent.learn(weights, np.concatenate(pieces), rate, generator)

    def stretches(self, start: int, stop: int) -> list[range]:
        """Of generations. The weights are saved after each, and a resumed training starts there."""
        edges = [*range(start, stop, _MOST_BETWEEN_SAVES), stop]
        return [range(*pair) for pair in pairwise(edges)]

    def _shares(self, generation: int, cores: int) -> list[tuple[Plan, list[range]]]:
        """Each piece's table and deals. These are cut up if there are more cores than pieces."""
        size, shares = ceil(_PIECE / ceil(cores / _PIECES)), []
        for piece in range(generation * _PIECES, (generation + 1) * _PIECES):
            deals = range(piece * _PIECE, (piece + 1) * _PIECE)
            cuts = [deals[at : at + size] for at in range(0, _PIECE, size)]
            shares.append((self.tables[piece % len(self.tables)], cuts))
        return shares

    def _examples(
        self, generation: int, practice: Practice, workers: Workers, threads: ThreadPoolExecutor
    ) -> list[Array]:
        """By piece. Threads are asked directly, since joblib would pause after each generation."""
        with workers.pool(ordered=True) if workers.cluster else nullcontext() as cluster:
            shares = self._shares(generation, cluster[1] if cluster else workers.threads)
            tasks = [partial(practice.play, plan, cut) for plan, cuts in shares for cut in cuts]
            played = iter(
                list(cluster[0](delayed(task)() for task in tasks))
                if cluster
                else threads.map(call, tasks)
            )
            return [with_targets(plan, [next(played) for _ in cuts]) for plan, cuts in shares]

    def follow(
        self, stretch: range, weights: Array, supervisor: Supervisor, workers: Workers
    ) -> Iterator[int]:
        """Changes the weights in place, and yields the number of games after each generation."""
        with ThreadPoolExecutor(workers.threads) as pool:
            played: list[Array] = []
            for generation in stretch:
                if supervisor.stopped:
                    return
                practice = self.practice(generation, weights, supervisor)
                learning = played and pool.submit(self.learn, generation - 1, weights, played)
                played = self._examples(generation, practice, workers, pool)
                if learning:
                    learning.result()
                yield GENERATION
        self.learn(stretch[-1], weights, played)


def _settings(game: Game, vary: object) -> list[dict[str, Any]]:
    if not isinstance(vary, Mapping | None):
        raise InputError(f"vary is a dict such as {{'players': [3, 4]}}, not {shown(vary)}.")
    names = ["players", *(option.name for option in game.options)]
    lists = lists_of_values(vary or {}, names, MAX_TABLES)
    if not 1 <= prod(map(len, lists.values())) <= MAX_TABLES:
        raise InputError(f"A training varies over 1 to {MAX_TABLES} settings. Change its lists.")
    return [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]


def tables_of(
    game: Game, players: object, rules: Any, vary: object, against: object, depth: object, seed: int
) -> list[Plan]:
    """Check what a user asked for."""
    bot = network_bot(game)
    parameters = settle(bot.parameters, {"depth": depth}, 0, "parameter")
    learner: Player = Named(BuiltIn(bot.name, parameters, bot.name), "the learner")
    opponents = [learner] if against is None else read_players(game, against)
    usual = len(opponents) + 1 if opponents[1:] else game.players[0]
    if not isinstance(rules, Mapping | None):
        raise InputError(f"Rules are a dict of names and values, not {shown(rules)}.")
    tables = []
    for setting in _settings(game, vary):
        typed = setting.pop("players", usual if players is None else players)
        seats = game.check_players(Option("players", 0, "", 0, 1000).read(typed, 0))
        if len(opponents) not in (1, seats - 1):
            raise InputError(
                f"{len(opponents)} opponents are named for {seats} players. Name one for each seat"
                " but the learner's, or a single one for all."
            )
        fixed = {name: v for name, v in (rules or {}).items() if plain_name(name) not in setting}
        bots = [learner, *opponents * ((seats - 1) // len(opponents))]
        tables.append(make_plan(game, bots, 1, seed=seed, rules=fixed | setting, rotate=False))
    return tables
