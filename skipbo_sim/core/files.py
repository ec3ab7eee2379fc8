"""Reading the files that users write, and writing ours so that they appear whole or not at all."""

import os
import tomllib
from pathlib import Path
from typing import Any

from skipbo_sim.core.errors import InputError

MAX_FILE_BYTES = 1_000_000
UNFINISHED = ".skipbo-sim-unfinished-"  # How the name of a file begins while it is being written.


def read_toml(path: str | Path, kind: str) -> dict[str, Any]:
    """A small TOML file. `kind` names it in messages, as in "rules file"."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{path} is no {kind}: it is over {MAX_FILE_BYTES:,} bytes long.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"Can't read the {kind} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"The {kind} {path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"The {kind} {path} is not valid TOML: {error}. Write lines such as name = 10, with"
            ' true and false in lower case and text in "straight quotes".'
        ) from None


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
    finally:
        draft.unlink(missing_ok=True)
