"""The games to rate: saved ones in the order of play, or the first of a run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from skipbo_sim.analysis.conditions import conditions_of
from skipbo_sim.coach.saved import ENDED, SavedGame, of_run, read_saved_file, usual_folder
from skipbo_sim.coach.users_rules import check_same_rules
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.runs.format.manifest import FILE_NAME
from skipbo_sim.runs.stored import StoredRun, stored_run_of
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.files import user_path
from skipbo_sim.support.wording import counted

_USUAL_GAMES = 100
_USUAL_MOVES = 25_000  # In a run's sample, which takes about a minute.
_NAMED_BY_PLAY = re.compile(r"[0-9a-f]{16}|skipbo-game.*")  # In its folder, or as a download.
_MOST_NAMED = 3  # Of the files that were left out.


@dataclass(frozen=True)
class Source:
    games: Iterable[SavedGame]
    count: int
    is_in_order: bool = True  # Whether the order can show a trend. A run's bots don't learn.
    conditions: str = ""
    sentences: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def _usual_deals(run: StoredRun) -> int:
    """At least two, for an interval."""
    moves = next(run.read(["moves"]))["moves"].to_numpy().mean()
    return max(2, min(_USUAL_GAMES, int(_USUAL_MOVES / max(moves, 1))) // run.plan.games_per_deal)


def _of_a_run(run: StoredRun, most: int | None, house_rules: HouseRules | None) -> Source:
    check_same_rules(run.plan.game.house_rules, house_rules)
    per_deal, conditions = run.plan.games_per_deal, conditions_of(run)
    stored = chain.from_iterable(range(part.start, part.stop) for part in run.parts)
    # Whole deals, so that the seats are balanced.
    deals = islice(stored, max(1, most // per_deal) if most else _usual_deals(run))
    numbers = [deal * per_deal + nth for deal in deals for nth in range(per_deal)]
    sample = f"The first {counted(len(numbers), 'game')} stand for the run's {run.games:,}."
    sentences = [f"{sample} To rate more, use --games."] * (len(numbers) < run.games)
    games = (of_run(run, number) for number in numbers)
    return Source(games, len(numbers), False, conditions, sentences)


def _saved_in(folder: Path) -> list[Path]:
    """A game in progress is left out of `play`'s folder: a rating could tell of hidden cards."""
    folder = folder / ENDED if (folder / ENDED).is_dir() else folder
    files = sorted(one for one in folder.iterdir() if one.suffix.lower() == ".json")
    if not files:
        raise InputError(
            f"There is no run and no ended game in {folder}. Finish a game with `skipbo-sim play`,"
            " or name saved games, their folder, or a run's folder."
        )
    return files


def _time_of(file: Path) -> int:
    return file.stat().st_mtime_ns if file.exists() else 0


def _files_in(paths: list[Path]) -> tuple[list[Path], bool]:
    """The files, oldest first, and whether their times gave that order or the user did."""
    if runs := [path for path in paths if (path / FILE_NAME).is_file()]:
        raise InputError(f"{runs[0]} is a run. Rate it by itself.")
    files = [file for path in paths for file in (_saved_in(path) if path.is_dir() else [path])]
    is_by_time = files == sorted(files) or all(_NAMED_BY_PLAY.fullmatch(one.stem) for one in files)
    return (sorted(files, key=_time_of) if is_by_time else files), is_by_time


def _latest_first(
    files: list[Path], named: set[Path], house_rules: HouseRules | None, refused: list[str]
) -> Iterator[SavedGame]:
    """Each game once. A bad file stops the work only if it was `named`, not if a folder has it."""
    seen = set()
    for file in reversed(files):
        try:
            saved = read_saved_file(file, house_rules)
        except InputError as error:
            if file in named:
                raise InputError(f"Can't rate {file}. {error}") from None
            refused.append(f"{file} is left out. {error}")
            continue
        key = saved.game.name, repr(saved.rules), saved.names, saved.seed, saved.deal, saved.moves
        if key not in seen:
            seen.add(key)
            yield saved


def _of_files(paths: list[Path], most: int, house_rules: HouseRules | None) -> Source:
    (files, is_by_time), refused = _files_in(paths), list[str]()
    games = list(islice(_latest_first(files, set(paths), house_rules, refused), most + 1))
    if not games:
        raise InputError(f"No game can be rated. {refused[0]}")
    more = len(refused) - _MOST_NAMED
    warnings = refused[:_MOST_NAMED] + [f"So {'are' if more > 1 else 'is'} {more:,} more."] * (
        more > 0
    )
    latest = f"Only the latest {counted(most, 'game')} count. To rate more, use --games."
    order = "in which their files were saved" if is_by_time else "given"
    games, sentences = games[:most][::-1], [latest] * (len(games) > most)
    conditions = counted(len(games), "saved game") + f", in the order {order}" * (len(games) > 1)
    return Source(games, len(games), True, f"{conditions}.", sentences, warnings)


def source_of(given: Any, most: int | None, house_rules: HouseRules | None) -> Source:
    if isinstance(getattr(given, "_stored", None), StoredRun):
        return _of_a_run(given._stored, most, house_rules)
    if given is None:
        if not usual_folder().is_dir():
            raise InputError(
                "You have no games to rate yet. Finish one with `skipbo-sim play`, or name saved"
                " games, their folder, or a run's folder."
            )
        given = usual_folder()
    is_one = isinstance(given, str | bytes | dict | PathLike) or not isinstance(given, Iterable)
    several = [given] if is_one else list(given)
    if not several or not all(isinstance(one, str | PathLike) for one in several):
        raise InputError(
            f"A rating is of saved games' files, their folder, or one run, not {shown(given)}."
        )
    paths = list(map(user_path, several))
    if len(paths) == 1 and (paths[0] / FILE_NAME).is_file():
        return _of_a_run(stored_run_of(paths[0]), most, house_rules)
    return _of_files(paths, most or _USUAL_GAMES, house_rules)
