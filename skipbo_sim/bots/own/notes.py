"""Notes of the files that this user has played bots from. Only such a file is run unasked."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_dir


def note_of(digest: str) -> Path:
    return Path(user_cache_dir("skipbo-sim", appauthor=False), "bots", digest)


def keep_note(digest: str, source: str) -> None:
    with suppress(OSError):  # Without the note, a replay asks for the bot.
        note_of(digest).parent.mkdir(parents=True, exist_ok=True)
        note_of(digest).write_bytes(os.fsencode(source))
