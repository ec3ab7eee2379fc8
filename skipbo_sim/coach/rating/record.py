"""A player's games of one kind, and what they show together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skipbo_sim.coach.rating.scale import FEWEST_MOVES, scale_of
from skipbo_sim.coach.rating.tally import Tally
from skipbo_sim.coach.saved import YOU, SavedGame
from skipbo_sim.games import find_game
from skipbo_sim.statistics.intervals import Estimate, ratio, skewed_mean
from skipbo_sim.support.arrays import Array

RECENT = 10  # Games.


class Entry(NamedTuple):
    """A player in one game, with all the seats that they had in it. Plain data."""

    player: str
    game: str  # Its name.
    deal: str  # Games with the same cards are one sample.
    tally: Tally


def entries_of(saved: SavedGame, tallies: Mapping[int, Tally]) -> list[Entry]:
    """`tallies` are by seat."""
    by_player: dict[str, list[Tally]] = {}
    for seat, tally in tallies.items():
        by_player.setdefault(saved.names[seat - 1], []).append(tally)
    deal = f"{saved.seed}/{saved.deal}"
    return [
        Entry(player, saved.game.name, deal, Tally(*map(sum, zip(*its, strict=True))))
        for player, its in by_player.items()
    ]


@dataclass(frozen=True)
class PlayerRecord:
    player: str
    game: str
    entries: list[Entry]  # In the order of play.

    def __getitem__(self, games: slice) -> "PlayerRecord":
        return PlayerRecord(self.player, self.game, self.entries[games])

    def __len__(self) -> int:
        return len(self.entries)

    def by_deal(self, name: str) -> Array:
        """A field of the tallies, summed for each deal in the order of its first game."""
        sums: dict[str, float] = {}
        for entry in self.entries:
            sums[entry.deal] = sums.get(entry.deal, 0) + getattr(entry.tally, name)
        return np.array(list(sums.values()), float)

    @property
    def moves(self) -> int:
        return sum(entry.tally.moves for entry in self.entries)

    @property
    def decisions(self) -> int:
        return sum(entry.tally.decisions for entry in self.entries)

    @property
    def error(self) -> Estimate:
        """The chance of winning that a decision gave away, on average. It is never below 0."""
        return skewed_mean(self.by_deal("cost"), self.by_deal("decisions")).within(0, 1)

    @property
    def level(self) -> Estimate:
        """From 1 to 10, and not rounded."""
        if self.moves < FEWEST_MOVES:
            return Estimate(*np.full(3, np.nan))
        shortfall = ratio(self.by_deal("gap"), self.by_deal("yardstick"), None).estimate
        return scale_of(find_game(self.game)).levels_for(shortfall)

    @property
    def shortfalls(self) -> Array:
        """One for each deal in which there was anything to lose. tally.py explains the word."""
        gaps, yardsticks = self.by_deal("gap"), self.by_deal("yardstick")
        return gaps[yardsticks > 0] / yardsticks[yardsticks > 0]

    def recent_levels(self) -> list[Estimate]:
        """After each game, the level over the RECENT games up to it."""
        return [self[max(0, games - RECENT) : games].level for games in range(1, len(self) + 1)]


def records_of(entries: Iterable[Entry]) -> list[PlayerRecord]:
    """A person's come first, and then the highest level. Games with no decision don't count."""
    grouped: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        if entry.tally.decisions:
            grouped.setdefault((entry.player, entry.game), []).append(entry)

    def place(one: PlayerRecord) -> tuple[object, ...]:
        if one.player == YOU:
            return 0, -len(one), one.game
        return 1, one.game, -np.nan_to_num(one.level.value), one.player

    return sorted((PlayerRecord(*key, its) for key, its in grouped.items()), key=place)
