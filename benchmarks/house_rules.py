"""Moves a second under users' house rules, against the same bots without them, on one core.

python -m benchmarks.house_rules
"""

import functools
import statistics
from pathlib import Path

from benchmarks.ours import simulating
from benchmarks.timing import Case, Ratio, time_in_turns

EXAMPLES = Path(__file__).parent.parent / "analyses" / "house_rules"


def allows(view, move):
    return not (move.is_discard and move.is_wild)


def price(view, number):
    return min(number, 5)


TABLES = [
    ("jackpot", "no discarding wilds", allows),
    ("jackpot", "no price above 5", price),
    *(("jackpot", f"`{name}`", EXAMPLES / name) for name in ("pile_bonus.py", "leader_tax.py")),
    ("classic", "`pile_bonus.py`", EXAMPLES / "pile_bonus.py"),
    ("skipbuno", "`sudden_death.py`", EXAMPLES / "sudden_death.py"),
]


def cases_and_ratios(bots=("greedy", "planner")):
    cases, ratios = {}, []
    for game, words, rules in TABLES:
        for bot in bots:
            usual = functools.partial(simulating, game, bot)
            cases[game, bot] = Case(usual)
            cases[game, bot, words] = Case(functools.partial(usual, house_rules=rules))
            name = f"{game} | {words} | `{bot}`"
            ratios.append(Ratio(name, "0.5", (game, bot, words), ((game, bot),), "moves"))
    return cases, ratios


if __name__ == "__main__":
    for ratio, found in time_in_turns(*cases_and_ratios(), repeats=5, seconds=0.6)[1].items():
        print(f"| {ratio.name} | {statistics.median(found):.2f} |")
