"""What do lapses of table manners cost the player who makes them?"""

import numpy as np

from skipbo_sim.findings.digits import stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.one_seat import Effects, of_seat_1, raised_for_seat_1
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.support.wording import capital

_LAPSES = {
    "forgetting Uno every other time": ("forget_uno", 0.5),
    "hesitating before one move in 20": ("hesitate", 0.05),
    "suggesting in one turn in 20": ("suggest", 0.05),
}


def job(setup: Setup) -> Job:
    plans = {"no lapse": setup.plan()}
    plans |= {name: raised_for_seat_1(setup, *lapse) for name, lapse in _LAPSES.items()}

    def do(store: Store) -> Finding:
        runs = {name: store.run(plan) for name, plan in plans.items()}

        def change(name: str, column: str = "won") -> Ratio:
            return of_seat_1(runs[name], column) - of_seat_1(runs["no lapse"], column)

        effects = Effects({name: change(name) for name in _LAPSES})
        costly = [name for name in _LAPSES if effects.is_clear(name) and change(name).value < 0]
        title = "None of these lapses clearly costs a player games"
        if costly:
            worst = min(costly, key=lambda name: change(name).value)
            ranking = Ranking([change(name) for name in _LAPSES])
            most = "most, " * (ranking.smallest == list(_LAPSES).index(worst))
            title = f"Of three lapses, {worst} costs {most}{effects.size(worst)} wins in 100 games"
        sentences = ["Only seat 1 has the lapse. A high score is bad."] + [
            f"{capital(name)} {effects.words(name)}, and changes its score by"
            f" {stated(change(name, 'score').estimate, 'change')}."
            for name in _LAPSES
        ]
        if any(np.any(plans["no lapse"].rules[option]) for option, _ in _LAPSES.values()):
            sentences.append("These lapses come on top of those that the rules already set.")
        return effects.finding(title, sentences, runs)

    return Job(list(plans.values()), do)


EXPERIMENTS = [Experiment("manners", job, "forget_uno")]
