"""What a user asks of a frame, checked before a row is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from skipbo_sim.analysis.estimates.whole_seats import check_whole_seats
from skipbo_sim.analysis.estimates.widening import wide_columns, widened
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown

# Names of our own for the columns that are read, so that no group's name can clash with them.
SEED, DEAL, TOP, BOTTOM, LUCK = "__seed", "__deal", "__top", "__bottom", "__luck"
_SEAT, _FOR_LUCK = "__seat", ("seat", "luck")
TABLE_COLUMNS = (
    *("value", "low", "high", "rows", "deals"),
    *("difference", "difference_low", "difference_high", "p_value"),
)
_CLIPS = {
    r"\.clip_max\(\[([^][]+)\]\)": r" capped at \1",
    r"\.clip_min\(\[([^][]+)\]\)": r" raised to \1",
    r"\.clip\(\[([^][]+), ([^][]+)\]\)": r" held within \1 to \2",
}


@dataclass(frozen=True)
class Query:
    rows: pl.LazyFrame  # SEED, DEAL, TOP, BOTTOM, any LUCK, and a column for each of `by`.
    value: str  # In words, as are `per` and the values of `by`.
    per: str | None
    by: dict[str, str]
    is_share: bool
    is_phrase: bool  # Whether `value` is named as in "somebody never gets a turn".
    columns: set[str]  # All that the frame has.
    takes_luck_out: bool = False


def polars_refusal(error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0].rstrip(".")
    return InputError(f"polars can't work out this frame or expression: {cause}.")


def _names_read(terms: Sequence[object]) -> list[str]:
    names = (term.meta.root_names() if isinstance(term, pl.Expr) else [term] for term in terms)
    return [name for some in names for name in some if isinstance(name, str)]


def _column_from_pandas(column: Any) -> pl.Series:
    """Categories keep their order, and so do intervals, which polars doesn't have."""
    import pandas as pd

    if pd.api.types.infer_dtype(column) not in ("categorical", "interval", "period"):
        return pl.from_pandas(column)
    column = column.astype("category")
    labels, codes = column.cat.categories, pl.Series(column.cat.codes.to_numpy(), dtype=pl.Int64)
    if pd.api.types.is_numeric_dtype(labels) and labels.is_monotonic_increasing:
        values = pl.Series(labels.to_numpy())
    else:
        values = pl.Series(words := [str(label) for label in labels], dtype=pl.Enum(words))
    return values.gather(codes.replace(-1, None))


def _from_pandas(frame: Any, wanted: list[str], optional: list[str]) -> pl.DataFrame:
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
    names += [name for name in optional if name in frame]
    try:
        return pl.DataFrame({name: _column_from_pandas(frame[name]) for name in names})
    except (TypeError, ValueError) as error:
        raise InputError(f"A column mixes kinds of value: {error}. Give it one type.") from None


def _column_name(name: str, columns: Sequence[str]) -> str:
    if name == "deal" and name not in columns:
        raise InputError(
            "The frame has no column `deal`. Rows of one deal are not independent, so an interval"
            " needs it. Keep `seed` and `deal` in `select`, and among the keys of `group_by`. In a"
            " score sheet of your own, give each game a number as its `deal`."
        )
    return name if name in columns else known_name("column", name, columns)


def _is_named(term: pl.Expr) -> bool:
    return term.meta.is_column() or not term.meta.eq(term.meta.undo_aliases())


def term_words(term: pl.Expr) -> str:
    """Its name, or for an expression that was given none, the formula."""
    if _is_named(term):
        return term.meta.output_name()
    formula = re.sub(r'col\("(.*?)"\)', r"\1", str(term))
    formula = re.sub(r"dyn \w+: ", "", formula)
    for clip, words in _CLIPS.items():
        formula = re.sub(clip, words, formula)
    formula = re.sub(r"(?<![\w)\]])\(([\w.\"-]+)\)", r"\1", formula)
    formula = re.sub(r"^\[([^][]*)\]$", r"\1", formula.replace("([", "(").replace("])", ")"))
    formula = re.sub(r"\[([^][,]* [^][,]*)\]", r"(\1)", formula)
    return formula if len(formula) <= 40 else f"the expression on {term.meta.output_name()}"


def term_of(given: object, role: str, schema: pl.Schema) -> tuple[pl.Expr, pl.DataType]:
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
    term, kind = term_of(given, role, schema)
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


def groups_of(given: Sequence[object], schema: pl.Schema) -> list[pl.Expr]:
    groups: dict[str, pl.Expr] = {}
    for one in given:
        term, kind = term_of(one, "`by`", schema)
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


def _seed(schema: pl.Schema) -> pl.Expr:
    """Rows without one are taken to share a seed."""
    if "seed" not in schema:
        return pl.lit(0, pl.Int64)
    seed = pl.col("seed") if schema["seed"] == pl.Int64 else pl.col("seed").hash() // 2
    return seed.cast(pl.Int64).fill_null(-1)


def _is_won(value: object) -> bool:
    if isinstance(value, pl.Expr):
        return value.meta.undo_aliases().meta.eq(pl.col("won"))
    return isinstance(value, str) and plain_name(value) == "won"


def _checked(frame: Any, value: object, by: Sequence[object], per: object, luck: bool) -> Query:
    may_have_luck = _is_won(value) and per is None
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        rows, columns = frame.lazy(), frame.collect_schema().names()
    else:
        optional = ["seed", *_FOR_LUCK * may_have_luck]
        rows = _from_pandas(frame, _names_read(["deal", value, *by, per]), optional).lazy()
        columns = list(frame.columns)
    rows = wide_columns(rows)
    schema = rows.collect_schema()
    deal, kind = term_of("deal", "`deal`", schema)
    if not kind.is_numeric():
        raise InputError(f"The column `deal` holds {kind}, and must be the run's deal numbers.")
    top, kind = _number(value, "`value`", schema)
    bottom = None if per is None else _number(per, "`per`", schema)[0]
    groups = groups_of(by, schema)
    terms = [
        _seed(schema).alias(SEED),
        deal.cast(pl.Int64).alias(DEAL),
        top.cast(pl.Float64).alias(TOP),
        (pl.lit(1) if bottom is None else bottom).cast(pl.Float64).alias(BOTTOM),
        *groups,
    ]
    may_have_luck &= kind == pl.Boolean and "seat" in schema and schema.get("luck") == pl.Float64
    if luck and not may_have_luck:
        raise InputError(
            'luck=True is for a win rate, as in estimate(run.players, "won", by="seat", luck=True).'
            " It needs the columns `won`, `seat` and `luck` of run.players, and no `per`."
        )
    terms += [pl.col("luck").alias(LUCK)] if may_have_luck else []
    terms += [pl.col("seat").alias(_SEAT)] if luck else []
    rows = rows.select(widened(term, pl.DataFrame(schema=schema)) for term in terms)
    rows = rows.cast({pl.Int128: pl.Int64}).fill_nan(None)  # numpy has no wider whole numbers.
    names = {group.meta.output_name(): term_words(group) for group in groups}
    if luck:
        check_whole_seats(rows.drop_nulls(TOP), [SEED, *names], _SEAT, DEAL)
    return Query(
        rows,
        term_words(top),
        None if bottom is None else term_words(bottom),
        names,
        is_share=kind == pl.Boolean and per is None,
        is_phrase=_is_named(top) and " " in term_words(top),
        columns=set(columns),
        takes_luck_out=luck,
    )


def query_of(frame: Any, value: object, by: object, per: object, luck: bool = False) -> Query:
    groups = [] if by is None else by if isinstance(by, list | tuple) else [by]
    try:
        return _checked(frame, value, groups, per, luck)
    except pl.exceptions.PolarsError as error:
        raise polars_refusal(error) from error
