"""Finding a user's bot again, to replay a stored run.

A run keeps a bot's digest, never its code or its path, so a stranger's run can't start any code
that this user has not already chosen to play.
"""

import sys
from dataclasses import replace
from types import FunctionType
from typing import Any

from skipbo_sim.bots.own.files import bot_in_file
from skipbo_sim.bots.own.notes import is_a_digest, noted
from skipbo_sim.bots.own.player import KNOWN, own_bot
from skipbo_sim.engine.game import Game
from skipbo_sim.support.errors import InputError, shown


def restore_own_bot(game: Game, identity: dict[str, Any]) -> Any:
    digest, name = str(identity["digest"]), str(identity.get("function"))
    if not is_a_digest(digest):
        raise InputError(f"The run's record of the bot {shown(name)} is damaged.")
    why = "a run doesn't keep a bot's code, and this bot was not played from a file here"
    try:
        in_notebook = getattr(sys.modules.get("__main__"), name, None)
        if digest not in KNOWN and isinstance(in_notebook, FunctionType):
            own_bot(in_notebook, {})
            why = "the function of that name, or something that it uses, has changed since"
        if digest not in KNOWN and (source := noted(digest)):
            bot_in_file(source, {})
            why = f"{source} has changed since, or was run by another version of Python"
    except InputError as error:
        why = str(error).rstrip(".")
    if digest not in KNOWN:
        function = name if name.isidentifier() else "NAME"
        raise InputError(
            f"The bot {shown(name)} can't play again: {why}. If you have its code as it was, and"
            " trust it, define the function in Python before you replay, or play it once:"
            f" skipbo-sim run --game {game.name} --bots FILE.py:{function} --games 1"
        )
    bot = replace(KNOWN[digest], function_name=name)
    return bot.with_parameters(identity.get("parameters", {}))
