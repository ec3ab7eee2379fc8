"""How `master` chooses and judges moves by its network."""

from collections.abc import Callable
from typing import Any

from skipbo_sim.bots.network.examples import TrainingBuffer, recorder
from skipbo_sim.bots.network.lines import Choice, Plan, nothing_chosen, prefers, search_for
from skipbo_sim.bots.network.lookahead import list_moves, lookahead
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.parameters import Parameters, network_at, notes_of
from skipbo_sim.bots.network.values import VALUE_SCALE, chance_of
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, ask, policy_of, take_seat
from skipbo_sim.engine.contract import DRAWS, GOES_ON, WINS_ROUND
from skipbo_sim.engine.streams import below, fraction, random_word, start_at
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, records_at, scratch
from skipbo_sim.native.stubs import never

_JUST_BELOW = VALUE_SCALE // 10_000


def chooser(model: Model) -> Callable[[Any, Any, Agent], int]:
    space_layout, _, begin, after, along = lookahead(model)
    search, through, follows = search_for(model)
    _, _, note_luck, note_move, lose_trail = recorder(model)
    is_worth_trying, chance_of_game = model.is_worth_trying, model.chance_of_game
    is_left_to_teacher, teacher_memory = model.is_left_to_teacher, model.teacher.memory_words
    has_long_turns, opens_a_turn = model.opens_a_turn is not None, model.opens_a_turn or never

    @inlined
    def in_steps(table: Any, value: int) -> int:
        return int(chance_of_game(table, chance_of(value)) * CHANCE_STEPS)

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
    def with_teachers_turn(space: Any, agent: Agent, move: int) -> int:
        teacher = scratch(Agent)
        take_seat(teacher, policy_of(agent.bot), 0, 0, 0)
        return along(space, teacher, move)

    @compiled
    def value_of_move(space: Any, agent: Agent, move: int, depth: int) -> int:
        """The value of the best line that starts with the move."""
        if not has_long_turns:
            return through(space, move, depth)
        value = with_teachers_turn(space, agent, move)
        if space.trial.outcome in (DRAWS, WINS_ROUND):
            return value
        return max(value, through(space, move, depth))

    @compiled
    def weigh_moves(space: Any, agent: Agent, depth: int, choice: Choice, plan: Plan) -> None:
        search(space, depth, choice, plan)
        if not has_long_turns:
            return
        for move in space.of_start.moves[: list_moves(space, space.start, space.of_start)]:
            if opens_a_turn(int64(move)) and prefers(
                choice, with_teachers_turn(space, agent, int64(move))
            ):
                choice.first, plan.count = move, 0

    @compiled
    def judge_move(space: Any, agent: Agent, move: int, depth: int) -> int:
        """Its value. A move that play never tries stays below the best: training seldom saw it."""
        value, start = value_of_move(space, agent, move, depth), space.start
        list_moves(space, start, space.of_start)
        if is_worth_trying(start, move) or start.tries_all or opens_a_turn(move):
            return value
        choice = scratch(Choice)
        nothing_chosen(choice)
        weigh_moves(space, agent, depth, choice, scratch(Plan))
        return min(value, value_of_move(space, agent, choice.first, depth) - _JUST_BELOW)

    @compiled
    def practise(buffer: TrainingBuffer, space: Any, agent: Agent, choice: Choice) -> None:
        """Record the move that was chosen, or now and then a random one in its place."""
        if fraction(agent.stream) < buffer.straying:
            count = list_moves(space, space.start, space.of_start)
            choice.first = space.of_start.moves[below(agent.stream, count)]
            choice.value = value_of_move(space, agent, choice.first, int64(1))
        after(space, choice.first)
        if has_long_turns and space.trial.outcome == DRAWS:
            with_teachers_turn(space, agent, choice.first)
        is_mid_turn = has_long_turns and space.trial.outcome == GOES_ON
        note_move(buffer, space, choice, not (is_mid_turn or space.trial.wins_by_chance > 0))

    @compiled
    def choose_by_network(table: Any, hand: Any, agent: Agent) -> int:
        parameters, space = read_as(agent.bot.parameters, Parameters), scratch(space_layout)
        teacher, choice, question = scratch(Agent), scratch(Choice), agent.bot.question
        notes, is_training = notes_of(agent, teacher_memory), parameters.buffer != 0
        buffer = records_at(parameters.buffer, 1, TrainingBuffer)[0]
        goes_out = has_long_turns and notes.going_out == table.turns + 1
        if not question and (goes_out or is_left_to_teacher(table, hand)):
            if is_training:
                lose_trail(buffer, int64(table.seat))
            return teachers_move(table, hand, agent, teacher)
        begin(space, table, hand, parameters.code, network_at(parameters, table))
        depth, is_settled, taught = int64(parameters.settings.depth), False, 0
        if question > 0:
            return in_steps(table, judge_move(space, agent, question, depth))
        nothing_chosen(choice)
        choice.is_value_wanted = has_long_turns or question != 0 or is_training
        if is_training:
            note_luck(buffer, space, agent.stream)
            start_at(choice.stream, random_word(agent.stream))
            choice.error, is_settled = buffer.error, fraction(agent.stream) < buffer.teaching
        if not follows(space, choice, notes.plan):
            if is_settled or has_long_turns:
                choice.first = taught = teachers_move(table, hand, agent, teacher)
                value = along(space, teacher, taught) if has_long_turns else after(space, taught)
                prefers(choice, value - 1)  # In a tie its own line wins, which is then a plan.
                if space.trial.outcome == WINS_ROUND:
                    is_settled, is_sure = True, not (table.house.key or is_training or question)
                    notes.going_out, notes.planned_at = (table.turns + 1) * is_sure, table.moves + 1
            if not is_settled:
                weigh_moves(space, agent, depth, choice, notes.plan)
        if is_training:
            practise(buffer, space, agent, choice)
        for word in range(teacher_memory * (choice.first != taught)):
            agent.memory.words[word] = 0
        return in_steps(table, choice.highest) if question else choice.first

    return choose_by_network
