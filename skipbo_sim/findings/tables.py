"""A finding's rows. They are kept in polars, whichever kind of table they came from."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from skipbo_sim.support.errors import InputError, shown

if TYPE_CHECKING:
    import pandas as pd


def make_table(**columns: Any) -> pl.DataFrame:
    """A single value fills its column, and NaN becomes null."""
    return pl.DataFrame(columns).fill_nan(None)


def bounds_of(name: str, columns: Sequence[str]) -> tuple[str, str]:
    """`low` and `high` bound the column before them, and `x_low` and `x_high` bound `x`."""
    is_main = list(columns[columns.index(name) + 1 :][:1]) == ["low"]
    return ("low", "high") if is_main else (f"{name}_low", f"{name}_high")


def bounds_in(rows: pl.DataFrame, name: str) -> tuple[str, ...]:
    """Those of `bounds_of`, if all three are columns of numbers. Otherwise it has none."""
    bounds, schema = bounds_of(name, rows.columns), rows.schema
    is_interval = all(one in schema and schema[one].is_numeric() for one in (name, *bounds))
    return bounds if is_interval else ()


def check_columns(names: Iterable[str], rows: pl.DataFrame, where: str) -> None:
    for name in names:
        if name not in rows.columns:
            raise InputError(
                f"{where} names the column {shown(name)}, which the table doesn't have."
                f" Choose from: {', '.join(rows.columns)}."
            )


def _from_pandas(table: Any) -> pl.DataFrame:
    import pandas as pd

    if not isinstance(table, pd.DataFrame):
        raise InputError(f"A finding's table is a polars or pandas DataFrame, not {shown(table)}.")
    # An index says what each row is about, unless it only numbers them.
    is_a_count = not any(table.index.names) and pd.api.types.is_integer_dtype(table.index)
    table = table.reset_index(drop=is_a_count, allow_duplicates=True)
    if not table.columns.is_unique:
        raise InputError("Two columns of the table have the same name. Rename one.")

    def column(values: "pd.Series[Any]") -> pl.Series:
        cells = values.astype(object).where(values.notna(), None).tolist()
        is_plain = all(isinstance(cell, int | float | None) for cell in cells)
        texts = [None if cell is None else str(cell) for cell in cells]
        return pl.Series(cells if is_plain else texts, strict=False)

    return pl.DataFrame({str(name): column(values) for name, values in table.items()})


def _plain_rows(table: Any) -> pl.DataFrame:
    """Numbers, truth values and text, which every format can hold."""
    rows = (
        table.lazy().collect()
        if isinstance(table, pl.DataFrame | pl.LazyFrame)
        else _from_pandas(table)
    )
    if not rows.width:
        raise InputError("A finding's table needs at least one column.")
    texts = [
        pl.Series(
            column.name,
            [None if cell is None else str(cell) for cell in column.to_list()],
            pl.String,
        )
        for column in rows
        if not column.dtype.is_numeric() and column.dtype not in (pl.Boolean, pl.String)
    ]
    return rows.with_columns(*texts, pl.selectors.decimal().cast(pl.Float64)).fill_nan(None)


class TableField:
    """`Finding.table`: it takes polars or pandas, and gives a new pandas table each time."""

    def __get__(self, finding: object, owner: type) -> "pd.DataFrame":
        if finding is None:
            raise AttributeError("table")  # Tells `dataclass` that the field has no default.
        import pandas as pd

        return pd.DataFrame(
            {
                column.name: column.to_numpy(writable=True)
                if column.dtype.is_numeric()
                else column.to_list()
                for column in vars(finding)["table"]
            }
        )

    def __set__(self, finding: object, table: "pl.DataFrame | pl.LazyFrame | pd.DataFrame") -> None:
        vars(finding)["table"] = _plain_rows(table)
