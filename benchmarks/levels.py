"""The levels of `master`, and the scale that `rate` reads them from.

python -m benchmarks.levels measure [GAME]...   # after any change of a network, a judge or a ladder
python -m benchmarks.levels check [GAME]...     # on other seeds: the ladder, the ties, ten games
python -m benchmarks.levels coverage [GAME]...  # how often `rate`'s intervals hold the truth

`measure` writes levels.json beside each game's weights. All keep what they have played in
build/levels, under a digest of the bots, so run the same command to resume.
"""

import functools
import hashlib
import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np

import skipbo_sim as sim
from benchmarks.strength import row
from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.playthrough import play_through
from skipbo_sim.coach.rating import tally
from skipbo_sim.coach.rating.record import Entry, PlayerRecord
from skipbo_sim.coach.rating.scale import FEWEST_MOVES, Scale, scale_file, scale_of
from skipbo_sim.coach.rating.tally import Tally, judge_digest, tallies_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.games import NAMES, find_game

FOLDER = Path("build/levels")
MEASURING, CHECKING = 300, 301  # Seeds.
LEVELS = [f"master(level={level})" for level in range(1, TOP_LEVEL + 1)]
OTHERS = "greedy", "beginner", "casual", "planner", "expert"
FAIR = {"uno_plays_per_turn": 1, "starter": "random"}
# Players, rules, the games that are judged, and the games of one contest.
TABLES = {
    "jackpot": (2, {}, 1500, 3000),
    "classic": (2, {}, 200, 1200),
    "skipbuno": (4, FAIR, 100, 1200),
}
_SAMPLES = 400  # Of some games each, drawn from those that were judged.


def kept(function):
    """What it returns for a game's name and other plain arguments is kept on disk."""

    @functools.cache
    def journal(name):
        game = find_game(name)
        bots = judge_digest(game), TABLES[name][:2]
        bots += (Path(tally.__file__).read_bytes(),) * (function.__name__ == "judged")
        digest = hashlib.sha256(repr(bots).encode()).hexdigest()[:12]
        file = FOLDER / f"{name}-{function.__name__}-{digest}.jsonl"
        FOLDER.mkdir(parents=True, exist_ok=True)
        lines = file.read_text().splitlines() if file.exists() else []
        return file, dict(json.loads(line[:-1]) for line in lines if line.endswith(";"))

    def once(name, *given):
        (file, done), key = journal(name), repr(given)
        rungs = zip(LEVELS, network_bot(find_game(name)).ladder.rungs, strict=False)
        key += repr([rung for level, rung in rungs if level in key])
        if key not in done:
            done[key] = function(name, *given)
            with file.open("a") as end:  # A line that is cut short lacks its semicolon.
                end.write(f"\n{json.dumps([key, done[key]])};")
        return done[key]

    return once


@functools.cache
def player(name, bot):
    return read_player(find_game(name), bot)


@kept
def judged(name, bots, seed, deal, with_costs):
    game = find_game(name)
    rules, seating = game.settle_rules(TABLES[name][1], len(bots)), [player(name, b) for b in bots]
    moves = tuple(step.move for step in play_through(game, rules, seating, seed, deal))
    saved = SavedGame(game, rules, tuple(bots), seed, deal, moves=moves)
    return list(tallies_of(saved, with_costs=with_costs).values())


def records(name, bots, games, seed, with_costs=False):
    """By bot. All play as often, each against others at random."""
    players, found = TABLES[name][0], {bot: PlayerRecord(bot, name, []) for bot in bots}
    seats = np.random.default_rng(seed).permutation(np.resize(bots, games * players))
    for deal, seated in enumerate(seats.reshape(games, players).tolist()):
        for seat, sums in enumerate(judged(name, seated, seed, deal, with_costs)):
            entry = Entry(seated[seat], name, f"{deal}/{seat}", Tally(*sums))
            found[seated[seat]].entries.append(entry)
    return found


def measure(name):
    game, found = find_game(name), records(name, LEVELS, TABLES[name][2], MEASURING).values()
    shortfalls = [one.by_deal("gap").sum() / one.by_deal("yardstick").sum() for one in found]
    for level in reversed(range(TOP_LEVEL - 1)):  # Chance may put close neighbours out of order.
        shortfalls[level] = max(shortfalls[level], shortfalls[level + 1] + 0.01)
    scale = Scale(judge_digest(game), [round(float(one), 3) for one in shortfalls], 0, 0)
    games = [(level, e.tally) for level, one in enumerate(found, 1) for e in one.entries]
    games = [(level, one) for level, one in games if one.moves >= FEWEST_MOVES and one.yardstick]
    usual = int(np.median([one.moves for _, one in games]))
    misses = [
        abs(scale.level_at(one.gap / one.yardstick) - level) * (one.moves / usual) ** 0.5
        for level, one in games
    ]
    scale = scale._replace(moves=usual, reach=round(float(np.quantile(misses, 0.95)), 2))
    scale_file(game).write_text(json.dumps(scale._asdict()) + "\n")
    scale_of.cache_clear()
    print(scale)


@kept
def contest(name, bot, opponent, games):
    """One `bot` at a table of the other: its wins, their interval, and the unfinished games."""
    players, rules = TABLES[name][:2]
    bots = [{"it": bot}, *[opponent] * (players - 1)]
    run = sim.simulate(name, bots, games, rules=rules, seed=CHECKING, jobs=1, keep_moves=False)
    won = run.table("bots").set_index("bot").loc["it"]
    return won.win_rate, won.low, won.high, run.games.collect()["winner"].null_count()


def wins(name, bot, opponent):
    rungs = network_bot(find_game(name)).ladder.rungs
    quick = [level for level, rung in zip(LEVELS, rungs, strict=False) if not rung.by_network]
    is_quick = {bot, opponent} <= {*quick, *OTHERS}
    return contest(name, bot, opponent, TABLES[name][3] * (3 if is_quick else 1))


def in_percent(won):
    return f"{100 * won[0]:.1f} ±{50 * (won[2] - won[1]):.1f}"


def tie(name, bot):
    """The level, not rounded, against which the bot wins an even share."""
    even, before = 1 / TABLES[name][0], None
    for level, opponent in enumerate(LEVELS, 1):
        won = wins(name, bot, opponent)[0]
        if won < even:
            return 1 if before is None else level - (even - won) / (before - won)
        before = won
    return TOP_LEVEL


def samples(record, games):
    """As if so many games were played again and again."""
    picks = np.random.default_rng(0).integers(len(record), size=(_SAMPLES, games))
    for some in picks.tolist():
        entries = [record.entries[at]._replace(deal=str(nth)) for nth, at in enumerate(some)]
        yield PlayerRecord(record.player, record.game, entries)


def check(name):
    steps = [wins(name, higher, lower) for lower, higher in pairwise(["greedy", *LEVELS])]
    row("Level", *range(1, TOP_LEVEL + 1))
    row("Wins against the level below, or `greedy`", *map(in_percent, steps))
    row("Unfinished games", *(step[3] for step in steps))
    others = [bot.name for bot in find_game(name).bots if bot.name in OTHERS]
    found = records(name, LEVELS + others, TABLES[name][2], CHECKING)
    row("Rated", *(f"{found[bot].level.value:.1f}" for bot in LEVELS))
    is_near = [
        [abs(np.round(some.level.value) - level) <= 1 for some in samples(found[bot], 10)]
        for level, bot in enumerate(LEVELS, 1)
    ]
    row("Ten games are within one level", *(f"{np.mean(each):.0%}" for each in is_near))
    for bot in others:
        row(f"`{bot}`", f"ties with {tie(name, bot):.1f}", f"rated {found[bot].level.value:.1f}")
    is_steep = all(step[1] > 1 / TABLES[name][0] for step in steps[1:])
    print("Each level clearly beats the one below it:", "yes" if is_steep else "NO")


def coverage(name):
    """How often the intervals of a few games hold what all of a player's games show."""
    bots = [LEVELS[0], LEVELS[4], LEVELS[7], LEVELS[8], "planner"]
    found = records(name, bots, TABLES[name][2] // 6, CHECKING, with_costs=True)
    for figure in ("error", "level"):
        for games in (2, 3, 5, 10, 20):
            shares = []
            for record in found.values():
                truth = getattr(record, figure).value
                each = [getattr(some, figure) for some in samples(record, games)]
                shares.append(np.mean([one.low <= truth <= one.high for one in each]))
            row(figure, f"{games} games", *(f"{share:.0%}" for share in shares))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (measure, check, coverage)}
    if not set(sys.argv[1:2]) & parts.keys():
        sys.exit(__doc__)
    for game_name in sys.argv[2:] or NAMES:
        print(f"\n{game_name}:")
        parts[sys.argv[1]](game_name)
