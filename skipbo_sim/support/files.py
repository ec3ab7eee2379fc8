"""The paths that users give, and reading the files that they write."""

import os
import re
import tempfile
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.separators import THOUSANDS_BY_POINTS
from skipbo_sim.support.wording import listed

if TYPE_CHECKING:
    from pydantic import ValidationError

MAX_FILE_LENGTH = 1_000_000
_MOST_KEY_PARTS = 10  # As in a.b.c. tomllib's time and memory grow with their square.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS}}}", re.MULTILINE)


def user_path(given: object) -> Path:
    """A path as a user gave it, with `~` spelled out. Refuses one that the system can't look up."""
    if not isinstance(given, str | os.PathLike) or given == "" or "\0" in str(given):
        raise InputError(f"{shown(given)} is not the name of a file or folder.")
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib raises on an unknown user)
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # From Python 3.14 on, `exists` hides every error.
    except OSError as error:
        raise InputError(f"Can't use the path {shown(str(path))}: {error.strerror}.") from None
    return path


def output_path(given: object, what: str, *suffixes: str) -> Path:
    """A file to write later, checked before the work. `what` starts a sentence, as in "A chart"."""
    path = user_path(given)
    if path.is_symlink():  # The link stays, and what it points to is replaced.
        path = path.resolve()
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise InputError(f"{what} goes to a {listed(suffixes, 'or')} file, not to {path}.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"Can't write {path}: it is read-only. Choose another name.")
    folder = next((parent for parent in path.absolute().parents if parent.exists()), path.parent)
    try:
        tempfile.TemporaryFile(dir=folder).close()  # Only a trial tells, on Windows.
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}. Choose another place.") from None
    return path


def _float_or_text(text: str) -> float | str:
    """2.000 may mean 2 or 2000, so it stays text until the setting that gets it is known."""
    return text if THOUSANDS_BY_POINTS.fullmatch(text) else float(text)


def _faulty_line(text: str, error: Exception) -> str:
    """The line that a TOML error is in, quoted so that invisible characters show."""
    place = re.search(r"\(at line (\d+),", str(error))
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    return f", in {shown(line)}" + ", where \\xa0 is a no-break space" * ("\xa0" in line)


def read_toml(path: str | Path, kind: str) -> dict[str, Any]:
    """A small TOML file. `kind` names it in messages, as in "rules file"."""
    try:
        with user_path(path).open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_LENGTH + 1)
    except OSError as error:
        raise InputError(f"Can't read the {kind} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"The {kind} {path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > MAX_FILE_LENGTH:
        raise InputError(f"{path} is no {kind}: it is over {MAX_FILE_LENGTH:,} characters long.")
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.end()) + 1
        raise InputError(
            f"The {kind} {path} has a name of over {_MOST_KEY_PARTS} parts with dots between, at"
            f" line {line}. Write lines such as name = 10."
        )
    try:
        fields = tomllib.loads(text, parse_float=_float_or_text)
        repr(fields)  # Refuses an endless 0xfff..., which no message could quote.
        return fields
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The {kind} {path} is not valid TOML: {error}{_faulty_line(text, error)}. Write lines"
            " such as name = 10, with numbers as in 1000 or 0.05, true and false in lower case, and"
            ' text in "straight quotes".'
        ) from None


def refuse_misplaced_keys(fields: Mapping[str, object], table: str, keys: Collection[str]) -> None:
    """`keys` belong at the top of a file, but TOML puts a line into the table that is above it."""
    for name, value in fields.items():
        if plain_name(name) != table:
            continue
        heading = f"[[{table}]]" if isinstance(value, list) else f"[{table}]"
        for entry in value if isinstance(value, list) else [value]:
            for key in entry if isinstance(entry, Mapping) else ():
                if plain_name(key) in keys:
                    raise InputError(
                        f"{plain_name(key)} stands below {heading}, which makes it part of that"
                        " table. It belongs at the top of the file, above every heading in"
                        " brackets."
                    )


def first_slip(refusal: "ValidationError") -> tuple[tuple[int | str, ...], str]:
    """Where pydantic found a user's file wrong, and why."""
    error = refusal.errors()[0]
    reason = error["msg"].removeprefix("Value error, ").rstrip(".")
    return error["loc"], "it is missing. Add it" if error["type"] == "missing" else reason
