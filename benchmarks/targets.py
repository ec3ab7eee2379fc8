"""The ratios that we hold ourselves to, and the cases that each is taken between."""

import os
from collections.abc import Iterator, Sequence

from benchmarks.timing import Ratio
from skipbo_sim.games import NAMES

# The functions in own_bots.py, and the game that each plays.
OWN_BOTS = dict.fromkeys(("thrifty", "scorer", "asker", "uncompiled"), "jackpot")
OWN_BOTS |= {"stacker": "classic", "early_drawer": "skipbuno"}


def _one_core(game: str, bot: str) -> tuple[str, str, str]:
    return game, bot, "one core"


def ratios(peers: Sequence[str]) -> Iterator[Ratio]:
    greedy, cores = _one_core("jackpot", "greedy"), os.cpu_count()
    name = "Jackpot `greedy` to the C baseline, one core"
    yield Ratio(name, "≥ 0.7", ("long", "one core"), ("baseline",))
    name = f"{cores} cores to one, storing included"
    yield Ratio(name, "≥ 1.8 on two", ("long", "all cores"), (("long", "one core"),))
    name = f"For scale: {cores} copies of the C baseline at once, to one"
    yield Ratio(name, "", "baselines", ("baseline",))
    planner = _one_core("jackpot", "planner")
    yield Ratio("`planner` to `greedy`, games", "≥ 0.25", planner, (greedy,))
    for bot, game in OWN_BOTS.items():
        name, aim = (
            f"The own bot `{bot}` to `greedy`, moves",
            "≥ 0.5" * (bot not in ("asker", "uncompiled")),
        )
        yield Ratio(name, aim, _one_core(game, bot), (_one_core(game, "greedy"),), "moves")
    name, expert = "A bot that only asks `expert`, to `expert`", _one_core("jackpot", "expert")
    yield Ratio(name, "≥ 0.7", _one_core("jackpot", "asker"), (expert,))
    for game, aim in (("classic", "≥ 0.5"), ("skipbuno", "≥ 0.2")):
        name = f"`greedy` in {game} to Jackpot, moves"
        yield Ratio(name, aim, _one_core(game, "greedy"), (greedy,), "moves")
    yield Ratio("Time for all stored tables to time to play", "≤ 0.25", greedy, (("table", None),))
    for game in NAMES:
        name = f"Time to sum a column of all moves in {game} to time to play"
        yield Ratio(name, "≤ 15", _one_core(game, "greedy"), (("moves", game),))
    yield Ratio("Time for a warm `run --games 1000` to a bare import", "≤ 1.5", "import", ("warm",))
    for game in NAMES if peers else ():
        name, aim = f"`random` in {game} to the fastest peer, moves", "≥ 10" * (game == "jackpot")
        others = tuple(("peer", peer) for peer in peers)
        yield Ratio(name, aim, _one_core(game, "random"), others, "moves")
