"""What a game declares about itself. Everything outside `games/` works from this alone."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Protocol

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import NOBODY, BaseTable, Engine, has_won
from skipbo_sim.engine.events import ROUND_BEGAN, SHUFFLED, Event
from skipbo_sim.engine.referee import Referee
from skipbo_sim.engine.schema import Schema
from skipbo_sim.engine.settings import read_settings, write_settings
from skipbo_sim.native.records import blank
from skipbo_sim.scenes.form import Form
from skipbo_sim.scenes.menu import Menu
from skipbo_sim.scenes.scene import Scenery
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.options import Option, Settings, settle, whole_number
from skipbo_sim.support.version import __version__
from skipbo_sim.support.wording import counted, listed

# They have versions, as the bots do: the sampler of what is hidden, and what a policy is shown.
SAMPLER, OBSERVATION = "the sampler", "the observation"


@dataclass(frozen=True)
class Bot:
    """A built-in bot. `choose(table, hand, agent)` is compiled, and returns a move."""

    name: str
    summary: str
    choose: Callable[[Any, Any, Agent], int]
    parameters: tuple[Option, ...] = ()
    memory_bytes: int = 0  # How much of its memory it uses. That is cleared before each game.
    policy: "Bot | None" = None  # A bot that this one asks for moves, unless its `policy` is set.
    # The parameter, if any, that sets how many games it plays out for one move. Unless that is 0,
    # the bot is thousands of times slower than others, and tools give it less work.
    playouts_parameter: str | None = None
    # For a bot that chooses among the listed moves: the same bot for an engine with house rules.
    remake: Callable[[Engine, Referee], "Bot"] | None = None
    reads_log: bool = False  # Whether it needs the game's events.

    @property
    def memory_words(self) -> int:
        return -(-self.memory_bytes // 8)


@dataclass(frozen=True)
class Words:
    """A game in words. Records arrive unpacked. Seats, piles and doors are shown from 1."""

    # (move): a short order such as "discard 7", different for every move.
    move: Callable[[int], str]
    # (move, the events that it brought about): what happened, for a replay.
    story: Callable[[int, Sequence[Event]], str]
    # (table): several lines on what everybody can see.
    table: Callable[[Any], str]
    # (hand): its cards, on one line.
    hand: Callable[[Any], str]
    # The rule that each code of `Engine.fault` stands for.
    faults: Mapping[int, str]


def status_line(table: BaseTable) -> str:
    """Whose turn it is, or how the game ended."""
    if not table.over:
        return f"Turn {table.turns}: seat {table.seat + 1} to move"
    if table.winner == NOBODY:
        return f"Unfinished after {counted(table.turns, 'turn')}"
    winners = [seat + 1 for seat in range(table.players) if has_won(table, seat)]
    return (
        f"Seat{'s' * bool(winners[1:])} {listed(winners)} won after {counted(table.turns, 'turn')}"
    )


class UsersRules(Protocol):
    """House rules that a user wrote, by name. See house/reading.py."""

    @property
    def name(self) -> str: ...
    @property
    def digest(self) -> str: ...
    @property
    def file(self) -> str | None: ...


@dataclass(frozen=True, eq=False)
class Game:
    """Under a user's house rules it is a subclass: see house/game.py."""

    name: str
    title: str
    # Raised whenever the same seed would give other games, so that older runs are not mixed in.
    play_version: int
    players: range
    options: tuple[Option, ...]
    # What the published text says, and what we ruled where it is silent or we depart from it.
    printed_rules: tuple[str, ...]
    rulings: tuple[str, ...]
    engine: Engine
    words: Words
    # Every well-formed move, legal somewhere or not.
    every_move: Callable[[], Iterable[int]]
    bots: tuple[Bot, ...]
    # What its views and moves tell a user's bot.
    schema: Schema
    # The kinds of event that it emits, and their names.
    events: Mapping[int, str]
    # (game, a text such as "planner(caution=30)"): the address of that LoadedBot, for `view.ask`.
    load_bot: Callable[["Game", str], int]
    # Of the bots that are quick, the best. It plays on when users name no other.
    strongest_quick_bot: str
    # (rules, players): raise InputError if options that are each in range don't go together.
    check_rules: Callable[[Settings, int], None] = lambda rules, players: None
    # (table, events), unpacked: what this game adds to `imagining_gaps`.
    own_imagining_gaps: Callable[[Any, Sequence[Event]], list[str]] = lambda table, events: []
    # Other plausible readings of the rules, under which findings are checked again.
    other_readings: Mapping[str, Settings] = field(default_factory=dict)
    # Names for the positions along a tally's last axis, where those are not plain numbers.
    tally_labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # (rules, players): what they need that the box lacks, such as "41 orange chips, where...".
    beyond_the_box: Callable[[Settings, int], list[str]] = lambda rules, players: []
    # Of the bots, SAMPLER and OBSERVATION, if past version 1. Raised whenever games would differ.
    versions: Mapping[str, int] = field(default_factory=dict)
    # (rules, players): how many sides there are. Seat s, from 0, plays for side s % sides.
    sides: Callable[[Settings, int], int] = lambda rules, players: players
    # (rules): the columns of its row that these rules give one value. Runs don't store them.
    fixed_columns: Callable[[Settings], Mapping[str, int]] = lambda rules: {}
    # (table, the mover's hand, a move, its fault): a sentence on how it breaks that rule here.
    particulars: Callable[[Any, Any, int, int], str] = lambda table, hand, move, fault: ""
    house_rules: UsersRules | None = None

    def __reduce__(self) -> tuple[Callable[[str, str], "Game"], tuple[str, str]]:
        return _unpickled_game, (self.name, __version__)

    def part(self, module: str, lacks: str, package: str = "skipbo_sim.games") -> ModuleType:
        """A module in the game's folder of a package. Runs need none, so each loads on first use.

        Without it, the error says that the game has no `lacks`.
        """
        name = f"{package}.{self.name}.{module}".rstrip(".")
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not name.startswith(error.name or "?"):
                raise
            raise InputError(f"{self.title} has no {lacks}. Runs and their tables work.") from None

    @functools.cached_property
    def scenery(self) -> Scenery:
        return self.part("adapters.scene", "picture of its table").SCENERY

    @property
    def menu(self) -> Menu:
        return self.part("adapters.menu", "set-up for the browser").MENU

    @property
    def form(self) -> Form:
        return self.part("adapters.form", "position editor").FORM

    @property
    def recorded(self) -> set[str]:
        """The names of its own columns and tallies, and of its events."""
        row, tallies = self.engine.state["row"], self.engine.tallies
        return {*(row.names or ()), *(tallies.names or ()), *self.events.values()}

    @property
    def house_digest(self) -> dict[str, str]:
        """To add to the settings that work is kept under. Empty without house rules."""
        return {"house_rules": self.house_rules.digest} if self.house_rules else {}

    def with_its_rules(self, engine: Engine) -> Engine:
        """For an experiment's own version of the engine."""
        return engine

    def held_to_its_rules(self, bot: Array, is_built_in: bool) -> Array:
        """For the LoadedBot record of a bot that may not know all of them."""
        return bot

    def refusal(self, table: Any, hand: Any, move: int, fault: int) -> str:
        """The rule that a well-formed move breaks, and how. It reads on from a colon."""
        return f"{self.words.faults[fault]}. {self.particulars(table, hand, move, fault)}".rstrip()

    def imagining_gaps(self, table: Any, events: Sequence[Event]) -> list[str]:
        """What sampled games ignore of all that a seat has seen. Each reads on from "ignore"."""
        shuffles = [event.kind for event in events if event.kind in (SHUFFLED, ROUND_BEGAN)]
        gaps = ["which cards went into the remade draw pile"] * (shuffles[-1:] == [SHUFFLED])
        return gaps + self.own_imagining_gaps(table, events)

    def read_position(self, fields: Mapping[str, object]) -> Array:
        """From a position file's fields, a state with only its table and the mover's hand."""
        return self.part("adapters.position", "position files").read_position(self, fields)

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

    def rules_of(self, table: Array) -> Settings:
        """The rules that a table's record is played under, as `settle_rules` gives them."""
        players = int(table["players"])
        return self.settle_rules(read_settings(self.options, table["rules"], players), players)

    def changed_rules(self, rules: Settings, players: int) -> Settings:
        """Those of `rules` that differ from the defaults."""
        defaults = settle(self.options, {}, players, "rule")
        return {name: value for name, value in rules.items() if value != defaults.get(name)}

    def before_the_deal(self, rules: Settings, players: int) -> Array:
        """The state that every game under these rules starts from."""
        state = blank(self.engine.state)
        write_settings(self.options, rules, state["table"]["rules"])
        state["table"]["players"] = players
        state["table"]["sides"] = self.sides(rules, players)
        state["table"]["winner"] = NOBODY
        return state


REGISTERED: dict[str, Game] = {}


def register(game: Game) -> Game:
    """Let a game from outside the package be found by its name, in this process."""
    REGISTERED[game.name] = game
    return game


def game_named(name: str) -> Game:
    """Importing by name keeps a run of one game from loading the others."""
    return REGISTERED.get(name) or importlib.import_module(f"skipbo_sim.games.{name}.game").GAME


def check_pickled_by(version: str | None) -> None:
    if version != __version__:
        raise InputError(
            "This was pickled by another version of skipbo-sim. Load it with that version. To move"
            " a run between versions, save it and load its folder. For a position, keep the"
            " arguments of new_game and str(move) of each move, and apply those."
        )


def _unpickled_game(name: str, version: str) -> Game:
    """Every pickled State, View and Move holds its game, so this one check guards them all."""
    check_pickled_by(version)
    return game_named(name)
