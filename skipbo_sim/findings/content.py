"""An answer as plain data: a table, the sentences that it supports, and a described chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, get_args

import polars as pl

from skipbo_sim.findings.charts import Plot
from skipbo_sim.findings.column_chart import Chart
from skipbo_sim.findings.digits import Unit
from skipbo_sim.findings.tables import TableField, bounds_in, check_columns
from skipbo_sim.findings.variants import KeyFigures, Variants
from skipbo_sim.support.errors import InputError, known_name, shown


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Content:
    """All that a `Finding` holds, which is what the formats read."""

    title: str  # States the finding.
    table: TableField = TableField()  # noqa: RUF009 (a descriptor, not a default)
    sentences: Sequence[str] = ()
    conditions: str = ""  # The game, bots, rules and sample that it holds for.
    warnings: Sequence[str] = ()
    is_experiment: bool = False  # Something was changed on common deals, not merely observed.
    chart: Chart | Plot | None = None
    # The columns to print, with their headings; by default all. CSV, JSON and pandas get all.
    headings: Mapping[str, str] = field(default_factory=dict)
    # Unless given here or in a row's `unit` column, a figure is a plain number.
    units: Mapping[str, Unit] = field(default_factory=dict)
    _printed_rows: Sequence[int] | None = None  # If not all.
    _grouped_by: str | None = None  # A column whose text is printed only where it changes.
    _marks: Mapping[str, Sequence[str]] | None = None  # By column, a sign after each row's figure.
    _key_figures: KeyFigures | None = None
    _question: str = ""  # As a study asks it.
    _variants: Sequence[Variants] = ()

    def __post_init__(self) -> None:
        for name in ("title", "conditions"):
            if not isinstance(text := getattr(self, name), str):
                raise InputError(f"Give text for a finding's {name}, not {shown(text)}.")
        for name in ("sentences", "warnings"):
            texts = getattr(self, name)
            vars(self)[name] = (texts,) if isinstance(texts, str) else tuple(map(str, texts))
        for name in ("headings", "units"):
            if not isinstance(given := getattr(self, name), Mapping):
                raise InputError(f"A finding's {name} are a dict by column, not {shown(given)}.")
            check_columns(given, self._rows, f"`{name}`")
        columns = self._rows.columns
        bounds = {bound for name in columns for bound in bounds_in(self._rows, name)}
        headings = self.headings or {name: name for name in columns if name not in bounds}
        vars(self)["headings"] = {name: str(heading) for name, heading in headings.items()}
        vars(self)["units"] = {
            name: known_name("unit", unit, get_args(Unit)) for name, unit in self.units.items()
        }
        if not isinstance(self.chart, Chart | Plot | None):
            raise InputError(f"A finding's chart is a sim.Chart or None, not {shown(self.chart)}.")
        self._plot()  # So that a slip in the chart shows now, and not in the middle of a report.

    def _plot(self) -> Plot | None:
        if isinstance(self.chart, Chart):
            return self.chart._plot(self._rows, self.headings, self.units)
        return self.chart

    @property
    def _rows(self) -> pl.DataFrame:
        return vars(self)["table"]

    def _with(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, but the rows don't pass through pandas."""
        return replace(self, **{"table": self._rows, **changes})

    @property
    def _caption(self) -> str:
        kind = "Experiment" if self.is_experiment else "Observed"
        return f"{kind}: {self.conditions}" if self.conditions else f"{kind}."
