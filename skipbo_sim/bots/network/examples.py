"""What a bot records for `train`: the position that each of its moves led to, and its value."""

from typing import Annotated

from skipbo_sim.bots.network.features import BLOCK, ActiveFeatures, Features, block_of
from skipbo_sim.bots.network.values import chance_of
from skipbo_sim.engine.loop import Control
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.records import ArrayOf, Float32, Int16, Layout, Record, UInt16, layout
from skipbo_sim.native.vectors import load, store


class Example(Record):
    active: Annotated[ArrayOf[UInt16], 0]  # The real record, `example_layout`, has room.
    game: Int16  # Counted from the start of the batch.
    seat: Int16
    guess: Float32
    chosen: Float32  # The bot's chance of winning with the move that it made,
    best: Float32  # and with its best one. They differ when it tries something out.
    target: Float32  # What the network should have said. Worked out when the game is over.


def example_layout(features: Features) -> Layout:
    return layout(**Example._fields() | {"active": (UInt16, features.places)})


class TrainingBuffer(Record):
    address: int  # Of an array of Example, which Python owns.
    room: int
    count: int  # Past `room`, examples are counted and lost, and the caller must start over.
    control: int  # The address of the batch's Control, which counts the games.
    teaching: float  # The share of moves that are left to the teacher.


@inlined
def add_example(
    buffer: TrainingBuffer, kind: Layout, active: ActiveFeatures, seat: int, chosen: int, best: int
) -> None:
    buffer.count += 1
    if buffer.count <= buffer.room:
        example = records_at(buffer.address, buffer.room, kind)[buffer.count - 1]
        for nth in range(len(active.listed) // BLOCK):
            store(block_of(example.active, nth), load(block_of(active.listed, nth)))
        example.game, example.seat = records_at(buffer.control, 1, Control)[0].games, seat
        example.guess, example.chosen, example.best = (
            active.guess,
            chance_of(chosen),
            chance_of(best),
        )
