"""Timing cases in turns, each in a process held to one core or free to use all."""

import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    games: int = 1
    moves: int = 0


@dataclass(frozen=True)
class Case:
    measure: Callable[[int], Timing]  # Takes a number of games.
    place: str = "one core"  # Or "all cores". Any other name is a process of its own on one core.
    games: int | None = None  # By default, as many as fill the time for a case.


class Speed(NamedTuple):
    games: float  # Per second.
    moves: float


class Ratio(NamedTuple):
    """The speed of the case `top` to that of the fastest of `bottoms`."""

    name: str
    aim: str
    top: Hashable
    bottoms: tuple[Hashable, ...]
    of: str = "games"  # Or "moves".


def _hold_to_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _games_to_fill(seconds: float, case: Case, process: ProcessPoolExecutor) -> int:
    games = 1
    process.submit(case.measure, games).result()  # Compiles and imports.
    while case.games is None:
        timing = process.submit(case.measure, games).result()
        if timing.seconds > seconds / 2:
            return max(1, int(timing.games * seconds / timing.seconds))
        games = 3 * timing.games
    return case.games


def time_in_turns(
    cases: Mapping[Hashable, Case], ratios: Sequence[Ratio], repeats: int, seconds: float
) -> tuple[dict[Hashable, Speed], dict[Ratio, list[float]]]:
    """Each case's median speed, and each ratio as it came out in every repeat."""
    spawn = multiprocessing.get_context("spawn")
    speeds: dict[Hashable, list[Speed]] = {key: [] for key in cases}
    found: dict[Ratio, list[float]] = {ratio: [] for ratio in ratios}
    with ExitStack() as stack:
        places = {
            place: stack.enter_context(
                ProcessPoolExecutor(1, spawn, None if place == "all cores" else _hold_to_one_core)
            )
            for place in {case.place for case in cases.values()}
        }
        print("Compiling, and sizing the cases", file=sys.stderr)
        sizes = {key: _games_to_fill(seconds, c, places[c.place]) for key, c in cases.items()}

        def speed_of(key: Hashable) -> Speed:
            took = places[cases[key].place].submit(cases[key].measure, sizes[key]).result()
            speeds[key].append(Speed(took.games / took.seconds, took.moves / took.seconds))
            return speeds[key][-1]

        for repeat in range(1, repeats + 1):
            print(f"Repeat {repeat} of {repeats}", file=sys.stderr)
            # Back to back, and each side first in turn, so that a slow spell falls on both alike.
            for ratio in ratios:
                keys = [ratio.top, *ratio.bottoms][:: (-1) ** repeat]
                now = {key: getattr(speed_of(key), ratio.of) for key in keys}
                found[ratio].append(now.pop(ratio.top) / max(now.values()))
            for key in cases:
                if len(speeds[key]) < repeat:
                    speed_of(key)
    medians = {
        key: Speed(*map(statistics.median, zip(*repeated, strict=True)))
        for key, repeated in speeds.items()
    }
    return medians, found
