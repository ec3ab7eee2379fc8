"""Runs every benchmark, prints the figures, and writes them to a folder."""

import argparse
import importlib.metadata
import os
import sys
import tempfile
from collections.abc import Hashable
from functools import partial
from pathlib import Path

import skipbo_sim as sim
from benchmarks import commands, frames, ours
from benchmarks.page import Results, chart, page
from benchmarks.peers import PEERS
from benchmarks.targets import OWN_BOTS, ratios
from benchmarks.timing import Case, time_in_turns
from skipbo_sim.games import NAMES, find_game

_OWN_FILE = Path(__file__).with_name("own_bots.py")


def _installed_peers() -> list[str]:
    installed = {
        (found.name or "").lower().replace("-", "_") for found in importlib.metadata.distributions()
    }
    return [name for name in PEERS if name in installed]


def _cases(scratch: Path, games: int) -> dict[Hashable, Case]:
    program = ours.build_baseline(scratch)
    ours.check_baseline(program, games)
    stored = scratch / "run"
    tables = ours.stored_tables(sim.simulate(games=games, out=stored))
    cases: dict[Hashable, Case] = {
        "baseline": Case(partial(ours.baseline, program, 1), games=games),
        "baselines": Case(partial(ours.baseline, program, os.cpu_count()), "all cores", games),
    }
    bots = [(game, bot.name) for game in NAMES for bot in find_game(game).bots]
    for place in ("one core", "all cores"):
        cases["long", place] = Case(partial(ours.simulating, "jackpot", "greedy"), place, games)
        for game, bot in (*bots, *((game, bot) for bot, game in OWN_BOTS.items())):
            spec = f"{_OWN_FILE}:{bot}" if bot in OWN_BOTS else bot
            cases[game, bot, place] = Case(partial(ours.simulating, game, spec), place)
    for name in _installed_peers():
        cases["peer", name] = Case(PEERS[name][1], "peers")
    for table in (None, *tables):
        cases["table", table] = Case(partial(ours.tabulating, stored, table), games=games)
    for game in NAMES:
        cases["moves", game] = Case(partial(frames.summing, game))
    cases["apply"] = Case(ours.applying)
    cases["parquet"] = Case(ours.writing_parquet, games=1 << 17)
    starts = {
        "import": commands.BARE_IMPORT,
        "warm": (*commands.OUR_COMMAND, "run", "--games", "1000"),
        "help": (*commands.OUR_COMMAND, "--help"),
    }
    for name, command in starts.items():
        cases[name] = Case(partial(commands.starting, command), "all cores", games=3)
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("docs"), help="default: docs")
    parser.add_argument(
        "--quick", action="store_true", help="a rough look: one repeat, and smaller runs"
    )
    asked = parser.parse_args()
    repeats, seconds, games = (1, 0.5, 100_000) if asked.quick else (9, 0.8, 1_000_000)
    with tempfile.TemporaryDirectory() as scratch:
        cases, wanted = _cases(Path(scratch), games), list(ratios(_installed_peers()))
        speeds, found = time_in_turns(cases, wanted, repeats, seconds)
    print("Cold starts, and long runs", file=sys.stderr)
    cold = {game: commands.cold_start(game) for game in NAMES}
    long_runs = {size: commands.long_run(size) for size in (5 * games, 50 * games)}
    queries = {size: frames.cost_of_summing(size) for size in (games // 2, 5 * games)}
    results = Results(speeds, found, cold, long_runs, queries, repeats)
    text = page(results)
    print(text)
    asked.out.mkdir(parents=True, exist_ok=True)
    (asked.out / "speed-figures.md").write_text(text, encoding="utf-8")
    chart(results).savefig(asked.out / "speed.png", dpi=130)
