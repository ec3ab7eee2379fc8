"""The sections of the figures page: what each times, and the ratios that we hold ourselves to."""

import os
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import skipbo_sim as sim
from benchmarks import commands, envs, frames, generic, network, ours, own_rules, page, release
from benchmarks.peers import PEERS
from benchmarks.release import simulating
from benchmarks.timing import (
    ALL_CORES,
    ONE_CORE,
    RELEASE,
    RELEASE_ON_ALL,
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
    cases = {
        "greedy": _playing("jackpot", "greedy", RELEASE),
        "shallow": _playing("jackpot", "master(depth=1)"),
        "master": _playing("jackpot", "master"),
        "search": _playing("jackpot", "search"),
    }
    ratios = [
        Ratio(f"`master(depth=1)` to `greedy` of {release.NAME}", "≥ 0.02", "shallow", ("greedy",)),
        Ratio("`master` to `search`", "≥ 100", "master", ("search",)),
    ]
    yield bench.time(cases, ratios)[1]


def _network(bench: Bench) -> Iterator[str]:
    network.keep_positions(file := bench.scratch / "positions.npz")
    cases = {
        "with": Case(partial(network.valuing, file, True)),
        "without": Case(partial(network.valuing, file, False), "without vectors"),
    }
    name = "With vector instructions, to the same code without"
    yield bench.time(cases, [Ratio(name, "≥ 3", "with", ("without",), "moves", "positions")])[1]


def _training(bench: Bench) -> Iterator[str]:
    cases = {
        "play": _playing("jackpot", "master(depth=1)"),
        # Long, since the first generation's games and the last one's learning overlap nothing.
        **{place: Case(network.training, place, longer=24) for place in (ONE_CORE, ALL_CORES)},
    }
    ratios = [
        Ratio("`train` to the play of `master`, both at depth 1", "≥ 0.333", ONE_CORE, ("play",)),
        Ratio(f"`train` on {_CORES} to one", "≥ 1.5 on two", ALL_CORES, (ONE_CORE,)),
    ]
    yield bench.time(cases, ratios)[1]


def _greedy(bench: Bench) -> Iterator[str]:
    program = ours.baseline_in(bench.scratch)
    cases = {
        "copies": Case(partial(ours.baseline, program, os.cpu_count()), ALL_CORES),
        "C": Case(partial(ours.baseline, program, 1), longer=3),
        **{at: _playing("jackpot", "greedy", at, 6) for at in (ONE_CORE, ALL_CORES)},
        **{at: _playing("jackpot", "greedy", at, 6) for at in (RELEASE, RELEASE_ON_ALL)},
    }
    ratios = [
        Ratio("`greedy`, checked and stored, to the C baseline", "≥ 0.85", ONE_CORE, ("C",)),
        Ratio(f"The same in {release.NAME}", "", RELEASE, ("C",)),
        Ratio(f"`greedy` on {_CORES} to one", "≥ 1.8 on two", ALL_CORES, (ONE_CORE,)),
        Ratio(f"The same in {release.NAME}", "", RELEASE_ON_ALL, (RELEASE,)),
        Ratio(f"For scale: the C baseline on {_CORES} to one", "", "copies", ("C",)),
    ]
    yield bench.time(cases, ratios)[1]


def _release(bench: Bench) -> Iterator[str]:
    tables = [*((game, "planner") for game in NAMES), ("classic", "greedy")]
    tables += [("skipbuno", "greedy"), ("skipbuno", "random")]
    cases = {
        (*one, place): _playing(*one, place) for one in tables for place in (ONE_CORE, RELEASE)
    }
    ratios = [
        Ratio(
            f"`{bot}` in {game}",
            "≥ 2" if (game, bot) == ("classic", "planner") else "≥ 0.95",
            (game, bot, ONE_CORE),
            ((game, bot, RELEASE),),
        )
        for game, bot in tables
    ]
    yield bench.time(cases, ratios)[1]


def _peers(bench: Bench) -> Iterator[str]:
    peers = {
        f"{words} ({version(name)})": Case(play, "peers") for name, (words, play) in PEERS.items()
    }
    cases = {find_game(game).title: _playing(game, "random") for game in NAMES}
    aims = {"jackpot": "≥ 10", "skipbuno": "≥ 4.5"}
    ratios = [
        Ratio(
            f"`random` in {game} to the fastest peer", aims.get(game, ""), title, (*peers,), "moves"
        )
        for game, title in zip(NAMES, cases, strict=True)
    ]
    speeds, table = bench.time(cases | peers, ratios)
    if bench.out:
        page.chart(speeds, cases).savefig(bench.out / "speed.png", dpi=130)
        yield "![Moves per second on one core](speed.png)"
    yield table
    yield page.speed_table("Peer", {name: speeds[name] for name in peers})


def _plain(bench: Bench) -> Iterator[str]:
    bot, scorer = "uncompiled", "uncompiled_scorer"
    cases = {
        (scorer, RELEASE): _own("jackpot", scorer, RELEASE),
        (scorer, ONE_CORE): _own("jackpot", scorer),
        "greedy": _playing("jackpot", "greedy"),
        **{at: _own("jackpot", bot, at, 2) for at in (RELEASE_ON_ALL, RELEASE, ONE_CORE)},
        ALL_CORES: Case(partial(ours.starting_workers, f"{_OWN_FILE}:{bot}"), ALL_CORES, longer=40),
    }
    ratios = [
        Ratio(f"`{bot}` to {release.NAME}", "≥ 3", ONE_CORE, (RELEASE,)),
        Ratio(f"`{scorer}` to {release.NAME}", "≥ 3", (scorer, ONE_CORE), ((scorer, RELEASE),)),
        Ratio(f"`{bot}` on {_CORES} to one", "≥ 1.6 on two", ALL_CORES, (ONE_CORE,)),
        Ratio(f"The same in {release.NAME}", "", RELEASE_ON_ALL, (RELEASE,)),
        Ratio(f"`{bot}` to `greedy`", "", ONE_CORE, ("greedy",)),
    ]
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _environments(bench: Bench) -> Iterator[str]:
    cases = {
        f"{game} against `{bot}`": Case(partial(envs.ours, game, bot), longer=0.5)
        for game in NAMES
        for bot in ("random", "greedy", find_game(game).strongest_quick_bot)
    }
    ratios = [
        Ratio(f"{name}, to pgx", "≥ 3", name, tuple(envs.PGX), "moves", "steps") for name in cases
    ]
    yield bench.time(cases | envs.PGX, ratios)[1]


def _first_run(bench: Bench) -> Iterator[str]:
    cases = {
        (game, place): Case(partial(release.first_run, game), place, 1, warms_up=False)
        for game in NAMES
        for place in (ONE_CORE, RELEASE)
    }
    ratios = [
        Ratio(f"{game} to {release.NAME}", "≤ 0.6", (game, ONE_CORE), ((game, RELEASE),), "seconds")
        for game in NAMES
    ]
    yield bench.time(cases, ratios, most_repeats=(bench.repeats + 1) // 2)[1]


def _own_bots(bench: Bench) -> Iterator[str]:
    cases, ratios = {}, []
    for game, bot, other, aim in (
        ("jackpot", "thrifty", "greedy", "≥ 0.5"),
        ("jackpot", "scorer", "greedy", ""),
        ("jackpot", "asker", "expert", "≥ 0.7"),
        ("classic", "stacker", "greedy", "≥ 0.5"),
        ("skipbuno", "early_drawer", "greedy", "≥ 0.5"),
    ):
        cases |= {bot: _own(game, bot), (game, other): _playing(game, other)}
        ratios.append(Ratio(f"`{bot}` to `{other}` in {game}", aim, bot, ((game, other),), "moves"))
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _house_rules(bench: Bench) -> Iterator[str]:
    cases, ratios = {}, []
    for bot in ("greedy", "planner"):
        for game, words, rules in own_rules.TABLES:
            usual, name = _playing(game, bot), f"`{bot}` in {game}: {words}"
            cases |= {(game, bot): usual, name: Case(partial(usual.measure, house_rules=rules))}
            ratios.append(Ratio(name, "≥ 0.5", name, ((game, bot),), "moves"))
    yield bench.time(cases, ratios, most_repeats=3)[1]


def _bots(bench: Bench) -> Iterator[str]:
    def named(game: str, bot: str) -> str:
        return f"`{bot}` in {game}"

    cases = {named(g, b.name): _playing(g, b.name) for g in NAMES for b in find_game(g).bots}
    greedy = (named("jackpot", "greedy"),)
    ratios = [
        Ratio(f"{named(game, bot)} to {greedy[0]}", aim, named(game, bot), greedy, of)
        for game, bot, aim, of in (
            ("jackpot", "planner", "≥ 0.25", "games"),
            ("classic", "greedy", "≥ 0.5", "moves"),
            ("skipbuno", "greedy", "≥ 0.2", "moves"),
        )
    ]
    ratios += [
        Ratio(f"`master` to `search` in {g}", "", named(g, "master"), (named(g, "search"),))
        for g in ("classic", "skipbuno")
    ]
    speeds, table = bench.time(cases, ratios, most_repeats=3)
    yield page.speed_table("Bot", speeds)
    yield table


def _other_costs(bench: Bench) -> Iterator[str]:
    folder, games = bench.scratch / "run", int(1e6 * bench.seconds)
    sim.simulate(bots="greedy", games=games, out=folder)
    start = {"place": ALL_CORES, "games": 1}
    cases = {
        "tables": Case(partial(ours.tabulating, folder), games=games),
        "parquet": Case(ours.writing_parquet, games=1 << 16),
        **{
            (game, what): case
            for game in NAMES
            for what, case in enumerate(
                [_playing(game, "greedy"), Case(partial(frames.summing, game))]
            )
        },
        "import": Case(partial(commands.starting, commands.BARE_IMPORT), **start),
        "warm": Case(partial(commands.starting, commands.WARM_RUN), **start),
        "help": Case(partial(commands.starting, (*commands.OUR_COMMAND, "--help")), **start),
        "apply": Case(ours.applying),
    }
    ratios = [
        Ratio(name, aim, top, (bottom,), "seconds")
        for name, aim, top, bottom in (
            ("Loading and all stored tables, to playing", "≤ 0.25", "tables", ("jackpot", 0)),
            ("Writing Parquet, to playing", "", "parquet", ("jackpot", 0)),
            *(
                (f"Summing a column of all moves in {g}, to playing", "≤ 15", (g, 1), (g, 0))
                for g in NAMES
            ),
            (
                "A warm `run --games 1000` to importing numba, polars and pandas",
                "≤ 1.5",
                "warm",
                "import",
            ),
        )
    ]
    speeds, table = bench.time(cases, ratios, most_repeats=3)
    yield table
    took = [page.duration(speeds[key].seconds) for key in ("help", "apply")]
    yield f"`skipbo-sim --help` takes {took[0]}, and `State.apply` from Python {took[1]}."


def _generic(_: Bench) -> Iterator[str]:
    generic.check(list(NAMES))
    bots = ", ".join(f"`{bot}`" for bot in generic.BOTS)
    yield (
        f"With `NUMBA_CPU_NAME=generic`, {generic.GAMES} games of {bots} at one table gave the same"
        " rows in every game."
    )


def _long_runs(bench: Bench) -> Iterator[str]:
    yield page.long_runs({size: commands.long_run(size) for size in (5_000_000, 50_000_000)})
    peaks = [
        f"{frames.cost_of_summing(games).megabytes:.0f} MB for {games:,} games"
        for games in (500_000, 5_000_000)
    ]
    yield f"Summing a column of `run.moves()` peaks at {' and '.join(peaks)} (aim: the same)."


class Section(NamedTuple):
    title: str
    measure: Callable[[Bench], Iterator[str]]  # Yields paragraphs.


SECTIONS = {
    "greedy": Section("Against C, and on all cores", _greedy),
    "peers": Section("Against other simulators", _peers),
    "release": Section(f"Against {release.NAME}", _release),
    "master": Section("master", _master),
    "network": Section("The network", _network),
    "train": Section("Training", _training),
    "plain": Section("Bots in plain Python", _plain),
    "envs": Section("Learning environments", _environments),
    "first-run": Section("The first run", _first_run),
    "house-rules": Section("House rules, against none", _house_rules),
    "generic": Section("The same rows on a generic CPU", _generic),
    "bots": Section("Every bot", _bots),
    "own-bots": Section("Compiled bots of your own", _own_bots),
    "costs": Section("Other costs", _other_costs),
    "long-runs": Section("Long runs", _long_runs),
}
USUAL = list(SECTIONS)[:-1]  # The long runs take minutes, and change least.
QUICK = USUAL[: USUAL.index("house-rules")]
