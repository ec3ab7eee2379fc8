"""What each part of Jackpot's features is worth: the same training, with some of them left out.

python -m benchmarks.feature_sets
"""

import tempfile
from math import prod
from unittest.mock import patch

import numpy as np

import skipbo_sim as sim
from benchmarks.strength import row, win_rate
from skipbo_sim.bots.network.features import NO_INPUT, Feature
from skipbo_sim.games.jackpot.bots.master import features
from skipbo_sim.lab.training import descent

GAMES = 150_000
REACH, COUNTING = ("_REACH", "_STUCK"), ("_PLENTY",)
LEFT_OUT = {
    "all": (),
    "without counting cards": COUNTING,
    "without how far the hand reaches": REACH,
    "without the next player's cards and chips": ("_NEXT", "_PILE_BETWEEN"),
}


def inputs_kept(words):
    kept = np.ones(features.FEATURES.inputs + 1, bool)
    for name, one in vars(features).items():
        if isinstance(one, Feature) and any(word in name for word in words):
            kept[one.first_input : one.first_input + prod(one.sizes)] = False
    return kept


def train_with(kept, folder):
    untrained, learn = descent.untrained, descent.learn

    def start(*given):
        weights = untrained(*given)
        weights[~kept] = 0
        return weights

    def learn_the_rest(weights, examples, *more):
        examples["active"][~kept[examples["active"]]] = NO_INPUT
        learn(weights, examples, *more)

    with patch.object(descent, "untrained", start), patch.object(descent, "learn", learn_the_rest):
        sim.train("jackpot", games=GAMES, out=folder)


if __name__ == "__main__":
    for name, words in LEFT_OUT.items():
        with tempfile.TemporaryDirectory() as folder:
            train_with(inputs_kept(words), folder)
            bot = f"{folder}(depth=1) as learner"
            row(name, win_rate("jackpot", bot, "expert", 1, {}, 40_000))
