"""Findings by name, as a run and a tournament offer them."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import polars as pl

from skipbo_sim.findings.finding import Finding
from skipbo_sim.support.messages import say

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


def together(findings: dict[str, Finding]) -> Finding:
    """The rows of several tables as one, with a `table` column, for CSV and JSON."""
    named = (f._rows.select(pl.lit(name).alias("table"), pl.all()) for name, f in findings.items())
    return Finding(
        title="",
        table=pl.concat(named, how="diagonal_relaxed"),
        warnings=[warning for finding in findings.values() for warning in finding.warnings],
    )


class Findings(ABC):
    @property
    @abstractmethod
    def tables(self) -> list[str]:
        """The names that `table`, `plot` and `finding` take. The first is their default."""

    @abstractmethod
    def _finding(self, name: str) -> Finding: ...

    @property
    @abstractmethod
    def _headlines(self) -> list[Finding]:
        """Those that stand for the whole."""

    def finding(self, name: str | None = None) -> Finding:
        """A table with its sentences, conditions and chart, ready to print."""
        return self._finding(self.tables[0] if name is None else name)

    def table(self, name: str | None = None, **options: Any) -> "pd.DataFrame":
        """A finding's table alone, as a pandas DataFrame. The `options` are those of `finding`."""
        finding = self.finding(name, **options)
        for warning in finding.warnings:  # A table alone has no place for them.
            say(f"Warning: {warning}")
        return finding.table

    def plot(self, name: str | None = None, **options: Any) -> "Figure":
        """A finding's chart alone, as a matplotlib Figure."""
        return self.finding(name, **options).plot()

    def __repr__(self) -> str:
        return "\n\n\n".join(map(str, self._headlines))

    def _repr_html_(self) -> str:
        shown = [finding._repr_html_() for finding in self._headlines]
        return "<hr>".join([*shown, f"<p>Tables: {', '.join(self.tables)}</p>"])
