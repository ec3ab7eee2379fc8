"""The built-in bots that users' bots ask for moves."""

import functools

from skipbo_sim.bots.players import built_in, name_and_parameters
from skipbo_sim.engine.game import Game
from skipbo_sim.support.arrays import Array

# Compiled code holds their addresses, so they are kept for the life of the process.
_records: dict[tuple[Game, str], Array] = {}


@functools.cache
def load_built_in(game: Game, text: str) -> int:
    """See `Game.load_bot`. All spellings of one bot get the same address."""
    bot = built_in(game, *name_and_parameters(text))
    record: Array = _records.setdefault((game, bot.name), bot.record(game))
    return record.ctypes.data
