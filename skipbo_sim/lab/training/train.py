"""Training a network bot, in a folder that can be resumed and that is then the bot."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from skipbo_sim.bots.network import files
from skipbo_sim.bots.network.values import LARGE, SMALL
from skipbo_sim.bots.network.weights import network_bot, rules_that_matter
from skipbo_sim.bots.players import BuiltIn, Player, built_in, read_player, unnamed
from skipbo_sim.bots.versions import identity_of
from skipbo_sim.lab.arguments import ClusterOptions, Setup, with_run_options
from skipbo_sim.lab.training import descent
from skipbo_sim.lab.training.course import GENERATION, Course, tables_of
from skipbo_sim.lab.training.curve import Exam, Trained, learner_with, learning_curve
from skipbo_sim.lab.training.scorekeeper import adapted_scorekeeper
from skipbo_sim.runs.folder import refusal
from skipbo_sim.runs.plan import Plan, make_plan, read_count, read_switch
from skipbo_sim.runs.playing.progress import count_as_done
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.store import Store, Work, open_store
from skipbo_sim.scorekeeping import scorekeepers
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name
from skipbo_sim.support.files import user_path

_CHECKPOINT = "checkpoint.npz"
_SIZES = {"small": SMALL, "large": LARGE}
_POINTS = 10  # On the learning curve, besides the start.
_FEWEST_IN_EXAM, _MOST_IN_EXAM = 500, 20_000
_FEWEST_FOR_LUCK, _MOST_FOR_LUCK = 200, 100_000  # Games that the scorekeeper learns from.


def _start_of(table: Plan, start: object, units: int | None) -> files.Network | None:
    if start is None:
        return None
    bot = unnamed(read_player(table.game, start))
    if not isinstance(bot, BuiltIn) or not bot.weights:
        raise InputError(
            f"{bot.name} has no network to start from. Start from master or a trained folder, or"
            f" leave the start out. To learn to beat {bot.name}, train against it."
        )
    has_partners = table.sides < table.players
    network = bot.weights.network_for(table.players, has_partners, small=units == SMALL)
    if units and units < network.rows.shape[1]:
        raise InputError(
            f"{bot.name} has a large network, which can't be made small. Leave out the size, or"
            " start from a small one."
        )
    return network


@dataclass
class _Training:
    course: Course
    weights: Array
    done: int = 0  # Generations.

    @property
    def network(self) -> files.Network:
        game = self.course.tables[0].game
        tables = tuple(
            (table.players, rules_that_matter(game, table.rules, table.players))
            for table in self.course.tables
        )
        features = network_bot(game).model.features.declared
        rows, planned = descent.as_whole_numbers(self.weights), self.course.generations
        stopped_at = (self.done * GENERATION, planned * GENERATION) if self.done < planned else None
        has_partners = all(table.sides < table.players for table in self.course.tables)
        return files.Network(game.name, features, tables, rows, stopped_at, has_partners)

    def resume(self, folder: Path) -> None:
        if (path := folder / _CHECKPOINT).exists():
            try:
                done, self.weights[:] = files.read_arrays(path, "generations", "weights")
                self.done = int(done)
            except (ValueError, TypeError) as error:
                raise refusal(
                    f"{path} is damaged: {error}", ", or delete that file to train from the start."
                ) from None
        count_as_done(self.done * GENERATION)

    def go_through(self, stretch: range, store: Store) -> None:
        # Another thread would not see how many jobs joblib is set up for.
        supervisor, workers = Supervisor(), replace(store.workers, jobs=store.workers.threads)
        work = functools.partial(self.course.follow, stretch, self.weights, supervisor, workers)
        with workers.stopping(supervisor.stop), closing(supervisor.results(work)) as generations:
            for games in generations:
                count_as_done(games)
        self.done = stretch.stop

    def run(self, store: Store, folder: Path, exam: Exam, marks: list[int]) -> list[Array]:
        """Takes the exam after so many generations as each of `marks`, and returns its counts."""

        def counts_at(mark: int) -> Array:
            def sit() -> object:
                if self.done != mark:
                    raise refusal(f"{folder} has lost a part of its learning curve")
                return exam.counts(store, self.network)

            return store.result(["exam", mark], sit)

        # A finished bot that has lost its checkpoint stays, until it has been trained again.
        was_finished, counts = store.has_result(["exam", marks[-1]]), [counts_at(0)]
        exam = exam.like(counts[0])
        for last, mark in pairwise(marks):
            for stretch in self.course.stretches(last, mark):
                if stretch.stop > self.done:
                    self.go_through(stretch, store)
                    if stretch.stop == mark:  # Before the checkpoint, so that none is skipped.
                        counts_at(mark)
                    if not was_finished:
                        files.write_network(folder / files.FILE_NAME, self.network)
                    files.write_arrays(
                        folder / _CHECKPOINT, generations=self.done, weights=self.weights
                    )
            counts.append(counts_at(mark))
        files.write_network(folder / files.FILE_NAME, self.network)  # Also mends a damaged one.
        return counts


def _scorekeepers_games(tables: Sequence[Plan], games: int) -> int:
    """For each table."""
    return int(np.clip(games // 10, _FEWEST_FOR_LUCK, _MOST_FOR_LUCK)) // len(tables) + 1


def _train_scorekeeper(store: Store, folder: Path, training: _Training, games: int) -> None:
    """On games of the finished bot, unless the folder has one that can be read."""
    tables, path = training.course.tables, folder / scorekeepers.FILE_NAME
    game, shipped = tables[0].game, scorekeepers.scorekeeper_for(tables[0].game)
    with suppress(InputError):
        if not shipped or (path.is_file() and scorekeepers.scorekeeper_for(game, [folder])):
            count_as_done(games * len(tables))
            return
    assert shipped

    def seated(table: Plan) -> list[Player]:
        learner = learner_with(table, training.network)
        return [table.loaded_bots[one] if one else learner for one in table.lineup]

    plans = [
        make_plan(
            game, seated(table), games, seed=table.seed, rules=table.rules,
            rotate=False, luck=False,
        )
        for table in tables
    ]  # fmt: skip
    files.write_network(path, adapted_scorekeeper(store, plans, shipped.network))


def _counts_of_an_older_version(store: Store, marks: list[int]) -> list[Array]:
    """Its checkpoint has other features than today's, so its files are left as they are."""
    way_out = f"train on from it, with --start {store.folder} and another --out"
    return [store.result(["exam", mark], lambda: store.check_can_play(way_out)) for mark in marks]


@with_run_options
def train(
    game: str = "jackpot",
    *,
    games: int | float | str,
    out: str | Path,
    vary: Mapping[str, Iterable[object]] | None = None,
    start: Any = None,
    against: Any = None,
    depth: int = 1,
    size: str | None = None,
    **options: Unpack[ClusterOptions],
) -> Trained:
    """Train a bot like `master` for `games` games. The folder `out` is then a bot's name.

    It plays itself, or the bots in `against`. It starts from nothing, or from `start`: "master" or
    a trained folder. `vary` has it learn several settings at once, as in `{"players": [3, 4]}`.
    `size` is "small", or "large" to learn more and play slower; by default it is that of `start`.
    The same call resumes, and gives the same weights for any `jobs` or cluster. At the end it
    trains a scorekeeper, which counts luck wherever the bot plays.

    The result is the learning curve, and its `bot` is the folder. `luck` is for that curve alone.
    """
    setup = Setup(game, against, games, **options)
    found, folder, workers = setup.find_game(), user_path(out), setup.workers
    tables = tables_of(found, setup.players, setup.rules, vary, against, depth, setup.seed)
    units = None if size is None else _SIZES[known_name("size", size, _SIZES)]
    first = _start_of(tables[0], start, units)
    course = Course(tables, -(-read_count(games) // GENERATION), first is None)
    model, games = network_bot(found).model, course.generations * GENERATION
    if any(table.rules.get(model.match_rule or "") for table in tables):
        raise InputError(
            f"A trained bot plays each round of a match as a single game, and learns best from"
            f" those. Leave out the rule {model.match_rule}; the bot can still play matches."
        )
    if first:
        weights = descent.as_floats(first.rows_for(model.features))
        weights = descent.widened(weights, model, units or weights.shape[1], tables[0].seed)
    else:
        weights = descent.untrained(model, units or SMALL, tables[0].seed)
    training = _Training(course, weights)
    in_exam = int(np.clip(games // 100, _FEWEST_IN_EXAM, _MOST_IN_EXAM))
    exam = Exam(tables[0], in_exam, read_switch("luck", setup.luck))
    marks = sorted({course.generations * point // _POINTS for point in range(_POINTS + 1)})
    settings = {
        "work": "train",
        "game": found.name,
        "play_version": found.play_version,
        "players": tables[0].players,
        "rules": tables[0].rules,
        **found.house_digest,
        "settings": [[one.players, found.changed_rules(one.rules, one.players)] for one in tables],
        "start": first and first.digest,
        "learner": identity_of(found, replace(built_in(found, "master", {}), weights=None)),
        "against": [bot | {"spec": None} for bot in tables[0].bots[1:]],
        "depth": tables[0].bots[0]["parameters"]["depth"],
        "units": weights.shape[1],
        "games": games,
        "seed": tables[0].seed,
    }
    for_luck = _scorekeepers_games(tables, games)
    in_all = games + len(marks) * exam.games + for_luck * len(tables)
    with open_store(folder, workers, in_all, Work("training.json", settings)) as store:
        if store.journal.change:
            counts = _counts_of_an_older_version(store, marks)
        else:
            training.resume(folder)
            counts = training.run(store, folder, exam, marks)
            _train_scorekeeper(store, folder, training, for_luck)
    trained = [mark * GENERATION for mark in marks]
    return learning_curve(exam.plan(training.network), trained, np.array(counts), str(folder))
