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
from skipbo_sim.bots.network.sure_wins import (
    ANY_MOVE,
    LOSES,
    Finding,
    SearchCode,
    find_win,
    searching,
)
from skipbo_sim.bots.network.transpositions import TranspositionTable
from skipbo_sim.bots.network.values import CERTAIN, VALUE_SCALE, chance_of
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, ask, policy_of, take_seat
from skipbo_sim.engine.contract import DRAWS, GOES_ON, WINS, WINS_ROUND
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import SettingsRecord, option, options_of
from skipbo_sim.engine.streams import below, fraction
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import address_of, copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.support.arrays import Array

MOST_SEATS = 10
_SHORT_OF_SURE = 1 - 1e-6  # Scales every other chance, so that only a sure win has 100%.


class Settings(SettingsRecord):
    depth = option(3, "Moves that it looks ahead within its turn", 1, MAX_DEPTH)
    level = option(TOP_LEVEL, "Strength: lower levels make a person's mistakes", 1, TOP_LEVEL)


class Parameters(Record):
    settings: Settings
    code: GameCode
    sure_wins: SearchCode
    networks: Annotated[ArrayOf[int], MOST_SEATS + 1]  # Addresses, by the number of sides.
    buffer: int  # The address of a TrainingBuffer in training, and otherwise 0.
    rung: LoadedRung


class _GoingOut(Record):
    """In the bot's memory, after the teacher's. The rest of such a turn needs no more thought."""

    turn: int  # One more than `table.turns`, in a turn in which the teacher's plan goes out.
    planned_at: int  # One more than `table.moves`, when that plan was last checked.
    hopeless_turn: int  # Like `turn`, for one with no way out and no card left to draw.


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
        parameters["sure_wins"] = tuple(one.address for one in searching(self.model.sure_wins))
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
                going_out.turn, going_out.planned_at = (table.turns + 1) * is_sure, table.moves + 1
        best = made.value if is_settled else weigh_moves(space, agent, parameters.settings, made)
        for word in range(teacher_memory * (made.first != taught)):
            agent.memory.words[word] = 0
        if parameters.buffer:
            keep_example(buffer, space, agent, made, best)
        return in_steps(table, best) if question else made.first

    return choose_by_network


def _never_missing(
    model: Model, by_network: Callable[[Any, Any, Agent], int]
) -> Callable[[Any, Any, Agent], int]:
    """A sure win goes before whatever the network says."""
    looking = lookahead(model)
    space_layout, begin, after = looking.space, looking.begin, looking.after
    prize_of, as_won = model.sure_wins.prize_of, model.sure_wins.as_won
    staying_in, chance_of_game = model.sure_wins.staying_in, model.chance_of_game
    has_long_turns, opens_a_turn = model.opens_a_turn is not None, model.opens_a_turn or _no_move
    teacher_memory, example = model.teacher.memory_words, example_layout(model.features)

    @inlined
    def value_of_winning(space: Any, table: Any, hand: Any, parameters: Parameters) -> int:
        """The same for every winning line. `space.trial` is left as the position valued."""
        begin(space, table, hand, parameters.code, parameters.networks[table.sides])
        copy_record(space.trial, space.start)
        as_won(space.trial)
        return CERTAIN if prize_of(table) == WINS else call_entry(space.code.value, (space,))

    @compiled
    def answer(table: Any, hand: Any, agent: Agent) -> int:
        parameters, finding = read_as(agent.bot.parameters, Parameters), scratch(Finding)
        move, prize, space = (
            max(agent.bot.question, ANY_MOVE),
            prize_of(table),
            scratch(space_layout),
        )
        if prize == LOSES:
            goes_out = move != ANY_MOVE and staying_in(table, hand, move) != move
            return 0 if goes_out else int(by_network(table, hand, agent) * _SHORT_OF_SURE)
        wins = find_win(parameters.sure_wins, table, hand, move, finding)
        if wins and finding.is_sure and prize == WINS:
            return CHANCE_STEPS
        value = value_of_winning(space, table, hand, parameters)
        won = chance_of_game(space.trial.table, chance_of(value)) * _SHORT_OF_SURE
        if wins:
            return int(won * CHANCE_STEPS)
        steps = int(by_network(table, hand, agent) * _SHORT_OF_SURE)
        most = max(0, int(won * _SHORT_OF_SURE * CHANCE_STEPS) - 1)
        is_too_high = steps > most and move != ANY_MOVE
        if is_too_high and find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), finding):
            return most
        return steps

    @compiled
    def keep_example(table: Any, hand: Any, parameters: Parameters, move: int) -> None:
        buffer, space = records_at(parameters.buffer, 1, TrainingBuffer)[0], scratch(space_layout)
        value = value_of_winning(space, table, hand, parameters)
        after(space, move)
        if not has_long_turns or space.trial.outcome != GOES_ON:
            add_example(buffer, example, space.active, table.seat, value, value)

    @inlined
    def forget_plans(agent: Agent) -> None:
        for word in range(teacher_memory + 1):  # And that the plan goes out.
            agent.memory.words[word] = 0

    @inlined
    def choose_in_a_long_turn(table: Any, hand: Any, agent: Agent, finding: Finding) -> int:
        """The teacher's plan finds most ways out, and is quicker than the search."""
        parameters, prize = read_as(agent.bot.parameters, Parameters), prize_of(table)
        notes = records_at(address_of(agent.memory) + 8 * teacher_memory, 1, _GoingOut)[0]
        buffer = records_at(parameters.buffer, 1, TrainingBuffer)[0]
        examples = buffer.count if parameters.buffer else 0
        move = by_network(table, hand, agent)
        if prize == LOSES:
            if staying_in(table, hand, move) != move:
                forget_plans(agent)
            return staying_in(table, hand, move)
        has_plan = notes.turn == table.turns + 1 or notes.planned_at == table.moves + 1
        if table.house.key or (parameters.buffer and prize == WINS):
            has_plan = False
        if has_plan:
            return move
        is_hopeless = notes.hopeless_turn == table.turns + 1 and not table.house.key
        if is_hopeless or not find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), finding):
            notes.hopeless_turn = (table.turns + 1) * (not opens_a_turn(move))
        elif parameters.buffer:
            buffer.count = examples
        return move

    @compiled
    def choose(table: Any, hand: Any, agent: Agent) -> int:
        parameters, finding = read_as(agent.bot.parameters, Parameters), scratch(Finding)
        if agent.bot.question:
            return answer(table, hand, agent)
        finding.length = 0
        if has_long_turns:
            move = choose_in_a_long_turn(table, hand, agent, finding)
            if not finding.length:
                return move
        elif not find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), finding):
            return by_network(table, hand, agent)
        forget_plans(agent)
        if parameters.buffer:
            keep_example(table, hand, parameters, int64(finding.moves[0]))
        return int64(finding.moves[0])

    return choose


def master_bot(model: Model, shipped: Path, ladder: Ladder) -> NetworkBot:
    table_bytes = TranspositionTable.dtype.itemsize * (model.key_of is not None)
    return NetworkBot(
        "master",
        "Taught itself by playing. A small network values the positions that its moves lead to.",
        with_levels(
            _never_missing(model, _chooser(model)), ladder, Parameters, model.teacher.memory_words
        ),
        options_of(Settings),
        8 * model.teacher.memory_words + _GOING_OUT_BYTES + table_bytes,
        model.teacher,
        remake=lambda engine, referee: master_bot(model.under(engine, referee), shipped, ladder),
        model=model,
        shipped=shipped,
        ladder=ladder,
    )
