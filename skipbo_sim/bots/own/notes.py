"""Notes of the files that this user has played bots from. Only such a file is run unasked."""

from pathlib import Path

from platformdirs import user_cache_dir


def note_of(digest: str) -> Path:
    return Path(user_cache_dir("skipbo-sim", appauthor=False), "bots", digest)
