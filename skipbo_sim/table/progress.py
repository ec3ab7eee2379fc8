"""The person's level over time, as `rate` finds it. Only games that have ended are read."""

import hashlib
import json
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.coach.rating.finding import rating_of
from skipbo_sim.coach.rating.record import Entry, PlayerRecord, entries_of, records_of
from skipbo_sim.coach.rating.sources import source_of
from skipbo_sim.coach.rating.tally import Tally, judge_digest, tallies_of
from skipbo_sim.coach.saved import YOU, SavedGame
from skipbo_sim.games import find_game
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.version import __version__
from skipbo_sim.support.wording import counted
from skipbo_sim.support.writing import write_whole
from skipbo_sim.table.frames import Data
from skipbo_sim.table.storage import GameFolder

_TALLIES = TypeAdapter(dict[str, Tally])


def _entries(games: list[SavedGame], cache: Path) -> list[Entry]:
    """Judging a game is slow, so its tally is kept in a file. That may be lost without harm."""
    known, tallies, entries = {}, {}, []
    with suppress(OSError, ValidationError):
        known = _TALLIES.validate_json(cache.read_bytes())
    judges = {game: judge_digest(game) for game in {saved.game for saved in games}}
    for saved in games:
        if seat := saved.seat:
            all_it_rests_on = f"{__version__} {judges[saved.game]} {saved.to_json()}"
            key = hashlib.sha256(all_it_rests_on.encode()).hexdigest()[:16]
            tallies[key] = known.get(key) or tallies_of(saved, [seat])[seat]
            entries += entries_of(saved, {seat: tallies[key]})
    if tallies != known:
        with suppress(OSError):
            write_whole(cache, _TALLIES.dump_json(tallies))
    return entries


def _kind(record: PlayerRecord) -> Data:
    rating = rating_of([record])
    *remarks, _on_the_columns = rating.sentences
    return {
        "title": find_game(record.game).title,
        "words": " ".join([f"{rating.title}.", *remarks]),
        "games": json.loads(rating.history.to_json(orient="records")),  # With null for NaN.
    }


def _rated(folder: GameFolder, house_rules: HouseRules | None) -> Data:
    games, remark = [], "Play a game to its end, and your level shows here."
    with suppress(InputError):  # No game has ended, or none can be opened.
        games = list(source_of(folder.path, None, house_rules).games)
    records = records_of(_entries(games, folder.path / "levels.cache"))
    kinds = [_kind(record) for record in records if record.player == YOU]
    if kinds:
        rated = sum(len(kind["games"]) for kind in kinds)
        remark = f"From {counted(rated, 'game')} of yours, by your decisions and not your luck."
    return {"kinds": kinds, "top_level": TOP_LEVEL, "remark": remark}


class Progress:
    """It rates in a thread of its own, so that no answer waits for it."""

    def __init__(self, folder: GameFolder, house_rules: HouseRules | None) -> None:
        self._folder, self._house_rules, self._lock = folder, house_rules, threading.Lock()
        self._files: list[Path] | None = None
        self._rating = Future[Data]()

    def rating(self) -> Data | None:
        """None until it is ready. Ask again."""
        with self._lock:
            files = self._folder.ended_files()
            if self._files is None or (files != self._files and self._rating.done()):
                self._files, self._rating = files, Future()
                threading.Thread(target=self._rate, args=(self._rating,), daemon=True).start()
            return self._rating.result() if files == self._files and self._rating.done() else None

    def _rate(self, rating: Future[Data]) -> None:
        try:
            rating.set_result(_rated(self._folder, self._house_rules))
        except Exception as error:
            rating.set_exception(error)
