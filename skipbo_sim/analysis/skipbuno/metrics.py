"""The figures on rounds and piles by which runs can be compared."""

from typing import Any

from skipbo_sim.analysis.metrics import Extreme, Metric, column, share_metric
from skipbo_sim.analysis.skipbuno.starter import edges_by_distance, rates_by_distance
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

_rounds = column("rounds")


def _shed(run: StoredRun) -> Array:
    return sum(column(part)(run) for part in ("shed_on_uno", "shed_on_skipbo", "shed_in_phases"))


def _share(name: str, whole: str, how: str, **more: Any) -> Metric:
    """Of the rounds, or of the cards."""
    meaning, clause = f"share of {whole} {how}", f"{{}} of {whole} are {how}"
    sums = _rounds if whole == "rounds" else _shed
    return share_metric(name, meaning, column(name), sums, needs=name, clause=clause, **more)


METRICS = [
    Metric(
        "starter_edge",
        "edge of a round's starter",
        "points",
        lambda run: edges_by_distance(run)[0],
        needs="starter_rounds",
        is_headline=True,
        is_about_wins=True,
        clause="the starter wins {} of rounds",
        win_rate=lambda run: rates_by_distance(run)[0],
    ),
    _share("first_turn_rounds", "rounds", "won on turn 1"),
    _share("short_rounds", "rounds", "over before all have played", is_headline=True),
    _share("phase_rounds", "rounds", "won with the phase down", is_headline=True),
    _share("shed_on_uno", "cards", "shed on the Uno pile", is_headline=True),
    _share("shed_on_skipbo", "cards", "shed on Skip-Bo piles"),
    _share("shed_in_phases", "cards", "shed in phases"),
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
_STARTERS = {
    "rotate": "the start passed round the table",
    "random": "lots drawn for who starts each round",
    "winner": "the last winner starting",
}
RULE_WORDS = [
    (
        "uno_plays_per_turn",
        lambda most: (
            f"at most {counted(most, 'card')} a turn on the Uno pile"
            if most
            else "no limit on the Uno pile"
        ),
    ),
    ("starter", _STARTERS.get),
    (
        "phase_to_go_out",
        lambda is_on: f"{'a' if is_on else 'no'} rule that a round's winner must have laid a phase",
    ),
    ("rounds", lambda rounds: counted(rounds, "round")),
]
