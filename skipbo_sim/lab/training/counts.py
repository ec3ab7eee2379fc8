"""One bot's games against others, counted by block of deals, and its win rates from those."""

from collections.abc import Hashable

import numpy as np

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.support.arrays import Array

# The columns. LUCK is in steps, and is there only if the plan has luck.
WINS, GAMES, UNFINISHED, LUCK = range(4)
BLOCKS = 128


def count(blocks: int, per_deal: int, plan: Plan, batch: Batch) -> Array:
    """For the plan's first bot. Each deal stands for `per_deal` games, however many it has."""
    unfinished = batch.unfinished * per_deal // plan.games_per_deal
    columns = [batch.wins_by_bot[:, 0], np.full_like(unfinished, per_deal), unfinished]
    if plan.has_luck:
        columns.append(np.rint(batch.luck_by_bot[:, 0] * LUCK_STEPS).astype(np.int64))
    return folded(np.column_stack(columns), blocks, batch.first_deal)


def has_luck(counts: Array) -> bool:
    return np.shape(counts)[-1] > LUCK


def luck_in(counts: Array, is_asked: bool) -> Array:
    """What is to be taken out of the wins. The choice is one for all that was counted."""
    if not has_luck(counts):
        return np.zeros(counts.shape[:-1])
    luck = counts[..., LUCK] / LUCK_STEPS
    return luck_to_take_out(counts[..., WINS], luck, counts[..., GAMES], is_asked)


def win_rates(counts: Array, luck: Array, seed: Hashable, deals: int) -> Ratio:
    return win_rate(counts[..., WINS], luck, counts[..., GAMES], seed, deals)
