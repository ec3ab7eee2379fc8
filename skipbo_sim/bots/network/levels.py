"""`master` below its top level: some of its turns, or all, are played by a model of a person.

So its mistakes are that model's, and the lower levels stay as they are whatever the network learns.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from skipbo_sim.engine.agents import Agent, LoadedBot, ask, take_seat
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import Record

TOP_LEVEL = 10


class Rung(NamedTuple):
    """One level."""

    person: str  # A model of a person: see bots/people.py.
    traits: Mapping[str, object]  # Those of its parameters that are changed.
    attention: int = 0  # In so many turns of 100, the network plays.


@inlined
def _never(table: Any, move: int) -> bool:
    return False


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]  # From level 1 to the one below the top.
    # (table, move): whether the network's move would look senseless, though it may have a point.
    looks_senseless: Callable[[Any, int], bool] = _never

    def rung_for(self, parameters: Mapping[str, Any]) -> Rung | None:
        level = parameters.get("level", TOP_LEVEL)
        return self.rungs[level - 1] if level < TOP_LEVEL else None


class Lapses(Record):
    """A Rung in the bot's parameters. All zeros at the top level."""

    person: int  # The address of a LoadedBot.
    attention: int


def with_lapses(
    at_its_best: Callable[[Any, Any, Agent], int], ladder: Ladder, parameters: Any, plan_words: int
) -> Callable[[Any, Any, Agent], int]:
    """`parameters` is a record with `lapses`. The memory begins with `plan_words` of plans."""
    looks_senseless = ladder.looks_senseless

    @compiled
    def choose_at_its_level(table: Any, hand: Any, agent: Agent) -> int:
        lapses = read_as(agent.bot.parameters, parameters).lapses
        person, stream = scratch(Agent), scratch(Stream)
        has_lapses = lapses.person != 0 and not agent.bot.question
        if has_lapses:
            # Each move of a turn makes the same draws, so a lapse lasts the turn without a memory.
            copy_record(stream, agent.stream)
            bot = records_at(lapses.person, 1, LoadedBot)[0]
            take_seat(person, bot, int64(stream.position), int64(table.turns), 0)
            if below(person.stream, 100) >= lapses.attention:
                return ask(table, hand, person)
        move = at_its_best(table, hand, agent)
        if not has_lapses:
            return move
        copy_record(agent.stream, stream)
        if not looks_senseless(table, move):
            return move
        for word in range(plan_words):
            agent.memory.words[word] = 0
        return ask(table, hand, person)

    return choose_at_its_level
