"""How strong `master` is, and how well it knows its chances: the tables of docs/master.md.

python -m benchmarks.strength [wins|readings|levels|stalls|chances]...
"""

import sys
from typing import Annotated

import numpy as np

import skipbo_sim as sim
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, LoadedBot, ask, ask_chance, take_seat
from skipbo_sim.engine.events import ROUND_BEGAN, TURN_BEGAN
from skipbo_sim.engine.observers import Observer
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Record, blank
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import Extras, batch_of
from skipbo_sim.statistics.intervals import ratio

SEED = 100  # No training used it.
TWO_UNO_PLAYS = {"uno_plays_per_turn": 2}
CONTESTS = [
    ("jackpot", "master(depth=1)", "expert", 1, {}, 40_000),
    ("jackpot", "master", "expert", 1, {}, 40_000),
    ("jackpot", "master(depth=8)", "expert", 1, {}, 40_000),
    ("jackpot", "master", "expert", 3, {}, 20_000),
    ("jackpot", "search(policy=master)", "expert", 1, {}, 600),
    *(("jackpot", "master", "planner", others, {}, 6000) for others in (1, 2, 3)),
    ("classic", "master(depth=1)", "planner", 1, {}, 10_000),
    ("classic", "master", "planner", 1, {}, 10_000),
    *(("classic", "master", "planner", others, {}, 3000) for others in (3, 5)),
    *(("skipbuno", "master", "planner", 3, rules, 10_000) for rules in ({}, TWO_UNO_PLAYS)),
    ("skipbuno", "master", "planner", 7, TWO_UNO_PLAYS, 4000),
]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def in_words(rules):
    return ", ".join(f"`{name}={value}`" for name, value in rules.items()) or "default"


def win_rate(game, bot, opponent, others, rules, games):
    run = sim.simulate(game, [bot, *[opponent] * others], games, rules=rules, seed=SEED)
    found = run.table("bots").set_index("bot").loc[bot.rpartition(" as ")[2]]
    return f"{100 * found.win_rate:.1f} ±{50 * (found.high - found.low):.1f}"


def wins():
    for game, bot, opponent, others, rules, games in CONTESTS:
        won, even = win_rate(game, bot, opponent, others, rules, games), 100 / (others + 1)
        row(game, in_words(rules), f"`{bot}`", f"{others} `{opponent}`", won, f"{even:.3g}", games)


def readings():
    for name, rules in find_game("jackpot").other_readings.items():
        row(name, win_rate("jackpot", "master", "planner", 1, rules, 2000))


def levels():
    bots = [f"master(level={level})" for level in range(1, 10)]
    row(*(win_rate("jackpot", bot, "expert", 1, {}, 1000) for bot in bots))


def stalls():
    for game, rules in [*((name, {}) for name in NAMES), ("skipbuno", TWO_UNO_PLAYS)]:
        wanted = 5000 if game == "classic" else 1000  # Only there is the share close to 1%.
        games = sim.simulate(game, "master", wanted, rules=rules, seed=SEED).games.collect()
        capped = games["capped_rounds"].sum() if "capped_rounds" in games.columns else 0
        row(game, in_words(rules), games["winner"].null_count(), capped, len(games))


class Forecasts(Record):
    """By seat and tenth of the range."""

    master: LoadedBot
    made: Annotated[ArrayOf[int], 10, 10]
    steps: Annotated[ArrayOf[int], 10, 10]


class Outcomes(Record):
    made: Annotated[ArrayOf[int], 10]
    surplus: Annotated[ArrayOf[int], 10]  # What was said less what happened, in steps.


@inlined
def follow_forecasts(state, events, notes, tallies):
    """`view.win_chance` of each move that master makes."""
    table, agent = state.table, scratch(Agent)
    is_dealing = False
    for event in events:
        is_dealing = event.kind == ROUND_BEGAN or (is_dealing and event.kind != TURN_BEGAN)
    if is_dealing:  # A later round's deal is shown before anybody is to move.
        return
    if not table.over:
        take_seat(agent, notes.master, 0, 0, 0)
        hand = state.hands[table.seat]
        steps = ask_chance(table, hand, notes.master, ask(table, hand, agent))
        tenth = min(10 * steps // CHANCE_STEPS, 9)
        notes.made[table.seat, tenth] += 1
        notes.steps[table.seat, tenth] += steps
        return
    for seat in range(table.players):
        for tenth in range(10):
            made, won = notes.made[seat, tenth], CHANCE_STEPS * (table.winner == seat)
            tallies.made[tenth] += made
            tallies.surplus[tenth] += notes.steps[seat, tenth] - made * won


def chances():
    observer = Observer(follow_forecasts, Forecasts, Outcomes, "turn_began")
    tables = [("jackpot", 2, 12_000), ("jackpot", 4, 6000), ("classic", 2, 6000)]
    for game, players, games in [*tables, ("skipbuno", 4, 20_000)]:
        plan = make_plan(game, "master", games, players=players, seed=SEED)
        batch = batch_of(plan, 0, plan.seatings(0, plan.deals), Extras(observer))
        batch.first_notes = blank(Forecasts)
        batch.first_notes["master"] = batch.bots[0]
        batch.play()
        errors = ratio(batch.observed["surplus"] / CHANCE_STEPS, batch.observed["made"], SEED)
        pairs = zip(100 * errors.value, 100 * errors.error * errors.critical_t, strict=True)
        row(game, players, games, *(f"{error:+.1f} ±{reach:.1f}" for error, reach in pairs))


if __name__ == "__main__":
    np.seterr(all="ignore")
    parts = {part.__name__: part for part in (wins, readings, levels, stalls, chances)}
    for name in sys.argv[1:] or parts:
        print(f"\n{name}:")
        parts[name]()
