"""`master` below its top level: each turn is played by a model of a person, by the teacher, or by
the network.

So its mistakes are a person's, and the lower levels stay as they are whatever the network learns.
The middle ones don't share the network's taste either, so `rate` can measure people against them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from skipbo_sim.engine.agents import Agent, LoadedBot, ask, policy_of, take_seat
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import Record
from skipbo_sim.native.stubs import never

TOP_LEVEL = 10


class Rung(NamedTuple):
    """One level. Of 100 turns, the person plays those that the other two leave."""

    person: str  # See bots/people.py.
    traits: Mapping[str, object]  # Those of its parameters that are changed.
    by_teacher: int = 0
    by_network: int = 0


@dataclass(frozen=True)
class Ladder:
    rungs: tuple[Rung, ...]  # From level 1 to the one below the top.
    # (table, move): whether it would look senseless, though it may have a point.
    looks_senseless: Callable[[Any, int], bool] = never

    def rung_for(self, parameters: Mapping[str, Any]) -> Rung | None:
        level = parameters.get("level", TOP_LEVEL)
        return self.rungs[level - 1] if level < TOP_LEVEL else None


class LoadedRung(Record):
    """All zeros at the top level."""

    person: int  # The address of a LoadedBot.
    by_teacher: int
    by_network: int


@inlined
def _as_its_teacher(table: Any, hand: Any, agent: Agent) -> int:
    own = scratch(LoadedBot)
    copy_record(own, agent.bot)
    copy_record(agent.bot, policy_of(own))
    move = ask(table, hand, agent)
    copy_record(agent.bot, own)
    return move


def with_levels(
    at_its_best: Callable[[Any, Any, Agent], int], ladder: Ladder, parameters: Any, plan_words: int
) -> Callable[[Any, Any, Agent], int]:
    """`parameters` is a record with a `rung`. The memory begins with the teacher's `plan_words`."""
    looks_senseless = ladder.looks_senseless

    @compiled
    def choose_at_its_level(table: Any, hand: Any, agent: Agent) -> int:
        rung = read_as(agent.bot.parameters, parameters).rung
        if not rung.person or agent.bot.question:
            return at_its_best(table, hand, agent)
        # The random stream is never advanced, so each move of a turn draws the same player and the
        # same lapses. Memory can't hold those: it is lost when a user's bot asks master.
        person, stream = scratch(Agent), scratch(Stream)
        copy_record(stream, agent.stream)
        bot = records_at(rung.person, 1, LoadedBot)[0]
        take_seat(person, bot, int64(stream.position), int64(table.turns), 0)
        lot, fallbacks = below(person.stream, 100), agent.fallbacks
        if lot < rung.by_network + rung.by_teacher:
            if lot < rung.by_network:
                move = at_its_best(table, hand, agent)
            else:
                move = _as_its_teacher(table, hand, agent)
            copy_record(agent.stream, stream)
            if agent.fallbacks == fallbacks and not looks_senseless(table, move):
                return move
            agent.fallbacks = fallbacks
        for word in range(plan_words):
            agent.memory.words[word] = 0
        move = ask(table, hand, person)
        if person.fallbacks:  # Only the network knows what house rules forbid.
            move = at_its_best(table, hand, agent)
            copy_record(agent.stream, stream)
        return move

    return choose_at_its_level
