"""Bots in files, named as `mybot.py:name`."""

import contextlib
import os
import runpy
import sys
import traceback
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import FunctionType
from typing import Any

from skipbo_sim.bots.own.notes import keep_note
from skipbo_sim.bots.own.player import OwnBot, own_bot
from skipbo_sim.native.user_code.snapshot import is_users
from skipbo_sim.support.errors import InputError, known_name, shown

_MODULE = "<bot file>"  # Not "__main__", so that a file's own experiments don't start.


def bot_in_file(text: str, parameters: Mapping[str, object]) -> OwnBot:
    file, _, name = (piece.strip() for piece in text.rpartition(":"))
    if not name.isidentifier():  # No name, and any colon was a drive letter's.
        file, name = text.strip().removesuffix(":"), ""
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (pathlib raises on an unknown user)
    contents = _run(path)
    functions = [
        key
        for key, value in contents.items()
        if isinstance(value, FunctionType) and value.__module__ == _MODULE
    ]
    if not name:
        example = next(reversed(functions), "my_bot")
        raise InputError(f"Say which function of the file is the bot, as in {file}:{example}.")
    if name not in contents:
        name = known_name(f"function of {path.name}", name, functions)
    bot = own_bot(contents[name], parameters)
    keep_note(bot.digest, f"{path.resolve()}:{name}")
    return replace(bot, function_name=name, source=f"{file}:{name}")


def _run(path: Path) -> dict[str, Any]:
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a name that is too long)
        raise InputError(
            f"There is no file {shown(str(path))} (looking from {Path.cwd()})."
            " A bot of your own is given as mybot.py:name."
        )
    if path.suffix.lower() != ".py":
        raise InputError(
            f"{path} is not a .py file. Save the bot in one, or pass the function itself in Python."
        )
    folder, loaded = str(path.resolve().parent), set(sys.modules)
    sys.path.insert(0, folder)  # As for a script, so that it can import its neighbours.
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return runpy.run_path(str(path), run_name=_MODULE)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise InputError(
            f"{error.filename or path}{line} is not valid Python: {error.msg}."
        ) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise InputError(
            f"{path}{''.join(lines[-1:])} failed as it was read: {type(error).__name__}: {error}"
        ) from error
    finally:
        sys.path.remove(folder)
        # Forget those neighbours, or a second bot would be handed the first one's `helpers.py`.
        for name in sys.modules.keys() - loaded:
            module = sys.modules[name]
            if is_users(module) and Path(folder) in Path(module.__file__ or "").parents:
                del sys.modules[name]
