"""A run's folder, held for writing."""

import errno
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from skipbo_sim.bots.versions import change_since
from skipbo_sim.runs.format.manifest import (
    FILE_NAME,
    Manifest,
    differences,
    new_manifest,
    read_manifest,
    resume_command,
)
from skipbo_sim.runs.format.moves import MOVES, moves_files, moves_name
from skipbo_sim.runs.format.parts import Part, part_named, read_rows
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.stored import PARTS, StoredRun, inspect_parts
from skipbo_sim.runs.temporary import TemporaryFolder
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import counted
from skipbo_sim.support.writing import clear_drafts, retry_while_in_use, system_lock, write_whole

_LOCK = ".lock"
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
_LEFT_BY_FILE_BROWSERS = {"thumbs.db", "desktop.ini", "icon\r"}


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

    def amend(self, **changes: Any) -> None:
        """Of its plan, in what the checksums don't cover. `write_manifest` then keeps them."""
        self.manifest = replace(self.manifest, plan=replace(self.manifest.plan, **changes))

    def add_moves(self, part: Part, moves: bytes, *, durable: bool = False) -> None:
        (self.path / MOVES).mkdir(exist_ok=True)
        write_whole(self.path / MOVES / moves_name(part, moves), moves, durable=durable)

    def add(self, part: Part, data: bytes, moves: bytes | None = None) -> None:
        """The moves first, so that no part is ever without them."""
        if moves is not None:
            self.add_moves(part, moves)
        write_whole(self.path / PARTS / part.name, data, durable=False)  # It has a checksum.
        self.parts.append(part)

    def gaps(self, deals: int) -> list[range]:
        """The deals that are yet to be played."""
        edges = [0, *(edge for part in sorted(self.parts) for edge in part[:2]), deals]
        return [gap for gap in map(range, edges[::2], edges[1::2]) if gap]

    def stored(self, plan: Plan, workers: Workers | None = None) -> StoredRun:
        version, parts = self.manifest.play_version, tuple(sorted(self.parts))
        plan = plan.with_versions_of(self.manifest.plan.bots)
        plan = replace(plan, keeps_moves=self.manifest.plan.keeps_moves)
        return StoredRun(self.path, plan, version, parts, self.temporary, workers or Workers())

    def copy_parts(self, run: StoredRun) -> None:
        """The run must have this folder's manifest, or its parts' checksums won't fit."""
        for part, path in zip(run.parts, run.paths, strict=True):
            if part not in self.parts:
                moves = run.moves_data(part) if run.plan.keeps_moves else None
                self.add(part, path.read_bytes(), moves)


def leave_manifest(plan: Plan) -> Path:
    """In a new folder that outlives this process, so that a command can replay the plan's games."""
    folder = RunFolder(Path(tempfile.mkdtemp(prefix="skipbo-sim-")), new_manifest(plan), [])
    folder.write_manifest()
    return folder.path


@contextmanager
def temporary_for(plan: Plan) -> Iterator[RunFolder]:
    """Removed at once if the run fails: a traceback that is kept would keep a full disk full."""
    temporary = TemporaryFolder()
    try:
        folder = RunFolder(temporary.path, new_manifest(plan), [], temporary)
        folder.write_manifest()
        yield folder
    except BaseException:
        temporary.remove()
        raise


def refusal(reason: str, other_way_out: str = ".") -> InputError:
    return InputError(f"{reason}. Nothing was changed. Choose another folder{other_way_out}")


def check_folder(folder: Path, is_ours: Callable[[str], object]) -> None:
    """Refuse a folder that is in use for something else: it has files, and none that `is_ours`.

    Hidden files don't count. Beside our own, any file is left alone and never read.
    """
    if folder.exists() and not folder.is_dir():
        raise refusal(f"{folder} is a file, not a folder")
    names = sorted(path.name for path in folder.glob("[!.]*"))
    names = [name for name in names if name.lower() not in _LEFT_BY_FILE_BROWSERS]
    if names and not any(map(is_ours, names)):
        raise refusal(f"{folder} holds other files, such as {names[0]}")


def stored_manifest(folder: Path, plan: Plan) -> Manifest | None:
    """None for a folder that has no run yet. Refuses one that `plan` can't resume."""
    check_folder(folder, lambda name: name == FILE_NAME)
    if not (folder / FILE_NAME).exists():
        return None
    stored = read_manifest(folder)
    unlike = differences(stored.plan, plan)
    if not unlike and plan.deals < stored.plan.deals:
        unlike = [f"{stored.plan.games:,} games, more than the {plan.games:,} asked for"]
    if unlike:
        raise refusal(
            f"{folder} holds a run with {'; '.join(unlike)}",
            f", or resume that run: {resume_command(stored.plan, folder)}",
        )
    return stored


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when a process dies, so a killed run leaves none behind."""
    lock = system_lock(folder / _LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except TimeoutError:
        raise InputError(
            f"Another run is writing to {folder}. Wait for it, or choose another folder."
        ) from None
    except OSError as error:
        if error.errno in _NO_LOCKS:  # As on some network and cloud drives.
            raise refusal(f"{folder} is on a drive that can't lock files") from None
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise InputError(
            f"Can't write to {folder}: {error.strerror}. Choose another folder."
        ) from None
    try:
        clear_drafts(folder, on_any_host=True)
        yield
    finally:
        lock.release()


@contextmanager
def claimed(out: str | Path, plan: Plan) -> Iterator[RunFolder]:
    """The folder, locked, with its sound parts. Nothing in it is changed before `take_over`."""
    path = user_path(out).absolute()
    stored_manifest(path, plan)  # Refuse before even the lock file is made.
    with locked(path):
        stored = stored_manifest(path, plan)
        sound = inspect_parts(path, stored)[0] if stored else []
        yield RunFolder(path, stored or new_manifest(plan), sound)


def take_over(folder: RunFolder, deals: int) -> None:
    """Clear away what is damaged or half written, and record the run's size."""
    sound = {part.name for part in folder.parts}
    damaged = [p for p in (folder.path / PARTS).glob("*") if part_named(p.name)]
    damaged = [path for path in damaged if path.name not in sound]
    lost = {path.name for path in damaged} | {part.name for part in folder.manifest.parts} - sound
    if lost:
        say(f"Playing {counted(len(lost), 'missing or damaged part')} again.")
    strays = [path for part, path in moves_files(folder.path).items() if part not in sound]
    for path in (*damaged, *strays):
        retry_while_in_use(path.unlink)
    for inner in (PARTS, MOVES):
        clear_drafts(folder.path / inner, on_any_host=True)
    folder.amend(deals=deals)
    folder.write_manifest()


def _is_within(old: StoredRun, new: StoredRun) -> bool:
    """Whether `new`, of the same settings, has all the games of `old`."""
    if set(old.parts) <= set(new.parts):
        return True
    other_bots = change_since(old.plan.bots, new.plan.bots)
    if new.is_partial or other_bots or old.play_version != new.play_version:
        return False
    rows = read_rows(old.paths[0])
    return rows.equals(new.stored_rows().slice(rows["game"][0], len(rows)).collect())


def save_copy(run: StoredRun, out: str | Path) -> StoredRun:
    """Store the run in another folder, which is new or holds some of the same games."""
    with claimed(out, run.plan) as folder:
        if folder.path.samefile(run.folder):
            return run
        source = read_manifest(run.folder)
        if not _is_within(there := folder.stored(run.plan, run.workers), run):
            raise refusal(f"{folder.path} holds games that this run doesn't")
        if there.plan.keeps_moves and there.parts and not run.plan.keeps_moves:
            if there.games == run.games:
                return there
            raise refusal(f"{folder.path} holds moves that this run didn't keep")
        # The same games may be cut into other parts. Unlisted first, those are not missed.
        others = set(folder.parts) - set(run.parts)
        folder.parts = [part for part in folder.parts if part not in others]
        folder.manifest = source
        if run.plan.keeps_moves:  # Before the manifest promises them.
            for part in folder.parts:
                folder.add_moves(part, run.moves_data(part))
        folder.write_manifest()
        for part in others:
            retry_while_in_use((folder.path / PARTS / part.name).unlink)
        take_over(folder, run.plan.deals)
        folder.copy_parts(run)
        folder.write_manifest()
        return folder.stored(run.plan, run.workers)
