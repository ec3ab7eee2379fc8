"""Writing files so that they appear whole or not at all, and clearing what a killed process left.

A file is written as a draft and then renamed. While a draft exists, its writer holds the system's
lock on an empty file beside it. The lock ends with the process, which tells dead drafts from live.
"""

import os
import platform
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from filelock import BaseFileLock

UNFINISHED = ".skipbo-sim-unfinished-"  # How the name of a draft begins.
_THIS_HOST = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
_ABANDONED_AFTER_SECONDS = 3600  # Without a write, where no lock can tell.

# Windows' codes for a file that another program has open: access denied, in use, and locked.
_SHARING_ERRORS = (5, 32, 33)
_SECONDS_BEFORE_RETRIES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)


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


def system_lock(file: Path) -> "BaseFileLock":
    """A lock that ends with its process, even a killed one. Acquiring it never waits."""
    from filelock import FileLock

    return FileLock(file, blocking=False, thread_local=False, fallback_to_soft=False)


def _lock_file(draft: Path) -> Path:
    return draft.with_suffix(".lock")


def _discard(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):  # On Windows, a virus scanner may have it open.
        draft.unlink(missing_ok=True)
        _lock_file(draft).unlink()


def _is_abandoned(draft: Path, *, on_any_host: bool) -> bool:
    is_folder, host = draft.is_dir(), draft.name.partition("@")[2]
    if is_folder and not _lock_file(draft).exists():
        return False  # A cleaner of the temporary folder may have taken it from a living process.
    if on_any_host or host in ("", _THIS_HOST):  # Some network drives keep each host's locks apart.
        try:
            with system_lock(_lock_file(draft)):
                return True
        except TimeoutError:
            return False
        except OSError:
            pass
    return not is_folder and time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS


def clear_drafts(folder: Path, *, on_any_host: bool = False) -> None:
    """Every write does this for its folder. `on_any_host` is for whoever has locked the folder."""
    for draft in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if not draft.suffix and _is_abandoned(draft, on_any_host=on_any_host):
                _discard(draft)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A free name for a file or folder, which goes when the block or the process ends."""
    clear_drafts(folder)
    draft, owner = folder / f"{UNFINISHED}{os.urandom(8).hex()}@{_THIS_HOST}", os.getpid()
    lock = system_lock(_lock_file(draft))
    try:
        if folder.is_dir():  # Or filelock would make it again, after a user has deleted it.
            with suppress(OSError):  # A drive that can't lock can still be written to.
                lock.acquire()
        yield draft
    finally:
        if os.getpid() == owner:  # A forked child leaves it to its parent.
            lock.release()
            _discard(draft)


@contextmanager
def written_whole(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block succeeds. An OSError names `path`.

    It also survives a power cut. Without `durable`, it doesn't wait for the disk.
    """
    with draft_in(path.parent) as draft:
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # A private file stays private.
                    shutil.copymode(path, draft)
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            retry_while_in_use(lambda: draft.replace(path))
        except OSError as error:
            if error.filename not in (None, str(draft)):
                raise  # It is about some other file.
            raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def write_whole(path: Path, data: bytes, *, durable: bool = True) -> None:
    with written_whole(path, durable=durable) as file:
        file.write(data)
