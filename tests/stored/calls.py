"""The calls with which db1aa2d wrote format_1/. Each takes its folder, and returns findings.

Where a call names no bot, it named none then either.
"""

from pathlib import Path

import skipbo_sim as sim

INPUTS = Path(__file__).with_name("inputs")
SHORT = {"stock_size": 6}


def own(function):
    return f"{INPUTS / 'mybots.py'}:{function}"


def trained():
    return str(Path(__file__).with_name("format_1") / "trained")


# The arguments of `simulate`, by the name of the folder.
RUNS = {
    "default_run": {"games": 40},
    "partial_run": {"games": 300, "rules": SHORT},
    "house_rules_run": {"bots": "planner", "games": 40, "house_rules": INPUTS / "myrules.py"},
    "master_run": {"bots": ["master", "expert"], "games": 12},
    "classic_master_run": {"game": "classic", "bots": ["master", "planner"], "games": 4},
    "skipbuno_master_run": {"game": "skipbuno", "bots": "master", "games": 4},
    "search_run": {"bots": ["search(playouts=40)", "greedy"], "games": 8, "rules": SHORT},
    "partial_search_run": {"bots": "search(playouts=8)", "games": 40, "players": 2},
    "trained_run": {"bots": [trained(), "greedy"], "games": 12},
    **{
        f"{name}_run": {"bots": [own(name), "greedy"], "games": 12, "rules": SHORT}
        for name in ("wary", "dreamer", "careful", "seeker")
    },
}


def run(name, out, **other):
    return sim.simulate(**{"seed": 6, "out": out, **RUNS[name], **other})


def default_tournament(out, more=False):
    played = sim.tournament(game="classic", games=12 * (1 + more), seed=6, rules=SHORT, out=out)
    return [played.finding(name) for name in played.tables]


def search_tournament(out, more=False):
    bots, size = "greedy,search(playouts=8)", 8 * (1 + more)
    played = sim.tournament(bots, games=size, seed=6, rules=SHORT, out=out)
    return [played.finding(name) for name in played.tables]


def design(out, **bots):
    wants = {"want": "turns=10..14", "best": 2, "confirm": 200}
    return [sim.design({"stock_size": [4, 5, 8]}, games=160, seed=6, out=out, **wants, **bots)]


def handicap(out):
    return [sim.handicap(games=100, seed=6, rules=SHORT, out=out)]


def study(out, path=INPUTS / "study.toml"):
    return sim.study(path, out=out)


def train(out, games=2560):
    return [sim.train("jackpot", games=games, players=2, rules=SHORT, seed=6, out=out)]
