"""Reading the files that users write, and writing ours so that they appear whole or not at all."""

import os
import re
import time
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.separators import THOUSANDS_BY_POINTS
from skipbo_sim.support.wording import listed

if TYPE_CHECKING:
    from pydantic import ValidationError

MAX_FILE_LENGTH = 1_000_000
UNFINISHED = ".skipbo-sim-unfinished-"  # How the name of a file begins while it is being written.

# Windows' codes for a file that another program has open: access denied, in use, and locked.
_SHARING_ERRORS = (5, 32, 33)
_SECONDS_BEFORE_RETRIES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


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
    if path.suffix.lower() not in suffixes or path.is_dir():
        raise InputError(f"{what} goes to a {listed(suffixes, 'or')} file, not to {path}.")
    folder = next((parent for parent in path.absolute().parents if parent.exists()), path.parent)
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Can't write {path}: {folder} is no folder that you can write to.")
    return path


def _float_or_text(text: str) -> float | str:
    """2.000 stays text: only the setting that gets it knows whether 2000 may be meant."""
    return text if THOUSANDS_BY_POINTS.fullmatch(text) else float(text)


def _faulty_line(text: str, error: Exception) -> str:
    """Quoted, so that what can't be seen in an editor shows."""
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
    try:
        return tomllib.loads(text, parse_float=_float_or_text)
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


def retry_while_in_use(change: Callable[[], object]) -> None:
    """Windows won't replace or delete a file while a virus scanner or a sync tool has it open."""
    for seconds in _SECONDS_BEFORE_RETRIES:
        try:
            change()
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _SHARING_ERRORS:
                raise
        time.sleep(seconds)
    change()


@contextmanager
def written_whole(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block succeeds.

    `durable` also survives a power cut, at the price of waiting for the disk.
    """
    draft = path.with_name(f"{UNFINISHED}{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        retry_while_in_use(lambda: draft.replace(path))
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise  # It is about some other file.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> None:
    with written_whole(path, durable=durable) as file:
        file.write(data)
