"""Playing a rule set at each number of players, and taking its measures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.analysis.conditions import settings_words
from skipbo_sim.bots.players import read_players
from skipbo_sim.engine.game import Game
from skipbo_sim.lab.design.measures import Measure, Measured
from skipbo_sim.lab.design.space import Space
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.store import Store
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.options import Settings


def read_skill_bots(game: Game, given: object) -> list[Any]:
    bots = read_players(game, [game.strongest_quick_bot, "greedy"] if given is None else given)
    if len(bots) != 2 or bots[0].identity == bots[1].identity:
        raise InputError(
            "Skill is measured with two different bots, the stronger first, as in planner,greedy,"
            f" not {shown(given)}."
        )
    return bots


@dataclass(frozen=True)
class Tables:
    space: Space
    bots: object
    skill_bots: Sequence[Any]  # The stronger, and the weaker.

    def plans(self, rules: Settings, games: int, seed: int, played_by: str = "bots") -> list[Plan]:
        """One for each number of players."""
        strong, weak = self.skill_bots

        def plan(players: int) -> Plan:
            bots = self.bots if played_by == "bots" else [strong, *[weak] * (players - 1)]
            return make_plan(self.space.game, bots, games, players=players, seed=seed, rules=rules)

        return list(map(plan, self.space.counts))

    def runs_for(self, measures: Sequence[Measure]) -> int:
        """How many runs it takes to measure one rule set."""
        return len(self.space.counts) * len({one.played_by for one in measures if one.of_run})

    def measured(
        self, store: Store, rules: Settings, games: int, seed: int, measures: Sequence[Measure]
    ) -> list[list[Measured]]:
        """For each measure, a figure for each number of players."""
        runs = {
            played_by: list(map(store.run, self.plans(rules, games, seed, played_by)))
            for played_by in dict.fromkeys(one.played_by for one in measures if one.of_run)
        }
        changes = np.array([len(self.space.changes(rules, n)) for n in self.space.counts], float)
        found = []
        for measure in measures:
            try:
                found.append(
                    list(map(measure.of_run, runs[measure.played_by]))
                    if measure.of_run
                    else [Measured(Estimate(count, count, count)) for count in changes]
                )
            except Exception as error:
                under = settings_words(rules) or "the default rules"
                error.add_note(f"This came from the measure {measure.name}, under {under}.")
                raise
        for run in (run for several in runs.values() for run in several):
            run.memo.clear()  # The store keeps hundreds of runs, and their sums are large.
        return found
