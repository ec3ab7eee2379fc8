"""Timing cases in turns, each in a process held to one core or free to use all."""

import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable, Hashable, Mapping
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
    place: str = "one core"  # Or "all cores", or "peers", which has one core too.
    games: int | None = None  # By default, as many as fill the time for a case.


class Speed(NamedTuple):
    games: float  # Per second.
    moves: float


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


def median_speeds(
    cases: Mapping[Hashable, Case], repeats: int, seconds: float
) -> dict[Hashable, Speed]:
    """Every case once, then every case again, so that a slow minute falls on all alike."""
    spawn = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        places = {
            place: stack.enter_context(
                ProcessPoolExecutor(1, spawn, None if place == "all cores" else _hold_to_one_core)
            )
            for place in {case.place for case in cases.values()}
        }
        print("Compiling, and sizing the cases", file=sys.stderr)
        sizes = {key: _games_to_fill(seconds, c, places[c.place]) for key, c in cases.items()}
        timings: dict[Hashable, list[Timing]] = {key: [] for key in cases}
        for repeat in range(1, repeats + 1):
            print(f"Repeat {repeat} of {repeats}", file=sys.stderr)
            for key, case in cases.items():
                timings[key].append(places[case.place].submit(case.measure, sizes[key]).result())
    return {
        key: Speed(
            statistics.median(one.games / one.seconds for one in repeated),
            statistics.median(one.moves / one.seconds for one in repeated),
        )
        for key, repeated in timings.items()
    }
