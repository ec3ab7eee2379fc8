"""Where does a simple bot part ways with `master`, and what does that cost it?

The guides' rules began as rows of this table. Try it on `pupil` to see what they leave out:

    python -m analyses.guides.partings jackpot pupil
"""

import argparse
from collections.abc import Iterator
from typing import Any

import polars as pl

import skipbo_sim as sim
from analyses.guides.guide import SEED, Guide, guide_names, read_guide
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.lab.rules_of_thumb.worth import against
from skipbo_sim.statistics.intervals import Estimate

# A move is of the first kind that fits it. Not every game has all of these members.
_KINDS = {
    "is_discard": "discard",
    "is_end": "end",
    "is_draw": "draw",
    "is_take": "take",
    "is_swap": "swap",
    "is_announce": "phase",
    "is_lay": "phase",
    "is_buy": "buy",
    "from_stock": "stock",
    "is_wild": "wild",
    "is_jackpot": "jackpot",
    "on_uno": "uno",
    "is_play": "number",
}


def _kind_of(move: Any) -> str:
    return next((kind for name, kind in _KINDS.items() if getattr(move, name, False)), "pass")


def judge_for(guide: Guide) -> Judge:
    """The hint's."""
    return Judge(sim.new_game(guide.game, guide.players[0], rules=guide.rules).view(1), "master")


def decisions(guide: Guide, bot: str) -> Iterator[tuple[int, Any, Any]]:
    """(deal, view, move) for every move of `bot` in some games against family players."""
    plan = against(guide.main, bot)
    for deal in range(guide.reviewed_games):
        seat, seating = deal % plan.players, [plan.load_bots()[one] for one in plan.lineup]
        seating[0], seating[seat] = seating[seat], seating[0]
        for state, move, *_ in play_through(plan.game, plan.rules, seating, SEED, deal):
            if state.seat == seat + 1:
                yield deal, state.view(state.seat), move


def partings(guide: Guide, bot: str) -> pl.DataFrame:
    """`loss` is the chance of winning that a move gave away, by master's estimate."""
    rows, judge = [], judge_for(guide)
    for deal, view, move in decisions(guide, bot):
        ranking = Ranking(view, judge)
        if ranking.chances[move] == max(ranking.chances.values()):
            continue
        if loss := ranking.best.chance - ranking.choice_of(move).chance:
            rows.append((deal, _kind_of(move), _kind_of(ranking.best.move), loss))
    return pl.DataFrame(rows, ["deal", "bot", "master", "loss"], orient="row")


def shares_of_habits(guide: Guide) -> list[Estimate]:
    """Of all that `greedy` gives away. A move counts for the first habit that fits it."""
    rows, counted, shares = partings(guide, "greedy"), pl.lit(False), []
    for habit in guide.habit:
        fits = ~counted
        for column, kinds in (("bot", habit.greedy), ("master", habit.master)):
            fits &= pl.col(column).is_in(kinds) if kinds else pl.lit(True)
        found = sim.estimate(rows, (pl.col("loss") * fits).alias("part"), per="loss")
        shares.append(Estimate(*found.table[["value", "low", "high"]].iloc[0]))
        counted |= fits
    return shares


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("guide", choices=guide_names())
    parser.add_argument("bot")
    asked = parser.parse_args()
    found = partings(read_guide(asked.guide), asked.bot)
    percent = 100 * pl.col("loss").sum() / found["loss"].sum()
    by_kind = found.group_by("bot", "master").agg(moves=pl.len(), percent_of_loss=percent)
    with pl.Config(float_precision=1, tbl_hide_dataframe_shape=True):
        print(by_kind.sort("percent_of_loss", descending=True).head(10))
