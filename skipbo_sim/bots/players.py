"""From what users type, such as `planner(wild_cost=3)`, to a bot that can take a seat."""

import functools
import os
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from skipbo_sim.bots.network.master import NetworkBot
from skipbo_sim.bots.network.parameters import parameters_of
from skipbo_sim.bots.network.weights import (
    Weights,
    network_bot,
    shipped_weights,
    stored_weights,
    weights_in,
)
from skipbo_sim.engine.agents import Agent, LoadedBot
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.game import Bot, Game
from skipbo_sim.engine.settings import parameters_layout, write_settings
from skipbo_sim.native.jit import Entry, entry
from skipbo_sim.native.records import blank
from skipbo_sim.positions.steps import seating_step
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.messages import say_once
from skipbo_sim.support.options import Settings, settle, spelled
from skipbo_sim.support.separators import read_assignments, split_outside_brackets
from skipbo_sim.support.shell import command_line

_WITH_PARAMETERS = re.compile(r"(.*)\(([^()]*)\)\s*")
_WITH_A_NAME = re.compile(r"(.*?\S)\s+as\s+([^:/\\]*)", re.IGNORECASE)
_GOOD_NAME = re.compile(r"[^,():/\\]{1,40}")
_NAMES_A_FILE = re.compile(r"[:/\\]|\.py\b", re.IGNORECASE)

_lasting_records: dict[tuple[Game, str], Array] = {}


@runtime_checkable
class Player(Protocol):
    """A bot with its parameters settled. It can be pickled, to reach other machines."""

    @property
    def name(self) -> str:
        """What tables call it."""

    @property
    def identity(self) -> dict[str, Any]:
        """What a manifest keeps of it, as JSON, with its `name`. Equal for equal play."""

    @property
    def spec(self) -> str | None:
        """What to type after `--bots` to get it, if anything does."""

    def record(self, game: Game) -> Array:
        """Its LoadedBot record, good in this process only. Compiles the bot if need be."""


@functools.cache
def _compiled_bot(choose: Callable[..., int], engine: Engine) -> Entry:
    return entry(choose, engine.table, engine.hand, Agent)


def parameter_words(bot: Bot, parameters: Settings) -> Array:
    """A bot's parameters as they lie in its LoadedBot record."""
    values = blank(parameters_layout(bot.parameters))
    write_settings(bot.parameters, parameters, values)
    words = blank(LoadedBot)["parameters"]["words"]
    words.view("u1")[: values.nbytes] = list(values.tobytes())
    return words


@dataclass(frozen=True)
class BuiltIn:
    bot: str
    parameters: Settings
    name: str
    weights: Weights | None = None  # For a bot that plays by a network.
    # The parameters that were named, even if at their defaults. A judge has another default depth.
    named: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def identity(self) -> dict[str, Any]:
        identity = {"name": self.name, "bot": self.bot, "parameters": self.parameters}
        return identity | (self.weights.identity if self.weights else {})

    @property
    def spec(self) -> str:
        folder = self.weights and self.weights.folder
        return folder.removesuffix(Path(folder).name) + self.name if folder else self.name

    def record(self, game: Game) -> Array:
        bot = find_bot(game, self.bot)
        record = blank(LoadedBot)
        record["address"] = _compiled_bot(bot.choose, game.engine).address
        record["memory_words"], record["reads_log"] = bot.memory_words, bot.reads_log
        record["parameters"]["words"] = parameter_words(bot, self.parameters)
        if isinstance(bot, NetworkBot) and self.weights:  # One in training gets its own later.
            self.weights.write_addresses(bot, record)
        if isinstance(bot, NetworkBot) and (rung := bot.ladder.rung_for(self.parameters)):
            person = lasting_address(game, built_in(game, rung.person, dict(rung.traits)))
            parameters_of(record)["rung"] = person, rung.by_teacher, rung.by_network
        if bot.policy:
            policy = str(self.parameters.get("policy", bot.policy.name))
            record["policy_address"] = lasting_address(game, built_in(game, policy, {}))
        return record if bot.remake else game.held_to_its_rules(record, is_built_in=True)


@dataclass(frozen=True)
class Named:
    """A bot under a name of the user's choice."""

    player: Player
    name: str

    @property
    def identity(self) -> dict[str, Any]:
        return self.player.identity | {"name": self.name, "given_name": self.name}

    @property
    def spec(self) -> str | None:
        return self.player.spec and f"{self.player.spec} as {self.name}"

    def record(self, game: Game) -> Array:
        return self.player.record(game)


def unnamed(player: Player) -> Player:
    return player.player if isinstance(player, Named) else player


def _named(game: Game, name: object, bot: object) -> Named:
    text = name.strip() if isinstance(name, str) else ""
    if not _GOOD_NAME.fullmatch(text) or not text.isprintable():
        raise InputError(
            f"{shown(name)} can't be a bot's name. A name has 1 to 40 characters, and no comma,"
            " colon, slash or round bracket. Give the parameters first: planner(caution=30) as shy"
        )
    return Named(unnamed(read_player(game, bot)), text)


def lasting_address(game: Game, bot: BuiltIn) -> int:
    """The address of its LoadedBot, which is never freed, since other records point to it.

    With functools.cache, two threads that ask at once would each make one, and one would be freed.
    """
    key = game, bot.name
    if key not in _lasting_records:
        _lasting_records.setdefault(key, bot.record(game))
    return _lasting_records[key].ctypes.data


def find_bot(game: Game, name: object) -> Bot:
    bots = {bot.name: bot for bot in game.bots}
    words = re.findall(r"[^\s;]+", str(name).lower())
    if len(words) > 1 and words[0] in bots:
        raise InputError(f"Put commas between the bots in {shown(name)}, as in greedy,planner.")
    return bots[known_name(f"{game.title} bot", name, bots)]


def built_in(
    game: Game, name: str, given: dict[str, object], weights: Weights | None = None
) -> BuiltIn:
    bot = find_bot(game, name)
    values = settle(bot.parameters, given, 0, f"{bot.name} parameter")
    plays_by_network = isinstance(find_bot(game, values.get("policy", name)), NetworkBot)
    weights = (weights or shipped_weights(game)) if plays_by_network else None
    changed = [
        f"{option.name}={spelled(values[option.name])}"
        for option in bot.parameters
        if values[option.name] != option.default
    ]
    name = Path(weights.folder).name if weights and weights.folder else bot.name
    name += f"({','.join(changed)})" if changed else ""
    return BuiltIn(bot.name, values, name, weights, frozenset(map(plain_name, given)))


def mention_untrained(game: Game, player: Player, rules: Settings, players: int) -> None:
    bot = unnamed(player)
    weights = bot.weights if isinstance(bot, BuiltIn) else None
    if weights and not weights.were_trained_for(game, rules, players):
        name = weights.folder or "master"
        say_once(
            f"The strong computer player, {name}, was not trained for these rules or this many"
            " players. It still plays sensibly. If you want it at its best, train it with the same"
            f" game, players and rules: {command_line(['skipbo-sim', 'train', '--start', name])}"
        )


def name_and_parameters(text: str) -> tuple[str, dict[str, object]]:
    if match := _WITH_PARAMETERS.fullmatch(text):
        texts = [text for text in split_outside_brackets(match[2]) if text.strip()]
        return match[1], read_assignments(texts, "search(playouts=500)")
    return text, {}


def _names_a_folder(game: Game, name: str) -> bool:
    if plain_name(name) in ("", *(bot.name for bot in game.bots)):
        return False
    is_a_path = _NAMES_A_FILE.search(name) and not re.search(r"\.py\b|:\w+$", name, re.IGNORECASE)
    return bool(is_a_path) or os.path.isdir(name)  # noqa: PTH112 (pathlib raises on a long name)


def read_player(game: Game, given: object) -> Player:
    """The player that a user's name for a bot stands for."""
    if isinstance(given, Player):
        return given
    if isinstance(given, Mapping) and len(given) == 1:
        return _named(game, *next(iter(given.items())))
    if isinstance(given, str) and (match := _WITH_A_NAME.fullmatch(given)):
        return _named(game, match[2], match[1])
    if callable(given):
        from skipbo_sim.bots.own.player import own_bot

        return own_bot(given, {})
    if not isinstance(given, str | os.PathLike):
        raise InputError(
            f"A bot is a name such as 'greedy', 'mybot.py:name' or a function, not {shown(given)}."
        )
    name, parameters = name_and_parameters(str(given))
    name = name.strip()
    if _names_a_folder(game, name):
        return built_in(game, network_bot(game).name, parameters, weights_in(game, name))
    if _NAMES_A_FILE.search(name):
        from skipbo_sim.bots.own.files import bot_in_file

        return bot_in_file(name, parameters)
    return built_in(game, name, parameters)


def read_players(game: Game, given: object) -> list[Player]:
    """The players in a list or an array, in a dict by name, or in a text with commas."""
    if isinstance(given, str):
        given = [text.strip() for text in split_outside_brackets(given)]
    if isinstance(given, Mapping):
        return [_named(game, name, bot) for name, bot in given.items()]
    if isinstance(given, set | frozenset):
        raise InputError("A set has no order, and seats do. Give the bots as a list.")
    if isinstance(given, Collection) and getattr(given, "ndim", 1) == 1:
        return [read_player(game, one) for one in given]
    return [read_player(game, given)]


def restore_player(game: Game, identity: dict[str, Any]) -> Player:
    """The player that a manifest describes. For playing again only: loading a run runs no code."""
    if name := identity.get("given_name"):
        return Named(restore_player(game, identity | {"given_name": None}), name)
    if "digest" in identity:
        from skipbo_sim.bots.own.restore import restore_own_bot

        return restore_own_bot(game, identity)
    weights = stored_weights(game, identity) if "weights" in identity else None
    return built_in(game, identity["bot"], identity["parameters"], weights)


def seated(game: Game, player: Player, seed: int, deal: int, seat: int) -> Array:
    """The player's agent as a game of that deal starts. `seat` counts from 0."""
    agent = blank(Agent)
    seating_step()(agent, player.record(game), seed, deal, seat)
    return agent
