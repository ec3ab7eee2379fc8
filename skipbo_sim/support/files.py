"""Reading the files that users write, and writing ours so that they appear whole or not at all."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from skipbo_sim.support.errors import InputError, shown

if TYPE_CHECKING:
    from pydantic import ValidationError

MAX_FILE_BYTES = 1_000_000
UNFINISHED = ".skipbo-sim-unfinished-"  # How the name of a file begins while it is being written.


def user_path(given: object) -> Path:
    """A path as a user gave it, with `~` spelled out. Refuses one that the system can't look up."""
    if not isinstance(given, str | os.PathLike) or given == "" or "\0" in str(given):
        raise InputError(f"{shown(given)} is not the name of a file or folder.")
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib raises on an unknown user)
    try:
        path.exists()
    except OSError as error:
        raise InputError(f"Can't use the path {shown(str(path))}: {error.strerror}.") from None
    return path


def read_toml(path: str | Path, kind: str) -> dict[str, Any]:
    """A small TOML file. `kind` names it in messages, as in "rules file"."""
    try:
        with user_path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read the {kind} {path}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is no {kind}: it is over {MAX_FILE_BYTES:,} bytes long.")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"The {kind} {path} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The {kind} {path} is not valid TOML: {error}. Write lines such as name = 10, with"
            ' true and false in lower case and text in "straight quotes".'
        ) from None


def first_slip(refusal: "ValidationError") -> tuple[tuple[int | str, ...], str]:
    """Where pydantic found a user's file wrong, and why."""
    error = refusal.errors()[0]
    reason = error["msg"].removeprefix("Value error, ").rstrip(".")
    return error["loc"], "it is missing. Add it" if error["type"] == "missing" else reason


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> None:
    """`durable` also survives a power cut, at the price of waiting for the disk."""
    draft = path.with_name(f"{UNFINISHED}{os.urandom(8).hex()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
