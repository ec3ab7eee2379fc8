"""Players' levels, from saved games or from a run."""

from typing import Any

from skipbo_sim.coach.rating.finding import Rating, rating_of
from skipbo_sim.coach.rating.record import entries_of, records_of
from skipbo_sim.coach.rating.sources import source_of
from skipbo_sim.coach.rating.tally import tallies_of
from skipbo_sim.coach.users_rules import given_rules
from skipbo_sim.runs.plan import read_count
from skipbo_sim.runs.playing.progress import progress

MOST_GAMES = 10_000


def rate(source: Any = None, *, games: int | str | None = None, house_rules: Any = None) -> Rating:
    """Each player's error for a decision, the level of `master` that it matches, and its trend.

    `source` is a saved game's file, a list or a folder of them, or a run or its folder. By default
    it is your own ended games from `skipbo-sim play`. At most so many `games` are judged: the
    latest saved ones, or a run's first; by default 100, or fewer of a run with long games. Saved
    games that were played by `house_rules` need them again.
    """
    most = None if games is None else read_count(games, most=MOST_GAMES)
    found = source_of(source, most, given_rules(house_rules))
    entries = []
    with progress(found.count, "Judging") as advance:
        for saved in found.games:
            entries += entries_of(saved, tallies_of(saved))
            advance(1)
    return rating_of(
        records_of(entries),
        is_in_order=found.is_in_order,
        conditions=found.conditions,
        sentences=found.sentences,
        warnings=found.warnings,
    )
