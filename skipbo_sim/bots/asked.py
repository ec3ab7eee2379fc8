"""The built-in bots that users' bots ask for moves."""

import functools

from skipbo_sim.bots.players import built_in, lasting_address, name_and_parameters
from skipbo_sim.engine.game import Game


@functools.cache
def load_built_in(game: Game, text: str) -> int:
    """See `Game.load_bot`. All spellings of one bot get the same address."""
    return lasting_address(game, built_in(game, *name_and_parameters(text)))
