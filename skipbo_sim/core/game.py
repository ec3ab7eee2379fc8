"""What a game declares about itself. Everything outside `games/` works from this alone."""

import importlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from skipbo_sim.core.bots import Bot
from skipbo_sim.core.engine import NOBODY, Engine
from skipbo_sim.core.errors import InputError, shown
from skipbo_sim.core.members import Members
from skipbo_sim.core.options import Option, Settings, settle, whole_number, write_settings
from skipbo_sim.core.records import Record, blank


@dataclass(frozen=True)
class Words:
    """A game in words. Records arrive unpacked; seats, piles and doors are shown counted from 1."""

    # (move): a short order such as "discard 7", different for every move.
    move: Callable[[int], str]
    # (state before, move, state after): what happened, for a replay.
    story: Callable[[Record, int, Record], str]
    # (table): several lines on what everybody can see.
    table: Callable[[Record], str]
    # (hand): its cards, on one line.
    hand: Callable[[Record], str]
    # The rule that each code of `Engine.fault` stands for.
    faults: Mapping[int, str]


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    # Raised whenever the same seed would give other games, so that older runs are not mixed in.
    play_version: int
    players: range
    options: tuple[Option, ...]
    # (rules, players): raise InputError if options that are each in range don't go together.
    check_rules: Callable[[Settings, int], None]
    # What the published text says, and what we ruled where it is silent: a sentence each.
    printed_rules: tuple[str, ...]
    rulings: tuple[str, ...]
    engine: Engine
    words: Words
    # Every well-formed move, legal somewhere or not.
    every_move: Callable[[], Iterable[int]]
    bots: tuple[Bot, ...]
    # What its views and moves tell a user's bot.
    members: Members
    # Other plausible readings of the rules, under which findings are checked again.
    other_readings: Mapping[str, Settings] = field(default_factory=dict)
    # Names for the positions along a tally's last axis, where those are not plain numbers.
    tally_labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # (game, a position file's fields): a state with only its table and the mover's hand.
    read_position: Callable[["Game", Mapping[str, object]], Record] | None = None
    # What the engine in the game's watch.py follows in a replay, such as "race". See `Question`.
    watches: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        return game_in_folder, (self.name,)

    @property
    def recorded(self) -> set[str]:
        """The names of its own columns and tallies, and of what it can watch."""
        engine = self.engine
        return {*(engine.state["row"].names or ()), *(engine.tallies.names or ()), *self.watches}

    def check_players(self, players: object) -> int:
        try:
            return whole_number("players", players, self.players[0], self.players[-1])
        except InputError:
            raise InputError(
                f"{self.title} is for {self.players[0]} to {self.players[-1]} players,"
                f" not {shown(players)}."
            ) from None

    def settle_rules(self, given: Mapping[str, object] | None, players: int) -> Settings:
        """Every rule's value, from the ones given and the defaults."""
        if not isinstance(given, Mapping | None):
            raise InputError(f"Rules are a dict of names and values, not {shown(given)}.")
        rules = settle(self.options, given or {}, self.check_players(players), "rule")
        self.check_rules(rules, players)
        return rules

    def changed_rules(self, rules: Settings, players: int) -> Settings:
        """Those of `rules` that differ from the defaults."""
        defaults = settle(self.options, {}, players, "rule")
        return {name: value for name, value in rules.items() if value != defaults.get(name)}

    def before_the_deal(self, rules: Settings, players: int) -> Record:
        """The state that every game under these rules starts from."""
        state = blank(self.engine.state)
        write_settings(self.options, rules, state["table"]["rules"])
        state["table"]["players"] = players
        state["table"]["winner"] = NOBODY
        return state


def game_in_folder(name: str) -> Game:
    """Importing by name keeps a run of one game from loading the others."""
    return importlib.import_module(f"skipbo_sim.games.{name}.game").GAME


def watching_engine(game: Game) -> Engine:
    """For a game that `watches`: the same play, with more tallies."""
    return importlib.import_module(f"skipbo_sim.games.{game.name}.watch").ENGINE
