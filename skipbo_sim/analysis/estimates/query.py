"""What a user asks of a frame, checked before a row is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from skipbo_sim.support.errors import InputError, known_name, shown

# Names of our own for the columns that are read, so that no group's name can clash with them.
DEAL, TOP, BOTTOM = "__deal", "__top", "__bottom"
TABLE_COLUMNS = (
    *("value", "low", "high", "rows", "deals"),
    *("difference", "difference_low", "difference_high", "p_value"),
)


@dataclass(frozen=True)
class Query:
    rows: pl.LazyFrame  # DEAL, TOP, BOTTOM, and a column for each of `by`.
    value: str  # In words, as are `per` and the values of `by`.
    per: str | None
    by: dict[str, str]
    is_share: bool


def polars_refusal(error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    return InputError(f"polars can't work out this frame or expression: {cause}.")


def _names_read(terms: Sequence[object]) -> list[str]:
    names = (term.meta.root_names() if isinstance(term, pl.Expr) else [term] for term in terms)
    return [name for some in names for name in some if isinstance(name, str)]


def _from_pandas(frame: Any, wanted: list[str]) -> pl.DataFrame:
    """Only what is needed, since other columns may hold objects that polars can't."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        hint = " Take one of its frames, such as run.turns()." * hasattr(frame, "openings")
        hint += " Call it, as in run.turns()." * callable(frame)
        raise InputError(f"Give a polars or pandas frame, not a {type(frame).__name__}.{hint}")
    levels = [name for name in frame.index.names if name and name not in frame.columns]
    frame = (frame.reset_index(levels) if levels else frame).rename(columns=str)
    if not frame.columns.is_unique:
        raise InputError("Two columns of the frame have the same name. Rename one.")
    names = [_column_name(name, frame.columns) for name in wanted]
    try:
        return pl.from_pandas(frame[list(dict.fromkeys(names))])
    except (TypeError, ValueError) as error:
        raise InputError(f"A column mixes kinds of value: {error}. Give it one type.") from None


def _column_name(name: str, columns: Sequence[str]) -> str:
    if name == "deal" and name not in columns:
        raise InputError(
            "The frame has no column `deal`. Rows of one deal are not independent, so an interval"
            " needs it. Keep it in `select`, and add it to the keys of `group_by`."
        )
    return name if name in columns else known_name("column", name, columns)


def _words(term: pl.Expr) -> str:
    """Its name, or for an expression that was given none, the formula."""
    if term.meta.is_column() or not term.meta.eq(term.meta.undo_aliases()):
        return term.meta.output_name()
    formula = re.sub(r'col\("(.*?)"\)', r"\1", str(term))
    formula = re.sub(r"dyn \w+: ", "", formula)
    formula = re.sub(r"(?<![\w)\]])\(([\w.\"-]+)\)", r"\1", formula)
    formula = re.sub(r"^\[([^][]*)\]$", r"\1", formula.replace("([", "(").replace("])", ")"))
    formula = re.sub(r"\[([^][,]* [^][,]*)\]", r"(\1)", formula)
    return formula if len(formula) <= 40 else f"the expression on {term.meta.output_name()}"


def _term(given: object, role: str, schema: pl.Schema) -> tuple[pl.Expr, pl.DataType]:
    """An expression with one value for each row, and the type of those values."""
    if not isinstance(given, str | pl.Expr):
        raise InputError(f"{role} is a column's name or a polars expression, not {shown(given)}.")
    names = [_column_name(name, schema.names()) for name in _names_read([given])]
    term = pl.col(names[0]) if isinstance(given, str) else given
    if term.meta.has_multiple_outputs():
        raise InputError(f"{role} stands for several columns. Name them one by one.")
    no_rows = pl.DataFrame(schema=schema).select(term)
    if len(no_rows) and not term.meta.is_literal(allow_aliasing=True):
        raise InputError(
            f"{role} sums up the whole frame, and must have a value for each row. For a mean, leave"
            ' out .mean(). For a ratio of sums, use per, as in estimate(frame, "payout",'
            ' per="cost").'
        )
    return term, no_rows.dtypes[0]


def _number(given: object, role: str, schema: pl.Schema) -> tuple[pl.Expr, pl.DataType]:
    term, kind = _term(given, role, schema)
    if not kind.is_numeric() and kind not in (pl.Boolean, pl.Null):
        name = term.meta.output_name()
        holds, example = "text", f'pl.col("{name}") == "..."'
        if kind.is_nested():
            holds, example = "lists", f'pl.col("{name}").list.len()'
        elif kind.is_temporal():
            holds, example = "times", f'pl.col("{name}").to_physical()'
        raise InputError(
            f"{name} holds {holds}, and {role} needs numbers or true and false. Ask about it as in"
            f" {example}."
        )
    return term, kind


def _groups(given: Sequence[object], schema: pl.Schema) -> list[pl.Expr]:
    groups: dict[str, pl.Expr] = {}
    for one in given:
        term, kind = _term(one, "`by`", schema)
        name = term.meta.output_name()
        if kind.is_nested() or kind == pl.Object:
            raise InputError(
                f"{name} holds lists, which would make too many groups. Group by something about"
                f' them, as in pl.col("{name}").list.len().'
            )
        if name in (*groups, *TABLE_COLUMNS):
            raise InputError(
                f"The table would have two columns named {name}. Rename the one in `by`, as in"
                f' pl.col("{name}").alias("group").'
            )
        groups[name] = term
    return list(groups.values())


def _checked(frame: Any, value: object, by: Sequence[object], per: object) -> Query:
    if not isinstance(frame, pl.DataFrame | pl.LazyFrame):
        frame = _from_pandas(frame, _names_read(["deal", value, *by, per]))
    schema = frame.lazy().collect_schema()
    deal, kind = _term("deal", "`deal`", schema)
    if not kind.is_numeric():
        raise InputError(f"The column `deal` holds {kind}, and must be the run's deal numbers.")
    top, kind = _number(value, "`value`", schema)
    bottom = None if per is None else _number(per, "`per`", schema)[0]
    groups = _groups(by, schema)
    rows = frame.lazy().select(
        deal.cast(pl.Int64).alias(DEAL),
        top.cast(pl.Float64).alias(TOP),
        (pl.lit(1) if bottom is None else bottom).cast(pl.Float64).alias(BOTTOM),
        *groups,
    )
    return Query(
        rows.fill_nan(None),
        _words(top),
        None if bottom is None else _words(bottom),
        {group.meta.output_name(): _words(group) for group in groups},
        is_share=kind == pl.Boolean and per is None,
    )


def query_of(frame: Any, value: object, by: object, per: object) -> Query:
    groups = [] if by is None else by if isinstance(by, list | tuple) else [by]
    try:
        return _checked(frame, value, groups, per)
    except pl.exceptions.PolarsError as error:
        raise polars_refusal(error) from error
