"""CSV that is safe to open in a spreadsheet."""

import re

import polars as pl

# A spreadsheet would run a cell that starts like a formula. An apostrophe before it makes it text.
_LIKE_A_FORMULA = r"^(\s*[=+\-@]|[\t\r])"


def _cells(place: int, kind: pl.DataType) -> pl.Expr:
    cells = pl.nth(place)
    if isinstance(kind, pl.List):
        return pl.format("[{}]", cells.cast(pl.List(pl.String)).list.join(", "))
    if kind in (pl.String, pl.Enum, pl.Categorical):
        return cells.cast(pl.String).str.replace(_LIKE_A_FORMULA, "'${1}")
    return cells


def csv_text(rows: pl.DataFrame, *, header: bool = True) -> str:
    """Text stays text, and a list is written as [1, 2, 3]."""
    headings = (re.sub(_LIKE_A_FORMULA, r"'\1", name) for name in rows.columns)
    cells = map(_cells, range(rows.width), rows.dtypes)
    return rows.select(map(pl.Expr.alias, cells, headings)).write_csv(include_header=header)
