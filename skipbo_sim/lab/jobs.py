"""Jobs that play many runs through a store, and what their findings say of those runs."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from skipbo_sim.analysis.conditions import (
    HOW_UNFINISHED_COUNT,
    bots_words,
    models_words,
    notes_on,
    own_warnings,
    rules_words,
    unfinished_warning,
)
from skipbo_sim.analysis.house_rules import house_warnings
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.findings.digits import percent
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.runs.format.keys import key_of
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import Store as Store
from skipbo_sim.runs.store import open_store
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import counted, listed

_MOST_WARNED = 4


class Job(NamedTuple):
    """Work whose input is checked, so that a mistake shows before anything is played."""

    plans: list[Plan]  # As far as they are known beforehand.
    do: Callable[[Store], Finding]
    more_games: int = 0  # About how many it plays besides, for the progress bar.

    def done_in(self, store: Store) -> Finding:
        """With one choice on luck for all its runs."""
        return self.do(store.for_job(self.plans))


def _mention_greedys_games(store: Store, plans: Sequence[Plan]) -> None:
    """Whoever filled the folder with them may expect to resume, and not to start afresh."""
    there = (manifest.plan for manifest in store.manifests.values())
    stored = {(plan.game.name, plan.seed, *plan.bot_names) for plan in there}
    asked = {(plan.game.name, plan.seed, *plan.bot_names) for plan in plans}
    if any(
        bots == [DEFAULT_BOT] and (game, seed, "greedy") in stored
        for game, seed, *bots in asked - stored
    ):
        say(
            f"{store.folder} holds games of greedy, and {DEFAULT_BOT} will now play its own beside"
            ' them. To use greedy\'s, name it: --bots greedy, or bots = "greedy" in Python or a'
            " study."
        )


@contextmanager
def store_for(jobs: Sequence[Job], workers: Workers, out: str | Path | None) -> Iterator[Store]:
    plans = [plan for job in jobs for plan in job.plans]
    different = {(key_of(plan), plan.games) for plan in plans}
    games = sum(games for _, games in different) + sum(job.more_games for job in jobs)
    with open_store(out, workers, games) as store:
        _mention_greedys_games(store, plans)
        store.follow_its_runs(plans)
        yield store


def carry_out(job: Job, setup: Setup) -> Finding:
    with store_for([job], setup.workers, setup.out) as store:
        return job.done_in(store)


def common_conditions(plan: Plan, rows: str = "row", runs: Collection[StoredRun] = ()) -> str:
    """`plan` is what the rows' `runs` vary."""
    return (
        f"{plan.game.title}, {bots_words(plan)}, {rules_words(plan, [run.plan for run in runs])},"
        f" {counted(plan.games, 'game')} for each {rows} on the same deals, seed {plan.seed}."
    ) + (notes_on(runs) if runs else models_words([plan]))


def warnings_by_name(runs: Mapping[str, StoredRun]) -> list[str]:
    """One for all the runs with unfinished games, the worst first, and then any others."""
    shares = {name: 1 - finished_share(run) for name, run in runs.items()}
    stalled = [
        f"{percent(shares[name])} with {name}"
        for name in sorted(shares, key=lambda name: -shares[name])
        if unfinished_warning(shares[name])
    ]
    others = [
        f"With {name}: {warning}"
        for name, run in runs.items()
        for warning in own_warnings(run)
        if not warning.endswith(HOW_UNFINISHED_COUNT)
    ]
    warnings = the_first(others, "There are {} more such warnings.")
    if stalled:
        which = listed(the_first(stalled, "over 1% in {} more rows"))
        warnings.insert(0, f"Some games ended unfinished: {which}. {HOW_UNFINISHED_COUNT}")
    return warnings + house_warnings(runs.values())


def the_first(texts: list[str], the_rest: str) -> list[str]:
    if len(texts) <= _MOST_WARNED:
        return texts
    return [*texts[: _MOST_WARNED - 1], the_rest.format(len(texts) - _MOST_WARNED + 1)]
