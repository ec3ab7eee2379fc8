"""How long a game would take people: a model, in seconds for each kind of move."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.analysis.metrics import Metric, column, mean_metric
from skipbo_sim.engine.batch import seat_column
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.blocks import blocks_for
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.statistics.quantiles import quantile
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.options import Option, settle
from skipbo_sim.support.wording import listed

_LONGEST = 3600
# Scaled so that classic Skip-Bo between `casual` players takes its listed 20 to 40 minutes.
_KINDS = (
    Option("deal", 90.0, "a deal", 0, _LONGEST),
    Option("turn", 12.0, "a turn with the move that ends it", 0, _LONGEST),
    Option("play", 4.0, "each other move", 0, _LONGEST),
    Option("buy", 8.0, "paying for a buy", 0, _LONGEST),
    Option("door", 6.0, "opening a door", 0, _LONGEST),
)
_COLUMNS = {"buy": "buys", "door": "jackpots"}  # Of `run.players`, in a game that has them.

Seconds = Mapping[str, float]


def read_seconds(given: object = None) -> Seconds:
    """The whole model, from the parts that a user set."""
    if not isinstance(given, Mapping | None):
        raise InputError(
            f'seconds is a dict such as {{"turn": 15, "play": 4}}, not {shown(given)}.'
        )
    settled = settle(_KINDS, given or {}, 0, "kind of move")
    return {name: value for name, value in settled.items() if isinstance(value, float)}


def model_words(run: StoredRun, seconds: Seconds) -> str:
    kinds = [one for one in _KINDS if _COLUMNS.get(one.name) in (None, *run.player_columns)]
    parts = [f"{seconds[one.name]:g} for {one.meaning}" for one in kinds]
    return f"Minutes are from a model, in seconds: {listed(parts)}."


class _Durations(NamedTuple):
    """Of finished games."""

    minutes: Array  # Summed by block.
    games: Counter[int]  # By their length in whole seconds.


def _durations(run: StoredRun, seconds: Seconds) -> _Durations:
    key, blocks = (_Durations, *seconds.values()), blocks_for(run.plan.deals)
    if key in run.memo:
        return run.memo[key]
    counts = {
        "deal": pl.col("rounds") if "rounds" in run.game_columns else pl.lit(1),
        "turn": pl.col("turns"),
        "play": (pl.col("moves").cast(pl.Int64) - pl.col("turns")).clip(0),
    }
    for kind, name in _COLUMNS.items():
        if name in run.player_columns:
            seats = range(1, run.plan.players + 1)
            counts[kind] = pl.sum_horizontal(seat_column(seat, name) for seat in seats)
    total = pl.sum_horizontal(n.cast(pl.Float64) * seconds[kind] for kind, n in counts.items())
    found = run.memo[key] = _Durations(np.zeros(blocks), Counter())
    for rows in run.read(list({"deal", "winner", *total.meta.root_names()})):
        deals, lengths = rows.drop_nulls("winner").select("deal", seconds=total)
        found.minutes[:] += np.bincount(deals.to_numpy() % blocks, lengths.to_numpy() / 60, blocks)
        found.games.update(dict(lengths.round().cast(pl.Int64).value_counts().rows()))
    return found


def minutes_quantile(run: StoredRun, seconds: Seconds, level: float) -> Estimate:
    found = quantile(_durations(run, seconds).games, level, run.deals)
    return Estimate(found.value / 60, found.low / 60, found.high / 60)


def _metric(seconds: Seconds) -> Metric:
    return mean_metric(
        "minutes",
        "number of minutes in a finished game",
        lambda run: _durations(run, seconds).minutes,
        column("finished"),
        clause="a finished game takes {} minutes",
        note=lambda run: model_words(run, seconds),
    )


def timed(metrics: Iterable[Metric], seconds: object) -> list[Metric]:
    """With `minutes` by the user's model."""
    theirs = _metric(read_seconds(seconds))
    return [theirs if one.name == theirs.name else one for one in metrics]


METRICS = [_metric(read_seconds())]
