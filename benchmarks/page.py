"""The measured figures as a Markdown page and a chart."""

import os
import platform
import re
import statistics
from collections.abc import Container, Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.commands import Cost
from benchmarks.timing import Ratio, Speed
from skipbo_sim.findings.charts import COLOURS
from skipbo_sim.findings.figure import figure_of

_HEAD = """# Speed figures

Written by `make bench`, as [Speed](speed.md) describes. Games are four-player Jackpot on one core,
with no luck counted, unless a row says otherwise.
"""
_MACHINE = re.compile(r"\n+(On \d+ cores of .*)\n$")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _rounded(number: float) -> str:
    """To three digits, which is all that a timing has."""
    return f"{float(f'{number:.3g}'):,.10g}"


def duration(seconds: float) -> str:
    return f"{_rounded(seconds)} s" if seconds > 0.01 else f"{_rounded(1e6 * seconds)} µs"


def _sides(ratio: Ratio, speeds: Mapping[Any, Speed]) -> str:
    top, *bottoms = (getattr(speeds[key], ratio.of) for key in (ratio.top, *ratio.bottoms))
    if ratio.of == "seconds":
        return f"{duration(top)} to {duration(max(bottoms))}"
    return f"{_rounded(top)} to {_rounded(max(bottoms))} {ratio.unit or ratio.of}/s"


def ratio_table(found: dict[Ratio, list[float]], speeds: Mapping[Any, Speed], repeats: int) -> str:
    rows = []
    for ratio, values in found.items():
        low, middle, high = map(_rounded, np.quantile(values, [0, 0.5, 1]))
        rows.append([ratio.name, middle, f"{low} to {high}", _sides(ratio, speeds)])
    return _table(["What", f"Median of {repeats}", "Range", "Each side's median"], rows)


def grid(heading: str, cells: Mapping[tuple[str, str], str]) -> str:
    """`cells` are by row and column. One that is missing stays empty."""
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    lines = ([row, *(cells.get((row, column), "") for column in columns)] for row in rows)
    return _table([heading, *columns], lines)


def times(speed: float, other: float) -> str:
    return f"{_rounded(speed)} ({speed / other:.2f})"


def games_and_moves(speed: Speed) -> str:
    return f"{_rounded(speed.games)} ({_rounded(speed.moves)})"


def long_runs(runs: dict[int, tuple[dict[str, Cost], float]]) -> str:
    (few, (short, _)), (many, (long, _)) = runs.items()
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
    headings = ["Command", *(f"Peak MB, {n}" for n in sizes), "Ratio"]
    headings += [*(f"Seconds, {n}" for n in sizes), "Ratio"]
    return _table(headings, rows)


def _cpu() -> str:
    """A virtual machine may hide the model's name, but not its numbers."""
    fields = dict(re.findall(r"(.+?)\t*: (.*)", Path("/proc/cpuinfo").read_text()))
    if "model name" not in fields:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def section(title: str, paragraphs: Iterable[str]) -> str:
    """Each names its machine, since each can be measured alone."""
    software = ", ".join(f"{name} {version(name)}" for name in ("numba", "polars"))
    machine = f"On {os.cpu_count()} cores of {_cpu()}, with Python {platform.python_version()}"
    return "\n\n".join([f"## {title}", *paragraphs, f"{machine}, {software}."]) + "\n"


def put_into(file: Path, new: str, titles: Sequence[str]) -> None:
    """The page keeps its other sections, in the order of `titles`.

    Its head names the usual machine, and only a section that was measured on another keeps its own.
    """
    head, *old = re.split(r"\n(?=## )", file.read_text("utf-8") if file.exists() else "")
    found = {}
    for text in [*old, new]:
        body, machine, *_ = *_MACHINE.split(text.rstrip() + "\n"), ""
        title = text.partition("\n")[0].removeprefix("## ")
        found[title] = body.rstrip(), machine or _MACHINE.split(head)[1]
    kept = [found[title] for title in titles if title in found]
    usual = statistics.mode(machine for _, machine in kept)
    texts = [body + f"\n\n{machine}" * (machine != usual) for body, machine in kept]
    file.write_text("\n\n".join([_HEAD + usual, *texts]) + "\n", "utf-8")


def chart(speeds: Mapping[Any, Speed], ours: Container[str]) -> Any:
    names = sorted(speeds, key=lambda name: speeds[name].moves)

    def draw(axes: Any) -> None:
        colours = [COLOURS[0] if name in ours else "#BBBBBB" for name in names]
        bars = axes.barh(names, [speeds[name].moves / 1e6 for name in names], color=colours)
        axes.bar_label(bars, fmt=_rounded, padding=3)
        axes.margins(x=0.08)
        axes.set_xlabel("Million moves a second")

    caption = "Dark bars are skipbo-sim, with every move checked and every game stored."
    return figure_of(draw, "Random play on one core", caption)
