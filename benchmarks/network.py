"""What is timed of `master`'s network: valuing positions, and training."""

import functools
import os
import platform
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.timing import Timing

_GAMES = 32  # Their positions are valued again and again.


def keep_positions(file: Path) -> None:
    """The shipped network, and the positions that its moves lead to: each seat's in order."""
    import numpy as np

    from skipbo_sim.bots.network.weights import network_bot, shipped_weights
    from skipbo_sim.lab.training.practice import Practice, with_targets
    from skipbo_sim.runs.plan import make_plan
    from skipbo_sim.runs.playing.supervisor import Supervisor

    plan = make_plan("jackpot", "master(depth=1)", _GAMES)
    network = shipped_weights(plan.game).network_for(plan.players, small=True)
    rows = network.rows_for(network_bot(plan.game).model.features)
    examples = with_targets(plan, [Practice(Supervisor(), rows, 0, 0).play(plan, range(_GAMES))])
    examples = examples[np.lexsort((examples["seat"], examples["game"]))]
    np.savez(file, rows=rows, active=examples["active"])


def _turn_vector_instructions_off() -> None:
    """Before numba is imported. LLVM then does a row's numbers one by one."""
    import llvmlite.binding

    off = "-neon,-sve" if platform.machine() == "aarch64" else "-mmx,-sse"  # And all built on them.
    os.environ["NUMBA_CPU_FEATURES"] = f"{llvmlite.binding.get_host_cpu_features().flatten()},{off}"


@functools.cache
def _valuer(file: Path, with_vectors: bool) -> tuple[Callable[[int], int], int]:
    if not with_vectors:
        _turn_vector_instructions_off()
    import numpy as np

    from skipbo_sim.bots.network.features import Features
    from skipbo_sim.bots.network.files import aligned
    from skipbo_sim.bots.network.values import row_layout, value_of
    from skipbo_sim.native.jit import ArrayType, entry
    from skipbo_sim.native.memory import clear_record, scratch

    def value_all(network: Any, positions: Any, times: int) -> int:
        last, last_sums, total = scratch(listing), scratch(row), 0
        clear_record(last)
        for _ in range(times):
            for place in range(len(positions)):
                total += value_of(network, positions[place], last, last_sums)
        return total

    with np.load(file) as kept:
        rows, active = kept["rows"], kept["active"]
    row, listing = row_layout(rows.shape[1]), Features(active.shape[1]).active
    network, positions = aligned(rows).view(row).ravel(), np.zeros(len(active), listing)
    positions["listed"], positions["stakes"] = active, 1
    call = entry(value_all, ArrayType(row), ArrayType(listing), int).call
    sums = rows[active].sum(axis=1, dtype=np.int16).clip(0)
    if call(network, positions, 1) != (sums.astype(np.int64) @ rows[-2]).sum():
        raise RuntimeError("The network's values are not those that numpy gives.")
    return functools.partial(call, network, positions), len(positions)


def valuing(file: Path, with_vectors: bool, times: int) -> Timing:
    """A move of the Timing is a position. Each of the two forms needs a process of its own."""
    value_all, positions = _valuer(file, with_vectors)
    began = time.perf_counter()
    value_all(times)
    return Timing(time.perf_counter() - began, times, times * positions)


def training(games: int) -> Timing:
    """The generations of `train --start master`, without the exams for its learning curve."""
    from skipbo_sim.bots.network.weights import network_bot, shipped_weights
    from skipbo_sim.games import find_game
    from skipbo_sim.lab.training import descent
    from skipbo_sim.lab.training.course import GENERATION, Course, tables_of
    from skipbo_sim.runs.playing.supervisor import Supervisor
    from skipbo_sim.runs.playing.workers import Workers

    game, generations = find_game("jackpot"), -(-games // GENERATION)
    course = Course(tables_of(game, 4, None, None, None, 1, 0), generations, False)
    network = shipped_weights(game).network_for(4, small=True)
    weights = descent.as_floats(network.rows_for(network_bot(game).model.features))
    began = time.perf_counter()
    played = sum(course.follow(range(generations), weights, Supervisor(), Workers()))
    return Timing(time.perf_counter() - began, played)
