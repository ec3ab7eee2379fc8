"""The `master` bot of any game: it makes the move whose line its network values highest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from skipbo_sim.bots.network.examples import TrainingBuffer, add_example, example_layout
from skipbo_sim.bots.network.levels import TOP_LEVEL, Ladder, LoadedRung, with_levels
from skipbo_sim.bots.network.lookahead import (
    MAX_DEPTH,
    GameCode,
    Line,
    list_moves,
    lookahead,
    no_line_yet,
)
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.transpositions import TranspositionTable
from skipbo_sim.bots.network.values import VALUE_SCALE, chance_of
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, ask, policy_of, take_seat
from skipbo_sim.engine.contract import DRAWS, GOES_ON, WINS_ROUND
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.engine.streams import below, fraction
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import address_of, copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.support.arrays import Array

MOST_SEATS = 10


class Settings(SettingsRecord):
    depth = option(3, "Moves that it looks ahead within its turn", 1, MAX_DEPTH)
    level = option(TOP_LEVEL, "Strength: lower levels make a person's mistakes", 1, TOP_LEVEL)


class Parameters(Record):
    settings: Settings
    code: GameCode
    networks: Annotated[ArrayOf[int], MOST_SEATS + 1]  # Addresses, by the number of sides.
    buffer: int  # The address of a TrainingBuffer in training, and otherwise 0.
    rung: LoadedRung


class _GoingOut(Record):
    """In the bot's memory, after the teacher's. The rest of such a turn needs no more thought."""

    turn: int  # One more than `table.turns`, in a turn in which the teacher's plan goes out.


_GOING_OUT_BYTES = _GoingOut.dtype.itemsize


@dataclass(frozen=True, kw_only=True)
class NetworkBot(Bot):
    model: Model
    shipped: Path  # A folder of trained networks.
    ladder: Ladder

    def write_addresses(self, record: Array, networks: Sequence[Array]) -> None:
        """`networks` has rows of one width by number of players, or for all. Keep them alive."""
        (units,) = {rows.shape[1] for rows in networks}
        parameters = parameters_of(record)
        parameters["code"] = tuple(one.address for one in lookahead(self.model).load_code(units))
        parameters["networks"] = [rows.ctypes.data for rows in networks]


def parameters_of(record: Array) -> Array:
    """The Parameters in a LoadedBot record, to change in place."""
    return np.ndarray((), Parameters.dtype, record["parameters"]["words"].data)


@inlined
def _most_error(level: int) -> int:
    """How far training may misjudge a move, in log odds: 0.02 one level down, 1.6 at level 1."""
    return (TOP_LEVEL - level) ** 2 * VALUE_SCALE // 50


@inlined
def _no_move(move: int) -> bool:
    return False


def _chooser(model: Model) -> Callable[[Any, Any, Agent], int]:
    space_layout, _, begin, after, search, through, along = lookahead(model)
    is_worth_trying, has_keys = model.is_worth_trying, model.key_of is not None
    is_left_to_teacher, teacher_memory = model.is_left_to_teacher, model.teacher.memory_words
    has_long_turns, opens_a_turn = model.opens_a_turn is not None, model.opens_a_turn or _no_move
    chance_of_game = model.chance_of_game

    @inlined
    def in_steps(table: Any, value: int) -> int:
        return int(chance_of_game(table, chance_of(value)) * CHANCE_STEPS)

    example = example_layout(model.features)

    @compiled
    def teachers_move(table: Any, hand: Any, agent: Agent, teacher: Agent) -> int:
        """The teacher's memory is kept in the agent's, so that its plan lasts for the turn."""
        copy_record(teacher.bot, policy_of(agent.bot))
        copy_record(teacher.stream, agent.stream)
        for word in range(teacher_memory):
            teacher.memory.words[word] = agent.memory.words[word]
        move = ask(table, hand, teacher)
        copy_record(agent.stream, teacher.stream)
        for word in range(teacher_memory):
            agent.memory.words[word] = teacher.memory.words[word]
        return move

    @compiled
    def value_of_move(space: Any, agent: Agent, move: int, depth: int, with_teacher: bool) -> int:
        """Of the best line that starts with it."""
        if not (has_long_turns and with_teacher):
            return through(space, move, depth)
        teacher = scratch(Agent)
        take_seat(teacher, policy_of(agent.bot), 0, 0, 0)
        value = along(space, teacher, move)
        if space.trial.outcome in (DRAWS, WINS_ROUND):
            return value
        return max(value, through(space, move, depth))

    @inlined
    def weigh_moves(space: Any, agent: Agent, settings: Settings, made: Line) -> int:
        """Improve on `made`, and return the best value. In training, that may be missed."""
        start, depth = space.start, int64(settings.depth)
        is_training = read_as(agent.bot.parameters, Parameters).buffer != 0
        error = _most_error(settings.level) * is_training
        if not error:
            search(space, depth, made)
            if not has_long_turns:
                return made.value
        best, highest = made.value, made.value + below(agent.stream, error)
        for move in space.of_start.moves[: list_moves(space, start, space.of_start)]:
            opens = opens_a_turn(int64(move))
            if opens or (error and (is_worth_trying(start, int64(move)) or start.tries_all)):
                value = value_of_move(space, agent, int64(move), depth, opens)
                best, seems = max(best, value), value + below(agent.stream, error)
                if seems > highest:
                    made.first, made.value, highest = move, value, seems
        return best

    @inlined
    def keep_example(
        buffer: TrainingBuffer, space: Any, agent: Agent, made: Line, best: int
    ) -> None:
        after(space, made.first)
        if has_long_turns and space.trial.outcome == DRAWS:
            value_of_move(space, agent, made.first, 1, True)
        if not has_long_turns or space.trial.outcome != GOES_ON:
            add_example(buffer, example, space.active, space.start.table.seat, made.value, best)

    @compiled
    def choose_by_network(table: Any, hand: Any, agent: Agent) -> int:
        parameters, space = read_as(agent.bot.parameters, Parameters), scratch(space_layout)
        teacher, made, question = scratch(Agent), scratch(Line), agent.bot.question
        own_memory = address_of(agent.memory) + 8 * teacher_memory
        going_out = records_at(own_memory, 1, _GoingOut)[0]
        goes_out = has_long_turns and going_out.turn == table.turns + 1
        if not question and (goes_out or is_left_to_teacher(table, hand)):
            return teachers_move(table, hand, agent, teacher)
        begin(space, table, hand, parameters.code, parameters.networks[table.sides])
        if has_keys and parameters.settings.depth > 1 and not parameters.buffer:
            space.transpositions = own_memory + _GOING_OUT_BYTES
        if question > 0:
            depth = int64(parameters.settings.depth)
            return in_steps(table, value_of_move(space, agent, question, depth, True))
        buffer, is_settled, taught = records_at(parameters.buffer, 1, TrainingBuffer)[0], False, 0
        if parameters.buffer and buffer.teaching:
            is_settled = fraction(agent.stream) < buffer.teaching
        no_line_yet(made)
        if is_settled or has_long_turns:
            made.first = taught = teachers_move(table, hand, agent, teacher)
            made.value = along(space, teacher, taught) if has_long_turns else after(space, taught)
            if space.trial.outcome == WINS_ROUND:
                is_settled, is_sure = True, not (table.house.key or parameters.buffer or question)
                going_out.turn = (table.turns + 1) * is_sure
        best = made.value if is_settled else weigh_moves(space, agent, parameters.settings, made)
        for word in range(teacher_memory * (made.first != taught)):
            agent.memory.words[word] = 0
        if parameters.buffer:
            keep_example(buffer, space, agent, made, best)
        return in_steps(table, best) if question else made.first

    return choose_by_network


def master_bot(model: Model, shipped: Path, ladder: Ladder) -> NetworkBot:
    table_bytes = TranspositionTable.dtype.itemsize * (model.key_of is not None)
    return NetworkBot(
        "master",
        "Taught itself by playing. A small network values the positions that its moves lead to.",
        with_levels(_chooser(model), ladder, Parameters, model.teacher.memory_words),
        options_of(Settings),
        8 * model.teacher.memory_words + _GOING_OUT_BYTES + table_bytes,
        model.teacher,
        remake=lambda engine, referee: master_bot(model.under(engine, referee), shipped, ladder),
        model=model,
        shipped=shipped,
        ladder=ladder,
    )
