"""This checkout's speed against a release's, side by side: python -m benchmarks.release [COMMIT]"""

import argparse
import io
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Hashable
from functools import partial
from pathlib import Path

from benchmarks.timing import Case, Ratio, Timing, time_in_turns

_ROOT = Path(__file__).parent.parent
_CASES = [
    (game, bot) for game in ("jackpot", "classic", "skipbuno") for bot in ("greedy", "planner")
]


def _simulating(checkout: str, game: str, bot: str, games: int) -> Timing:
    """Each checkout has a process of its own, which imports the package here for the first time."""
    sys.path.insert(0, checkout)
    import skipbo_sim as sim

    assert sim.__file__.startswith(checkout)
    began = time.perf_counter()
    sim.simulate(game, bot, games)
    return Timing(time.perf_counter() - began, games)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.release", description=__doc__)
    parser.add_argument("commit", nargs="?", default="670f72d")
    parser.add_argument("--repeats", type=int, default=9)
    asked = parser.parse_args()
    sources = subprocess.check_output(["git", "archive", asked.commit, "skipbo_sim"], cwd=_ROOT)
    with tempfile.TemporaryDirectory() as release, tarfile.open(fileobj=io.BytesIO(sources)) as tar:
        tar.extractall(release, filter="data")
        cases: dict[Hashable, Case] = {
            (*case, place): Case(partial(_simulating, checkout, *case), place)
            for case in _CASES
            for place, checkout in (("now", str(_ROOT)), ("release", release))
        }
        ratios = [Ratio(" ".join(c), "0.95", (*c, "now"), ((*c, "release"),)) for c in _CASES]
        for name, bot in (("asker", f"{_ROOT}/benchmarks/own_bots.py:asker"), ("expert", "expert")):
            cases[name] = Case(partial(_simulating, str(_ROOT), "jackpot", bot), "now")
        ratios.append(Ratio("only asking expert, against expert", "0.7", "asker", ("expert",)))
        _, found = time_in_turns(cases, ratios, asked.repeats, seconds=1)
    print(f"| Games a second on one core | Against {asked.commit} | Middle half |\n|---|--:|--:|")
    for ratio, values in found.items():
        low, middle, high = statistics.quantiles(values)
        print(f"| {ratio.name} | {middle:.2f} | {low:.2f} to {high:.2f} |")


if __name__ == "__main__":
    main()
