"""Bots in files, named as `mybot.py:name`."""

from collections.abc import Mapping
from dataclasses import replace

from skipbo_sim.bots.own.notes import keep_note
from skipbo_sim.bots.own.player import OwnBot, own_bot
from skipbo_sim.native.user_code.files import contents_of, functions_of, python_file
from skipbo_sim.support.errors import InputError, known_name


def bot_in_file(text: str, parameters: Mapping[str, object]) -> OwnBot:
    file, _, name = (piece.strip() for piece in text.rpartition(":"))
    if not name.isidentifier():  # No name, and any colon was a drive letter's.
        file, name = text.strip().removesuffix(":"), ""
    path = python_file(
        file,
        "A bot of your own is given as mybot.py:name.",
        "Save the bot in one, or pass the function itself in Python.",
    )
    contents = contents_of(path)
    functions = functions_of(contents)
    if not name:
        example = next(reversed(functions), "my_bot")
        raise InputError(f"Say which function of the file is the bot, as in {file}:{example}.")
    if name not in contents:
        name = known_name(f"function of {path.name}", name, functions)
    bot = own_bot(contents[name], parameters)
    keep_note(bot.digest, f"{path.resolve()}:{name}")
    return replace(bot, function_name=name, source=f"{file}:{name}")
