"""Whether a frame's groups may have their luck taken out.

A frame doesn't tell how it was filtered. But luck averages zero for a seat over all deals, and
whatever goes by the cards or by how a game went takes a seat from some deals and not from others.
"""

from collections.abc import Sequence

import polars as pl

from skipbo_sim.support.errors import InputError


def check_whole_seats(rows: pl.LazyFrame, groups: Sequence[str], seat: str, deal: str) -> None:
    """Each of a group's seats must have equally many rows from every deal, from deal 0 on."""
    deals = pl.col(deal).cast(pl.Int128)
    seats = rows.group_by(*groups, seat).agg(
        __rows=pl.len().cast(pl.Int128), __sum=deals.sum(), __last=deals.max()
    )
    count, total, last = map(pl.col, ("__rows", "__sum", "__last"))
    is_whole = (count % (last + 1) == 0) & (2 * total == count * last)
    is_whole &= last == last.max().over(groups)
    if not seats.collect(engine="streaming").select(is_whole.all()).item():
        raise InputError(
            "Luck averages zero only over all the games of a seat or a bot, and these rows or"
            " groups hold only some. Taking it out of games picked by their cards, or by how they"
            " went, would bias the result. Filter and group only by seat, bot or run, or leave out"
            " luck=True."
        )
