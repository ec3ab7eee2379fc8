"""The measured figures as a Markdown page and a chart."""

import os
import platform
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.commands import Cost
from benchmarks.peers import PEERS
from benchmarks.targets import OWN_BOTS
from benchmarks.timing import Ratio, Speed
from skipbo_sim.analysis.findings.charts import COLOURS, figure_of
from skipbo_sim.games import NAMES, find_game


class Results(NamedTuple):
    speeds: dict[Any, Speed]
    ratios: dict[Ratio, list[float]]
    cold: dict[str, Cost]
    long_runs: dict[int, tuple[dict[str, Cost], float]]
    queries: dict[int, Cost]  # Of summing a column of all moves, by the run's games.
    repeats: int

    def one_core(self, game: str, bot: str) -> Speed:
        return self.speeds[game, bot, "one core"]

    @property
    def peers(self) -> dict[str, Speed]:
        return {name: self.speeds["peer", name] for name in PEERS if ("peer", name) in self.speeds}


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _rounded(number: float) -> str:
    """To three digits, which is all that a timing has."""
    return f"{float(f'{number:.3g}'):,.10g}"


def _ratio_rows(results: Results) -> Iterator[list[str]]:
    for ratio, found in results.ratios.items():
        low, middle, high = map(_rounded, np.quantile(found, [0.25, 0.5, 0.75]))
        yield [ratio.name, middle, f"{low} to {high}", ratio.aim]


def _bot_rows(results: Results) -> list[list[str]]:
    rows = []
    for game in NAMES:
        own = [bot for bot in OWN_BOTS if (game, bot, "one core") in results.speeds]
        for bot in [*(bot.name for bot in find_game(game).bots), *own]:
            both = (results.speeds[game, bot, place] for place in ("one core", "all cores"))
            name = f"the own bot `{bot}`" if bot in own else f"`{bot}`"
            rows.append([f"{game}, {name}", *(_rounded(n) for speed in both for n in speed)])
    others = {"the C baseline, Jackpot `greedy`": results.speeds["baseline"]}
    for name, speed in results.peers.items():
        others[f"{PEERS[name][0]}, random ({version(name)})"] = speed
    return rows + [[name, *map(_rounded, speed), "", ""] for name, speed in others.items()]


def _cost_rows(results: Results) -> list[tuple[str, str]]:
    def each(key: Any, unit: str) -> str:
        return (
            f"{_rounded({'s': 1, 'µs': 1e6}[unit.split()[0]] / results.speeds[key].games)} {unit}"
        )

    tables = [key for key in results.speeds if key[0] == "table"]
    return [
        ("`skipbo-sim --help`", each("help", "s")),
        ("`import numba, polars, pandas`", each("import", "s")),
        ("`run --games 1000`, warm", each("warm", "s")),
        *(
            (f"The same for {game}, cold", f"{cost.seconds:.0f} s, {cost.megabytes:.0f} MB")
            for game, cost in results.cold.items()
        ),
        ("`State.apply` from Python", each("apply", "µs")),
        ("Playing and storing a Jackpot game", each(("long", "one core"), "µs")),
        ("Of that, writing Parquet", each("parquet", "µs")),
        *(
            (
                f"Loading, and {f'the table `{key[1]}`' if key[1] else 'all of these'}",
                each(key, "µs a game"),
            )
            for key in [*tables[1:], tables[0]]
        ),
    ]


def _long_runs(results: Results) -> str:
    (few, (short, _)), (many, (long, size)) = results.long_runs.items()
    rows = [
        [
            f"`{name}`",
            *(f"{cost.megabytes:.0f}" for cost in (short[name], long[name])),
            f"{long[name].megabytes / short[name].megabytes:.2f}",
            *(f"{cost.seconds:.1f}" for cost in (short[name], long[name])),
            f"{long[name].seconds / short[name].seconds:.1f}",
        ]
        for name in short
    ]
    sizes = [f"{games / 1e6:g}M games" for games in (few, many)]
    headings = ["Command", *(f"Peak MB, {n}" for n in sizes), "Ratio (≤ 1.25)"]
    headings += [*(f"Seconds, {n}" for n in sizes), "Ratio (≤ 11)"]
    return f"{_table(headings, rows)}\n\nOn disk, a game takes {size:.1f} bytes (aim: under 25)."


def page(results: Results) -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{os.cpu_count()} cores of {cpu[1] if cpu else platform.machine()}"
    software = ", ".join(f"{name} {version(name)}" for name in ("numba", "polars"))
    speeds = ["Games/s, one core", "Moves/s, one core", "Games/s, all cores", "Moves/s, all cores"]
    parts = [
        "# Speed figures",
        f"Written by `make bench` on {machine}, with Python {platform.python_version()},"
        f" {software}. Timings are medians of {results.repeats} repeats."
        " [Speed](speed.md) gives the method.",
        "![Moves per second on one core](speed.png)",
        "## Ratios",
        _table(["What", "Median", "Middle half of the repeats", "Aim"], _ratio_rows(results)),
        "## Games and bots",
        "Four players. The peers play other games, so only their moves compare with ours.",
        _table(["Game and bot", *speeds], _bot_rows(results)),
        "## Other costs",
        _table(["What", "Cost"], _cost_rows(results)),
        "## Long runs",
        _long_runs(results),
        "Summing a column of `run.moves()` peaks at "
        + " and ".join(f"{c.megabytes:.0f} MB for {n:,} games" for n, c in results.queries.items())
        + " (aim: the same).",
    ]
    return "\n\n".join(parts) + "\n"


def chart(results: Results) -> Any:
    ours = {
        f"{find_game(game).title}, {bot}": results.one_core(game, bot).moves
        for game in NAMES
        for bot in ("greedy", "random")
    }
    others = {"Jackpot in C, greedy, unchecked": results.speeds["baseline"].moves}
    others |= {f"{PEERS[name][0]}, random": speed.moves for name, speed in results.peers.items()}
    speeds = dict(sorted((ours | others).items(), key=lambda item: item[1]))

    def draw(axes: Any) -> None:
        colours = [COLOURS[0] if name in ours else "#BBBBBB" for name in speeds]
        bars = axes.barh(list(speeds), [moves / 1e6 for moves in speeds.values()], color=colours)
        axes.bar_label(bars, fmt=_rounded, padding=3)
        axes.margins(x=0.08)
        axes.set_xlabel("Million moves a second")

    caption = "Dark bars are skipbo-sim, with every move checked and every game stored."
    return figure_of(draw, "Moves per second on one core", caption)
