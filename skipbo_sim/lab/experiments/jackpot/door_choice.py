"""Does choosing the door well matter?"""

from dataclasses import replace

from skipbo_sim.analysis.catalogue import answer
from skipbo_sim.analysis.common.bots import bot_rates
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.bots.players import BuiltIn, built_in
from skipbo_sim.findings.charts import Dots
from skipbo_sim.findings.digits import in_100, rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.statistics.claims import NO_VERDICT, differs
from skipbo_sim.support.errors import InputError

_WAYS = "Aims for a rich door", "Opens any door"


def job(setup: Setup) -> Job:
    usual = setup.plan()
    bot, *others = usual.load_bots()
    if others or not isinstance(bot, BuiltIn) or "aim_doors" not in bot.parameters:
        raise InputError(
            "door_choice needs one bot for all seats, with the parameter aim_doors. Try planner."
        )
    aiming, careless = (
        built_in(usual.game, bot.bot, bot.parameters | {"aim_doors": aims})
        for aims in (True, False)
    )
    plan = replace(setup, bots=[aiming, *[careless] * (usual.players - 1)]).plan()

    def do(store: Store) -> Finding:
        run = store.run(plan)
        rates = bot_rates(run)
        title = "Aiming for the richest door makes no clear difference"
        if not finished_share(run):
            title = NO_VERDICT
        elif differs(rates[0] - rates[1]):
            one, other = (rounded(rates[nth].estimate, "percent") for nth in (0, 1))
            title = (
                f"A player who aims for the door likely to hold the most wins {one} of games,"
                f" and one who doesn't {other}"
            )
        bots, names = answer(run, "bots"), dict(zip(plan.bot_names, _WAYS, strict=True))
        ways = [names[name] for name in bots._rows["bot"]]
        gap = (rates[0] - rates[1]).estimate
        sentences = [
            f"One player keeps track of what goes into each slot and what comes out, and the others"
            f" open any door. That brings {in_100(gap)} wins in 100 games."
        ]
        assert isinstance(bots.chart, Dots)
        return bots._with(
            title=title,
            sentences=sentences * bool(finished_share(run)),
            is_experiment=True,
            chart=replace(bots.chart, names=ways),
            _key_figures={"Wins in 100 from choosing the door": (gap, "points")},
        )

    return Job([plan], do)


EXPERIMENTS = [Experiment("door_choice", job, "doors")]
