"""Does whoever has the lowest score after half the rounds go on to win?"""

from skipbo_sim.analysis.common.turns_and_rounds import turns_and_rounds
from skipbo_sim.analysis.metrics import COMEBACKS, share_metric
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array


def _leaders(run: StoredRun) -> Array:
    return turns_and_rounds(run)["half_way_leaders"]


def _beaten(run: StoredRun) -> Array:
    return _leaders(run) - turns_and_rounds(run)["half_way_leader_won"]


METRICS = [share_metric(*COMEBACKS, _beaten, _leaders, needs="scored", is_replayed=True)]
