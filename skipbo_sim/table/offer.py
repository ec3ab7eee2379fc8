"""What a person can choose from before a game: games, opponents, rules and a handicap."""

import itertools
import secrets
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from skipbo_sim.bots.network.master import TOP_LEVEL
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import Player, built_in, read_players
from skipbo_sim.bots.versions import change_since, versions_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.users_rules import described, given_rules
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.identities import FIRST
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.options import Option, settle, spelled, whole_number

YOU = "You"
_USUAL_LEVEL = 5

_Text = Annotated[str, Field(max_length=500)]


class Setup(BaseModel):
    """A person's choices. Each text is only looked up among what is on offer."""

    model_config = ConfigDict(extra="forbid", strict=True)

    game: _Text
    opponents: Annotated[list[_Text], Field(max_length=50)]
    seat: int | None = 1  # None is drawn by lot.
    rules: Annotated[dict[_Text, _Text], Field(max_length=100)] = {}
    house_rules: bool = False  # Whether to play by those from the command line.
    handicap: Annotated[int, Field(ge=-1000, le=1000)] = 0  # Cards more than the others get.


def _described(option: Option) -> dict[str, Any]:
    choices = ("true", "false") if isinstance(option.default, bool) else option.choices
    limits = {"allowed": option.allowed, "low": option.low, "high": option.high}
    return {"name": option.name, "meaning": option.meaning, "choices": choices, **limits}


def check_playable(game: Game, rules: Mapping[str, object]) -> None:
    for name in game.scenery.unplayable_options:
        if rules[name]:
            raise InputError(
                f"The browser's table can't show a game with the rule {name}. Leave it out here."
                " Runs, replay, advise and review all take it."
            )


class Offer:
    """Users' bots and house rules, and any other code or file, come from the command line."""

    def __init__(
        self,
        game: Game,
        bots: object = None,
        players: int | None = None,
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> None:
        self.games = {name: find_game(name) for name in NAMES}
        self.house_rules = given_rules(game.house_rules)  # On offer for that game alone.
        self._first, self._deals = game, itertools.count()
        self._seed = None if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        self._rosters = {name: self._built_in(each) for name, each in self.games.items()}
        given = [self._enrol(bot) for bot in ([] if bots is None else read_players(game, bots))]
        if len(given) > 1 and players not in (None, len(given) + 1):
            raise InputError(
                f"{len(given)} bots and you are not {shown(players)} players."
                " Name one bot for each opponent, or a single one for all."
            )
        usual = len(given) + 1 if len(given) > 1 else game.players[0]
        self._players = game.check_players(usual if players is None else players)
        self._opponents = given if len(given) > 1 else given * (self._players - 1)
        check_playable(game, settled := game.settle_rules(rules, self._players))
        self._rules = game.changed_rules(settled, self._players)

    @staticmethod
    def _levels(game: Game) -> list[Player]:
        name = network_bot(game).name
        return [built_in(game, name, {"level": level}) for level in range(1, TOP_LEVEL + 1)]

    def _built_in(self, game: Game) -> dict[str, Player]:
        others = [built_in(game, bot.name, {}) for bot in game.bots]
        return {bot.name: bot for bot in (*self._levels(game), *others)}

    def _enrol(self, bot: Player) -> str:
        """Two bots never share a name, since a kept game finds its bots again by theirs."""
        roster, name = self._rosters[self._first.name], bot.name
        for nth in itertools.count(2):
            if roster.setdefault(name, bot).identity == bot.identity:
                break
            name = f"{bot.name} ({nth})"
        return name

    def game_named(self, name: object, *, with_house_rules: bool = False) -> Game:
        game = self.games[known_name("game", name, self.games)]
        if with_house_rules and not (self.house_rules and game.name == self._first.name):
            raise InputError(
                f"There are no house rules for {game.title}. Start skipbo-sim play again with"
                f" --game {game.name} and --house-rules."
            )
        return self._first if with_house_rules else game

    def described(self) -> dict[str, Any]:
        return {"first": self._first.name, "games": list(map(self._game, self.games.values()))}

    def _game(self, game: Game) -> dict[str, Any]:
        levels, is_first = [bot.name for bot in self._levels(game)], game.name == self._first.name
        usual = [levels[_USUAL_LEVEL - 1]] * ((self._players if is_first else game.players[0]) - 1)
        unplayable = game.scenery.unplayable_options
        defaults = {seats: settle(game.options, {}, seats, "rule") for seats in game.players}
        return {
            "name": game.name,
            "title": game.title,
            "pitch": game.scenery.pitch,
            "printed_rules": game.printed_rules,
            "rulings": game.rulings,
            "players": list(game.players),
            "levels": levels,
            "bots": [name for name in self._rosters[game.name] if name not in levels],
            "opponents": (is_first and self._opponents) or usual,
            "options": [_described(one) for one in game.options if one.name not in unplayable],
            "defaults": {seats: spelled_rules(rules) for seats, rules in defaults.items()},
            "rules": spelled_rules(self._rules if is_first else {}),
            "house_rules": described(self._first) if is_first else None,
            "emblem": list(map(asdict, game.scenery.emblem)),
            "length_option": game.scenery.length_option[0],
            "length_label": game.scenery.length_option[1],
            "handicap_option": game.scenery.handicap_option,
        }

    def deal(self, setup: Setup) -> SavedGame:
        """A new game, with no move made."""
        game = self.game_named(setup.game, with_house_rules=setup.house_rules)
        players = game.check_players(len(setup.opponents) + 1)
        seat = secrets.randbelow(players) + 1 if setup.seat is None else setup.seat
        seat = whole_number("seat", seat, 1, players)
        names = [known_name("opponent", name, self._rosters[game.name]) for name in setup.opponents]
        names.insert(seat - 1, YOU)
        rules = game.settle_rules(setup.rules, players)
        check_playable(game, rules)
        if setup.handicap:
            name = game.scenery.handicap_option
            sizes: Any = rules[name] if isinstance(rules[name], list) else [rules[name]] * players
            sizes[seat - 1] += setup.handicap
            try:
                rules = game.settle_rules(rules | {name: sizes}, players)
            except InputError as error:
                raise InputError(f"Choose a smaller handicap. With this one: {error}") from None
        roster = self._rosters[game.name]
        versions = {name: versions_of(game, roster[name]) for name in names if name in roster}
        versions = {name: its for name, its in versions.items() if its != FIRST}
        seed, deal = self._seed, next(self._deals)
        if seed is None:
            seed, deal = secrets.randbelow(MAX_SEED), 0
        return SavedGame(game, rules, tuple(names), seed, deal, seat, versions=versions)

    def bots_of(self, saved: SavedGame) -> dict[int, Player]:
        """By seat, from 1."""
        roster = self._rosters[saved.game.name]
        names = {seat: name for seat, name in enumerate(saved.names, 1) if seat != saved.seat}
        for name in names.values():
            if name not in roster:
                raise InputError(
                    f"This game is against the bot {shown(name)}. To go on with it, start"
                    f" skipbo-sim play again with --game {saved.game.name} and the same --bots."
                )
            then = {"name": name, **saved.versions.get(name, FIRST)}
            if change := change_since([then], [versions_of(saved.game, roster[name])]):
                raise InputError(
                    f"This game is against {change}, which plays otherwise. Go on with the"
                    " skipbo-sim that began it. To see it or review it here, choose Open a saved"
                    " game, and pick its file in the folder that skipbo-sim play printed."
                )
        return {seat: roster[name] for seat, name in names.items()}


def spelled_rules(rules: Mapping[str, Any]) -> dict[str, str]:
    return {name: spelled(value) for name, value in rules.items()}
