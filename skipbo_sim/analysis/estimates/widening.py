"""An expression that does its arithmetic in 64 bits, whatever the frame's own types.

polars works in the width of its operands, and wraps in silence. Its counts are unsigned too, so
`pl.col("hand").list.len() - 6` would come to four billion.
"""

import io
import json
from typing import Any

import polars as pl

_WIDER: dict[Any, Any] = {
    **dict.fromkeys((pl.Int8, pl.Int16, pl.Int32, pl.UInt8, pl.UInt16, pl.UInt32), pl.Int64),
    pl.UInt64: pl.Int128,
}


def wide_columns(rows: pl.LazyFrame) -> pl.LazyFrame:
    return rows.cast(_WIDER)


def _wider_type(term: pl.Expr, no_rows: pl.DataFrame) -> Any:
    """None if it is wide enough, or can't stand alone, as a part of `list.eval` can't."""
    if term.meta.is_literal():
        return None
    try:
        return _WIDER.get(no_rows.lazy().select(term).collect_schema().dtypes()[0].base_type())
    except pl.exceptions.PolarsError:
        return None


def _has_narrow_part(term: pl.Expr, no_rows: pl.DataFrame) -> bool:
    return any(
        _wider_type(part, no_rows) or _has_narrow_part(part, no_rows) for part in term.meta.pop()
    )


def _from_tree(tree: object) -> pl.Expr:
    return pl.Expr.deserialize(io.StringIO(json.dumps(tree)), format="json")


def widened(term: pl.Expr, no_rows: pl.DataFrame) -> pl.Expr:
    """With a cast after each narrow step. Only as JSON can an expression be put together again."""

    def cast_if_narrow(tree: dict[str, Any]) -> Any:
        try:
            part = _from_tree(tree)
        except pl.exceptions.ComputeError:  # Such as a function's options.
            return tree
        wider = _wider_type(part, no_rows)
        return json.loads(part.cast(wider).meta.serialize(format="json")) if wider else tree

    if not _has_narrow_part(term, no_rows):
        return term
    return _from_tree(json.loads(term.meta.serialize(format="json"), object_hook=cast_if_narrow))
