"""What a bot is, and what it is handed besides its view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from skipbo_sim.core.jit import inlined
from skipbo_sim.core.options import Option
from skipbo_sim.core.records import Record, copy_record, layout
from skipbo_sim.core.streams import FIRST_BOT, STREAM, start_at, stream_start

MEMORY_WORDS = 512

# Which bot this is. It reads its parameters with `read_as(mind.bot.parameters, ITS_LAYOUT)`.
BOT = layout(address=np.int64, memory_words=np.int64, parameters=layout(words=(np.int64, 30)))
# A bot in its seat, for one game. `read_as(mind.memory, ITS_LAYOUT)` gives its memory names.
MIND = layout(bot=BOT, stream=STREAM, memory=layout(words=(np.int64, MEMORY_WORDS)))
Mind: TypeAlias = Record


@dataclass(frozen=True)
class Bot:
    """A built-in bot. `choose(table, hand, mind)` is compiled, and returns a move."""

    name: str
    summary: str
    choose: Callable[[Record, Record, Mind], int]
    parameters: tuple[Option, ...] = ()
    memory_bytes: int = 0  # How much of its memory is cleared before each game.
    # A bot that this one asks for moves. Its address is put in the last word of the parameters.
    policy: "Bot | None" = None

    @property
    def memory_words(self) -> int:
        return -(-self.memory_bytes // 8)


@inlined
def take_seat(mind: Mind, bot: Record, seed: int, deal: int, seat: int) -> None:
    copy_record(mind.bot, bot)
    start_at(mind.stream, stream_start(seed, deal, FIRST_BOT + seat))
    for word in range(bot.memory_words):
        mind.memory.words[word] = 0


def call_at(context: Any, builder: Any, address: Any, takes: Any, values: Any) -> Any:
    """For an intrinsic: call the entry at `address`, and pass on its exceptions."""
    calls = context.call_conv
    callee = builder.inttoptr(address, calls.get_function_type(types.int64, takes).as_pointer())
    status, result = calls.call_function(builder, callee, types.int64, takes, values)
    with cgutils.if_unlikely(builder, status.is_error):
        calls.return_status_propagate(builder, status)
    return result


@intrinsic
def ask(_: Any, table: Any, hand: Any, mind: Any, address: Any) -> Any:
    """In compiled code: the move of the bot whose code is at `address`. Exceptions pass through.

    Calling by address lets one compiled loop serve every bot, users' own included.
    """
    takes = (table, hand, mind)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_at(context, builder, args[3], takes, args[:3])

    return types.int64(*takes, types.int64), build
