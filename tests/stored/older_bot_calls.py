"""The calls with which db1aa2d wrote format_1/older_bot/: version 1 of Skip-Buno-10's `search`."""

from pathlib import Path

import skipbo_sim as sim

SEARCH = "search(playouts=4)"
SAME = {"game": "skipbuno", "seed": 6, "rules": {"rounds": 1}}
_OWN = Path(__file__).with_name("inputs") / "mybots.py"
RUNS = {"run": SEARCH, "seeker_run": f"{_OWN}:seeker", "dreamer_run": f"{_OWN}:dreamer"}


def run(name, out, games=8, **more):
    return sim.simulate(bots=[RUNS[name], *["greedy"] * 3], games=games, out=out, **SAME, **more)


def tournament(out, more=False):
    played = sim.tournament(f"greedy,planner,{SEARCH}", games=6 * (1 + more), out=out, **SAME)
    return [played.finding(name) for name in played.tables]


def tuning(out, more=False):
    size = {"generations": 1 + more, "games": 8, "confirm": 16}
    return [sim.tune(SEARCH, vary="doubt", against="planner", out=out, **size, **SAME)]


def sweep(out):
    same = SAME | {"rules": None}
    return [sim.sweep({"rounds": [1, 2]}, bots=SEARCH, games=4, measures="turns", out=out, **same)]
