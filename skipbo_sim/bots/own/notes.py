"""Notes of the files that this user has played bots or house rules from.

Only such a file is run unasked.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_dir

from skipbo_sim.support.writing import write_whole


def is_a_digest(text: object) -> bool:
    """Check what a stranger's run says before it becomes a file's name."""
    return isinstance(text, str) and re.fullmatch(r"[0-9a-f]{16}", text) is not None


def _note_of(digest: str) -> Path:
    return Path(user_cache_dir("skipbo-sim", appauthor=False), "bots", digest)


def noted(digest: str) -> str:
    """Where the code or the network with that digest was played from. Empty if nowhere here."""
    with suppress(OSError):
        if is_a_digest(digest):
            return os.fsdecode(_note_of(digest).read_bytes())
    return ""


def keep_note(digest: str, source: str) -> None:
    with suppress(OSError):  # Without the note, a replay asks for the bot.
        _note_of(digest).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_note_of(digest), os.fsencode(source), durable=False)
