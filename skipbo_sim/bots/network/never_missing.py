"""`master` takes a sure win before it asks its network, and calls only that 100%."""

from collections.abc import Callable
from typing import Any

from skipbo_sim.bots.network.lookahead import lookahead, value_of_trial
from skipbo_sim.bots.network.model import Model
from skipbo_sim.bots.network.parameters import Parameters, network_at, notes_of
from skipbo_sim.bots.network.sure_wins import ANY_MOVE, LOSES, FoundWin, find_win
from skipbo_sim.bots.network.values import CERTAIN, chance_of
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent
from skipbo_sim.engine.contract import WINS
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, scratch
from skipbo_sim.native.stubs import never

_SHORT_OF_SURE = 1 - 1e-6  # Scales every other chance, so that only a sure win has 100%.


def never_missing(
    model: Model, by_network: Callable[[Any, Any, Agent], int]
) -> Callable[[Any, Any, Agent], int]:
    space_layout, begin = lookahead(model).space, lookahead(model).begin
    prize_of, as_won = model.sure_wins.prize_of, model.sure_wins.as_won
    staying_in, chance_of_game = model.sure_wins.staying_in, model.chance_of_game
    has_long_turns, opens_a_turn = model.opens_a_turn is not None, model.opens_a_turn or never
    teacher_memory = model.teacher.memory_words

    @inlined
    def value_of_winning(space: Any, table: Any, hand: Any, parameters: Parameters) -> int:
        """Of going out in this turn, by any line. `space.trial` is left as the position valued."""
        begin(space, table, hand, parameters.code, network_at(parameters, table))
        copy_record(space.trial, space.start)
        as_won(space.trial)
        return CERTAIN if prize_of(table) == WINS else value_of_trial(space)

    @compiled
    def answer(table: Any, hand: Any, agent: Agent) -> int:
        parameters, found = read_as(agent.bot.parameters, Parameters), scratch(FoundWin)
        move, prize = max(agent.bot.question, ANY_MOVE), prize_of(table)
        space = scratch(space_layout)
        if prize == LOSES:
            goes_out = move != ANY_MOVE and staying_in(table, hand, move) != move
            return 0 if goes_out else int(by_network(table, hand, agent) * _SHORT_OF_SURE)
        wins = find_win(parameters.sure_wins, table, hand, move, found)
        if wins and found.is_sure and prize == WINS:
            return CHANCE_STEPS
        value = value_of_winning(space, table, hand, parameters)
        won = chance_of_game(space.trial.table, chance_of(value)) * _SHORT_OF_SURE
        if wins:
            return int(won * CHANCE_STEPS)
        steps = int(by_network(table, hand, agent) * _SHORT_OF_SURE)
        most = max(0, int(won * _SHORT_OF_SURE * CHANCE_STEPS) - 1)
        is_too_high = steps > most and move != ANY_MOVE
        if is_too_high and find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), found):
            return most
        return steps

    @inlined
    def forget_plans(agent: Agent) -> None:
        for word in range(teacher_memory + 1):  # The last word is `Notes.going_out`.
            agent.memory.words[word] = 0

    @inlined
    def choose_in_a_long_turn(table: Any, hand: Any, agent: Agent, found: FoundWin) -> int:
        """The teacher's plan finds most ways out, and is quicker than the search."""
        parameters, prize = read_as(agent.bot.parameters, Parameters), prize_of(table)
        notes = notes_of(agent, teacher_memory)
        move = by_network(table, hand, agent)
        if prize == LOSES:
            if staying_in(table, hand, move) != move:
                forget_plans(agent)
            return staying_in(table, hand, move)
        has_plan = notes.going_out == table.turns + 1 or notes.planned_at == table.moves + 1
        if has_plan and not table.house.key:
            return move
        is_hopeless = notes.hopeless_turn == table.turns + 1 and not table.house.key
        if is_hopeless or not find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), found):
            notes.hopeless_turn = (table.turns + 1) * (not opens_a_turn(move))
        return move

    @compiled
    def choose(table: Any, hand: Any, agent: Agent) -> int:
        parameters, found = read_as(agent.bot.parameters, Parameters), scratch(FoundWin)
        if agent.bot.question:
            return answer(table, hand, agent)
        if parameters.buffer:  # Training skips the search, since the network misses few wins.
            return by_network(table, hand, agent)
        found.length = 0
        if has_long_turns:
            move = choose_in_a_long_turn(table, hand, agent, found)
            if not found.length:
                return move
        elif not find_win(parameters.sure_wins, table, hand, int64(ANY_MOVE), found):
            return by_network(table, hand, agent)
        forget_plans(agent)
        return int64(found.moves[0])

    return choose
