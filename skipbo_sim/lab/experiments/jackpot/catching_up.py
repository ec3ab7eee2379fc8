"""Do jackpots help the trailing player or the leader?"""

from skipbo_sim.analysis.findings.digits import rounded
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.metrics import find_metrics
from skipbo_sim.analysis.statistics.claims import NO_VERDICT, differs
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jobs import Job, Setup, Store
from skipbo_sim.lab.experiments.sweep import sweep_job

_OPTION = "jackpot_cards_per_number"


def job(setup: Setup) -> Job:
    usual = setup.plan()
    swept = sweep_job(setup, {_OPTION: [0, usual.rules[_OPTION]]}, ["trailer_wins", "leader_wins"])
    (trailer,) = find_metrics("trailer_wins", usual.game)

    def do(store: Store) -> Finding:
        without, with_them = map(store.run, swept.plans)
        change = trailer.ratio(with_them) - trailer.ratio(without)
        title = "Jackpots make no clear difference to whoever is last at half way"
        if not finished_share(with_them):
            title = NO_VERDICT
        elif differs(change):
            title = (
                f"Jackpots {'help' if change.value > 0 else 'hurt'} whoever is last at half way:"
                f" they win {rounded(trailer.estimate(with_them), 'percent')} of games, and"
                f" {rounded(trailer.estimate(without), 'percent')} with no Jackpot cards"
            )
        return swept.do(store)._with(title=title)

    return Job(swept.plans, do)


EXPERIMENTS = [Experiment("catching_up", job, _OPTION)]
