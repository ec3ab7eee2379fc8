"""A run's folder, held for writing."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from skipbo_sim.runs.manifest import FILE_NAME, Manifest, differences, read_manifest
from skipbo_sim.runs.parts import Part, part_named, read_rows
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import PARTS, StoredRun, TemporaryFolder, inspect_parts
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import UNFINISHED, user_path, write_whole
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import counted

_LOCK = ".lock"
_LEFT_BY_FILE_BROWSERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass
class RunFolder:
    path: Path
    manifest: Manifest
    parts: list[Part]
    temporary: TemporaryFolder | None = None

    def write_manifest(self) -> None:
        self.manifest = replace(self.manifest, parts=tuple(sorted(self.parts)))
        write_whole(self.path / FILE_NAME, self.manifest.to_bytes(), durable=not self.temporary)
        (self.path / PARTS).mkdir(exist_ok=True)

    def add(self, part: Part, data: bytes) -> None:
        write_whole(self.path / PARTS / part.name, data)
        self.parts.append(part)

    def gaps(self, deals: int) -> list[range]:
        """The deals that are yet to be played."""
        edges = [0, *(edge for part in sorted(self.parts) for edge in part[:2]), deals]
        return [gap for gap in map(range, edges[::2], edges[1::2]) if gap]

    def stored(self, plan: Plan) -> StoredRun:
        parts = tuple(sorted(self.parts))
        return StoredRun(self.path, plan, self.manifest.play_version, parts, self.temporary)


def temporary_folder(plan: Plan) -> RunFolder:
    temporary = TemporaryFolder()
    folder = RunFolder(temporary.path, Manifest(plan, plan.game.play_version), [], temporary)
    folder.write_manifest()
    return folder


@contextmanager
def temporary_for(plan: Plan) -> Iterator[RunFolder]:
    """Removed at once if the run fails: a traceback that is kept would keep a full disk full."""
    folder = temporary_folder(plan)
    assert folder.temporary
    try:
        yield folder
    except BaseException:
        folder.temporary.remove()
        raise


def files_of_others(folder: Path) -> list[str]:
    names = sorted(path.name for path in folder.glob("*"))
    ours = _LEFT_BY_FILE_BROWSERS | {_LOCK}
    return [name for name in names if name not in ours and not name.startswith((UNFINISHED, "._"))]


def _stored_manifest(folder: Path, plan: Plan) -> Manifest | None:
    """None for a folder that is empty or not there. Refuses all that `plan` can't go on with."""
    way_out = "Nothing was changed. Choose another folder"
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. {way_out}.")
    others = files_of_others(folder)
    if FILE_NAME in others:
        others = [f"{PARTS}/{n}" for n in files_of_others(folder / PARTS) if not part_named(n)]
    elif not others:
        return None
    if others:
        raise InputError(f"{folder} holds other files, such as {others[0]}. {way_out}.")
    stored = read_manifest(folder)
    unlike = differences(stored.plan, plan)
    if not unlike and plan.deals < stored.plan.deals:
        unlike = [f"{stored.plan.games:,} games, more than the {plan.games:,} asked for"]
    if unlike:
        raise InputError(
            f"{folder} holds a run with {'; '.join(unlike)}. {way_out}, or go on with that run:"
            f" {stored.plan.command(folder)}"
        )
    return stored


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when a process dies, so a killed run leaves none behind."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / _LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it, or choose another folder."
        ) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise InputError(
            f"Can't write to {folder}: {error.strerror}. Choose another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def claimed(out: str | Path, plan: Plan) -> Iterator[RunFolder]:
    """The folder, locked, with its sound parts. Nothing in it is changed before `take_over`."""
    path = user_path(out).absolute()
    _stored_manifest(path, plan)  # Refuse before even the lock file is made.
    with locked(path):
        stored = _stored_manifest(path, plan)
        sound = inspect_parts(path, stored)[0] if stored else []
        yield RunFolder(path, stored or Manifest(plan, plan.game.play_version), sound)


def take_over(folder: RunFolder, deals: int) -> None:
    """Clear away what is damaged or half written, and record the run's size."""
    sound = {part.name for part in folder.parts}
    damaged = [p for p in (folder.path / PARTS).glob("*") if part_named(p.name)]
    damaged = [path for path in damaged if path.name not in sound]
    lost = {path.name for path in damaged} | {part.name for part in folder.manifest.parts} - sound
    if lost:
        say(f"Playing {counted(len(lost), 'missing or damaged part')} again.")
    drafts = [*folder.path.glob(f"{UNFINISHED}*"), *folder.path.glob(f"{PARTS}/{UNFINISHED}*")]
    for path in damaged + drafts:
        path.unlink()
    folder.manifest = replace(folder.manifest, plan=replace(folder.manifest.plan, deals=deals))
    folder.write_manifest()


def _is_within(old: StoredRun, new: StoredRun) -> bool:
    """Whether `new`, of the same settings, has all the games of `old`."""
    if set(old.parts) <= set(new.parts):
        return True
    if new.is_partial or old.play_version != new.play_version:
        return False
    rows = read_rows(old.paths[0])
    return rows.equals(new.stored_rows().slice(rows["game"][0], len(rows)).collect())


def save_copy(run: StoredRun, out: str | Path) -> StoredRun:
    """Store the run in another folder, which is new or holds some of the same games."""
    with claimed(out, run.plan) as folder:
        if folder.path.samefile(run.folder):
            return run
        source = read_manifest(run.folder)
        if not _is_within(folder.stored(run.plan), run):
            raise InputError(
                f"{folder.path} holds games that this run doesn't. Nothing was changed."
                " Choose another folder."
            )
        # The same games may be cut into other parts. Unlisted first, those are not missed.
        others = set(folder.parts) - set(run.parts)
        folder.parts = [part for part in folder.parts if part not in others]
        folder.manifest = source
        folder.write_manifest()
        for part in others:
            (folder.path / PARTS / part.name).unlink()
        take_over(folder, run.plan.deals)
        for part, path in zip(run.parts, run.paths, strict=True):
            if part not in folder.parts:
                folder.add(part, path.read_bytes())
        folder.write_manifest()
        return folder.stored(run.plan)
