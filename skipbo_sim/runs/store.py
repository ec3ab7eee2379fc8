"""The store: where all work of many runs is played and kept, so that none is played twice.

It holds whole runs, each in a folder of its own, and small results in a journal. Both are found
by `key_of` their plan. docs/format.md describes the folders.
"""

import copy
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from skipbo_sim.bots.versions import older_bot_error
from skipbo_sim.engine.batch import Batch
from skipbo_sim.migrations import earlier_key
from skipbo_sim.runs.folder import check_folder, locked, refusal, stored_manifest
from skipbo_sim.runs.format.keys import digest_of, key_of
from skipbo_sim.runs.format.manifest import Manifest, read_manifest
from skipbo_sim.runs.format.parts import deals_in, part_named
from skipbo_sim.runs.journal import Journal, read_journal
from skipbo_sim.runs.luck import luck_by_game, resumed_luck
from skipbo_sim.runs.plan import Luck, Plan
from skipbo_sim.runs.playing.pieces import PLAIN, Extras
from skipbo_sim.runs.playing.play import play_pieces
from skipbo_sim.runs.playing.progress import count_as_done, progress
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.recording import record_quietly, replayable_failures, saying_how_to_resume
from skipbo_sim.runs.stored import PARTS, StoredRun, inspect_parts
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line

T = TypeVar("T")

_RUN_FOLDER = re.compile(r"\w+-[0-9a-f]{12}-[0-9]+")
_SHARED_JOURNAL = "skipbo-sim-results.json"


class Work(NamedTuple):
    """A piece of work that has its folder to itself, such as a tournament or a tuning."""

    file_name: str  # Of its journal, which also tells what kind of folder it is.
    # What must be the same to resume. With `rules`, they also have the `game` and its `players`.
    settings: dict[str, Any]
    plans: Sequence[Plan] = ()  # Their bots decide whether luck is counted. With none, it is not.


@dataclass
class Store:
    workers: Workers
    folder: Path | None = None  # With none, what is played lasts as long as something uses it.
    journal: Journal = field(default_factory=Journal)
    luck: dict[str, Luck] = field(default_factory=dict)  # Of the job at hand, by game.
    _runs: dict[tuple[str, int], StoredRun] = field(default_factory=dict)
    _luck_begun: bool | None = None
    _users_bots_checked: bool = False

    @property
    def games(self) -> int:
        """In all the runs that `run` has given. A game that is in several counts once."""
        return sum(dict(sorted(self._runs)).values())  # The longest run of each key stays.

    def follow_its_runs(self, plans: Sequence[Plan]) -> None:
        """If the folder's runs of these bots all began with one choice on luck, that holds on."""
        ours, there = set(map(_seed_and_bots, plans)), (one.plan for one in self.manifests.values())
        begun = {plan.luck.asked for plan in there if _seed_and_bots(plan) in ours}
        if len(begun) == 1 and all(plan.luck.asked is None for plan in plans):
            self._luck_begun = begun.pop()

    def for_job(self, plans: Sequence[Plan]) -> "Store":
        """This store, giving all runs the luck that a job with these plans gets."""
        self._folders  # noqa: B018 (made now, so that the copy shares them)
        store = copy.copy(self)
        store.luck = luck_by_game(plans, self._luck_begun)
        return store

    def with_luck(self, plan: Plan) -> Plan:
        """With the job's. Runs get it by themselves; `play` and `sums` take a plan as it is."""
        return replace(plan, luck=self.luck.get(plan.game.name, plan.luck))

    def run(self, plan: Plan) -> StoredRun:
        """The plan's run, complete. Games that a shorter run of it holds are copied, not played."""
        key = key_of(plan := self.with_luck(plan))
        if (key, plan.games) not in self._runs:
            sizes = self._folders.setdefault(key, {})
            path, shorter = sizes.get(plan.games), None
            if not path:
                path = self.folder and self.folder / f"{plan.game.name}-{key[:12]}-{plan.games}"
                shorter = sizes.get(max((size for size in sizes if size < plan.games), default=0))
            self._runs[key, plan.games] = record_quietly(plan, self.workers, path, shorter)
            sizes[plan.games] = self._runs[key, plan.games].folder
        run = self._runs[key, plan.games]
        if run.plan.luck_is_asked != plan.luck_is_asked:  # It was played for another job.
            return replace(run, plan=replace(run.plan, luck=plan.luck), memo={})
        return run

    def games_kept(self, plan: Plan) -> int:
        """How many of the plan's games `run` would find on disk, going by the files' names."""
        sizes = self._folders.get(key_of(self.with_luck(plan)), {})
        if not (path := sizes.get(max((size for size in sizes if size <= plan.games), default=0))):
            return 0
        parts = filter(None, (part_named(file.name) for file in (path / PARTS).glob("*")))
        return min(deals_in(parts), plan.deals) * plan.games_per_deal

    def has_result(self, key: object) -> bool:
        return _journal_key(key) in self.journal.results

    def named_runs(self, plans: dict[str, Plan]) -> Iterator[StoredRun]:
        """Each plan's run, in a folder of that name, which grows when more games are asked for.

        All the folders are checked at once. The runs are then played as they are taken.
        """
        paths = [self.folder and self.folder / name for name in plans]
        pairs = list(zip(map(self.with_luck, plans.values()), paths, strict=True))
        for plan, path in pairs:
            if path:
                self._check_can_complete(plan, path)
        return (record_quietly(plan, self.workers, path) for plan, path in pairs)

    def _check_can_complete(self, plan: Plan, path: Path) -> None:
        manifest = stored_manifest(path, plan)
        is_older = plan.with_versions_of(self.journal.bots).change_of_version()
        if is_older or (plan.has_luck and not plan.luck.loaded):
            parts = inspect_parts(path, manifest)[0] if manifest else []
            if deals_in(parts) < plan.deals:
                if is_older:
                    self.check_can_play()
                plan.with_scorekeeper_loaded()

    def check_can_play(self, way_out: str | None = None) -> None:
        """Work that an older version of a bot began can be read, but not added to."""
        if self.journal.change:
            raise older_bot_error(self.folder, self.journal.change, way_out)

    @cached_property
    def manifests(self) -> dict[Path, Manifest]:
        """Of the runs that were on disk when this was first asked for."""
        found = {}
        for path in sorted(self.folder.glob("*")) if self.folder else ():
            if _RUN_FOLDER.fullmatch(path.name):
                with suppress(InputError):  # It is left alone, or refused if its name is needed.
                    found[path] = read_manifest(path)
        return found

    @cached_property
    def _folders(self) -> dict[str, dict[int, Path]]:
        """The runs on disk, by the key of their manifest and by their games."""
        found: dict[str, dict[int, Path]] = {}
        for path, manifest in self.manifests.items():
            key = key_of(manifest.plan, manifest.play_version)
            found.setdefault(key, {})[int(path.name.rpartition("-")[2])] = path
        return found

    def play(
        self, plan: Plan, deals: range, digest: Callable[[Plan, Batch], T], extras: Extras = PLAIN
    ) -> Iterator[T]:
        """What `digest` makes of each batch of those deals, in their order. Nothing is kept."""
        self.check_can_play()
        plan = replace(plan, deals=max(plan.deals, deals.stop))
        pieces = play_pieces(plan, [deals], digest, self.workers, ordered=True, extras=extras)
        with replayable_failures(plan), closing(pieces):
            for piece in pieces:
                yield piece.result

    def result(self, key: object, compute: Callable[[], object]) -> Any:
        """What `compute` gives or once gave, as read back from JSON. The key must suit JSON too."""
        digest = _journal_key(key)
        if digest not in self.journal.results:
            self.journal.keep(digest, compute())
        return self.journal.results[digest]

    def sums(
        self,
        name: str,
        plan: Plan,
        deals: range,
        count: Callable[[Plan, Batch], Array],
        extras: Extras = PLAIN,
    ) -> Array:
        """The whole numbers that `count` makes of each batch, summed over those deals, and kept.

        `name` stands for `count` and `extras` in the key.
        """

        def play() -> Any:
            return np.asarray(sum(self.play(plan, deals, count, extras)), np.int64).tolist()

        journal = self.journal
        key = [name, key_of(plan.with_versions_of(journal.bots)), deals.start, deals.stop]
        earlier = earlier_key(journal.settings, name, plan.bots[0], plan.seed, deals, plan.game)
        kept = journal.results.get(_journal_key(key), journal.results.get(earlier or ""))
        is_checked = self._users_bots_checked or journal.change
        if kept is None:
            kept = self.result(key, play)
        elif self.folder and plan.has_users_code and not is_checked:
            # One result is played again, since a bot's digest doesn't cover how it is compiled.
            if play() != kept:
                raise refusal(f"A bot plays differently now than when {self.folder} was made")
            self._users_bots_checked = True
        else:
            count_as_done(len(deals) * plan.games_per_deal)
        return np.array(kept, np.int64)


def _seed_and_bots(plan: Plan) -> str:
    return digest_of([plan.game.name, plan.seed, plan.bot_names])


def _luck_of_work(plans: Sequence[Plan], journal: Journal) -> dict[str, Luck]:
    name = plans[0].game.name
    if journal.path and journal.path.exists():
        luck = resumed_luck(journal.luck, plans, journal.path.parent)
    else:
        luck = luck_by_game(plans)[name]
    journal.note_luck(luck)
    return {name: luck}


def _journal_key(key: object) -> str:
    return digest_of(key)[:24]


def _how_to_resume(folder: Path | None) -> str:
    if folder is None:
        return "Nothing is kept. With --out DIR, the same command would resume from here."
    is_typed = "skipbo_sim.cli" in sys.modules
    again = command_line(["skipbo-sim", *sys.argv[1:]]) if is_typed else "make the same call"
    return f"What is done is kept in {folder}. To resume: {again}"


def _journal_in(folder: Path, work: Work | None) -> Journal:
    if work:
        check_folder(folder, lambda name: name == work.file_name)
        return read_journal(folder / work.file_name, work.settings)
    check_folder(folder, lambda name: name == _SHARED_JOURNAL or _RUN_FOLDER.fullmatch(name))
    return read_journal(folder / _SHARED_JOURNAL, {})


@contextmanager
def open_store(
    out: str | Path | None, workers: Workers, games: int | None, work: Work | None = None
) -> Iterator[Store]:
    """A store in the folder `out`, with a progress bar for so many games.

    Without `work`, the folder may be shared by any sweeps, experiments and studies, even at once.
    """
    folder = None if out is None else user_path(out).absolute()
    # A folder is refused before the cluster is reached, and both before anything is written.
    journal = _journal_in(folder, work) if folder else Journal()
    with ExitStack() as stack:
        workers = stack.enter_context(workers.reached())
        if folder and work:
            stack.enter_context(locked(folder))
            journal = _journal_in(folder, work)  # Another process may have written it meanwhile.
        if journal.change:
            say(f"The work in {folder} was played by {journal.change}.")
        stack.enter_context(saying_how_to_resume(lambda: _how_to_resume(folder)))
        stack.enter_context(progress(games))
        luck = _luck_of_work(work.plans, journal) if work and work.plans else {}
        yield Store(workers, folder, journal, luck)
