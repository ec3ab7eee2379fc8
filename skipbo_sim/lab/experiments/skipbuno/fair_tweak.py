"""Which smallest tweak makes Skip-Buno-10 fair for every seat, and lets all three parts count?

It is a `design` whose settings, wants and goal are given.
"""

from typing import Any, cast

import polars as pl

from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.design import design_job
from skipbo_sim.lab.design.verdict import Design
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.lab.measures import Measure
from skipbo_sim.lab.settings import changes
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.wording import counted, listed

_LIMIT = "uno_plays_per_turn"
_TWEAKS: dict[str, dict[Any, str]] = {
    "phase_to_go_out": {True: "a phase before going out"},
    _LIMIT: {n: f"at most {counted(n, 'Uno play')} a turn" for n in (5, 3, 2, 1)},
    # A limit can move the starter's edge to the next seat, which a random starter spreads over all.
    "starter": {"random": "a random starter"},
}
_WANTS = (
    "unfairness<=2, starter_edge=-2..2, shed_on_uno>=10%, shed_on_skipbo>=10%, shed_in_phases>=10%"
)
_SIZE = "size of the tweak: 10 for each rule, and 1 for each step to a tighter limit"


def job(setup: Setup) -> Job:
    usual = setup.plan()

    def size(plan: Plan) -> int:
        changed = changes(setup, plan)
        steps = list(_TWEAKS[_LIMIT]).index(changed[_LIMIT]) if _LIMIT in changed else 0
        return 10 * len(changed) + steps

    def words(row: dict[str, Any]) -> str:
        changed = [_TWEAKS[name][row[name]] for name in _TWEAKS if row[name] != usual.rules[name]]
        return listed(changed or ["no tweak"])

    design = design_job(
        setup, {name: [usual.rules[name], *values] for name, values in _TWEAKS.items()}, _WANTS,
        minimise="size", extra=[Measure("size", _SIZE, of_plan=size)], measures="short_rounds",
        confirm=setup.games,
    )  # fmt: skip

    def do(store: Store) -> Finding:
        found = cast(Design, design.do(store))
        tweaks = list(map(words, found._rows.iter_rows(named=True)))
        wants = f"all {usual.players} seats are fair and all three parts count"
        title = f"The smallest tweak tried with which {wants}: {tweaks[0]}"
        if not found.meets_wants:
            title = f"No tweak tried surely meets every want with {usual.players} players"
        elif not found._rows["size"][0]:
            title = f"With no tweak, {wants}"
        unprinted = (*_TWEAKS, "size", "turns")
        headings = {name: one for name, one in found.headings.items() if name not in unprinted}
        return found._with(
            title=title,
            table=found._rows.with_columns(
                tweak=pl.Series(tweaks), passes=pl.col("meets") == "yes"
            ),
            headings={"rule_set": headings["rule_set"], "tweak": "Tweak"} | headings,
        )

    return design._replace(do=do)


EXPERIMENTS = [Experiment("fair_tweak", job, "phase_to_go_out")]
