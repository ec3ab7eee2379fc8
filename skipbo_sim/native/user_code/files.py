"""Reading a user's Python file."""

import contextlib
import os
import runpy
import sys
import traceback
from pathlib import Path
from types import FunctionType
from typing import Any

from skipbo_sim.native.user_code.snapshot import is_users
from skipbo_sim.support.errors import InputError, shown

_MODULE = "<bot file>"  # Not "__main__", so that a file's own experiments don't start.


def functions_of(contents: dict[str, Any]) -> list[str]:
    """Those that the file itself defines."""
    return [
        key
        for key, value in contents.items()
        if isinstance(value, FunctionType) and value.__module__ == _MODULE
    ]


def python_file(text: str, if_missing: str, if_not_python: str) -> Path:
    """The file that a user named. The two sentences are the ways out."""
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises on an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a name that is too long)
        raise InputError(
            f"There is no file {shown(str(path))} (looking from {Path.cwd()}). {if_missing}"
        )
    if path.suffix.lower() != ".py":
        raise InputError(f"{path} is not a .py file. {if_not_python}")
    return path


def contents_of(path: Path) -> dict[str, Any]:
    """Runs the file."""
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
