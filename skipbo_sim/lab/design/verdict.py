"""What a design found, from the fresh deals alone: its table, its sentences and its chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import house_words, settings_words, shared_bots_words
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import Unit, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import heading_of, stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.space import Space
from skipbo_sim.lab.design.wants import Want
from skipbo_sim.lab.jobs import warnings_by_name
from skipbo_sim.lab.measures import CHANGES, Measure, Measured, measures_warnings
from skipbo_sim.lab.settings import HOUSE_RULES, changes, column_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import range_verdict
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import Settings
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.wording import listed

_MEETS = {"met": "yes", "unclear": "unclear", "missed": "no"}  # From the best to the worst.


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Design(Finding):
    rules: Settings  # The first rule set, as `simulate` takes it.
    house_rules: Any  # Those that go with it, as `simulate` takes them, or None.
    meets_wants: bool  # Whether that one surely does. If not, it is only the nearest.
    rule_sets: Sequence[Settings]  # All that are ranked, in their order.
    games_played: int  # In the search and the confirmation together.


@dataclass(frozen=True)
class Confirmed:
    """A rule set on fresh deals. Each figure, and each run, is for one number of players."""

    setup: Setup
    games: int
    measured: Mapping[str, Sequence[Measured]]
    runs: Sequence[StoredRun]
    skill_runs: Sequence[StoredRun]

    def changes(self, usual: Setup) -> Settings:
        return {name: v for run in self.runs for name, v in changes(usual, run.plan).items()}

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        return {name: stacked([one.estimate for one in its]) for name, its in self.measured.items()}


@dataclass(frozen=True)
class Verdict:
    space: Space
    measures: Sequence[Measure]  # Those to show.
    wants: Sequence[Want]
    goal: Measure | None
    direction: int  # 1 to maximise the goal, and -1 to minimise it.
    finalists: Sequence[Confirmed]
    before: Confirmed | None  # The given rules, unless they are a finalist or can't be played.
    looks: int  # How often a finalist may be judged, each time on more games.

    def _judged(self, one: Confirmed, want: Want) -> str:
        if any(each.is_rough for each in one.measured[want.measure.name]):
            return "unclear"
        found = one.figures[want.measure.name]
        return range_verdict(found, want.least, want.most, len(self.finalists) * self.looks)

    def _standing(self, one: Confirmed) -> str:
        return max(
            (self._judged(one, w) for w in self.wants), key=list(_MEETS).index, default="met"
        )

    def _goal_of(self, one: Confirmed) -> Estimate:
        """At the number of players where it is worst."""
        assert self.goal
        found = one.figures[self.goal.name]
        return found[int((self.direction * found.value).argmin())]

    @cached_property
    def ranked(self) -> list[Confirmed]:
        """Those that meet the wants come first, by their goal. Others keep the search's order."""

        def key(one: Confirmed) -> tuple[int, float]:
            standing = self._standing(one)
            if standing != "met" or not self.goal:
                return list(_MEETS).index(standing), 0
            return 0, np.nan_to_num(-self.direction * self._goal_of(one).value, nan=np.inf)

        return sorted(self.finalists, key=key)

    @property
    def meets_wants(self) -> bool:
        return self._standing(self.ranked[0]) == "met"

    def is_undecided(self, one: Confirmed) -> bool:
        """Whether more games could make it the first, by showing that it meets the wants."""
        if self._standing(one) != "unclear":
            return False
        if not self.meets_wants or not self.goal:
            return not self.meets_wants
        lead = self._goal_of(one).value - self._goal_of(self.ranked[0]).value
        return bool(self.direction * lead > 0)

    @cached_property
    def rows(self) -> dict[str, Confirmed]:
        """By their names in the table and the chart."""
        rows = {f"Set {rank}": one for rank, one in enumerate(self.ranked, 1)}
        return rows | ({"Unchanged": self.before} if self.before else {})

    def _wants(self, one: Confirmed, *verdicts: str) -> list[Want]:
        return [want for want in self.wants if self._judged(one, want) in verdicts]

    def comment(self, one: Confirmed) -> str:
        """For its rules file."""
        plans = [run.plan for run in one.runs]
        played = listed(list(filter(None, [shared_bots_words(plans), house_words(plans)])))
        if open_wants := self._wants(one, "missed", "unclear"):
            return f"With {played}, fresh deals did not confirm {listed(open_wants)}."
        if self.wants:
            return f"With {played}, fresh deals confirmed {listed(self.wants)}."
        return f"Found with {played}."

    def title(self) -> str:
        first, counts = self.ranked[0], self.space.counts
        changes = settings_words(first.changes(self.space.given)) or "the rules unchanged"
        wants = "the wants" if len(self.wants) > 1 else "".join(map(str, self.wants))
        wants += f" for {listed(counts)} players" * (len(counts) > 1)
        if not self.space.axes:
            verb = {"met": "meet", "missed": "miss", "unclear": "neither surely meet nor miss"}
            return f"These rules {verb[self._standing(first)]} {wants}"
        if not self.meets_wants:
            surely = "surely " * (self._standing(first) == "unclear")
            return f"No rules were found that {surely}meet {wants}. The nearest: {changes}"
        if not self.goal:
            return f"Rules that meet {wants}: {changes}"
        if np.isnan(self._goal_of(first).value):
            return f"The games give no figure for {self.goal.name}, so there is no verdict"
        best = f"{'highest' if self.direction > 0 else 'lowest'} {self.goal.name}"
        best = "fewest changes" if self.goal.name == CHANGES else best
        if not self.wants:
            return f"The rules found with the {best}: {changes}"
        return f"Of the rules found that meet {wants}, with the {best}: {changes}"

    def _weakest(self, one: Confirmed, want: Want) -> str:
        found, counts = one.figures[want.measure.name], self.space.counts
        at = int(np.minimum(found.low - want.least, want.most - found.high).argmin())
        where = f" with {counts[at]} players" * (len(counts) > 1)
        return f"{want}, at {with_interval(found[at], want.measure.unit)}{where}"

    def _on_the_wants(self) -> list[str]:
        first = self.ranked[0]
        subject = "Set 1" if self.space.axes else "This rule set"
        forms = {
            "met": f"{subject} meets {{}}.",
            "missed": f"{subject} misses {{}}.",
            "unclear": "It takes more games to confirm, or wider wants, to settle {}.",
        }
        return [
            form.format("; ".join(self._weakest(first, want) for want in wants))
            for verdict, form in forms.items()
            if (wants := self._wants(first, verdict))
        ]

    def _on_the_goal(self) -> list[str]:
        if not self.goal or not self.meets_wants or not self.space.axes:
            return []
        first, *others = (self._goal_of(o) for o in self.ranked if self._standing(o) == "met")
        near = [n for n, o in enumerate(others, 2) if o.low <= first.high and first.low <= o.high]
        sets = f"set{'s' * (len(near) > 1)} {listed(near)}" if near else ""
        if not self.goal.of_run:
            return [f"It ties with {sets} on {self.goal.name}."] * bool(near)
        figure = with_interval(first, self.goal.unit)
        worst = " at worst" * (len(self.space.counts) > 1)
        overlap = f" That interval overlaps with {sets}, so their order may be chance."
        return [f"Set 1 has {self.goal.name} of {figure}{worst}." + overlap * bool(near)]

    def _on_the_house_rules(self) -> list[str]:
        """A rules file holds options only."""
        rules = self.ranked[0].setup.house_rules
        if not rules or not rules.file or all(a.name != HOUSE_RULES for a in self.space.axes):
            return []
        flag = printable(command_line(["--house-rules", rules.file]))
        return [f"To play set 1, add {flag} to its rules."]

    def sentences(self) -> list[str]:
        how = "A want is met only if its whole interval is inside the range"
        how += ", with a margin for the number of sets compared" * (
            len(self.finalists) * self.looks > 2
        )
        meanings = "; ".join(
            f"{one.name}, the {one.meaning}" for one in self.measures if one.meaning
        )
        return [
            *self._on_the_wants(),
            *self._on_the_goal(),
            *self._on_the_house_rules(),
            *[f"{how}."] * bool(self.wants),
            f"The measures are {meanings}.",
        ]

    def warnings(self) -> list[str]:
        """Those of the runs, and then of the measures themselves."""
        runs, taken = {}, []
        for name, one in self.rows.items():
            row = "the rules unchanged" if one is self.before else name.lower()
            for at, run in enumerate(one.runs):
                words = [row] + [f"{run.plan.players} players"] * (len(one.runs) > 1)
                runs[listed(words)] = run
                if one.skill_runs:
                    runs[listed([*words, "the bots for skill"])] = one.skill_runs[at]
                taken += [(n, " with ".join(words), its[at]) for n, its in one.measured.items()]
        return [*warnings_by_name(runs), *measures_warnings(taken)]

    def table(self, files: Sequence[Path]) -> pl.DataFrame:
        counts, axes = self.space.counts, self.space.axes
        rows = [(name, one, at) for name, one in self.rows.items() for at in range(len(counts))]
        ranks = [nth // len(counts) + 1 for nth in range(len(self.ranked) * len(counts))]
        blanks = [None] * (len(rows) - len(ranks))
        columns: dict[str, Any] = {"rank": ranks + blanks, "rule_set": [row[0] for row in rows]}
        plans = [one.runs[at].plan for _, one, at in rows]
        columns |= {axis.name: column_of(plans, axis.name) for axis in axes}
        columns["players"] = [counts[at] for *_, at in rows]
        for measure in self.measures:
            found = stacked([one.figures[measure.name] for one in self.rows.values()])
            exact = {measure.name: found.value.astype(int)} if not measure.of_run else None
            columns |= exact or found.columns(measure.name)
        return make_table(
            **columns,
            meets=[_MEETS[self._standing(one)] for _, one, _ in rows],
            misses=[", ".join(map(str, self._wants(one, "missed"))) for _, one, _ in rows],
            games=[one.runs[at].games for _, one, at in rows],
            file=pl.Series(
                [str(files[n - 1]) if files else None for n in ranks] + blanks, dtype=pl.String
            ),
        )

    def headings(self) -> dict[str, str]:
        headings = {"rule_set": "Rules"} if self.space.axes else {}
        headings |= {axis.name: heading_of(axis.name) for axis in self.space.axes}
        headings |= {"players": "Players"} if len(self.space.counts) > 1 else {}
        headings |= {one.name: heading_of(one.name, one.unit) for one in self.measures}
        return headings | ({"meets": "Meets the wants?"} if self.wants else {})

    def units(self) -> dict[str, Unit]:
        return {one.name: one.unit for one in self.measures}

    def chart(self) -> charts.Panels:
        ranges = {want.measure.name: (want.least, want.most) for want in self.wants}

        def panel(measure: Measure) -> charts.Panel:
            name, unit = measure.name, measure.unit
            series = {
                f"{players} players": stacked([one.figures[name][at] for one in self.rows.values()])
                for at, players in enumerate(self.space.counts)
            }
            heading = heading_of(name, unit) + " (wanted: shaded)" * (name in ranges)
            return charts.Panel(heading, series, unit, ranges.get(name))

        names = list(self.rows) if self.space.axes else ["These rules"]
        return charts.Panels(names, list(map(panel, self.measures)))
