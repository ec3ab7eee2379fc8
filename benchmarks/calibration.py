"""False alarms of every test, and coverage of every interval, where the truth is known.

    python -m benchmarks.calibration

It fails if a test, at any one size and number of players, is wrong more often than a true 5% would
be once in 1,000. docs/statistics.md sums its tables up.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import polars as pl

import skipbo_sim as sim
from benchmarks import dice
from skipbo_sim.analysis.estimates.sums import MAX_GROUPS
from skipbo_sim.statistics import claims
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.support.arrays import Array

RUNS_BY_GAMES = {30: 600, 100: 500, 1000: 400, 1_000_000: 250}
PLAYERS = (2, 4, 6, 10)
QUICK_CHECKS = (dice.paired, dice.means, dice.quantiles)  # These get four times the runs.
SMALL_RUNS, SMALL_RUN_GAMES = 1000, (30, 150, 300)
LUCKY_RUN_GAMES, LUCKY_GAMES, TRUTH_GAMES = (10, 30, 100, 300), 100_000, 500_000


class Asked(NamedTuple):
    frame: Callable[[sim.Run], pl.LazyFrame]
    value: Any
    per: str | None = None


QUESTIONS = {
    "openings: `won`, of hands with one wild": Asked(lambda r: r.openings().filter(wilds=1), "won"),
    "openings: `wilds`": Asked(sim.Run.openings, "wilds"),
    "turns: `chips`": Asked(sim.Run.turns, "chips"),
    "turns: `won`, with at most 5 stock cards left": Asked(
        lambda run: run.turns().filter(pl.col("stock_left") <= 5), "won"
    ),
    "moves: `is_buy`": Asked(sim.Run.moves, "is_buy"),
    "moves: `payout` less `cost`": Asked(sim.Run.moves, pl.col("payout") - pl.col("cost")),
    "moves: `payout` per `cost`": Asked(sim.Run.moves, "payout", "cost"),
}


def times_missed(rows: pl.DataFrame, asked: Asked, games: int, runs: int) -> int:
    """The rows are cut into small runs. The truth is a plain sum over all of them."""
    value = pl.col(asked.value) if isinstance(asked.value, str) else asked.value
    whole = pl.col(asked.per).sum() if asked.per else pl.len()
    truth, missed = rows.select(value.sum() / whole).item(), 0
    number = pl.col("deal") // games
    for first in range(0, runs, MAX_GROUPS // 5):
        some = rows.filter(number.is_between(first, min(first + MAX_GROUPS // 5, runs) - 1))
        found = sim.estimate(some, value, by=number.alias("run"), per=asked.per).table
        missed += int(((found["low"] > truth) | (found["high"] < truth)).sum())
    return missed


def times_difference_missed(openings: pl.DataFrame, games: int, runs: int) -> int:
    holds = (pl.col("wilds") > 0).alias("holds")
    without, with_one = openings.group_by(holds).agg(pl.mean("won")).sort("holds")["won"]
    parts = (openings.slice(4 * games * nth, 4 * games) for nth in range(runs))
    rows = (sim.estimate(part, "won", by=holds).table.iloc[1] for part in parts)
    return sum(not row.difference_low <= with_one - without <= row.difference_high for row in rows)


def needed_rows(run: sim.Run, asked: Asked) -> pl.DataFrame:
    names = [asked.value] if isinstance(asked.value, str) else asked.value.meta.root_names()
    names += [asked.per] * bool(asked.per)
    return asked.frame(run).select(pl.col("deal").cast(pl.UInt32), *names).collect()


def _print_table(first: str, sizes: Any, rows: dict[str, list[str]]) -> None:
    print(f"\n| {first} | {' | '.join(f'{games:,} games' for games in sizes)} |")
    print("|---" + "|--:" * len(sizes) + "|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def on_dice() -> list[str]:
    """Prints all numbers of players together, and returns the tests that failed with any one."""
    shares: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    failed = []
    for check in (*dice.BY_PLAYERS, *dice.OTHERS):
        for games, runs in RUNS_BY_GAMES.items():
            runs *= 4 if check in QUICK_CHECKS else 1
            for players in PLAYERS if check in dice.BY_PLAYERS else (2,):
                for name, wrong in dice.times_wrong(check, games, players, runs).items():
                    shares[name][games].append(wrong / runs)
                    if name.startswith("test: ") and wrong > dice.most_wrong(runs):
                        failed.append(f"{name}, {games:,} games, {players} players")
    for kind, heading, start in (("test: ", "False alarm", 0), ("interval: ", "Coverage", 1)):
        rows = {
            name.removeprefix(kind): [f"{abs(start - np.mean(one)):.1%}" for one in found.values()]
            for name, found in shares.items()
            if name.startswith(kind)
        }
        _print_table(heading, RUNS_BY_GAMES, rows)
    return failed


def on_frames(bot: str) -> None:
    run = sim.simulate(bots=bot, games=SMALL_RUNS * max(SMALL_RUN_GAMES))
    missed = {}
    for name, asked in QUESTIONS.items():
        rows = needed_rows(run, asked)
        missed[name] = [times_missed(rows, asked, games, SMALL_RUNS) for games in SMALL_RUN_GAMES]
    openings = run.openings().select("deal", "won", "wilds").collect()
    missed["openings: `won`, with a wild less without"] = [
        times_difference_missed(openings, games, SMALL_RUNS) for games in SMALL_RUN_GAMES
    ]
    cells = {name: [f"{1 - n / SMALL_RUNS:.1%}" for n in counts] for name, counts in missed.items()}
    _print_table(f"Coverage, with 4 `{bot}`", SMALL_RUN_GAMES, cells)


def _wins_and_luck(by: str, games: int, **how: Any) -> Array:
    """Of Jackpot, by [wins or luck or tries, deal, seat or bot]."""
    rows = sim.simulate(games=games, luck=True, **how).players.group_by("deal", by)
    sums = rows.agg(pl.sum("won", "luck"), pl.len()).sort("deal", pl.col(by).cast(pl.String))
    sums = sums.collect()
    return sums.drop("deal", by).to_numpy().T.reshape(3, sums["deal"].n_unique(), -1)


def _truth(by: str, **how: Any) -> Array:
    """From a long run of other deals, with luck left in."""
    run = sim.simulate(games=TRUTH_GAMES, seed=1, luck=False, **how)
    return run.table(f"{by}s").sort_values(by)["win_rate"].to_numpy()


def with_luck() -> None:
    """Real games with luck taken out, cut into small runs."""
    tables: dict[str, dict[str, Any]] = {
        "seats": {"by": "seat", "bots": "planner"},
        "chip": {"by": "seat", "bots": "planner", "rules": {"orange_chips": [8, 7, 7, 7]}},
        "bots": {"by": "bot", "bots": "expert,planner"},
        "lopsided": {"by": "bot", "bots": "planner,random", "rotate": False},
    }
    sums = {name: _wins_and_luck(games=LUCKY_GAMES, **how) for name, how in tables.items()}
    truths = {name: _truth(**how) for name, how in tables.items()}
    # Named at random in each game, the seats are equal.
    names = np.random.default_rng(0).permuted(np.tile(np.arange(4), (1, LUCKY_GAMES, 1)), axis=2)
    sums["equal"] = np.take_along_axis(sums["seats"], names, axis=2)

    def one_run(games: int, nth: int) -> dict[str, float]:
        def cut(name: str, is_asked: bool = False) -> tuple[Array, Array, Array, int]:
            deals = games * sums[name].shape[1] // LUCKY_GAMES
            wins, luck, tries = sums[name][:, nth * deals : (nth + 1) * deals]
            return wins, luck_to_take_out(wins, luck, tries, is_asked), tries, deals

        def rates(name: str, is_asked: bool = False) -> Any:
            *own, deals = cut(name, is_asked)
            return win_rate(*own, 0, deals, independent=deals == games)

        def holds(found: Any, truth: Array) -> float:
            return float(np.mean((found.estimate.low <= truth) & (truth <= found.estimate.high)))

        seats, lopsided, (wins, luck, tries, _) = rates("seats"), truths["lopsided"], cut("equal")
        edges = edges_of(wins, tries[:, 0], 0, games, independent=True, luck=luck)
        chip = (rates("chip") - seats)[0], (truths["chip"] - truths["seats"])[0]
        return {
            "Coverage: seats of 4 `planner`": holds(seats, truths["seats"]),
            "Coverage: what a chip more is worth": holds(*chip),
            "Coverage: `expert` against `planner`": holds(rates("bots"), truths["bots"]),
            "Coverage: `planner` against `random`": holds(rates("lopsided"), lopsided),
            "Coverage: the same, with luck asked for": holds(rates("lopsided", True), lopsided),
            "False alarm: equal seats differ": claims.place_differences(edges).is_clear.any(),
        }

    found = [
        [one_run(games, nth) for nth in range(min(SMALL_RUNS, LUCKY_GAMES // games))]
        for games in LUCKY_RUN_GAMES
    ]
    cells = {
        name: [f"{np.mean([one[name] for one in some]):.1%}" for some in found]
        for name in found[0][0]
    }
    _print_table("With luck taken out", LUCKY_RUN_GAMES, cells)


if __name__ == "__main__":
    failed = on_dice()
    on_frames("greedy")
    with_luck()
    sys.exit(f"Too many false alarms: {'; '.join(failed)}" if failed else 0)
