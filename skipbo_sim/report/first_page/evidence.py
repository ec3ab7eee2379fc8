"""The findings that a first page may draw on, and which of them are about its own table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from skipbo_sim.findings.finding import Finding
from skipbo_sim.report.content import Section
from skipbo_sim.report.first_page.players import Kind, kind_at
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.options import Option, Settings


@dataclass(frozen=True, eq=False)
class Evidence:
    show: str  # The name of its table or experiment.
    finding: Finding  # The section's own, or the same at another level of play.
    plans: Sequence[Plan]
    section: Section
    seconds: object = None  # The model of minutes, as the user set it.
    aside: str = ""  # The conditions in which it differs from the page's.

    @property
    def plan(self) -> Plan:
        return self.plans[0]

    @property
    def rows(self) -> pl.DataFrame:
        return self.finding._rows

    @property
    def who(self) -> Kind:
        return kind_at(self.plan)

    def column(self, name: str) -> Estimate:
        """With its bounds."""
        prefix = f"{name}_" * (f"{name}_low" in self.rows.columns)
        sides = name, f"{prefix}low", f"{prefix}high"
        return Estimate(*(self.rows[side].cast(pl.Float64).to_numpy() for side in sides))

    # For a table with a measure in each row.

    def has(self, measure: str) -> bool:
        return measure in self.rows["measure"] and self.sample(measure) > 0

    def measure(self, name: str) -> Estimate:
        return self.column("value")[self.rows["measure"].index_of(name)]

    def sample(self, measure: str) -> int:
        return self.rows.filter(measure=measure)["sample"].item()


@dataclass(frozen=True)
class Dossier:
    usual: Plan  # The game, rules and number of players that the page is about.
    evidence: Sequence[Evidence]
    counted: Collection[str] = ()  # Options that the user gave, even at their defaults.

    def _at_this_game(self, show: str) -> list[Evidence]:
        table = show, self.usual.game.name, self.usual.game.house_rules, self.usual.players
        return [
            one
            for one in self.evidence
            if (one.show, one.plan.game.name, one.plan.game.house_rules, one.plan.players) == table
        ]

    def of(self, show: str) -> list[Evidence]:
        """Those by models of people come first, since a reader asks about their own table."""
        found = [one for one in self._at_this_game(show) if not self.changes(one.plan)]
        found.sort(key=lambda one: one.finding is not one.section.finding)  # Those printed in full.
        return sorted(found, key=lambda one: not one.who.is_a_model)

    def under_other_rules(self, usual: Evidence) -> list[Evidence]:
        """The same table, by the same players."""
        return [
            one
            for one in self._at_this_game(usual.show)
            if self.changes(one.plan)
            and (one.plan.bots, one.seconds) == (usual.plan.bots, usual.seconds)
        ]

    def changes(self, plan: Plan) -> Settings:
        return {name: v for name, v in plan.rules.items() if v != self.usual.rules[name]}

    @cached_property
    def guesses(self) -> list[Option]:
        """What nobody has counted in a real box."""
        game = self.usual.game
        known = {*self.counted, *game.changed_rules(self.usual.rules, self.usual.players)}
        return [one for one in game.options if one.basis == "guess" and one.name not in known]


def beside(main: Evidence, several: Sequence[Evidence]) -> Evidence | None:
    """People beside bots, or bots beside people."""
    return next((one for one in several if one.who.is_a_model != main.who.is_a_model), None)
