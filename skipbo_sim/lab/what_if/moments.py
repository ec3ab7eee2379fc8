"""Which moments of a run are tried: those that match, or an even sample of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from skipbo_sim.analysis.estimates.query import groups_of, polars_refusal, term_of, term_words
from skipbo_sim.analysis.estimates.sums import MAX_GROUPS, too_many_groups
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.streams import stream_start
from skipbo_sim.runs.frames.lazy import Frame
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.polars_threads import lazy_frame
from skipbo_sim.support.wording import counted

GAME, MOVE, LOT = "__game", "__move", "__lot"
_ROWS_AT_ONCE = 200_000
_OF_THE_END = {"won", "won_round"}
# Any subquery has the first, or else reads nothing without the second, as in read_csv.
_SUBQUERY = re.compile("select|read_", re.IGNORECASE)
_LONGEST_SQL = 2000


@dataclass(frozen=True)
class Moments:
    tried: pl.DataFrame  # GAME, MOVE, LOT and the keys, in the order of games and moves.
    matched: pl.DataFrame  # The keys, and `matched`.
    by: dict[str, str]  # Each key in words.
    hindsight: list[str]  # In words, what they were picked by that the mover couldn't know.


def _sql_term(text: str) -> pl.Expr:
    """polars opens a file while it parses a subquery, so one is refused before that."""
    if _SUBQUERY.search(text) or len(text) > _LONGEST_SQL:
        raise InputError(
            f"{shown(text)} must be one expression over the columns of the moves, with no subquery"
            f' and at most {_LONGEST_SQL:,} characters, as in "is_buy AND cost >= 8".'
        )
    try:
        return pl.sql_expr(text)
    except pl.exceptions.PolarsError as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(
            f'{shown(text)} is no SQL expression: {cause}. Write it as in "is_buy AND cost >= 8".'
        ) from None


def _condition(where: object, schema: pl.Schema) -> pl.Expr:
    term, kind = term_of(_sql_term(where) if isinstance(where, str) else where, "`where`", schema)
    if isinstance(where, str) and not term.meta.eq(term.meta.undo_aliases()):
        raise InputError(  # SQL takes a word after an expression for its name.
            f"In {shown(where)}, nothing joins {shown(term.meta.output_name())} to the rest. Put"
            ' AND or OR before it, as in "is_buy AND is_wild".'
        )
    if kind != pl.Boolean:
        raise InputError(
            f"`where` must be true or false for each move, and {term_words(term)} is not. Compare"
            " it with something, as in cost >= 8."
        )
    return term


def _key(given: object) -> object:
    """A text is a column's name, or else SQL."""
    if not isinstance(given, str):
        return given
    text = given.strip()
    return text if text.isidentifier() else _sql_term(text).alias(text)


def _looks_at_other_rows(term: pl.Expr, schema: pl.Schema) -> bool:
    """polars hands a filter to its source only if each row decides alone."""
    handed = []

    def source(
        names: list[str] | None, wanted: pl.Expr | None, *_: object
    ) -> Iterator[pl.DataFrame]:
        handed.append(wanted is not None)
        yield pl.DataFrame(schema=schema).select(names or pl.all())

    lazy_frame(source, schema).filter(term.hash() > 0).collect()
    return not any(handed) and bool(term.meta.root_names())


def _hindsight(game: Game, terms: list[pl.Expr], schema: pl.Schema) -> list[str]:
    luck = {name for name, total in game.schema.move_sums.items() if total.is_luck}
    read = {name for term in terms for name in term.meta.root_names()}
    others = any(_looks_at_other_rows(term, schema) for term in terms)
    return sorted(read & (luck | _OF_THE_END)) + ["other moves of the run"] * others


def _with_lots(rows: pl.DataFrame, seed: int) -> pl.DataFrame:
    """A moment's lot goes by its game and move alone, so the sample is the same on any machine."""
    with np.errstate(over="ignore"):  # Random streams wrap around by design.
        games, moves = (rows[name].to_numpy().astype(np.uint64) for name in (GAME, MOVE))
        lots = stream_start(seed, games, moves) >> np.uint64(1)
    return rows.with_columns(pl.Series(LOT, lots.astype(np.int64)))


def totals(rows: pl.DataFrame, by: Iterable[str], **sums: pl.Expr) -> pl.DataFrame:
    """For each group, or in one row if there are no keys."""
    sums = {name: total.cast(pl.Int64) for name, total in sums.items()}
    return rows.group_by(*by).agg(**sums) if by else rows.select(**sums)


def _sample(
    rows: pl.LazyFrame, by: dict[str, str], most: int, seed: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows with the lowest lots, and how many there are in all, as they stream by."""
    tried, matched = pl.DataFrame(), pl.DataFrame()

    def add(batch: pl.DataFrame) -> bool:
        nonlocal tried, matched
        if len(batch):
            tried = pl.concat([tried, _with_lots(batch, seed)], how="diagonal")
            tried = tried.bottom_k(most, by=LOT)
            matched = pl.concat([matched, totals(batch, by, matched=pl.len())], how="diagonal")
            matched = totals(matched, by, matched=pl.sum("matched"))
        return len(matched) > MAX_GROUPS

    rows.sink_batches(add, chunk_size=_ROWS_AT_ONCE, engine="streaming")
    if len(matched) > MAX_GROUPS:
        raise too_many_groups(by)
    return tried, matched


def pick_moments(frame: Frame, where: object, by: object, most: int, seed: int) -> Moments:
    rows, given = frame.lazy(), [] if by is None else by if isinstance(by, list | tuple) else [by]
    if any(isinstance(term, str) for term in (where, *given)):
        rows = rows.cast({"words": pl.String})  # SQL's LIKE takes no Enum.
    schema = rows.collect_schema()
    try:
        conditions = [] if where is None else [_condition(where, schema)]
        keys = groups_of([_key(key) for key in given], schema)
        words = {key.meta.output_name(): term_words(key) for key in keys}
        for name in words.keys() & {"matched", "tried", "changed"}:
            raise InputError(f"The table has its own column {name}. Give `by` another alias.")
        rows = rows.filter(conditions) if conditions else rows
        rows = rows.select(pl.col("game").alias(GAME), pl.col("move").alias(MOVE), *keys)
        hindsight = _hindsight(frame.run.plan.game, conditions + keys, schema)
        tried, matched = _sample(rows.fill_nan(None), words, most, seed)
    except pl.exceptions.PolarsError as error:
        raise polars_refusal(error) from error
    if tried.is_empty():
        raise InputError(
            f"No move in {counted(frame.games, 'game')} matches, so there is no moment to try."
            " Ask for less in `where`, or play more games."
        )
    return Moments(tried.sort(GAME, MOVE), matched, words, hindsight)
