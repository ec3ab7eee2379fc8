"""How strong `master` is, and how well it knows its chances: the figures of docs/bots.md.

    python -m benchmarks.strength [wins|speed|chances|readings|stalls]... [--only TEXT]...

What has been played is kept in --out, so the same command resumes, and a larger --scale adds games.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np

from benchmarks.revision import ROOT, cpu_seconds_a_game, here, release_process
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, LoadedBot, ask, ask_chance, take_seat
from skipbo_sim.engine.contract import has_won
from skipbo_sim.engine.events import ROUND_BEGAN, TURN_BEGAN
from skipbo_sim.engine.observers import Observer
from skipbo_sim.games import find_game
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Record, blank
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import PLAIN, Extras
from skipbo_sim.runs.playing.play import play_here
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import Store, open_store
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.intervals import ratio, share

SEED = 100  # No training used it.
TWO_UNO_PLAYS = {"uno_plays_per_turn": 2}
FAIR = {"uno_plays_per_turn": 1, "starter": "random"}  # As in analyses/rules/fair-skipbuno.toml.
PARTNERS = {"partners": True}
_DEALS_KEPT_AT_ONCE, _BLOCKS = 500, 64


class Contest(NamedTuple):
    game: str
    bot: str
    opponent: str
    others: int  # Sides that the opponent plays.
    rules: dict
    games: int


CONTESTS = [
    Contest("jackpot", "master(depth=1)", "expert", 1, {}, 40_000),
    Contest("jackpot", "master", "expert", 1, {}, 40_000),
    Contest("jackpot", "master(depth=8)", "expert", 1, {}, 40_000),
    Contest("jackpot", "master", "expert", 3, {}, 20_000),
    Contest("jackpot", "search(policy=master)", "expert", 1, {}, 600),
    *(Contest("jackpot", "master", "planner", others, {}, 6000) for others in (1, 2, 3)),
    *(Contest("classic", f"master(depth={n})", "planner", 1, {}, 10_000) for n in (1, 2)),
    Contest("classic", "master", "planner", 1, {}, 10_000),
    *(Contest("classic", "master", "planner", others, {}, 3000) for others in (3, 5)),
    Contest("classic", "master", "planner", 1, PARTNERS, 3000),
    *(Contest("skipbuno", "master", "planner", 3, r, 10_000) for r in ({}, FAIR, TWO_UNO_PLAYS)),
    Contest("skipbuno", "master", "planner", 7, TWO_UNO_PLAYS, 4000),
]
# For a trained folder, such as one that was trained only to beat `master`.
CHALLENGES = [
    Contest("jackpot", "master", "master", 1, {}, 20_000),
    Contest("classic", "master", "master", 1, {}, 6000),
    Contest("skipbuno", "master", "master", 3, FAIR, 4000),
]
# (game, players, rules, bot, the release's bot, games)
RACES = [
    *(("jackpot", 2, {}, bot, bot, 2000) for bot in ("master(depth=1)", "master")),
    *(("classic", 2, {}, f"master{n}", "master", 100) for n in ("(depth=1)", "(depth=2)", "")),
    ("skipbuno", 4, {}, "master", "master", 1000),
    ("skipbuno", 4, FAIR, "master", "master", 60),
]
# (game, players, rules, games)
FORECASTS = [
    ("jackpot", 2, {}, 12_000),
    ("jackpot", 4, {}, 6000),
    ("classic", 2, {}, 6000),
    ("classic", 4, PARTNERS, 2000),
    ("skipbuno", 4, {}, 20_000),
    ("skipbuno", 4, FAIR, 2000),
]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def in_words(rules):
    if rules == FAIR:
        return "fair"
    return ", ".join(f"`{name}={value}`" for name, value in rules.items()) or "default"


@dataclass(frozen=True)
class Bench:
    store: Store
    only: tuple[str, ...] = ()
    scale: float = 1
    seed: int = SEED
    folder: str | None = None  # A trained bot, which takes the place of `master`.

    def wants(self, *cells):
        """Whether the row that starts with those cells has all the words of some `only`."""
        words = " ".join(map(str, cells)).replace("`", "").split()
        return not self.only or any(set(text.split()) <= set(words) for text in self.only)

    def bot(self, name):
        return self.folder + name[6:] if self.folder and name.startswith("master") else name

    def scaled(self, games):
        return max(round(games * self.scale), 2)

    def plan(self, game, bots, rules, games):
        return make_plan(game, bots, self.scaled(games), rules=rules, seed=self.seed)

    def sums(self, plan, count, extras=PLAIN):
        """What `count` makes of the games, by block of deals."""
        # A bot that is being worked on changes its play before its version, so its play is the key.
        sample = play_here(plan, 0, plan.seatings(0, 4)).columns
        name = f"{count.__name__} {sample['moves'].tolist()}"
        firsts = range(0, plan.deals, _DEALS_KEPT_AT_ONCE)
        stages = (range(at, min(at + _DEALS_KEPT_AT_ONCE, plan.deals)) for at in firsts)
        return np.concatenate([self.store.sums(name, plan, one, count, extras) for one in stages])

    def win_rate(self, game, bot, opponent, others, rules, games):
        bots = [self.bot(bot), *[opponent] * others] * (2 if rules.get("partners") else 1)
        plan = self.plan(game, bots, rules, games)
        found = share(*self.sums(plan, _wins_and_seats).T, plan.deals)
        return f"{100 * found.value:.1f} ±{50 * (found.high - found.low):.1f}"


def _wins_and_seats(plan, batch):
    counts = np.column_stack([batch.wins_by_bot[:, 0], (batch.seatings == 0).sum(axis=(1, 2))])
    return folded(counts, _BLOCKS, batch.first_deal)


def win_rate(*contest):
    return Bench(Store(Workers())).win_rate(*contest)


def wins(bench):
    """Game, rules, bot, against, wins, even share, games."""
    for one in CONTESTS + CHALLENGES * bool(bench.folder):
        against = f"{one.others} `{one.opponent}`" + " pair" * (one.rules == PARTNERS)
        if bench.wants(*(cells := (one.game, in_words(one.rules), f"`{one.bot}`", against))):
            even = f"{100 / (one.others + 1):.3g}"
            row(*cells, bench.win_rate(*one), even, f"{bench.scaled(one.games):,}")


def speed(bench):
    """Game, rules, bot, games a second of CPU; the release's bot, its speed; ratio (and range)."""
    with release_process() as release:
        for game, players, rules, bot, old_bot, games in RACES:
            if not bench.wants(*(cells := (game, in_words(rules), f"`{bot}`"))):
                continue
            table = game, players, rules, bench.scaled(games), bench.seed
            sides = (here, bench.bot(bot)), (release, old_bot)
            speeds = [
                [1 / at(cpu_seconds_a_game, one, *table) for at, one in sides] for _ in range(3)
            ]
            (now, then), (low, middle, high) = (
                np.median(speeds, 0),
                sorted(a / b for a, b in speeds),
            )
            ratios = f"{middle:.2f} ({low:.2f} to {high:.2f})"
            row(*cells, f"{now:,.0f}", f"`{old_bot}`", f"{then:,.0f}", ratios)


def readings(bench):
    """Jackpot's reading, wins against one `planner`."""
    for name, rules in find_game("jackpot").other_readings.items():
        if bench.wants("jackpot", name):
            row(name, bench.win_rate("jackpot", "master", "planner", 1, rules, 2000))


def _stalled(plan, batch):
    capped = np.sum(batch.columns.get("capped_rounds", 0))
    return np.array([[batch.unfinished.sum(), capped, batch.games]])


def stalls(bench):
    """Game, rules, unfinished games of four `master`, capped rounds, games."""
    # Only in classic is the share close to 1%.
    tables = [("jackpot", {}, 1000), ("classic", {}, 5000)]
    for game, rules, games in tables + [("skipbuno", r, 1000) for r in ({}, FAIR, TWO_UNO_PLAYS)]:
        if bench.wants(game, in_words(rules)):
            plan = bench.plan(game, [bench.bot("master")] * 4, rules, games)
            row(game, in_words(rules), *bench.sums(plan, _stalled).sum(axis=0))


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
            made, won = notes.made[seat, tenth], CHANCE_STEPS * has_won(table, seat)
            tallies.made[tenth] += made
            tallies.surplus[tenth] += notes.steps[seat, tenth] - made * won


def _with_master_in_notes(plan, batch):
    batch.first_notes = blank(Forecasts)
    batch.first_notes["master"] = batch.bots[0]
    return batch


def _forecasts(plan, batch):
    return np.stack([batch.observed["surplus"], batch.observed["made"]], axis=1)


def chances(bench):
    """Game, rules, players, games, and by tenth how far `win_chance` lies above what happened."""
    observer = Observer(follow_forecasts, Forecasts, Outcomes, "turn_began")
    extras = Extras(observer, instead=_with_master_in_notes)
    for game, players, rules, games in FORECASTS:
        if not bench.wants(*(cells := (game, in_words(rules), players))):
            continue
        plan = bench.plan(game, [bench.bot("master")] * players, rules, games)
        surplus, made = bench.sums(plan, _forecasts, extras).swapaxes(0, 1)
        errors = ratio(surplus / CHANCE_STEPS, made, bench.seed)
        pairs = zip(100 * errors.value, 100 * errors.error * errors.critical_t, strict=True)
        row(*cells, f"{plan.games:,}", *(f"{error:+.1f} ±{reach:.1f}" for error, reach in pairs))


def main():
    parts = {part.__name__: part for part in (wins, speed, chances, readings, stalls)}
    parser = argparse.ArgumentParser(
        "python -m benchmarks.strength", description=__doc__.partition("\n")[0]
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    only = 'the rows with all these words, as in "jackpot master 1 expert"; may be given again'
    parser.add_argument("--only", action="append", default=[], help=only)
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--folder", help="a trained bot, in place of master and also against it")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", type=Path, default=ROOT / "runs" / "strength")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"There is no part {min(unknown)}. Choose from {', '.join(parts)}.")
    with open_store(given.out, Workers(given.jobs), None) as store, np.errstate(all="ignore"):
        bench = Bench(store, tuple(given.only), given.scale, given.seed, given.folder)
        for name in given.parts or parts:
            print(f"\n{name}: {parts[name].__doc__}")
            parts[name](bench)


if __name__ == "__main__":
    main()
