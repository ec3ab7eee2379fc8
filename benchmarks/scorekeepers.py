"""Trains the shipped scorekeepers, and checks that luck averages zero.

python -m benchmarks.scorekeepers train jackpot
python -m benchmarks.scorekeepers check jackpot
"""

import argparse
import functools
from dataclasses import replace
from pathlib import Path

import numpy as np

from skipbo_sim.bots.network.files import aligned, write_network
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.training.scorekeeper import new_scorekeeper
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.store import open_store
from skipbo_sim.scorekeeping.scorekeepers import loaded, scorecard_of, scorekeeper_for

MASTER = "master(depth=1)"
FAIR = {"uno_plays_per_turn": 1, "starter": "random"}
SEED = 9000  # Each table has the next one. Nothing that is reported uses these.

# By game: how often it goes through the games, and their bots, players, number and rules.
TRAINING = {
    "jackpot": (1, [
        (MASTER, 4, 300_000, {}), (MASTER, 3, 50_000, {}), (MASTER, 2, 100_000, {}),
        (MASTER, 4, 20_000, {"stock_size": 8}), (MASTER, 2, 10_000, {"stock_size": 25}),
        ("planner", 4, 20_000, {}), ("casual", 4, 10_000, {}), ("casual", 2, 10_000, {}),
    ]),
    "classic": (2, [
        (MASTER, 2, 50_000, {}), (MASTER, 2, 15_000, {"stock_size": 10}), (MASTER, 3, 4_000, {}),
        (MASTER, 4, 6_000, {}), (MASTER, 6, 2_000, {}), (MASTER, 4, 5_000, {"partners": True}),
        (MASTER, 2, 600, {"target_score": 300}), ("planner", 2, 10_000, {}),
    ]),
    "skipbuno": (2, [
        (MASTER, 4, 60_000, {}), (MASTER, 6, 8_000, {}), (MASTER, 8, 4_000, {"starter": "random"}),
        (MASTER, 4, 12_000, FAIR), ("planner", 4, 40_000, FAIR), ("planner", 6, 6_000, FAIR),
        ("planner", 5, 6_000, {"uno_plays_per_turn": 2}),
        ("planner", 4, 6_000, {"phase_to_go_out": True}),
    ]),
}  # fmt: skip

# Rules that reshuffle often, or otherwise leave the usual paths.
ODD_RULES = {
    "jackpot": {"copies_per_number": 5, "wilds": 6, "stock_size": 9, "doors": 3, "max_turns": 150},
    "classic": {"partners": True, "target_score": 90, "stock_size": 6, "copies_per_number": 6},
    "skipbuno": FAIR | {"hand_size": 40, "rounds": 2, "hesitate": 0.02, "stack_draw_two": True},
}
HOUSE_RULES = Path(__file__).with_name("moving_cards.py")


def train(name: str) -> None:
    passes, tables = TRAINING[name]
    plans = [
        make_plan(name, bot, games, players=players, seed=SEED + nth, rules=rules, luck=False)
        for nth, (bot, players, games, rules) in enumerate(tables)
    ]
    with open_store(None, Workers(), sum(plan.games for plan in plans)) as store:
        network = new_scorekeeper(store, plans, passes)
    write_network(scorecard_of(find_game(name)).weights, network)


def _counted_by(rows, plan, batch):
    return replace(batch, scorekeeper=loaded(scorecard_of(plan.game), rows))


def _sums(plan, batch):
    luck = batch.luck[:, 0]
    return np.stack([luck.sum(axis=0), np.square(luck).sum(axis=0)])


def check(name: str, games: int) -> None:
    """Prints each seat's mean luck, in standard errors."""
    game = find_game(name)
    card = scorecard_of(game)
    shipped = aligned(scorekeeper_for(game).network.rows_for(card.features))
    random = aligned(np.random.default_rng(0).normal(0, 500, shipped.shape).astype(np.int16))
    short = {"max_turns": 40}
    for seed, (title, table, bots, share, rules, rows) in enumerate([
        ("the printed rules", game, ["greedy"] * game.players[0], 1, {}, shipped),
        ("random play", game, ["random", "greedy"] * 2, 0.03, short, shipped),
        ("odd rules", game, ["greedy", "planner"] * 2, 0.1, ODD_RULES[name], shipped),
        ("house rules", find_game(name, HOUSE_RULES), ["greedy"] * 4, 0.05, short, shipped),
        ("random weights", game, ["greedy", "planner"] * 2, 0.1, ODD_RULES[name], random),
    ]):  # fmt: skip
        plan = make_plan(
            table, bots, int(games * share), seed=seed, rules=rules, rotate=False, luck=False
        )
        extras = Extras(instead=functools.partial(_counted_by, rows))
        with open_store(None, Workers(), plan.games) as store:
            sums, squares = sum(store.play(plan, range(plan.deals), _sums, extras))
        errors = " ".join(f"{one:+.1f}" for one in sums / np.sqrt(squares))
        size = np.sqrt(squares.max()) / plan.games
        print(f"{name}, {title}, {plan.games:,} games: {errors}, of at most {size:.5f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "check"])
    parser.add_argument("game", choices=NAMES)
    parser.add_argument("--games", type=int, default=1_000_000, help="for check")
    given = parser.parse_args()
    train(given.game) if given.job == "train" else check(given.game, given.games)
