"""The folder of a run that was given none."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked child inherits this duty, but the parent still reads them.
        shutil.rmtree(path, ignore_errors=True)


class TemporaryFolder:
    """A folder that is removed when nothing refers to this object any more.

    Its pickle holds its files, and unpickling puts them in a new folder. Copies share the folder.
    """

    def __init__(self, files: Mapping[str, bytes] | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="skipbo-sim-"))
        self.remove = weakref.finalize(self, _remove, self.path, os.getpid())
        for name, data in (files or {}).items():
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_bytes(data)

    def __reduce__(self) -> tuple[Any, ...]:
        paths = (path for path in self.path.rglob("*") if path.is_file())
        files = {path.relative_to(self.path).as_posix(): path.read_bytes() for path in paths}
        return TemporaryFolder, (files,)

    def __deepcopy__(self, memo: object) -> "TemporaryFolder":
        return self
