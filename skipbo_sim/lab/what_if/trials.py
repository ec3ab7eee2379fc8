"""Playing on twice from each moment."""

from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from skipbo_sim.bots.players import BuiltIn, Player, unnamed
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.branches import Branches, Moment, Sitting
from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.lab.what_if.moments import GAME, LOT, MOVE
from skipbo_sim.runs.plan import Luck, Plan, identities_of
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.playing.play import play_pieces
from skipbo_sim.runs.replay import check_rows
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array


@dataclass(frozen=True)
class _Branching:
    """Turns the batch of the nth deals into that of the nth deals which have moments."""

    deals: Array
    moments: Array  # With the run's numbers for their games.
    is_whole_turn: bool

    def __call__(self, plan: Plan, batch: Batch) -> Batch:
        (count, seatings, _), per_deal = batch.seatings.shape, plan.games_per_deal
        deals = self.deals[batch.first_deal :][:count]
        first, last = np.searchsorted(
            self.moments["game"], np.array([deals[0], deals[-1] + 1]) * per_deal
        )
        moments = self.moments[first:last]
        moments = moments[moments["game"] % per_deal < seatings]
        its_deals, nth = np.divmod(moments["game"], per_deal)
        moments["game"] = np.searchsorted(deals, its_deals) * seatings + nth
        return Branches(
            batch.engine, batch.start, batch.seed, deals[0], batch.bots,
            plan.seatings_of(deals)[:, :seatings], scattered=deals, scorekeeper=batch.scorekeeper,
            moments=moments, sittings=_sittings(plan), is_whole_turn=self.is_whole_turn,
        )  # fmt: skip


def is_same_bot(one: Player, other: Player) -> bool:
    """Whatever they are called."""
    return unnamed(one).identity == unnamed(other).identity


def _sittings(plan: Plan) -> Array:
    *own, other = map(unnamed, plan.load_bots())
    sittings = np.zeros(len(own), Sitting.dtype)
    for sitting, bot in zip(sittings, own, strict=True):
        sitting["is_the_other"] = is_same_bot(bot, other)
        if isinstance(bot, BuiltIn):
            sitting["is_built_in"] = True
            if not (isinstance(other, BuiltIn) or bot.weights):
                sitting["asked_at"] = plan.game.load_bot(plan.game, bot.name)
    return sittings


def _outcomes(plan: Plan, batch: Batch) -> pl.DataFrame:
    return pl.DataFrame({name: column.copy() for name, column in batch.columns.items()})


def _check_same_games(run: StoredRun, outcomes: pl.DataFrame) -> None:
    """The bots played each game to its end, also where its moves are kept."""
    winner = pl.when(pl.col("winner") != NOBODY).then(pl.col("winner") + 1)
    again = outcomes.select("game", winner, "turns", "moves").unique("game", maintain_order=True)
    stored = (
        run.stored_rows()
        .select(again.columns)
        .filter(pl.col("game").is_in(again["game"].implode()))
    )
    check_rows(run, stored.collect().sort("game"), again)


def try_moments(
    run: StoredRun, other: Player, tried: pl.DataFrame, luck: Luck, *, is_whole_turn: bool
) -> pl.DataFrame:
    """By moment: whether the other bot `differs`, and the mover's `change` in result and `luck`."""
    moments, own = np.zeros(len(tried), Moment.dtype), run.plan
    moments["game"], moments["move"], moments["future"] = tried[GAME], tried[MOVE], tried[LOT]
    deals = np.unique(moments["game"] // own.games_per_deal)
    bots = *own.bots, *identities_of(own.game, [other])
    plan = replace(own, bots=bots, luck=luck, loaded_bots=(*own.load_bots(), other))
    extras = Extras(instead=_Branching(deals, moments, is_whole_turn))
    playing = play_pieces(
        plan, [range(len(deals))], _outcomes, run.workers, ordered=True, extras=extras
    )
    with closing(playing) as pieces:
        outcomes = pl.concat(piece.result for piece in pieces).with_columns(game=tried[GAME])
    _check_same_games(run, outcomes)
    return outcomes.select("differs", "change", "luck")
