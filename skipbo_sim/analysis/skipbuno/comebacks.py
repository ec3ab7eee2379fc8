"""Does whoever has the lowest score after half the rounds go on to win?"""

from skipbo_sim.analysis.metrics import COMEBACKS, Sums, share_metric
from skipbo_sim.runs.observed import replay_with
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array


def _seen(name: str) -> Sums:
    def sums(run: StoredRun) -> Array:
        # Imported only now, since a run of any game loads this module.
        from skipbo_sim.games.skipbuno.adapters.leaders import LEADERS

        return replay_with(LEADERS, run).tallies[name]

    return sums


METRICS = [
    share_metric(
        *COMEBACKS, _seen("leaders_beaten"), _seen("leaders"), needs="scored", is_replayed=True
    )
]
