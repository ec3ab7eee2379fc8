"""An answer: a table, the sentences that it supports, and its chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from skipbo_sim.analysis.findings.charts import figure_of
from skipbo_sim.analysis.findings.digits import Unit

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Printing:
    """How a table is shown to people. CSV, JSON and pandas get all of it, unrounded.

    The columns `low` and `high` bound the column before them, and `x_low` and `x_high` bound `x`.
    An estimate and its bounds share a cell.
    """

    # The columns to show, and their headings.
    headings: Mapping[str, str]
    # Unless given here or in a row's `unit` column, an estimate is a plain number.
    units: Mapping[str, Unit] = field(default_factory=dict)
    # Which rows to show, if not all.
    only: pl.Expr | None = None
    # Columns that are differences of a row's `unit`.
    changes: tuple[str, ...] = ()


class Elsewhere(NamedTuple):
    """How a finding fares under other readings of the rules."""

    heading: str
    by_reading: Mapping[str, str]


@dataclass(frozen=True, repr=False, eq=False)
class Finding:
    """What a table, an experiment or a comparison found. Print it, or take `table` or `plot()`."""

    title: str  # States the finding.
    sentences: Sequence[str]
    conditions: str  # The game, bots, rules and sample that it holds for.
    warnings: Sequence[str]
    is_experiment: bool  # Something was changed on common deals, rather than merely observed.
    _rows: pl.DataFrame
    _printing: Printing
    _draw: Callable[["Axes"], None]
    _elsewhere: Elsewhere | None = field(default=None, kw_only=True)

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        rows = self._rows
        return pd.DataFrame({column.name: _for_pandas(column) for column in rows})

    def plot(self) -> "Figure":
        return figure_of(self._draw, self.title, self._caption)

    @property
    def _caption(self) -> str:
        return f"{'Experiment' if self.is_experiment else 'Observed'}: {self.conditions}"

    def __str__(self) -> str:
        from skipbo_sim.analysis.findings.formats import as_text

        return as_text(self)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        from skipbo_sim.analysis.findings.formats import as_html

        return as_html(self)


def _for_pandas(column: pl.Series) -> Any:
    return column.to_numpy(writable=True) if column.dtype.is_numeric() else column.to_list()


def table(**columns: Any) -> pl.DataFrame:
    """A finding's rows. A single value fills its column, and NaN becomes null."""
    return pl.DataFrame(columns).fill_nan(None)
