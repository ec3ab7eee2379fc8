"""Small results, each under a key, in one JSON file. docs/format.md describes it."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from skipbo_sim.bots.versions import change_since, identities_in, without_versions
from skipbo_sim.engine.identities import with_each_identity
from skipbo_sim.games import find_game
from skipbo_sim.migrations import journal_of_today
from skipbo_sim.runs.folder import refusal
from skipbo_sim.runs.plan import Luck
from skipbo_sim.support.writing import write_whole

_FORMAT_VERSION = 1
_LUCK = "luck"  # The one setting that a call need not repeat.


def _checksum(settings: object, results: object) -> str:
    return sha256(json.dumps([settings, results]).encode()).hexdigest()


@dataclass
class Journal:
    path: Path | None = None  # With none, results last as long as the journal.
    # What all of its results share, as written by the version that began it.
    settings: dict[str, Any] = field(default_factory=dict)
    results: dict[str, Any] = field(default_factory=dict)
    bots: list[dict[str, Any]] = field(default_factory=list)  # Those among the settings.
    change: str | None = None  # In words, a version among them that can't play any more.

    @property
    def luck(self) -> Luck:
        kept = self.settings.get(_LUCK, {})
        return Luck(kept.get("asked"), kept.get("scorekeeper"))

    def note_luck(self, luck: Luck) -> None:
        """It is written with the next result."""
        if luck.scorekeeper:
            self.settings[_LUCK] = {"asked": luck.asked, "scorekeeper": luck.scorekeeper}

    def keep(self, key: str, result: object) -> None:
        self.results[key] = json.loads(json.dumps(result))  # As it will be read back.
        if self.path:
            fields = {
                "format_version": _FORMAT_VERSION,
                "settings": self.settings,
                "results": self.results,
                "sha256": _checksum(self.settings, self.results),
            }
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, json.dumps(fields).encode())


def stored_settings(path: Path) -> dict[str, Any]:
    """Unchecked, for a look at what a folder holds."""
    return journal_of_today(json.loads(path.read_bytes())["settings"], find_game)


def read_journal(path: Path, settings: dict[str, Any]) -> Journal:
    """The journal in that file, or a new one. Refuses one that has other settings."""
    asked = json.loads(json.dumps(settings))
    if not path.exists():
        return Journal(path, asked)
    try:
        fields = json.loads(path.read_bytes())
        newer = fields["format_version"] > _FORMAT_VERSION
        sound = not newer and fields["sha256"] == _checksum(fields["settings"], fields["results"])
    except (ValueError, KeyError, TypeError, RecursionError):
        newer = sound = False
    if not sound:
        raise refusal(f"{path} is {'from a newer version of skipbo-sim' if newer else 'damaged'}")
    stored = journal_of_today(fields["settings"], find_game)
    stored = {name: value for name, value in stored.items() if name != _LUCK}
    _check_same(
        path.parent, *(with_each_identity(one, without_versions) for one in (stored, asked))
    )
    bots = identities_in({name: stored.get(name) for name in asked})
    change = change_since(bots, identities_in(asked))
    return Journal(path, fields["settings"], fields["results"], bots, change)


def _check_same(folder: Path, stored: dict[str, Any], asked: dict[str, Any]) -> None:
    for name in asked | stored:
        there, here = stored.get(name), asked.get(name)
        if isinstance(there, dict) and isinstance(here, dict):
            _check_same(folder, there, here)
        elif there != here:
            raise refusal(f"{folder} holds work with {name} {_typed(there)}, not {_typed(here)}")


def _typed(value: object) -> str:
    """In full and as on the command line, so that it can be pasted."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
