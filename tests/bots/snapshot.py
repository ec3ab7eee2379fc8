"""How each built-in bot plays: a digest of its rows, beside its version.

After changing a bot on purpose, raise its number in its game's `versions`, and rewrite the
snapshot with `python -m tests.bots.snapshot --write`.
"""

import hashlib
import json
import sys
from pathlib import Path

import skipbo_sim as sim
from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.versions import versions_of
from skipbo_sim.games import NAMES, find_game

FILE = Path(__file__).with_suffix(".json")
SNAPSHOT = json.loads(FILE.read_text(encoding="utf-8"))
# Rules far from the defaults, so that the branches for options are played too.
OTHER_RULES = {
    "jackpot": {
        **{"doors": 3, "must_play": True, "buy_held_number": False, "buy_for_wild": False},
        **{"orange_chips": [2, 7, 12], "stock_size": 8},
    },
    "classic": {"stock_size": 8},
    "skipbuno": {
        **{"uno_plays_per_turn": 2, "phase_to_go_out": True, "starter": "winner", "rounds": 4},
        **{"forget_uno": 0.5, "hesitate": 0.05, "suggest": 0.05},
    },
}
_FEWER_GAMES = {"search": 2, "master": 12}
BOTS = [(game, bot.name) for game in NAMES for bot in find_game(game).bots]


def _digest(game, bot):
    games, players = _FEWER_GAMES.get(bot, 200), 5 if game == "skipbuno" else 3
    runs = [
        sim.simulate(game, bot, games, seed=1, rules={"max_turns": 300}),
        sim.simulate(game, bot, games, seed=2, players=players, rules=OTHER_RULES[game]),
    ]
    if game == "jackpot":
        runs.append(sim.simulate(game, bot, games, players=2, rules={"buy_for_hand": False}))
    columns = SNAPSHOT[game]["columns"]  # So that a new column changes no digest.
    rows = [
        getattr(run, frame).select(columns[frame].split()).collect().rows()
        for run in runs
        for frame in ("games", "players")
    ]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


def play_of(game, bot):
    found = find_game(game)
    return versions_of(found, read_player(found, bot)) | {"rows": _digest(game, bot)}


def check(game, bot, today):
    kept = SNAPSHOT[game]["bots"].get(bot, today)
    if kept["rows"] != today["rows"] and kept | {"rows": today["rows"]} == today:
        sys.exit(f"{bot} plays {game} differently. If that is meant, raise its version.")


if __name__ == "__main__":
    for game, bot in BOTS:
        today = play_of(game, bot)
        check(game, bot, today)
        SNAPSHOT[game]["bots"][bot] = today
    if "--write" in sys.argv:
        FILE.write_text(json.dumps(SNAPSHOT, indent=1) + "\n", encoding="utf-8")
