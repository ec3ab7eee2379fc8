"""How often `compare` is wrong and how soon it knows, on dice and over many seeds of real games."""

from collections import Counter
from functools import partial
from statistics import median

import numpy as np

import skipbo_sim as sim
from skipbo_sim.engine.luck import MOST_LUCK
from skipbo_sim.lab.contests.duel import SequentialTest, play_until_decided

# Kinds of luck, from (dice, each game's chance of a win once its cards are known, its mean).
# Each averages zero, and the last does so only by way of a rare game.
LUCK = {
    "telling": lambda dice, chances, mean: chances - mean,
    "useless": lambda dice, chances, mean: dice.uniform(-MOST_LUCK, MOST_LUCK, chances.shape),
    "skewed": lambda dice, chances, mean: np.where(
        dice.random((len(chances), 1)).repeat(2, axis=1) < 1 / 31, MOST_LUCK, -MOST_LUCK / 30
    ),
}


def duels_on_dice(count, most_deals, edge, luck, *, is_asked=True, margin=0.0):
    """Deals of two games, in which the cards make two thirds of the variance."""
    dice, mean = np.random.default_rng(0), (1 + edge) / 2

    def play(deals):
        chances = dice.beta(mean / 2, (1 - mean) / 2, (len(deals), 2))
        wins = (dice.random(chances.shape) < chances).sum(axis=1)
        lucky = LUCK[luck or "telling"](dice, chances, mean).sum(axis=1)
        return np.column_stack([wins, 2 - wins]), np.column_stack([lucky, -lucky])

    test = SequentialTest.begun(2, 2, margin, bool(luck), is_asked)
    return [play_until_decided(test, play, most_deals) for _ in range(count)]


def on_dice(count=400):
    for luck in LUCK:
        for deals in (20, 100, 1000, 10_000):
            wrong = sum(one.verdict != "undecided" for one in duels_on_dice(count, deals, 0, luck))
            print(f"Equal bots, {luck} luck, {deals:,} deals: {wrong} winners in {count}")
    for edge in (0.2, 0.1, 0.05, 0.02):
        plain, adjusted = (
            np.mean([one.games for one in duels_on_dice(count // 4, 10**6, edge, luck)])
            for luck in (None, "telling")
        )
        print(
            f"An edge of {100 * edge:g} points, with luck that leaves a third of the variance:"
            f" {adjusted:,.0f} games for {plain:,.0f}, or {adjusted / plain:.2f}"
        )


def moody(view, lapses=0.1, dice=1):
    """Greedy, but sometimes it ends its turn too soon. More dice change when, not how often."""
    for _ in range(dice):
        roll = view.random()
    return view.discard_highest() if roll < lapses else view.greedy_move()


def measure(bots, truth, seeds, **options):
    for luck in (False, True):
        found = [sim.compare(*bots, seed=seed, luck=luck, **options) for seed in range(seeds)]
        covered = sum(one.low <= truth <= one.high for one in found)
        print(
            f"True edge {100 * truth:.2f} points, luck={luck}:"
            f" {dict(Counter(one.verdict for one in found))}; {covered} intervals hold it;"
            f" median {median(one.games for one in found):,.0f} games",
            flush=True,
        )


def false_winners():
    measure([moody, partial(moody, dice=2)], 0, 400, games="20k")


def power():
    unequal = ["greedy", partial(moody, lapses=0.0065)]
    run = sim.simulate("jackpot", unequal, "2M", seed=1000)
    print(run.finding("bots").sentences[0])
    better, worse = run.table("bots").win_rate
    measure(unequal, better - worse, 100)


if __name__ == "__main__":
    on_dice()
    false_winners()
    power()
