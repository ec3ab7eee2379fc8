"""Timing cases in turns, each in a process held to one core or free to use all."""

import math
import multiprocessing
import os
import statistics
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ONE_CORE, ALL_CORES = "one core", "all cores"
OTHER_REVISION = "another revision, on one core"


class Timing(NamedTuple):
    seconds: float
    games: int = 1
    moves: int = 0


@dataclass(frozen=True)
class Case:
    measure: Callable[[int], Timing]  # Takes a number of games.
    place: str = ONE_CORE  # Any name but those above is a process of its own on one core.
    games: int | None = None  # By default, as many as fill the time for a case,
    longer: float = 1  # or so many times that.
    warms_up: bool = True


class Speed(NamedTuple):
    games: float  # Per second.
    moves: float

    @property
    def seconds(self) -> float:
        return 1 / self.games


class Ratio(NamedTuple):
    """The case `top` to the highest of `bottoms`."""

    name: str
    top: Hashable
    bottoms: tuple[Hashable, ...]
    of: str = "games"  # Or "moves" or "seconds".
    unit: str = ""  # What a game or a move stands for, if it is something else.


def _settle(place: str, path: list[str]) -> None:
    if place != ALL_CORES:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    sys.path[:] = path


class Places(ExitStack):
    """A process for each place. That of OTHER_REVISION has the package in `revision`."""

    def __init__(self, revision: Path | None = None) -> None:
        super().__init__()
        self._revision, self._processes = revision, dict[str, ProcessPoolExecutor]()

    def time(self, case: Case, games: int) -> Timing:
        if case.place not in self._processes:
            self._start(case.place)
        return self._processes[case.place].submit(case.measure, games).result()

    def close(self) -> None:
        """The next case starts its process anew."""
        super().close()
        self._processes.clear()

    def _start(self, place: str) -> None:
        path = [str(self._revision), *sys.path] if place == OTHER_REVISION else sys.path
        process = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle, (place, path)
        )
        self._processes[place] = self.enter_context(process)


def _timings(case: Case, seconds: float, places: Places) -> Iterator[Timing]:
    """Each sizes the next. One that was far too short doesn't count."""
    while case.games:
        yield places.time(case, case.games)
    took, wanted = places.time(case, 1), seconds * case.longer
    if took.games == 1:  # Nearly all of that is what a run costs whatever its length.
        wanted = max(wanted, min(20 * took.seconds, 10 * seconds))
    while True:
        took = places.time(case, math.ceil(took.games * wanted / took.seconds))
        if took.seconds > wanted / 2:
            yield took


def time_in_turns(
    cases: Mapping[Hashable, Case], ratios: Sequence[Ratio], repeats: int, seconds: float,
    places: Places | None = None,
) -> tuple[dict[Hashable, Speed], dict[Ratio, list[float]]]:  # fmt: skip
    """Each case's median speed, and each ratio as it came out in every repeat.

    A repeat times every case once, forwards and backwards in turn. So list the two sides of a
    ratio side by side, and a slow spell falls on both alike.
    """
    speeds: dict[Hashable, list[Speed]] = {key: [] for key in cases}
    with ExitStack() as stack:
        places = places or stack.enter_context(Places())
        for case in cases.values():
            if case.warms_up:
                places.time(case, 1)  # Compiles and imports.
        timings = {key: _timings(case, seconds, places) for key, case in cases.items()}
        for repeat in range(repeats):
            for key in list(cases)[:: (-1) ** repeat]:
                took = next(timings[key])
                speeds[key].append(Speed(took.games / took.seconds, took.moves / took.seconds))

    def in_each_repeat(ratio: Ratio) -> list[float]:
        sides = ([getattr(s, ratio.of) for s in speeds[k]] for k in (ratio.top, *ratio.bottoms))
        return [top / max(bottoms) for top, *bottoms in zip(*sides, strict=True)]

    medians = {
        key: Speed(*map(statistics.median, zip(*repeated, strict=True)))
        for key, repeated in speeds.items()
    }
    return medians, {ratio: in_each_repeat(ratio) for ratio in ratios}
