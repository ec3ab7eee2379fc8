"""What taking the luck out saves: variance, and the time to an answer.

Another revision's process imports this too, so only what the release has is imported at the top.
"""

import math
import time
import tomllib
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl

import skipbo_sim as sim
from benchmarks.revision import ROOT, simulating
from benchmarks.timing import OTHER_REVISION, Case, Ratio, Timing

if TYPE_CHECKING:
    from benchmarks.sections import Bench

SHALLOW = "master(depth=1)"
CLOSE_PAIR = "master(depth=2)", SHALLOW
_USUAL_SECONDS = 0.25  # All sizes below are for that `--seconds`, and grow with it.
_COMPARE_SEEDS = 24
_POSITIONS, _PLAYOUTS = 8, 500
_HALF_WIDTH = 0.005


class Table(NamedTuple):
    """Four of one bot."""

    game: str
    bot: str
    games: int  # To measure the variance.

    @property
    def rules(self) -> dict[str, Any]:
        if self.game != "skipbuno":
            return {}
        fair = tomllib.loads((ROOT / "analyses/rules/fair-skipbuno.toml").read_text("utf-8"))
        return {name: value for name, value in fair.items() if name != "game"}

    def __str__(self) -> str:
        return f"`{self.bot}` in {'fair ' * bool(self.rules)}{self.game}"


COSTED = [
    Table("jackpot", SHALLOW, 10_000),
    Table("classic", SHALLOW, 3000),
    Table("skipbuno", SHALLOW, 3000),
]
ANSWERED = [
    Table("jackpot", "greedy", 10_000),
    Table("jackpot", "planner", 10_000),
    COSTED[0],
    Table("jackpot", "master", 5000),
    Table("classic", "master", 1000),
    Table("skipbuno", "master", 1500),
]


def _scaled(size: int, bench: "Bench") -> int:
    return max(2, round(size * bench.seconds / _USUAL_SECONDS))


@cache
def variances(table: Table, games: int) -> dict[bool, Any]:
    """Of each seat's win in one game, by whether its luck is taken out."""
    run = sim.simulate(table.game, table.bot, games, rules=table.rules, luck=True)
    won = pl.col("won").cast(pl.Float64)
    by_seat = run.players.group_by("seat").agg(
        won.var(), (won - pl.col("luck")).var().alias("left")
    )
    found = by_seat.collect()
    return {False: found["won"].to_numpy(), True: found["left"].to_numpy()}


def _playing(table: Table, worth: float, options: dict[str, bool], wanted: int) -> Timing:
    """Games that are as good as so many plain ones, where each is `worth` several."""
    games = math.ceil(wanted / worth)
    seconds = simulating(table.game, table.bot, games, rules=table.rules, **options).seconds
    return Timing(seconds * wanted / (games * worth), wanted)


def _costs(bench: "Bench", *, has_revision: bool) -> Iterator[str]:
    cases, ratios, shares = {}, [], []
    for table in COSTED:
        found = variances(table, _scaled(table.games, bench))
        left = found[True].mean() / found[False].mean()
        shares.append(f"{left:.3f} for {table}")
        sides = {"`luck=False`": Case(partial(_playing, table, 1, {"luck": False}), longer=2)}
        sides["luck"] = Case(partial(_playing, table, 1 / left, {"luck": True}), longer=2)
        if has_revision:
            sides["the other revision"] = Case(
                partial(_playing, table, 1, {}), OTHER_REVISION, longer=2
            )
        cases |= {(table, side): case for side, case in sides.items()}
        ratios += [
            Ratio(f"Cost for {table}, to {side}", (table, "luck"), ((table, side),), "seconds")
            for side in sides
            if side != "luck"
        ]
    yield f"The share of the variance of a seat's win that is left: {', '.join(shares)}."
    yield "Cost is time by variance, given as the time for what one plain game is worth."
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _comparing(luck: bool, seed: int) -> Timing:
    began = time.perf_counter()
    found = sim.compare(*CLOSE_PAIR, margin=0, seed=seed, luck=luck)
    return Timing(time.perf_counter() - began, found.games)


def _advising(playouts: int, luck: bool, position: int) -> tuple[float, float]:
    """Seconds until the chances are known to half a point, and until the gaps between them are."""
    run = sim.simulate("jackpot", "master", _POSITIONS, luck=False)
    moves = run.games.collect()["moves"][position]
    # The positions are spread evenly from the start of a game to its end.
    state = run.state(position, 1 + moves * position // _POSITIONS)
    began = time.perf_counter()
    rows = sim.advise(state, bot="master", playouts=playouts, luck=luck).table
    seconds = time.perf_counter() - began
    widths = rows.high - rows.low, rows.gap_high - rows.gap_low
    chances, gaps = (seconds * np.mean((width / 2 / _HALF_WIDTH) ** 2) for width in widths)
    return chances, gaps * len(rows) / max(len(rows) - 1, 1)  # The best move has no gap.


def _in_turns(bench: "Bench", measure: Any, count: int) -> Any:
    """By [case, without and with luck, figure]."""

    def both(nth: int) -> list[Any]:
        order = (-1) ** nth
        cases = [Case(partial(measure, luck)) for luck in (False, True)[::order]]
        return [bench.places.time(case, nth) for case in cases][::order]

    return np.array([both(nth) for nth in range(count)])


def _row(name: str, seconds: Any) -> list[str]:
    """With the standard error of a ratio of paired means."""
    from benchmarks.page import duration

    plain, adjusted = seconds.mean(axis=0)
    ratio = adjusted / plain
    error = np.std(seconds[:, 1] - ratio * seconds[:, 0], ddof=1) / plain / len(seconds) ** 0.5
    return [name, f"{ratio:.2f}", f"{error:.2f}", duration(adjusted), duration(plain)]


def _warm_up(_: int) -> None:
    for luck in (False, True):
        sim.compare(*CLOSE_PAIR, games=2, luck=luck)
        _advising(2, luck, 0)


def _contests(bench: "Bench") -> Iterator[str]:
    from benchmarks import page

    bench.places.time(Case(_warm_up), 0)
    seeds, playouts = _scaled(_COMPARE_SEEDS, bench), _scaled(_PLAYOUTS, bench)
    duels = _in_turns(bench, _comparing, seeds)
    advice = _in_turns(bench, partial(_advising, playouts), _POSITIONS)
    rows = [
        _row(f"`compare` tells `{CLOSE_PAIR[0]}` from `{CLOSE_PAIR[1]}`", duels[..., 0]),
        _row("`advise` by `master` has the chances to half a point", advice[..., 0]),
        _row("The same for the gaps between moves", advice[..., 1]),
    ]
    yield page._table(["Time until", "Ratio", "Standard error", "With luck", "Without"], rows)
    plain, adjusted = duels[..., 1].mean(axis=0)
    yield (
        f"`compare` is the mean of {seeds} seeds with two players: {adjusted:,.0f} games with luck,"
        f" and {plain:,.0f} without. `advise` is the mean of {_POSITIONS} positions, scaled from"
        f" the widths after {playouts} playouts a move."
    )


def _answers(bench: "Bench") -> Iterator[str]:
    from benchmarks import page

    cases = {
        (table, luck): Case(partial(_playing, table, 1, {"luck": luck}))
        for table in ANSWERED
        for luck in (False, True)
    }
    speeds, rows = bench.time(cases, [], most_repeats=3)[0], []
    for table in ANSWERED:
        found = variances(table, _scaled(table.games, bench))
        games = {luck: (1.96 / _HALF_WIDTH) ** 2 * found[luck].max() for luck in (True, False)}
        seconds = [page.duration(games[luck] * speeds[table, luck].seconds) for luck in games]
        rows.append(
            [str(table), *seconds, *(f"{round(count, -2):,.0f}" for count in games.values())]
        )
    yield "The time until every seat's win rate is known to within half a point:"
    yield page._table(["Four of", "With luck", "Without", "Games with luck", "Without"], rows)


def section(bench: "Bench") -> Iterator[str]:
    yield from _answers(bench)
    yield from _costs(bench, has_revision=False)
    yield from _contests(bench)


def section_against(bench: "Bench") -> Iterator[str]:
    yield from _costs(bench, has_revision=True)
    yield from _contests(bench)
