"""A user's table as a notebook shows it: its index and every column, with no meaning read in."""

import math
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from skipbo_sim.findings.cells import Cells

_DIGITS = 6  # Of a fraction. Those before the point are never dropped.


def _text(cell: Any) -> str:
    if not isinstance(cell, float | np.floating):
        return "null" if cell is None else str(cell)
    if math.isnan(cell):
        return "NaN"
    return f"{cell:z.0f}" if 1e5 <= abs(float(cell)) < 1e16 else f"{cell:z.{_DIGITS}g}"


def _heading(name: object) -> str:
    """The levels of a pandas MultiIndex stand above each other."""
    levels = name if isinstance(name, tuple) else (name,)
    return "\n".join(str(level) for level in levels if level not in (None, ""))


def own_cells(table: pl.DataFrame | pd.DataFrame) -> Cells:
    columns: list[list[Any]]
    if isinstance(table, pl.DataFrame):
        headings, columns, labels = table.columns, [column.to_list() for column in table], 1
        is_text = [not column.dtype.is_numeric() for column in table]
    else:
        labels = table.index.nlevels
        columns = [table.index.get_level_values(at).tolist() for at in range(labels)]
        columns += [column.tolist() for _, column in table.items()]
        corner = (*table.columns.names, table.index.names[-1])
        headings = list(map(_heading, [*table.index.names[:-1], corner, *table.columns]))
        is_text = [True] * labels + [not pd.api.types.is_numeric_dtype(t) for t in table.dtypes]
    rows = [list(map(_text, row)) for row in zip(*columns, strict=True)]
    return Cells(headings, rows, is_text, labels)
