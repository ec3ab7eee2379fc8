"""Experiments that treat seat 1 differently, and see what that does to its wins."""

from collections.abc import Mapping, Sequence

import numpy as np

from skipbo_sim.analysis.common.seats import seat_rates
from skipbo_sim.analysis.conditions import luck_note
from skipbo_sim.analysis.totals import finished_share, totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import in_100, rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import common_conditions, warnings_by_name
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, differences
from skipbo_sim.statistics.intervals import Ratio, ratio


def raised_for_seat_1(setup: Setup, option: str, more: float) -> Plan:
    plan = setup.plan()
    first, *others = np.broadcast_to(plan.rules[option], plan.players).tolist()
    return setup.with_rules({option: [first + more, *others]}).plan()


def of_seat_1(run: StoredRun, column: str = "won") -> Ratio:
    if column == "won":
        return seat_rates(run)[0]
    totals = totals_of(run)
    return ratio(totals.by_seat(column)[:, 0], totals.games["games"], run.plan.seed)


class Effects:
    """Changes in seat 1's win rate, paired by deal and tested together."""

    def __init__(self, changes: Mapping[str, Ratio]) -> None:
        self.changes = changes
        self._tested = differences(list(changes.values()))

    def is_clear(self, name: str) -> bool:
        return self._tested.is_clear[list(self.changes).index(name)]

    def size(self, name: str) -> str:
        """As in "0.5", for a title that goes on with "wins in 100 games"."""
        return rounded(self.changes[name].estimate.scaled(100)).lstrip("-")

    def words(self, name: str) -> str:
        """Reads on from the name of the change."""
        found = self.changes[name].estimate
        if self.is_clear(name):
            return f"brings {in_100(found)} wins"
        return f"makes no clear difference: {with_interval(found, 'points')}"

    def finding(
        self, title: str, sentences: Sequence[str], runs: dict[str, StoredRun], key: str = ""
    ) -> Finding:
        """`key` labels the first change as the key figure. Without it, all of them are."""
        names, usual = list(self.changes), next(iter(runs.values()))
        found = stacked([change.estimate for change in self.changes.values()])
        rows = make_table(
            change=names,
            games=usual.games,
            **found.columns("effect", main=True),
            p_value=self._tested.p_values,
        )
        axis = "Extra wins in 100 games"
        if not any(map(finished_share, runs.values())):
            title, sentences = NO_VERDICT, ()
        return Finding(
            title=title,
            sentences=tuple(sentences),
            conditions=common_conditions(usual.plan, "row", runs.values())
            + luck_note(usual, *self.changes.values()),
            warnings=warnings_by_name(runs),
            is_experiment=True,
            table=rows,
            headings={"change": "For seat 1", "effect": axis, "p_value": "p"},
            units={"effect": "points"},
            chart=charts.Dots(names, found, axis, "points", (0, "no change")),
            _key_figures={key: (found[0], "points")} if key else None,
        )
