"""What is one more orange chip worth, and is a purple worth five?"""

from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.one_seat import Effects, of_seat_1, raised_for_seat_1
from skipbo_sim.lab.jobs import Job, Store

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
        title = "One more orange chip makes no clear difference"
        if effects.is_clear(_ONE):
            verb = "adds" if one.value > usual.value else "costs"
            title = f"One more orange chip {verb} {effects.size(_ONE)} wins in 100 games"
        sentences = (
            "Seat 1 plays the same deals again with more chips at the start.",
            f"In 100 games, an extra five orange {effects.words(_FIVE)}.",
            f"Getting those five as one purple chip instead {effects.words(_INSTEAD)}.",
        )
        return effects.finding(title, sentences, runs, "Wins in 100 from one more chip")

    return Job(list(plans.values()), do)


EXPERIMENTS = [Experiment("chip_value", job, "orange_chips")]
