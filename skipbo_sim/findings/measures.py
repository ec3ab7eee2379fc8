"""Tables with a measure in each row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.findings.digits import Unit, stated
from skipbo_sim.findings.tables import make_table
from skipbo_sim.findings.variants import KeyFigure
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import capital


class MeasureRow(NamedTuple):
    meaning: str
    found: Estimate
    unit: Unit
    sample: int  # How many games, doors or rounds it is over.

    def __str__(self) -> str:
        return stated(self.found, self.unit)

    @property
    def figure(self) -> KeyFigure:
        return self.found, self.unit


MEASURES_HEADINGS = {"meaning": "Measure", "value": "Value", "sample": "Sample"}


def heading_of(name: str, unit: Unit = "number") -> str:
    """For a column, from the name of its measure or option."""
    return capital(name.replace("_", " ")) + ", points" * (unit == "points")


def measures_table(measures: dict[str, MeasureRow]) -> pl.DataFrame:
    meanings, found, units, samples = zip(*measures.values(), strict=True)
    return make_table(
        measure=list(measures),
        **stacked(found).columns("value", main=True),
        unit=units,
        sample=np.array(samples, np.int64),
        meaning=meanings,
    )


def stacked(estimates: Sequence[Estimate]) -> Estimate:
    """Several estimates, single or not, end to end."""
    sides = ([getattr(one, side) for one in estimates] for side in ("value", "low", "high"))
    return Estimate(*(np.hstack(side).astype(float) for side in sides))
