"""A user's bot asks built-in bots for their moves, or for a chance of winning.

An asked bot draws on the asker's random stream, so a bot that always follows it plays its very
games. It answers once for a move, and keeps its memory only if that answer is followed.

An `Answers` record holds one entry after another: the address of the LoadedBot, its move, the
length of its memory, and that memory.
"""

import ctypes
import functools
from typing import Any

from skipbo_sim.engine.agents import Agent, Answers, LoadedBot, ask, ask_chance
from skipbo_sim.engine.contract import LEGAL, Engine
from skipbo_sim.engine.events import Event, EventLog
from skipbo_sim.native.jit import ArrayType, Entry, entry, inlined
from skipbo_sim.native.memory import address_of, address_of_first, copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, offset_of

JUDGE = "master"  # Whose network gives `view.win_chance`.
_BOT, _MOVE, _LENGTH, _MEMORY = range(4)


def judge_at(depth: object) -> str:
    """Its name as a bot. A depth of 0 is the one at which it plays."""
    return f"{JUDGE}(depth={depth})" if depth else JUDGE


@inlined
def _place_of(answers: Answers, address: int) -> int:
    """Where that bot's entry is, or else the end."""
    place = 0
    while place < answers.size and answers.words[place + _BOT] != address:
        place += _MEMORY + answers.words[place + _LENGTH]
    return place


@inlined
def _answer(table: Any, hand: Any, agent: Agent, answers: Answers, address: int) -> int:
    place = _place_of(answers, address)
    if place < answers.size:
        return answers.words[place + _MOVE]
    asked, followed = scratch(Agent), agent.followed
    copy_record(asked.bot, records_at(address, 1, LoadedBot)[0])
    length, earlier = asked.bot.memory_words, _place_of(followed, address)
    is_kept = earlier < followed.size
    for word in range(length):
        asked.memory.words[word] = followed.words[earlier + _MEMORY + word] if is_kept else 0
    asked.stream.position, asked.stream.word = agent.stream.position, agent.stream.word
    asked.log_address = agent.log_address
    move = ask(table, hand, asked)
    agent.stream.position, agent.stream.word = asked.stream.position, asked.stream.word
    if place + _MEMORY + length <= len(answers.words):  # Or else the bot plans anew next time.
        its, answers.size = answers.words[place:], place + _MEMORY + length
        its[_BOT], its[_MOVE], its[_LENGTH] = address, move, length
        for word in range(length):
            its[_MEMORY + word] = asked.memory.words[word]
    return move


@inlined
def as_if_followed(asker: Agent, followed: Agent, address: int) -> None:
    """Asked now, the bot at that address goes on with the memory that it has in `followed`."""
    length, words = followed.bot.memory_words, asker.followed.words
    if address and _MEMORY + length <= len(words):
        words[_BOT], words[_LENGTH], asker.followed.size = address, length, _MEMORY + length
        for word in range(length):
            words[_MEMORY + word] = followed.memory.words[word]


def _answer_by_events(
    table: Any, hand: Any, agent: Agent, answers: Answers, address: int, events: ArrayOf[Event]
) -> int:
    log, own_log = scratch(EventLog), agent.log_address
    log.address, log.count = address_of_first(events), len(events)
    agent.log_address = address_of(log)
    move = _answer(table, hand, agent, answers, address)
    agent.log_address = own_log
    return move


def _keep_followed(agent: Agent, answers: Answers, move: int) -> int:
    place, size = 0, 0
    while place < answers.size:
        length = _MEMORY + answers.words[place + _LENGTH]
        if length > _MEMORY and answers.words[place + _MOVE] == move:
            for word in range(length):
                agent.followed.words[size + word] = answers.words[place + word]
            size += length
        place += length
    agent.followed.size = size
    return move


@functools.cache
def answering(engine: Engine) -> Entry:
    """(table, hand, agent, this move's answers, a LoadedBot's address): that bot's move."""
    return entry(_answer, engine.table, engine.hand, Agent, Answers, int)


@functools.cache
def answering_by_events(engine: Engine) -> Entry:
    """The same for a bot that `reads_log`, with the events that the asker has seen."""
    takes = engine.table, engine.hand, Agent, Answers, int, ArrayType(Event)
    return entry(_answer_by_events, *takes)


@functools.cache
def reads_log(address: int) -> bool:
    """Of a LoadedBot that is kept for the life of the process."""
    return ctypes.c_bool.from_address(address + offset_of(LoadedBot.dtype, "reads_log")).value


@functools.cache
def following() -> Entry:
    """(agent, this move's answers, the move that it makes): that move."""
    return entry(_keep_followed, Agent, Answers, int)


@functools.cache
def judging(engine: Engine) -> Entry:
    """(table, hand, a LoadedBot's address, a move): as `ask_chance`, or minus the move's fault."""
    fault = engine.fault

    def judge(table: Any, hand: Any, address: int, move: int) -> int:
        broken = fault(table, hand, move)
        if broken != LEGAL:
            return -broken
        return ask_chance(table, hand, records_at(address, 1, LoadedBot)[0], move)

    return entry(judge, engine.table, engine.hand, int, int)
