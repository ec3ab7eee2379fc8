"""The results of a long piece of work, kept in a folder so that it can go on after a stop."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from skipbo_sim.runs.folder import files_of_others, locked
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.files import UNFINISHED, user_path, write_whole
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line

FILE_NAME = "tuning.json"
_FORMAT_VERSION = 1
_WAY_OUT = "Nothing was changed. Choose another folder."


def _seal(settings: object, results: object) -> str:
    return sha256(json.dumps([settings, results]).encode()).hexdigest()


@dataclass
class Journal:
    folder: Path | None = None  # With none, results last as long as the journal.
    settings: dict[str, Any] = field(default_factory=dict)
    results: dict[str, Any] = field(default_factory=dict)
    file_name: str = FILE_NAME

    def keep(self, key: str, result: object) -> None:
        self.results[key] = result
        if self.folder:
            fields = {
                "format_version": _FORMAT_VERSION,
                "settings": self.settings,
                "results": self.results,
                "sha256": _seal(self.settings, self.results),
            }
            write_whole(self.folder / self.file_name, json.dumps(fields).encode(), durable=True)


def _stored_results(folder: Path, settings: dict[str, Any], file_name: str) -> dict[str, Any]:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder. {_WAY_OUT}")
    path, others = folder / file_name, files_of_others(folder)
    if not others:
        return {}
    if file_name not in others:
        raise InputError(f"{folder} holds other files, such as {others[0]}. {_WAY_OUT}")
    try:
        fields = json.loads(path.read_bytes())
        newer = fields["format_version"] > _FORMAT_VERSION
        sound = not newer and fields["sha256"] == _seal(fields["settings"], fields["results"])
    except (ValueError, KeyError, TypeError):
        newer = sound = False
    if not sound:
        fault = "from a newer version of skipbo-sim" if newer else "damaged"
        raise InputError(f"{path} is {fault}. {_WAY_OUT}")
    _check_same(folder, fields["settings"], settings)
    return fields["results"]


def _check_same(folder: Path, stored: dict[str, Any], asked: dict[str, Any]) -> None:
    for name, value in asked.items():
        there = stored.get(name)
        if isinstance(there, dict) and isinstance(value, dict):
            _check_same(folder, there, value)
        if there != value:
            raise InputError(
                f"{folder} holds work with {name} {shown(there)}, not {shown(value)}. {_WAY_OUT}"
            )


@contextmanager
def saying_how_to_go_on(folder: Path | None) -> Iterator[None]:
    """For work of many runs, whose own commands would each go on with one run only."""

    def way_on() -> str:
        if folder is None:
            return "Nothing is kept. With --out DIR, the same command would go on from here."
        is_typed = "skipbo_sim.cli" in sys.modules
        again = command_line(["skipbo-sim", *sys.argv[1:]]) if is_typed else "make the same call"
        return f"What is done is kept in {folder}. To go on: {again}"

    try:
        yield
    except KeyboardInterrupt:
        say(f"Stopped. {way_on()}")
        raise
    except OSError as error:
        error.add_note(way_on())
        raise


@contextmanager
def journal_in(
    out: str | Path | None, settings: Mapping[str, object], file_name: str = FILE_NAME
) -> Iterator[Journal]:
    """The journal of the work with these settings. A folder that holds other work is refused."""
    if out is None:
        with saying_how_to_go_on(None):
            yield Journal()
        return
    folder, asked = user_path(out).absolute(), json.loads(json.dumps(settings))
    _stored_results(folder, asked, file_name)  # Refuse before even the lock file is made.
    with locked(folder):
        journal = Journal(folder, asked, _stored_results(folder, asked, file_name), file_name)
        for draft in folder.glob(f"{UNFINISHED}*"):
            draft.unlink()
        with saying_how_to_go_on(folder):
            yield journal
