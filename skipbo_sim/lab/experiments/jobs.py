"""What experiments share: the settings that they vary, and jobs that play through a store."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from skipbo_sim.analysis.conditions import bots_words, rules_words, warnings_of
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.settings import key_of
from skipbo_sim.runs.store import Store as Store
from skipbo_sim.runs.store import open_store
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import plain_name
from skipbo_sim.support.wording import counted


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


class Job(NamedTuple):
    """Work whose input is checked, so that a mistake shows before anything is played."""

    plans: list[Plan]  # As far as they are known beforehand.
    do: Callable[[Store], Finding]


def store_for(
    jobs: Iterable[Job], workers: Workers, out: str | Path | None
) -> AbstractContextManager[Store]:
    different = {(key_of(plan), plan.games) for job in jobs for plan in job.plans}
    return open_store(out, workers, sum(games for _, games in different))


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
