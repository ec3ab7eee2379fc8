"""Games that a network plays to learn from, and what it should have said of each position."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skipbo_sim.bots.network.examples import Example, TrainingBuffer, recorder
from skipbo_sim.bots.network.features import NO_INPUT
from skipbo_sim.bots.network.files import aligned
from skipbo_sim.bots.network.parameters import parameters_of
from skipbo_sim.bots.network.values import VALUE_SCALE
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.engine.contract import MOST_SEATS, NOBODY, is_among_winners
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
_STRAYING = 0.01  # So the network learns what moves are worth that it never makes.
_ONE_FORGOTTEN_IN = 13  # So it can also judge a position that comes without its history.
_BySeat = layout(blended=(float, MOST_SEATS), result=(float, MOST_SEATS))


@functools.cache
def _compiled_targets(kind: Layout) -> Callable[..., int]:
    def set_targets(examples: ArrayOf[Example], winners: Array, sides: int, of_result: int) -> int:
        """So many percent of each target are the result."""
        later, game = scratch(_BySeat), NOBODY
        for place in range(len(examples) - 1, -1, -1):
            example = examples[place]
            if example.game != game:
                game = example.game
                for seat in range(MOST_SEATS):  # An unfinished game is a loss for everybody.
                    has_won = is_among_winners(seat, winners[game], sides)
                    later.blended[seat] = later.result[seat] = has_won
            blended = later.blended[example.seat] - example.luck
            later.blended[example.seat] = example.chance + _LAMBDA * (blended - example.chance)
            later.result[example.seat] -= example.luck
            example.target = blended + of_result / 100 * (later.result[example.seat] - blended)
        return 0

    return entry(set_targets, ArrayType(kind), ArrayType(np.int32), int, int).call


class Played(NamedTuple):
    examples: Array  # Without their targets.
    winners: Array  # By game.


@dataclass(frozen=True)
class Practice:
    """How the learner plays for a while. It is the plans' first bot."""

    supervisor: Supervisor
    rows: Array  # The network, frozen.
    teaching: float  # The share of moves that are left to the teacher.
    error: float  # The most by which it misjudges a line, in log odds.

    def play(self, plan: Plan, deals: range) -> Played:
        """One game of each deal, with the bots one seat further on each time."""
        rows = aligned(self.rows)  # They may have come from another machine.
        places = (np.array(deals)[:, None, None] + np.arange(plan.players)) % plan.players
        batch = batch_of(plan, deals.start, np.array(plan.lineup, np.uint8)[places])
        buffer, parameters = blank(TrainingBuffer), parameters_of(batch.bots[0])
        bot, parameters["buffer"] = network_bot(plan.game), buffer.ctypes.data
        bot.write_addresses(batch.bots[0], [rows])
        kinds, error = recorder(bot.model), int(self.error * VALUE_SCALE)
        room = _USUAL_MOVES * batch.games
        while room > buffer["room"]:
            examples, trails = np.empty(room, kinds.example), np.zeros(MOST_SEATS, kinds.trail)
            addresses = batch.control.ctypes.data, trails.ctypes.data
            buffer[()] = examples.ctypes.data, room, 0, *addresses, self.teaching, _STRAYING, error
            self.supervisor.play(plan, batch)
            room = int(buffer["count"])
        return Played(examples[:room], np.ascontiguousarray(batch.columns["winner"]))


def with_targets(plan: Plan, shares: Sequence[Played]) -> Array:
    """The examples of some deals, which may have been played a few at a time."""
    examples, winners = shares[0]
    if shares[1:]:
        examples, winners = (np.concatenate(parts) for parts in zip(*shares, strict=True))
        firsts = np.cumsum([0, *(len(share.winners) for share in shares[:-1])], dtype=np.int16)
        examples["game"] += firsts.repeat([len(share.examples) for share in shares])
    model, learners = network_bot(plan.game).model, len(winners) * plan.lineup.count(0)
    of_result = min(100, round(100 * model.weight_of_result * learners / max(len(examples), 1)))
    _compiled_targets(examples.dtype)(examples, winners, plan.sides, of_result)
    forgetting = examples["active"][::_ONE_FORGOTTEN_IN]
    forgetting[np.isin(forgetting, model.features.of_the_past, kind="table")] = NO_INPUT
    return examples
