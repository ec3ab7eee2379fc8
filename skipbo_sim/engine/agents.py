"""A bot as the move loop sees it: where its code is, and what it keeps during a game."""

from typing import Annotated, Any

from skipbo_sim.engine.streams import FIRST_BOT, Stream, start_at, stream_start
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import copy_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Record

MEMORY_WORDS = 512
ITS_OWN_MOVE = -1  # As a question: the chance with the move that the bot would make.
CHANCE_STEPS = 1 << 30  # A chance comes as a whole number of these.


class Parameters(Record):
    """Room for any bot's. It gets their names with `read_as(agent.bot.parameters, ItsRecord)`."""

    words: Annotated[ArrayOf[int], 30]


class Memory(Record):
    """Room for what a bot remembers. It too is given names with `read_as`."""

    words: Annotated[ArrayOf[int], MEMORY_WORDS]


class LoadedBot(Record):
    """A bot with its parameters. Addresses hold in this process only."""

    address: int  # Of its compiled `choose(table, hand, agent)`.
    own_address: int  # Under house rules, `address` leads to a check that calls this.
    policy_address: int  # Of the LoadedBot that it asks for moves, if there is one.
    memory_words: int  # How many are cleared before each game.
    reads_log: bool  # Whether it needs the game's events, so that the batch must keep them.
    # A bot with a network can be asked for a chance of winning instead: see `ask_chance`.
    question: int
    parameters: Parameters


class Answers(Record):
    """What other bots told a user's bot. See asking.py."""

    size: int
    words: Annotated[ArrayOf[int], 400]


class Agent(Record):
    """A bot in its seat, for one game."""

    bot: LoadedBot
    stream: Stream
    log_address: int  # Of the game's EventLog, where one is kept.
    fallbacks: int  # How many of its moves house rules have replaced.
    memory: Memory
    followed: Answers  # Those that its last move followed.


@inlined
def take_seat(agent: Agent, bot: LoadedBot, seed: int, deal: int, seat: int) -> None:
    copy_record(agent.bot, bot)
    start_at(agent.stream, stream_start(seed, deal, FIRST_BOT + seat))
    agent.log_address = agent.fallbacks = agent.followed.size = 0
    for word in range(bot.memory_words):
        agent.memory.words[word] = 0


@inlined
def policy_of(bot: LoadedBot) -> LoadedBot:
    return records_at(bot.policy_address, 1, LoadedBot)[0]


@inlined
def ask(table: Any, hand: Any, agent: Agent) -> int:
    """The agent's move. Whatever the bot raises passes through."""
    return call_entry(agent.bot.address, (table, hand, agent))


@inlined
def ask_chance(table: Any, hand: Any, bot: LoadedBot, move: int) -> int:
    """The mover's chance of winning with a legal move, in steps, by a bot that has a network."""
    judge = scratch(Agent)
    take_seat(judge, bot, 0, 0, 0)
    judge.bot.question = move
    return ask(table, hand, judge)
