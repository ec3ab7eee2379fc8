"""How well `design` and `handicap` do their jobs: the figures of docs/design.md and box.md.

python -m benchmarks.design [grid|handicaps]...

Whatever either tool picks is judged here on deals that it has never seen.
"""

import sys
from itertools import product

import skipbo_sim as sim
from benchmarks.strength import row
from skipbo_sim.findings.digits import rounded, with_interval
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import store_for
from skipbo_sim.lab.measures import built_in_measures

JUDGE_SEED, JUDGE_GAMES = 1000, 200_000
GRID_SEED, SEEDS = 100, (0, 10, 20)  # Each confirms on the seed after it.
GAMES, CONFIRM = 8000, 32_000
VARY = {
    "stock_size": range(6, 16),
    "hand_size": range(3, 8),
    "orange_chips": range(0, 15, 2),
    "slot_chips": (0, 3, 6),
}
STRONG, WEAK = "planner", "greedy"
MEASURES = built_in_measures(Setup("jackpot", WEAK, GAMES), skill_bots=[STRONG, WEAK])
# The wants as text and as ranges, the goal, and 1 to maximise it or -1 to minimise it.
TASKS = [
    ("turns=18..22,unfairness<=4", {"turns": (18, 22), "unfairness": (0, 0.04)}, "skill", 1),
    ("turns<=15", {"turns": (0, 15)}, "unfairness", -1),
]
# The game, the bots in their seats, other rules, and the games for each set-up.
TABLES = [
    ("jackpot", "greedy,expert", {}, 40_000),
    ("jackpot", "expert,greedy", {}, 40_000),
    ("jackpot", "greedy,planner,expert", {}, 40_000),
    ("jackpot", "expert,random,greedy", {}, 40_000),
    ("classic", "greedy,planner", {}, 40_000),
    ("classic", "planner,greedy", {}, 40_000),
    ("skipbuno", "greedy,planner,greedy,planner", {"uno_plays_per_turn": 2}, 10_000),
]


def measured(rules, games, seed, names):
    setup = Setup("jackpot", WEAK, games, seed=seed, rules=rules)
    with store_for([], setup.workers, None) as store:
        return {n: MEASURES[n].take(store, MEASURES[n].plan(setup)).estimate for n in names}


def holds(figures, ranges, low="value", high="value"):
    return all(
        least <= getattr(figures[name], low) and getattr(figures[name], high) <= most
        for name, (least, most) in ranges.items()
    )


def best_of_grid(grid, ranges, goal, direction):
    """The best setting that seems to meet the wants, and then surely does on fresh deals."""
    seeming = [(rules, figures) for rules, figures in grid if holds(figures, ranges)]
    for rules, figures in sorted(seeming, key=lambda one: -direction * one[1][goal].value):
        if holds(measured(rules, CONFIRM, GRID_SEED + 1, ranges), ranges, "low", "high"):
            return rules, figures[goal]
    raise SystemExit(f"No setting of the grid meets {ranges}.")


def grid():
    settings = [dict(zip(VARY, values, strict=True)) for values in product(*VARY.values())]
    names = {name for _, ranges, goal, _ in TASKS for name in (*ranges, goal)}
    played = [(rules, measured(rules, GAMES, GRID_SEED, names)) for rules in settings]
    row("Wants", "Goal", "By", "Rules", "Goal, judged", "Wants hold?", "Share of the grid's games")
    for want, ranges, goal, direction in TASKS:
        names, unit = [*ranges, goal], MEASURES[goal].unit
        grid_games = len(settings) * GAMES * len({MEASURES[name].played_by for name in names})
        rules, in_grid = best_of_grid(played, ranges, goal, direction)
        picks = {f"the grid, which saw {with_interval(in_grid, unit)}": (rules, grid_games)}
        for seed in SEEDS:
            way = {"maximise" if direction > 0 else "minimise": goal}
            found = sim.design(
                VARY, "jackpot", WEAK, GAMES, want=want, skill_bots=[STRONG, WEAK], seed=seed, **way
            )
            picks[f"seed {seed}" + " (none met)" * (not found.meets_wants)] = (
                found.rules,
                found.games_played,
            )
        judged = {}
        for by, (rules, games) in picks.items():
            values = " ".join(map(str, rules.values()))
            if values not in judged:
                judged[values] = measured(rules, JUDGE_GAMES, JUDGE_SEED, names)
            figure, is_held = rounded(judged[values][goal], unit), holds(judged[values], ranges)
            row(want, goal, by, values, figure, is_held, f"{games / grid_games:.1%}")


def handicaps():
    row("Game", "Players", "Set-up", "Wins before", "Wins after", "Farthest from equal", "Even?")
    for game, bots, rules, games in TABLES:
        found = sim.handicap(game, bots, games, rules=rules)
        run = sim.simulate(game, bots, 3 * games, seed=JUDGE_SEED, rules=found.rules, rotate=False)
        wins = (found.table["usual_win_rate"], run.finding("seats").table["of_finished"])
        farthest = MEASURES["unfairness"].of_run(run._stored).estimate
        shares = (", ".join(f"{100 * rate:.1f}" for rate in rates) for rates in wins)
        row(game, bots, found.rules, *shares, with_interval(farthest, "points"), found.is_even)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["grid", "handicaps"]:
        {"grid": grid, "handicaps": handicaps}[name]()
