"""Games that a network plays to learn from, and what it should have said of each position."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skipbo_sim.bots.network.examples import Example, TrainingBuffer, example_layout
from skipbo_sim.bots.network.master import MOST_SEATS, parameters_of
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.engine.contract import NOBODY, is_among_winners
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Layout, blank, layout
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import batch_of
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.support.arrays import Array

_USUAL_MOVES = 1024  # In a game. There is room for so many examples, and more is made if need be.
# TD(lambda): how much of a position's target comes from further on than the seat's next position.
_LAMBDA = 0.3
_BySeat = layout(target=(float, MOST_SEATS))


@functools.cache
def _compiled_targets(kind: Layout) -> Callable[..., int]:
    def set_targets(examples: ArrayOf[Example], winners: Array, sides: int) -> int:
        later, game = scratch(_BySeat).target, NOBODY
        for place in range(len(examples) - 1, -1, -1):
            example = examples[place]
            if example.game != game:
                game = example.game
                for seat in range(MOST_SEATS):  # An unfinished game is a loss for everybody.
                    later[seat] = is_among_winners(seat, winners[game], sides)
            example.target = later[example.seat]
            # From the best move's value, so that trying out a worse one is no loss.
            later[example.seat] = example.best + _LAMBDA * (example.target - example.chosen)
        return 0

    return entry(set_targets, ArrayType(kind), ArrayType(np.int32), int).call


@dataclass(frozen=True)
class Practice:
    """How the learner plays for a while. It is the plans' first bot."""

    supervisor: Supervisor
    rows: Array  # The network, frozen.
    teaching: float  # The share of moves that are left to the teacher.
    level: int

    def examples(self, plan: Plan, deals: range) -> Array:
        """One game of each deal, with the bots one seat further on each time."""
        places = (np.array(deals)[:, None, None] + np.arange(plan.players)) % plan.players
        batch = batch_of(plan, deals.start, np.array(plan.lineup, np.uint8)[places])
        buffer, parameters = blank(TrainingBuffer), parameters_of(batch.bots[0])
        bot, parameters["buffer"] = network_bot(plan.game), buffer.ctypes.data
        bot.write_addresses(batch.bots[0], [self.rows])
        parameters["settings"]["level"] = self.level
        room = _USUAL_MOVES * batch.games
        while room > buffer["room"]:
            examples = np.empty(room, example_layout(bot.model.features))
            buffer[()] = examples.ctypes.data, room, 0, batch.control.ctypes.data, self.teaching
            self.supervisor.play(plan, batch)
            room = int(buffer["count"])
        winners = np.ascontiguousarray(batch.columns["winner"])
        _compiled_targets(examples.dtype)(examples[:room], winners, plan.sides)
        return examples[:room]
