"""The scorekeepers that a run can have: the one that we ship, or one in a trained bot's folder."""

import functools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skipbo_sim.bots.network.files import Network, read_network
from skipbo_sim.bots.own.notes import keep_note, noted
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.luck import LoadedScorekeeper
from skipbo_sim.native.records import blank
from skipbo_sim.scorekeeping.counting import UNITS, compiled_counting
from skipbo_sim.scorekeeping.scorecard import Scorecard
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown

FILE_NAME = "scorekeeper.npz"
VERSION = 1  # Raised whenever the same weights would count other luck.


def scorecard_of(game: Game) -> Scorecard:
    return game.part("adapters.scorecard", "scorekeeper, so luck can't be taken out").SCORECARD


def loaded(card: Scorecard, rows: Array) -> Array:
    """The LoadedScorekeeper for rows that the caller keeps alive."""
    record = blank(LoadedScorekeeper)
    record["address"], record["weights"] = compiled_counting(card).address, rows.ctypes.data
    return record


@dataclass(frozen=True, eq=False)
class Scorekeeper:
    network: Network
    folder: str | None = None  # Its name. The shipped ones have none.

    @property
    def identity(self) -> dict[str, Any]:
        folder = {"folder": self.folder} if self.folder else {}
        return {"version": VERSION, "weights": self.network.digest, **folder}

    def record(self, game: Game) -> Array:
        card = scorecard_of(game)
        return loaded(card, self.network.rows_in_play(card.features))


def _read(game: Game, path: Path) -> Network:
    network = read_network(path, game.name, scorecard_of(game).features)
    if network.rows.shape[1] != UNITS:
        raise InputError(f"{path} is no scorekeeper. Repeat the command that trained it.")
    return network


@functools.cache
def _shipped(game: Game) -> Scorekeeper | None:
    try:
        card = scorecard_of(game)
    except InputError:
        return None
    return Scorekeeper(_read(game, card.weights))


def scorekeeper_for(game: Game, folders: Iterable[str | Path] = ()) -> Scorekeeper | None:
    """That of the first trained bot's folder that has one, or else the shipped one, if any."""
    for folder in (Path(one).resolve() for one in folders):
        if (folder / FILE_NAME).is_file():
            network = _read(game, folder / FILE_NAME)
            keep_note(network.digest, str(folder))
            return Scorekeeper(network, folder.name)
    return _shipped(game)


def stored_scorekeeper(game: Game, identity: Mapping[str, Any]) -> Scorekeeper:
    """The one that a run's luck was counted by."""
    digest, name = str(identity.get("weights")), identity.get("folder")
    with suppress(InputError, OSError):
        folder = noted(digest) if name else ""
        found = scorekeeper_for(game, [folder] if folder else [])
        if found and (VERSION, found.network.digest) == (identity.get("version"), digest):
            return found
    whose = f"the trained bot {shown(name)}" if name else "another version of skipbo-sim"
    raise InputError(
        f"This luck was counted by the scorekeeper of {whose}, which is not at hand. The games so"
        " far and their tables are whole. To play more, use another --out."
    )
