"""What experiments share: the settings that they vary, and the runs that they keep."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from skipbo_sim.analysis.conditions import bots_words, rules_words, warnings_of
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.runs.folder import files_of_others
from skipbo_sim.runs.journal import saying_how_to_go_on
from skipbo_sim.runs.manifest import Manifest
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.progress import progress
from skipbo_sim.runs.record import record_quietly
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import InputError, plain_name
from skipbo_sim.support.files import user_path
from skipbo_sim.support.wording import counted

_RUN_FOLDER = re.compile(r"[a-z]+-[0-9a-f]{12}-\d+")


@dataclass(frozen=True)
class Setup:
    """A run as a user asks for it."""

    game: str
    bots: object
    games: object
    players: int | None = None
    seed: int = 0
    rules: Mapping[str, object] | None = None

    def with_rules(self, changed: Mapping[str, object]) -> "Setup":
        names = set(map(plain_name, changed))
        kept = {name: v for name, v in (self.rules or {}).items() if plain_name(name) not in names}
        return replace(self, rules=kept | dict(changed))

    def plan(self) -> Plan:
        return make_plan(
            self.game, self.bots, self.games, players=self.players, seed=self.seed, rules=self.rules
        )


@dataclass
class Store:
    """Plays each different run once, in a folder of its own under `folder` if there is one."""

    workers: Workers
    folder: Path | None
    _runs: dict[str, StoredRun] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(run.games for run in self._runs.values())

    def run(self, plan: Plan) -> StoredRun:
        name = f"{plan.game.name}-{Manifest(plan, plan.game.play_version).key[:12]}-{plan.games}"
        if name not in self._runs:
            self._runs[name] = record_quietly(
                plan, self.workers, self.folder and self.folder / name
            )
        return self._runs[name]


class Job(NamedTuple):
    """Work whose input is checked, so that a slip shows before anything is played."""

    plans: list[Plan]  # As far as they are known beforehand.
    do: Callable[[Store], Finding]


def _own_folder(out: str | Path) -> Path:
    folder = user_path(out).absolute()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. Choose another folder.")
    for name in files_of_others(folder):
        if not _RUN_FOLDER.fullmatch(name):
            raise InputError(
                f"{folder} holds other files, such as {name}. Nothing was changed."
                " Choose another folder."
            )
    return folder


@contextmanager
def store_for(jobs: Iterable[Job], workers: Workers, out: str | Path | None) -> Iterator[Store]:
    folder = None if out is None else _own_folder(out)
    plans = {plan.command(): plan for job in jobs for plan in job.plans}
    with (
        saying_how_to_go_on(folder),
        workers.reached() as workers,
        progress(sum(plan.games for plan in plans.values())),
    ):
        yield Store(workers, folder)


def carry_out(job: Job, workers: Workers, out: str | Path | None) -> Finding:
    with store_for([job], workers, out) as store:
        return job.do(store)


def common_conditions(plan: Plan, rows: str = "row") -> str:
    return (
        f"{plan.game.title}, {bots_words(plan)}, {rules_words(plan)},"
        f" {counted(plan.games, 'game')} for each {rows} on the same deals, seed {plan.seed}."
    )


def warnings_by_name(runs: Mapping[str, StoredRun]) -> tuple[str, ...]:
    return tuple(f"With {name}: {w}" for name, run in runs.items() for w in warnings_of(run))
