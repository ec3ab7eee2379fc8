"""Which games a run is made of."""

import functools
import json
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, product
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from skipbo_sim.bots.players import Player, mention_untrained, read_players, restore_player
from skipbo_sim.bots.versions import change_since, identity_of, stored_versions, without_versions
from skipbo_sim.engine.asking import JUDGE
from skipbo_sim.engine.game import Game, check_pickled_by
from skipbo_sim.engine.streams import MAX_SEED, SEATING, stream_start
from skipbo_sim.games import find_game
from skipbo_sim.scorekeeping.scorekeepers import Scorekeeper, stored_scorekeeper
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import Settings, spelled, whole_number
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.version import __version__

MAX_GAMES = 100_000_000_000
MAX_SEATINGS = 24
DEFAULT_PLAYERS = 4

_COUNT = re.compile(r"((?:\d{1,3}(?:,\d{3})+|\d[\d_]*)(?:\.\d+)?(?:e\+?\d{1,3})?) ?([kmb]?)")
_WHICH_BOT = "bot", "folder", "digest"
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}

T = TypeVar("T")


@dataclass(frozen=True)
class Luck:
    """Whether games count their luck. runs/luck.py picks the scorekeeper, just before play."""

    asked: bool | None = None  # By the user.
    scorekeeper: dict[str, Any] | None = field(default=None, hash=False)  # Its identity.
    loaded: Scorekeeper | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Plan:
    game: Game
    rules: Settings
    # Each different bot as a manifest keeps it, with a `name` that is its own within the run.
    bots: tuple[dict[str, Any], ...]
    # Which of `bots` was named for each seat.
    lineup: tuple[int, ...]
    rotate: bool
    seed: int
    deals: int
    keeps_moves: bool = field(default=False, compare=False)
    luck: Luck = field(default=Luck(), compare=False)
    # The bots themselves. A plan read from disk has none, so that loading runs no user's code.
    loaded_bots: tuple[Player, ...] = field(default=(), compare=False)

    def __getstate__(self) -> dict[str, Any]:
        """With the house rules apart, so that unpickling a run loads no user's code."""
        return vars(self) | {"game": (self.game.name, self.game.house_rules), "by": __version__}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickled_by(state.pop("by", None))
        vars(self).update(state, game=find_game(*state["game"]))

    @property
    def players(self) -> int:
        return len(self.lineup)

    @property
    def sides(self) -> int:
        """Seat s, from 0, plays for side s % sides. Without partners, each seat is a side."""
        return self.game.sides(self.rules, self.players)

    @property
    def fair_share(self) -> float:
        """Of the finished games, for each seat."""
        return 1 / self.sides

    @property
    def partners(self) -> tuple[tuple[int, ...], ...]:
        """The bots of each side. They stay together when the seats rotate."""
        return tuple(tuple(sorted(self.lineup[side :: self.sides])) for side in range(self.sides))

    @property
    def bot_names(self) -> list[str]:
        return [bot["name"] for bot in self.bots]

    @property
    def has_users_code(self) -> bool:
        return bool(self.game.house_rules) or any("digest" in bot for bot in self.bots)

    @property
    def has_slow_bot(self) -> bool:
        """Whether a bot plays out games to choose a move, and so is thousands of times slower."""
        budgets = {bot.name: bot.playouts_parameter for bot in self.game.bots}
        return any(bot["parameters"].get(budgets.get(bot.get("bot", ""))) for bot in self.bots)

    @property
    def scorekeeper(self) -> dict[str, Any] | None:
        return self.luck.scorekeeper

    @property
    def has_luck(self) -> bool:
        return self.luck.scorekeeper is not None

    @property
    def luck_is_asked(self) -> bool:
        return self.has_luck and bool(self.luck.asked)

    def without_luck(self) -> "Plan":
        """For playing its games again, which then needs no scorekeeper."""
        return replace(self, luck=Luck())

    def with_scorekeeper_loaded(self) -> "Plan":
        """Raises InputError if a stored one can't be had."""
        if self.luck.loaded or self.scorekeeper is None:
            return self
        loaded = stored_scorekeeper(self.game, self.scorekeeper)
        return replace(self, luck=replace(self.luck, loaded=loaded))

    @property
    def games(self) -> int:
        return self.deals * self.games_per_deal

    @functools.cached_property
    def _all_seatings(self) -> list[tuple[int, ...]] | None:
        """Every distinct seating, the lineup first; None if they are too many to play."""
        if not self.rotate or len(self.bots) == 1:
            return [self.lineup]
        if math.prod(map(_count_orders, [self.partners, *self.partners])) > MAX_SEATINGS:
            return None
        seatings = [
            tuple(chain(*zip(*seated, strict=True)))
            for sides in _distinct_orders(self.partners)
            for seated in product(*map(_distinct_orders, sides))
        ]
        return sorted(seatings, key=lambda seating: seating != self.lineup)

    @property
    def has_every_seating(self) -> bool:
        return self.rotate and self._all_seatings is not None

    @property
    def games_per_deal(self) -> int:
        return len(self._all_seatings) if self._all_seatings else self.players

    def seatings(self, start: int, stop: int) -> Array:
        """Which bot sits where in those deals, indexed by [deal, game of the deal, seat]."""
        return self.seatings_of(np.arange(start, stop, dtype=np.int64))

    def seatings_of(self, deals: Array) -> Array:
        if self._all_seatings:
            return np.tile(np.array(self._all_seatings, np.uint8), (len(deals), 1, 1))
        deals, seats = deals.astype(np.uint64), np.arange(self.players)
        with np.errstate(over="ignore"):  # Random streams wrap around by design.
            lots = stream_start(stream_start(self.seed, deals, SEATING)[:, None], seats, SEATING)
        lots = lots.reshape(-1, self.players // self.sides, self.sides)  # By [deal, partner, side].
        places = lots.argsort(axis=1) * self.sides + np.arange(self.sides)
        places = np.take_along_axis(places, lots.min(axis=1, keepdims=True).argsort(), axis=2)
        orders = np.array(self.lineup, np.uint8)[places.reshape(-1, self.players)]
        return orders[:, (seats[:, None] + seats) % self.players]

    def load_bots(self) -> tuple[Player, ...]:
        """The bots, ready to play. Raises InputError if a stored one can't be had."""
        return self.loaded_bots or tuple(restore_player(self.game, bot) for bot in self.bots)

    def with_versions_of(self, stored: Sequence[dict[str, Any]]) -> "Plan":
        """With the versions that these stored bots had, also where its parameters differ."""

        def as_stored(bot: dict[str, Any]) -> dict[str, Any]:
            same = [one for one in stored if without_versions(one) == without_versions(bot)]
            same += [one for one in stored if all(one.get(k) == bot.get(k) for k in _WHICH_BOT)]
            return bot | stored_versions(same[0]) if same else bot

        return replace(self, bots=tuple(map(as_stored, self.bots)))

    def change_of_version(self) -> str | None:
        """In words, a version of a bot that it names and that can't play any more."""
        return change_since(self.bots, (identity_of(self.game, bot) for bot in self.load_bots()))

    @property
    def has_a_command(self) -> bool:
        """Not if a bot or a house rule is a function without a file."""
        house_rules = self.game.house_rules
        return all(bot["spec"] for bot in self.bots) and bool(not house_rules or house_rules.file)

    def command(self, out: Path | None = None, **options: object) -> str:
        """The command that plays this run, or the Python call if a bot has no file."""
        options = {name: v for name, v in {**options, "out": out and str(out)}.items() if v}
        changed = self.game.changed_rules(self.rules, self.players)
        specs = [self.bots[bot]["spec"] for bot in self.lineup]
        house_rules, luck = self.game.house_rules, self.luck.asked
        may_pay = (bot.get("bot", JUDGE) == JUDGE for bot in self.bots)  # Users' bots too.
        if luck is False and not (self.has_slow_bot or any(may_pay)):
            luck = None
        if not self.has_a_command:
            bots = ", ".join(
                repr(spec) if spec else self.bots[bot]["name"]
                for spec, bot in zip(specs, self.lineup, strict=True)
            )
            more = {"rules": changed or None, "rotate": None if self.rotate else False}
            given = {"games": self.games, "seed": self.seed, **more, "luck": luck, **options}
            named = ", ".join(
                f"{key}={value!r}" for key, value in given.items() if value is not None
            )
            if house_rules:
                file, functions = house_rules.file, house_rules.name.replace(" and ", ", ")
                named += f", house_rules={file!r}" if file else f", house_rules=[{functions}]"
            return f"skipbo_sim.simulate({self.game.name!r}, [{bots}], {named})"
        words = ["skipbo-sim", "run", "--game", self.game.name, "--bots"]
        words += [",".join(specs)] if self.bots[1:] else [specs[0], "--players", str(self.players)]
        words += ["--games", str(self.games), "--seed", str(self.seed)]
        for name, value in changed.items():
            words += ["--rule", f"{name}={spelled(value)}"]
        words += ["--house-rules", str(house_rules.file)] if house_rules else []
        words += ["--fixed-seats"] * (not self.rotate)
        words += [] if luck is None else ["--luck" if luck else "--no-luck"]
        for name, option in options.items():
            words += [f"--{name}", str(option)]
        return command_line(words)


def _count_orders(items: Sequence[object]) -> int:
    return math.factorial(len(items)) // math.prod(map(math.factorial, Counter(items).values()))


def _distinct_orders(items: tuple[T, ...]) -> list[tuple[T, ...]]:
    if not items:
        return [()]
    orders = []
    for first in dict.fromkeys(items):
        at = items.index(first)
        orders += [(first, *rest) for rest in _distinct_orders(items[:at] + items[at + 1 :])]
    return orders


def read_count(given: object, name: str = "games", most: int = MAX_GAMES) -> int:
    """A count as people write it: 50000, 50k, 1.5M, 1e6, 1_000_000 or 1,000,000."""
    match = _COUNT.fullmatch(str(given).strip().lower()) if len(str(given)) < 40 else None
    count = Decimal(re.sub("[,_]", "", match[1])) * _SUFFIXES[match[2]] if match else Decimal(0)
    # In much of the world 50.000 is fifty thousand.
    thousands_dot = isinstance(given, str) and re.fullmatch(r"\d+\.\d{3}", given.strip())
    if not 1 <= count <= most or count != int(count) or thousands_dot:
        raise InputError(
            f"{name} must be a whole number from 1 to {most:,}, written like 50000, 50k or 1.5M,"
            f" not {shown(given)}."
        )
    return int(count)


def read_switch(name: str, given: object) -> bool | None:
    """An option that is on, off, or left to the default."""
    if given not in (True, False, None):
        raise InputError(f"{name} must be True, False or None, not {shown(given)}.")
    return None if given is None else bool(given)


def _fill_seats(game: Game, bots: object, players: int | None) -> list[Player]:
    named = read_players(game, bots)
    if len(named) == 1:
        return named * game.check_players(DEFAULT_PLAYERS if players is None else players)
    game.check_players(len(named))
    if players not in (None, len(named)):
        raise InputError(
            f"{len(named)} bots are named for {shown(players)} players."
            " Name one bot for each seat, or a single one for all."
        )
    return named


def identities_of(game: Game, bots: Sequence[Player]) -> tuple[dict[str, Any], ...]:
    """Two bots with one name, such as a function before and after an edit, get numbers."""
    seen: Counter[str] = Counter()
    identities = []
    for bot in bots:
        seen[bot.name] += 1
        name = bot.name if seen[bot.name] == 1 else f"{bot.name} ({seen[bot.name]})"
        identity = identity_of(game, bot) | {"name": name, "spec": bot.spec}
        identities.append(json.loads(json.dumps(identity)))
    return tuple(identities)


def make_plan(
    game: str | Game,
    bots: object,
    games: object,
    *,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    rotate: bool = True,
    luck: bool | None = None,
) -> Plan:
    """Check what a user asked for. `games` rounds up to whole deals. It has no scorekeeper yet."""
    game = find_game(game)
    count, seed = read_count(games), whole_number("seed", seed, 0, MAX_SEED)
    if rotate not in (True, False):
        raise InputError(f"rotate must be True or False, not {shown(rotate)}.")
    seats = _fill_seats(game, bots, players)
    identities = [bot.identity for bot in seats]
    firsts = [identities.index(identity) for identity in identities]
    different = sorted(set(firsts))
    loaded_bots = tuple(seats[first] for first in different)
    one_deal = Plan(
        game=game,
        rules=game.settle_rules(rules, len(seats)),
        bots=identities_of(game, loaded_bots),
        lineup=tuple(different.index(first) for first in firsts),
        rotate=bool(rotate) or len(different) == 1,
        seed=seed,
        deals=1,
        luck=Luck(read_switch("luck", luck)),
        loaded_bots=loaded_bots,
    )
    for bot in loaded_bots:
        mention_untrained(game, bot, one_deal.rules, len(seats))
    return replace(one_deal, deals=-(-count // one_deal.games_per_deal))


def mention_rounding(plan: Plan, games: object) -> None:
    if plan.games != read_count(games):
        say(
            f"Playing {plan.games:,} games, not {read_count(games):,}: each deal is played in"
            f" {plan.games_per_deal} seatings."
        )
