"""A digest of the rows that each built-in bot plays. As a script, it prints them all as JSON."""

import hashlib
import json

import skipbo_sim as sim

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
RELEASED_BOTS = {
    "jackpot": "random greedy planner miser spender hunter blocker expert search".split(),  # noqa: SIM905
    "classic": ["random", "greedy", "planner", "search"],
    "skipbuno": ["random", "greedy", "phaser", "planner", "search"],
}


def digest(game, bot):
    games, players = 2 if bot == "search" else 200, 5 if game == "skipbuno" else 3
    runs = [
        sim.simulate(game, bot, games, seed=1, rules={"max_turns": 300}),
        sim.simulate(game, bot, games, seed=2, players=players, rules=OTHER_RULES[game]),
    ]
    if game == "jackpot":
        runs.append(sim.simulate(game, bot, games, players=2, rules={"buy_for_hand": False}))
    rows = [frame.collect().rows() for run in runs for frame in (run.games, run.players)]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


def all_digests():
    return {game: {bot: digest(game, bot) for bot in bots} for game, bots in RELEASED_BOTS.items()}


if __name__ == "__main__":
    print(json.dumps(all_digests(), indent=1))
