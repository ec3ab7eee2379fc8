"""The calls with which 670f72d wrote format_1/early/.

Each takes its folder, and `more`, which asks for more work than the folder holds. Commands that
share a folder name `greedy`, to find its games.
"""

from pathlib import Path

import skipbo_sim as sim

STUDY = Path(__file__).with_name("inputs") / "early_study.toml"
SHORT = {"stock_size": 6}
# In the release's order. Tables that came later have no released figures.
TABLES = {
    "jackpot": "seats bots chips prices chips_by_turn too_poor jackpots payouts payout_by_turn"
    " payout_by_wait payout_by_standing comebacks length luck",
    "classic": "seats bots comebacks length luck",
    "skipbuno": "seats starter bots rounds phases piles events length luck",
}


def tables(found, names):
    return [found.finding(name) for name in names]


def run(game, bots, **rules):
    def call(out, more=False):
        played = sim.simulate(game, bots, 120 * (1 + more), seed=5, rules=rules, out=out)
        return tables(played, TABLES[game].split())

    return call


def tournament(out, more=False):
    bots = "greedy,planner,miser"
    played = sim.tournament(bots, games=60 * (1 + more), seed=5, rules=SHORT, out=out)
    return tables(played, played.tables)


def tuning(out, more=False):
    size = {"generations": 2 + more, "games": 40, "confirm": 600}
    return [sim.tune("planner", vary="caution,wild_cost", seed=5, rules=SHORT, out=out, **size)]


def tactics(out, more=False):
    return [sim.tactics("planner", games=600 * (1 + more), seed=5, rules=SHORT, out=out)]


def sweep(out, more=False):
    vary, measures = {"stock_size": [4, 6, 8][: 2 + more]}, "first_seat_edge,turns,leader_wins"
    return [sim.sweep(vary, bots="greedy", games=200, measures=measures, seed=5, out=out)]


def experiment(out, more=False):
    size = 200 * (1 + more)
    return [sim.experiment("jackpot_value", None, "greedy", size, seed=5, rules=SHORT, out=out)]


def study(out, more=False):
    named = Path(out).with_name(STUDY.name)
    named.write_text('bots = "greedy"\n' + STUDY.read_text(encoding="utf-8"), encoding="utf-8")
    return sim.study(named, most_games=100 * (1 + more), out=out)


_MIXED = ["planner", "greedy"] * 2
CALLS = {
    "jackpot_run": run("jackpot", _MIXED, orange_chips=[7, 7, 8, 9]),
    "classic_run": run("classic", _MIXED, stock_size=12),
    "skipbuno_run": run("skipbuno", _MIXED, rounds=3),
    **{call.__name__: call for call in (tournament, tuning, tactics, sweep, experiment, study)},
}
