"""In Jackpot, the starting chips can even out the seats."""

from skipbo_sim.analysis.catalogue import Supplement
from skipbo_sim.findings.finding import Finding
from skipbo_sim.runs.stored import StoredRun

_BALANCE = "To find starting chips that make a single game fair, run skipbo-sim balance."


def _point_to_balance(run: StoredRun, seats: Finding) -> Finding:
    if not (run.plan.rotate and seats._rows["is_real"].any()):
        return seats
    return seats._with(_advice=seats._advice._replace(next_command=_BALANCE))


SUPPLEMENTS = [Supplement("seats", _point_to_balance, "prices")]
