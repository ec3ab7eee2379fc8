"""The sections of the figures page: what each times, and which ratios it gives."""

import os
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import skipbo_sim as sim
from benchmarks import commands, envs, frames, generic, luck, network, ours, own_rules, page
from benchmarks.peers import PEERS
from benchmarks.revision import first_run, simulating
from benchmarks.timing import (
    ALL_CORES,
    ONE_CORE,
    OTHER_REVISION,
    Case,
    Places,
    Ratio,
    Speed,
    time_in_turns,
)
from skipbo_sim.games import NAMES, find_game

_OWN_FILE = Path(__file__).with_name("own_bots.py")
_CORES = f"{len(os.sched_getaffinity(0))} cores"


@dataclass(frozen=True)
class Bench:
    places: Places
    scratch: Path
    out: Path | None
    repeats: int
    seconds: float  # For one timing.

    def time(
        self, cases: dict[Hashable, Case], ratios: list[Ratio], most_repeats: int | None = None
    ) -> tuple[dict[Hashable, Speed], str]:
        """The median speeds, and the ratios as a table."""
        repeats = min(self.repeats, most_repeats or self.repeats)
        speeds, found = time_in_turns(cases, ratios, repeats, self.seconds, self.places)
        return speeds, page.ratio_table(found, speeds, repeats)


def _playing(game: str, bot: str, place: str = ONE_CORE, longer: float = 1) -> Case:
    return Case(partial(simulating, game, bot), place, longer=longer)


def _own(game: str, bot: str, place: str = ONE_CORE, longer: float = 1) -> Case:
    return _playing(game, f"{_OWN_FILE}:{bot}", place, longer)


def _master(bench: Bench) -> Iterator[str]:
    network.keep_positions(file := bench.scratch / "positions.npz")
    cases = {
        "with": Case(partial(network.valuing, file, True)),
        "without": Case(partial(network.valuing, file, False), "without vectors"),
        "greedy": _playing("jackpot", "greedy"),
        "play": _playing("jackpot", "master(depth=1)"),
        # Long, since the first generation's games and the last one's learning overlap nothing.
        **{place: Case(network.training, place, longer=16) for place in (ONE_CORE, ALL_CORES)},
    }
    vectors = "Its network with vector instructions, to the same code without"
    ratios = [
        Ratio("`master(depth=1)` to `greedy`", "play", ("greedy",)),
        Ratio(vectors, "with", ("without",), "moves", "positions"),
        Ratio("`train` to the play of `master`, both at depth 1", ONE_CORE, ("play",)),
        Ratio(f"`train` on {_CORES} to one", ALL_CORES, (ONE_CORE,)),
    ]
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _greedy(bench: Bench) -> Iterator[str]:
    program = ours.baseline_in(bench.scratch)
    cases = {
        "copies": Case(partial(ours.baseline, program, os.cpu_count()), ALL_CORES),
        "C": Case(partial(ours.baseline, program, 1), longer=3),
        **{at: _playing("jackpot", "greedy", at, 6) for at in (ONE_CORE, ALL_CORES)},
    }
    ratios = [
        Ratio("`greedy`, checked and stored, to the C baseline", ONE_CORE, ("C",)),
        Ratio(f"`greedy` on {_CORES} to one", ALL_CORES, (ONE_CORE,)),
        Ratio(f"For scale: the C baseline on {_CORES} to one", "copies", ("C",)),
    ]
    yield bench.time(cases, ratios)[1]


def _playing_against(bench: Bench) -> Iterator[str]:
    tables = [(game, bot) for game in NAMES for bot in ("greedy", "planner", "master")]
    places = ONE_CORE, OTHER_REVISION
    cases = {(one, at): _playing(*one, at, 2) for one in tables for at in places}
    ratios = [
        Ratio(f"`{one[1]}` in {one[0]}", (one, ONE_CORE), ((one, OTHER_REVISION),))
        for one in tables
    ]
    yield bench.time(cases, ratios)[1]


def _peers(bench: Bench) -> Iterator[str]:
    peers = {
        f"{words} ({version(name)})": Case(play, "peers") for name, (words, play) in PEERS.items()
    }
    cases = {find_game(game).title: _playing(game, "random") for game in NAMES}
    ratios = [
        Ratio(f"`random` in {game} to the fastest peer", title, (*peers,), "moves")
        for game, title in zip(NAMES, cases, strict=True)
    ]
    speeds, table = bench.time(cases | peers, ratios)
    if bench.out:
        page.chart(speeds, cases).savefig(bench.out / "speed.png", dpi=130)
        yield "![Moves per second on one core](speed.png)"
    yield table


def _environments(bench: Bench) -> Iterator[str]:
    cases = {
        (game, column): Case(partial(envs.ours, game, bot), longer=0.5)
        for game in NAMES
        for column, bot in (
            ("`random`", "random"),
            ("`greedy`", "greedy"),
            ("`expert` in jackpot, else `planner`", find_game(game).strongest_quick_bot),
        )
    }
    speeds = bench.time(cases | envs.PGX, [])[0]
    peer = max(speeds[name].moves for name in envs.PGX)
    cells = {key: page.times(speeds[key].moves, peer) for key in cases}
    yield page.grid("Steps/s (to pgx's), against", cells)


def _cold(game: str, place: str = ONE_CORE, bot: str = "planner") -> Case:
    return Case(partial(first_run, game, bot), place, 1, warms_up=False)


def _first_run(bench: Bench) -> Iterator[str]:
    cases = {f"in {game}": _cold(game) for game in NAMES}
    speeds, _ = bench.time(cases | {"with `master`": _cold("jackpot", bot="master")}, [], 1)
    took = ", ".join(f"{page.duration(speed.seconds)} {name}" for name, speed in speeds.items())
    yield f"With an empty compile cache, `run --games 100` takes {took}."


def _first_run_against(bench: Bench) -> Iterator[str]:
    cases = {(game, at): _cold(game, at) for game in NAMES for at in (ONE_CORE, OTHER_REVISION)}
    ratios = [Ratio(game, (game, ONE_CORE), ((game, OTHER_REVISION),), "seconds") for game in NAMES]
    yield bench.time(cases, ratios, most_repeats=(bench.repeats + 1) // 2)[1]


def _own_bots(bench: Bench) -> Iterator[str]:
    cases, ratios = {}, []
    for game, bot, other in (
        ("jackpot", "thrifty", "greedy"),
        ("jackpot", "scorer", "greedy"),
        ("jackpot", "asker", "expert"),
        ("classic", "stacker", "greedy"),
        ("skipbuno", "early_drawer", "greedy"),
    ):
        cases |= {bot: _own(game, bot), (game, other): _playing(game, other)}
        ratios.append(Ratio(f"`{bot}` to `{other}` in {game}", bot, ((game, other),), "moves"))
    bot, scorer = "uncompiled", "uncompiled_scorer"
    cases |= {
        scorer: _own("jackpot", scorer),
        ONE_CORE: _own("jackpot", bot, longer=2),
        ALL_CORES: Case(partial(ours.starting_workers, f"{_OWN_FILE}:{bot}"), ALL_CORES, longer=16),
    }
    ratios += [
        Ratio(f"`{scorer}` to `greedy`", scorer, (("jackpot", "greedy"),)),
        Ratio(f"`{bot}` to `greedy`", ONE_CORE, (("jackpot", "greedy"),)),
        Ratio(f"`{bot}` on {_CORES} to one", ALL_CORES, (ONE_CORE,)),
    ]
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _house_rules(bench: Bench) -> Iterator[str]:
    cases, sides = {}, {}
    for bot in ("greedy", "planner"):
        for game, words, rules in own_rules.TABLES:
            usual, cell = _playing(game, bot), (f"In {game}, {words}", f"`{bot}`")
            cases |= {(game, bot): usual, cell: Case(partial(usual.measure, house_rules=rules))}
            sides[cell] = game, bot
    speeds = bench.time(cases, [], most_repeats=3)[0]
    cells = {
        one: page.times(speeds[one].moves, speeds[other].moves) for one, other in sides.items()
    }
    yield page.grid("Moves/s (to those without the rule)", cells)


def _bots(bench: Bench) -> Iterator[str]:
    cases = {(f"`{b.name}`", g): _playing(g, b.name) for g in NAMES for b in find_game(g).bots}
    speeds = bench.time(cases, [], most_repeats=3)[0]
    cells = {key: page.games_and_moves(speed) for key, speed in speeds.items()}
    yield page.grid("Games/s (moves/s)", cells)


def _other_costs(bench: Bench) -> Iterator[str]:
    folder, games = bench.scratch / "run", int(1e6 * bench.seconds)
    sim.simulate(bots="greedy", games=games, out=folder)
    start = {"place": ALL_CORES, "games": 1}
    cases = {
        "tables": Case(partial(ours.tabulating, folder), games=games),
        "parquet": Case(ours.writing_parquet, games=1 << 16),
        "greedy": _playing("jackpot", "greedy"),
        "sum": Case(frames.summing),
        "master": _playing("jackpot", "master"),
        "kept": Case(frames.summing_kept_moves, games=10_000),
        **{
            keeps: Case(partial(simulating, "jackpot", "planner", keep_moves=keeps))
            for keeps in (True, False)
        },
        "import": Case(partial(commands.starting, commands.BARE_IMPORT), **start),
        "warm": Case(partial(commands.starting, commands.WARM_RUN), **start),
        "help": Case(partial(commands.starting, (*commands.OUR_COMMAND, "--help")), **start),
        "apply": Case(ours.applying),
        "what if": Case(frames.asking_what_if, **start | {"games": 10_000}),
    }
    ratios = [
        Ratio(name, top, (bottom,), "seconds")
        for name, top, bottom in (
            ("Loading and all stored tables, to playing", "tables", "greedy"),
            ("Writing Parquet, to playing", "parquet", "greedy"),
            ("Summing a column of `greedy`'s moves, to playing", "sum", "greedy"),
            ("The same for `master`'s, which are kept", "kept", "master"),
            ("`planner` keeping its moves, to keeping none", True, False),
            ("A warm `run --games 1000` to importing numba, polars and pandas", "warm", "import"),
        )
    ]
    speeds, table = bench.time(cases, ratios, most_repeats=3)
    yield table
    took = [page.duration(speeds[key].seconds) for key in ("help", "apply")]
    sizes = ", ".join(f"{frames.bytes_for_a_game(game):.0f} in {game}" for game in NAMES)
    yield (
        f"`skipbo-sim --help` takes {took[0]}, and `State.apply` from Python {took[1]}. `what_if`"
        f" tries 10,000 buys out of 100,000 `planner` games in"
        f" {page.duration(10_000 / speeds['what if'].games)}, on {_CORES}. With its moves, a game"
        f" of four `planner` takes so many bytes on disk: {sizes}."
    )


def _generic(_: Bench) -> Iterator[str]:
    generic.check(list(NAMES))
    bots = ", ".join(f"`{bot}`" for bot in generic.BOTS)
    yield (
        f"With `NUMBA_CPU_NAME=generic`, {generic.GAMES} games of {bots} at one table gave the same"
        " rows in every game, luck included."
    )


def _long_runs(bench: Bench) -> Iterator[str]:
    runs = {size: commands.long_run(size) for size in (5_000_000, 50_000_000)}
    yield page.long_runs(runs)
    peaks = [
        f"{frames.cost_of_summing(games).megabytes:.0f} MB for {games:,} games"
        for games in (500_000, 5_000_000)
    ]
    yield (
        f"On disk, a game takes {runs[max(runs)][1]:.1f} bytes. Summing a column of `run.moves()`"
        f" peaks at {' and '.join(peaks)}."
    )


class Section(NamedTuple):
    title: str
    measure: Callable[[Bench], Iterator[str]]  # Yields paragraphs.


SECTIONS = {
    "luck": Section("Luck taken out, and the time to an answer", luck.section),
    "greedy": Section("Against C, and on all cores", _greedy),
    "peers": Section("Against other simulators", _peers),
    "master": Section("master", _master),
    "own-bots": Section("Bots of your own", _own_bots),
    "envs": Section("Learning environments", _environments),
    "first-run": Section("The first run", _first_run),
    "house-rules": Section("House rules", _house_rules),
    "bots": Section("Every bot", _bots),
    "costs": Section("Other costs", _other_costs),
    "generic": Section("The same rows on a generic CPU", _generic),
    "long-runs": Section("Long runs", _long_runs),
}
# With --against. Each ratio is this checkout's figure to the other revision's.
AGAINST = {
    "luck": Section("Luck taken out", luck.section_against),
    "bots": Section("Games a second", _playing_against),
    "first-run": Section("Seconds for the first run", _first_run_against),
}
USUAL = list(SECTIONS)[:-1]  # The long runs take minutes, and change least.
QUICK = USUAL[USUAL.index("greedy") : USUAL.index("house-rules")]
