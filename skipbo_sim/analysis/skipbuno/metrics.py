"""The figures on rounds and piles by which runs can be compared."""

from skipbo_sim.analysis.metrics import Extreme, Metric, Sums, column, share_metric
from skipbo_sim.analysis.skipbuno.starter import edges_by_distance
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

_rounds = column("rounds")


def _shed(run: StoredRun) -> Array:
    return sum(column(part)(run) for part in ("shed_on_uno", "shed_on_skipbo", "shed_in_phases"))


def _share(name: str, meaning: str, whole: Sums, *, is_headline: bool = False) -> Metric:
    return share_metric(name, meaning, column(name), whole, needs=name, is_headline=is_headline)


METRICS = [
    Metric(
        "starter_edge",
        "edge of a round's starter",
        "points",
        lambda run: edges_by_distance(run)[0],
        needs="starter_rounds",
        is_headline=True,
        is_about_wins=True,
    ),
    _share("first_turn_rounds", "share of rounds won on turn 1", _rounds),
    _share(
        "short_rounds", "share of rounds over before all have played", _rounds, is_headline=True
    ),
    _share("phase_rounds", "share of rounds won with the phase down", _rounds, is_headline=True),
    _share("shed_on_uno", "share of cards shed on the Uno pile", _shed, is_headline=True),
    _share("shed_on_skipbo", "share of cards shed on Skip-Bo piles", _shed),
    _share("shed_in_phases", "share of cards shed in phases", _shed),
]
EXTREMES = [
    Extreme(
        "place_edge",
        "edge of the best place in a round",
        edges_by_distance,
        either_way=False,
        needs="starter_rounds",
    )
]
