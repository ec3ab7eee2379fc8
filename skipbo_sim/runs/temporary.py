"""The folder of a run that was given none."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from skipbo_sim.support.writing import draft_in, write_whole


class _Parent:
    """Holds all of a process's folders, as one draft: if it is killed, the next one clears them."""

    def __init__(self) -> None:
        stack = ExitStack()
        self.path = stack.enter_context(draft_in(Path(tempfile.gettempdir())))
        weakref.finalize(self, stack.close)


_parents = weakref.WeakValueDictionary[tuple[int, str], _Parent]()


def _remove(path: Path, owner: int, kept_until_now: _Parent) -> None:
    if os.getpid() == owner:  # A forked child inherits this duty, but the parent still reads them.
        shutil.rmtree(path, ignore_errors=True)


class TemporaryFolder:
    """A folder that is removed when nothing refers to this object any more.

    Its pickle holds its files, and unpickling puts them in a new folder. Copies share the folder.
    """

    def __init__(self, files: Mapping[str, bytes] | None = None) -> None:
        key = os.getpid(), tempfile.gettempdir()
        parent = _parents[key] = _parents.get(key) or _Parent()
        parent.path.mkdir(mode=0o700, exist_ok=True)
        self.path = Path(tempfile.mkdtemp(dir=parent.path))
        self.remove = weakref.finalize(self, _remove, self.path, os.getpid(), parent)
        for name, data in (files or {}).items():
            (self.path / name).parent.mkdir(exist_ok=True)
            write_whole(self.path / name, data, durable=False)

    def __reduce__(self) -> tuple[Any, ...]:
        paths = (path for path in self.path.rglob("*") if path.is_file())
        files = {path.relative_to(self.path).as_posix(): path.read_bytes() for path in paths}
        return TemporaryFolder, (files,)

    def __deepcopy__(self, memo: object) -> "TemporaryFolder":
        return self
