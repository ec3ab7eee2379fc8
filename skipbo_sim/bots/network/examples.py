"""What a bot records for `train`: the position that each of its moves led to, and its value.

Training moves a position's value towards that of the seat's next one. Most of the difference is
luck, so an estimate of the luck is recorded too, and subtracted. It averages zero, so the network
learns the same values from fewer games.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from skipbo_sim.bots.network.features import BLOCK, block_of
from skipbo_sim.bots.network.lines import Choice
from skipbo_sim.bots.network.lookahead import value_of_trial
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.values import chance_of
from skipbo_sim.engine.loop import Control
from skipbo_sim.engine.streams import Stream, below, fraction
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Float32, Int16, Layout, Record, UInt16, layout
from skipbo_sim.native.stubs import zero
from skipbo_sim.native.vectors import load, store

_OTHER_DEALS = 6  # The cards that came up are compared with so many other draws.


class Example(Record):
    active: Annotated[ArrayOf[UInt16], 0]  # The real record, `Recorder.example`, has room.
    game: Int16  # Counted from the start of the batch.
    seat: Int16
    guess: Float32
    stakes: Float32
    chance: Float32  # Of winning, as the bot saw it.
    # What it gained by the seat's next example through luck, and through moves that were only
    # made to try them out.
    luck: Float32
    target: Float32  # What the network should have said. Worked out when the game is over.


class TrainingBuffer(Record):
    address: int  # Of an array of Example, which Python owns.
    room: int
    count: int  # Past `room`, examples are counted and lost, and the caller must start over.
    control: int  # The address of the batch's Control, which counts the games.
    trails: int  # The address of a `Recorder.trail` for each seat, which start as zeros.
    teaching: float  # The share of moves that are left to the teacher,
    straying: float  # and of those that are made at random.
    error: int  # See Choice.


class _Unseen(Record):
    copies: Annotated[ArrayOf[int], 32]


class Recorder(NamedTuple):
    example: Layout
    trail: Layout  # What is kept of a seat's last move.
    # (buffer, space, stream): before a choice, account for what has happened by chance.
    note_luck: Callable[[TrainingBuffer, Any, Stream], None]
    # (buffer, space, choice, whether to learn from it): its position is `space.trial`, just valued.
    note_move: Callable[[TrainingBuffer, Any, Choice, bool], None]
    lose_trail: Callable[[TrainingBuffer, int], None]  # (buffer, seat): it moves unrecorded.


@inlined
def _games_played(buffer: TrainingBuffer) -> int:
    return records_at(buffer.control, 1, Control)[0].games


@inlined
def _nth_card(unseen: _Unseen, nth: int) -> int:
    card = 1
    while nth >= unseen.copies[card]:
        nth, card = nth - unseen.copies[card], card + 1
    return card


@functools.cache
def recorder(model: Model) -> Recorder:
    example_layout = layout(**Example._fields() | {"active": (UInt16, model.features.places)})
    # Its game and its example are counted from 1, so that zeros are none.
    trail_layout = layout(game=int, example=int, is_unbroken=bool, last=model.position)
    veil, take_in = model.unveiling or (zero, zero)
    between_rounds, position_layout = model.between_rounds or zero, model.position
    seats = model.engine.max_seats

    @inlined
    def trail_of(buffer: TrainingBuffer, seat: int) -> Any:
        trail = records_at(buffer.trails, seats, trail_layout)[seat]
        if trail.game != _games_played(buffer) + 1:
            trail.game, trail.example, trail.is_unbroken = _games_played(buffer) + 1, 0, False
        return trail

    @inlined
    def add_example(buffer: TrainingBuffer, space: Any, value: int) -> None:
        buffer.count += 1
        if buffer.count <= buffer.room:
            example = records_at(buffer.address, buffer.room, example_layout)[buffer.count - 1]
            active, seat = space.active, space.start.table.seat
            for nth in range(len(active.listed) // BLOCK):
                store(block_of(example.active, nth), load(block_of(active.listed, nth)))
            example.game, example.seat, example.luck = _games_played(buffer), seat, 0
            example.guess, example.stakes = active.guess, active.stakes
            example.chance, trail_of(buffer, seat).example = chance_of(value), buffer.count

    @compiled
    def share_out(buffer: TrainingBuffer, table: Any, luck: float) -> None:
        """What the mover's side gains, the others lose in proportion to their chances."""
        examples, others = records_at(buffer.address, buffer.room, example_layout), 1e-6
        mover, sides = int64(table.seat), int64(table.sides)
        for seat in range(int64(table.players)):
            if (seat - mover) % sides:
                last = trail_of(buffer, seat).example
                others += examples[last - 1].chance if last else 1 / sides
        for seat in range(int64(table.players)):
            last = trail_of(buffer, seat).example
            if last:
                example = examples[last - 1]
                share = example.chance * (table.players // sides) / others
                gain = -share * luck if (seat - mover) % sides else luck
                example.luck += gain

    @compiled
    def luck_of_the_cards(space: Any, last: Any, stream: Stream) -> float:
        veiled, unseen, left = scratch(position_layout), scratch(_Unseen), scratch(_Unseen)
        copy_record(veiled, space.start)
        clear_record(unseen)
        cards, total, usual = veil(veiled, last, unseen.copies), 0, 0.0
        if cards <= 0:
            return 0.0
        for card in range(1, len(unseen.copies)):
            total += unseen.copies[card]
        offset = fraction(stream)
        for deal in range(_OTHER_DEALS):
            copy_record(space.trial, veiled)
            copy_record(left, unseen)
            nth = int((deal + offset) * total / _OTHER_DEALS)  # The first cards are spread evenly.
            for taken in range(cards):
                card = _nth_card(
                    left, below(stream, total - taken) if taken else min(nth, total - 1)
                )
                left.copies[card] -= 1
                take_in(space.trial, card)
            usual += chance_of(value_of_trial(space)) / _OTHER_DEALS
        copy_record(space.trial, space.start)
        return chance_of(value_of_trial(space)) - usual

    @compiled
    def note_luck(buffer: TrainingBuffer, space: Any, stream: Stream) -> None:
        table = space.start.table
        trail = trail_of(buffer, table.seat)
        if trail.is_unbroken and not table.house.key:  # House rules may hand out other cards.
            share_out(buffer, table, luck_of_the_cards(space, trail.last, stream))
        copy_record(space.trial, space.start)
        if trail.example and between_rounds(space.trial, trail.last):
            add_example(buffer, space, value_of_trial(space))

    @compiled
    def note_move(buffer: TrainingBuffer, space: Any, choice: Choice, is_example: bool) -> None:
        table = space.start.table
        if choice.value != choice.highest:
            share_out(buffer, table, chance_of(choice.value) - chance_of(choice.highest))
        if is_example:
            add_example(buffer, space, choice.value)
        trail = trail_of(buffer, table.seat)
        copy_record(trail.last, space.trial)
        trail.is_unbroken = True

    @inlined
    def lose_trail(buffer: TrainingBuffer, seat: int) -> None:
        trail_of(buffer, seat).is_unbroken = False

    return Recorder(example_layout, trail_layout, note_luck, note_move, lose_trail)
