"""How often `compare` is wrong, over many seeds of real games. See docs/better-bots.md."""

from collections import Counter
from functools import partial
from statistics import median

import skipbo_sim as sim


def moody(view, lapses=0.1, dice=1):
    """Greedy, but sometimes it ends its turn too soon. More dice change when, not how often."""
    for _ in range(dice):
        roll = view.random()
    return view.discard_highest() if roll < lapses else view.greedy_move()


def measure(bots, truth, seeds, **options):
    found = [sim.compare(*bots, seed=seed, jobs=1, **options) for seed in range(seeds)]
    covered = sum(one.low <= truth <= one.high for one in found)
    print(
        f"True edge {100 * truth:.2f} points: {dict(Counter(one.verdict for one in found))};"
        f" {covered} intervals hold it; median {median(one.games for one in found):,.0f} games",
        flush=True,
    )


def false_winners():
    measure([moody, partial(moody, dice=2)], 0, 400, games="20k")


def power():
    unequal = ["greedy", partial(moody, lapses=0.0065)]
    run = sim.simulate("jackpot", unequal, "2M", seed=1000, jobs=1)
    print(run.finding("bots").sentences[0])
    better, worse = run.table("bots").win_rate
    measure(unequal, better - worse, 100)


if __name__ == "__main__":
    false_winners()
    power()
