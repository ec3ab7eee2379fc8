"""What is one more orange chip worth, and is a purple worth five?"""

from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jobs import Job, Setup, Store
from skipbo_sim.lab.experiments.one_seat import Effects, of_seat_1, raised_for_seat_1

_ONE, _FIVE, _PURPLE = "one more orange", "five more orange", "one more purple"
_INSTEAD = "a purple instead of five orange"


def job(setup: Setup) -> Job:
    plans = {
        "the usual chips": setup.plan(),
        _ONE: raised_for_seat_1(setup, "orange_chips", 1),
        _FIVE: raised_for_seat_1(setup, "orange_chips", 5),
        _PURPLE: raised_for_seat_1(setup, "purple_chips", 1),
    }

    def do(store: Store) -> Finding:
        runs = {name: store.run(plan) for name, plan in plans.items()}
        usual, one, five, purple = map(of_seat_1, runs.values())
        effects = Effects(
            {
                _ONE: one - usual,
                _FIVE: five - usual,
                _PURPLE: purple - usual,
                _INSTEAD: purple - five,
            }
        )
        chip = "One more orange chip makes no clear difference"
        if effects.is_clear(_ONE):
            verb = "adds" if one.value > usual.value else "costs"
            chip = f"One more orange chip {verb} {effects.size(_ONE)} of win rate"
        worth = "no clear difference shows between a purple and five orange"
        if effects.is_clear(_INSTEAD):
            side = "more" if purple.value > five.value else "less"
            worth = f"a purple is worth {effects.size(_INSTEAD)} {side} than five orange"
        sentences = (
            f"Giving seat 1 one more orange chip at the start {effects.words(_ONE)}.",
            f"Giving it an extra purple rather than five extra orange {effects.words(_INSTEAD)}.",
        )
        return effects.finding(f"{chip}, and {worth}", sentences, runs)

    return Job(list(plans.values()), do)


EXPERIMENTS = [Experiment("chip_value", job, "orange_chips")]
