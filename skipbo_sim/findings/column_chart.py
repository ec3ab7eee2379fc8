"""A chart as users describe it: by the columns of their table."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

import numpy as np
import polars as pl

from skipbo_sim.findings.charts import Bars, Dots, Lines, Plot
from skipbo_sim.findings.digits import Unit
from skipbo_sim.findings.tables import bounds_of, check_columns
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.errors import InputError, known_name


@dataclass(frozen=True)
class Chart:
    """The column `value`, with its interval if it has one, for each value of the column `by`.

    `kind` is "dots", "lines" or "bars". The last two need numbers in `by`. Dots and lines can have
    one series for each value of the column `series`.
    """

    kind: str
    _: KW_ONLY
    value: str
    by: str
    series: str | None = None

    def _check(self, kind: str, rows: pl.DataFrame) -> None:
        keys = list(dict.fromkeys([self.by, self.series or self.by]))
        check_columns([self.value, *keys], rows, "The chart")
        if rows.is_empty():
            raise InputError("The table has no rows to chart. Leave out the chart.")
        if not rows[self.value].dtype.is_numeric():
            raise InputError(f"A chart's value is a column of numbers, and {self.value} is not.")
        if kind != "dots" and not rows[self.by].dtype.is_numeric():
            raise InputError(f'A chart of {kind} needs numbers in {self.by}. Try "dots".')
        if kind == "bars" and self.series:
            raise InputError('A chart of bars has one series. Try "lines" or "dots".')
        if rows.select(keys).is_duplicated().any():
            raise InputError(
                f"Several rows have the same {' and '.join(keys)}. Keep one row for each, or name"
                " the column that tells them apart as the chart's series."
            )

    def _plot(
        self, rows: pl.DataFrame, headings: Mapping[str, str], units: Mapping[str, Unit]
    ) -> Plot:
        kind = known_name("kind of chart", self.kind, ("dots", "lines", "bars"))
        self._check(kind, rows)
        rows = rows if kind == "dots" else rows.drop_nulls(self.by).sort(self.by)
        places = rows[self.by].unique(maintain_order=True).to_list()
        sides = (self.value, *bounds_of(self.value, rows.columns))
        found: dict[str, dict[object, list[float | None]]] = {}
        for row in rows.to_dicts():
            name = str(row[self.series]) if self.series else ""
            found.setdefault(name, {})[row[self.by]] = [row.get(side) for side in sides]
        series = {
            name: Estimate(*np.array([at.get(place, [None] * 3) for place in places], float).T)
            for name, at in found.items()
        }
        by, value = (headings.get(name, name) for name in (self.by, self.value))
        unit = units.get(self.value, "number")
        if kind == "dots":
            return Dots(places, series, value, unit)
        if kind == "bars":
            return Bars(np.array(places), series[""], by, value, unit)
        return Lines(np.array(places), series, by, value, unit)
