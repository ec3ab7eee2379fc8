"""A person's games on disk, each as a saved game, so that a reload or a restart loses none."""

import json
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from skipbo_sim.coach.saved import ENDED
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.writing import retry_while_in_use, write_whole

_KEY = re.compile(r"[0-9a-f]{16}")
_PLAYING = "playing"


class NoSuchGameError(InputError):
    pass


class Kept(NamedTuple):
    data: bytes
    has_ended: bool


def new_key() -> str:
    return secrets.token_hex(8)


class GameFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            for part in (_PLAYING, ENDED):
                (path / part).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Can't keep games in {path}: {error.strerror}. Choose another folder with --out."
            ) from None

    def _file(self, key: str, has_ended: bool) -> Path:
        if not _KEY.fullmatch(key):
            raise NoSuchGameError("There is no such game.")
        return self.path / (ENDED if has_ended else _PLAYING) / f"{key}.json"

    def read(self, key: str) -> Kept:
        for has_ended in (True, False):
            with suppress(FileNotFoundError):
                return Kept(self._file(key, has_ended).read_bytes(), has_ended)
        raise NoSuchGameError("There is no such game. It may have been deleted.")

    def write(self, key: str, kept: Kept) -> None:
        write_whole(self._file(key, kept.has_ended), kept.data)
        if kept.has_ended:
            self._remove(self._file(key, False))

    def delete(self, key: str) -> None:
        for has_ended in (False, True):
            self._remove(self._file(key, has_ended))

    @staticmethod
    def _remove(file: Path) -> None:
        retry_while_in_use(lambda: file.unlink(missing_ok=True))

    def listing(self) -> list[dict[str, Any]]:
        """The games in progress and then the ended ones, each from the latest back."""
        playing, ended = (self._latest_first(self.path / part) for part in (_PLAYING, ENDED))
        return [*map(_summary, playing), *map(_summary, ended)]

    def ended_files(self) -> list[Path]:
        """Oldest first."""
        return [file for _, file in reversed(self._latest_first(self.path / ENDED))]

    @staticmethod
    def _latest_first(folder: Path) -> list[tuple[float, Path]]:
        found = []
        for file in folder.glob("*.json"):
            with suppress(FileNotFoundError):  # It has just ended, or been deleted.
                found += [(file.stat().st_mtime, file)] if _KEY.fullmatch(file.stem) else []
        return sorted(found, reverse=True)


def _summary(found: tuple[float, Path]) -> dict[str, Any]:
    """Read without playing it through. A damaged game is listed too, and says so when opened."""
    time, file = found
    summary = {"key": file.stem, "time": time, "has_ended": file.parent.name == ENDED}
    try:
        fields = json.loads(file.read_bytes())
        players, moves = len(fields["names"]), len(fields["moves"])
        return summary | {"game": str(fields["game"]), "players": players, "moves": moves}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return summary
