"""What a person can choose from before a game: games, opponents, rules and a handicap."""

import itertools
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from skipbo_sim.bots.network.levels import TOP_LEVEL, Rung
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.bots.players import Player, built_in, read_players
from skipbo_sim.bots.versions import versions_of
from skipbo_sim.coach.saved import YOU, SavedGame
from skipbo_sim.coach.users_rules import described, given_rules
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.identities import FIRST
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.scenes.menu import Question
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.options import Option, Settings, by_seat, settle, spelled, whole_number
from skipbo_sim.table.refusals import on_screen

_PEOPLE = {"beginner": "Beginner: a new player", "casual": "Casual: a family player"}
_USUAL_OPPONENT, _USUAL_PARTNER = _PEOPLE

_Text = Annotated[str, Field(max_length=500)]


class Setup(BaseModel):
    """A person's choices. Each text is only looked up among what is on offer."""

    model_config = ConfigDict(extra="forbid", strict=True)

    game: _Text
    opponents: Annotated[list[_Text], Field(max_length=50)]
    partner: _Text | None = None  # One more player, who sits opposite the person.
    seat: int | None = 1  # None is drawn by lot.
    rules: Annotated[dict[_Text, _Text], Field(max_length=100)] = {}
    house_rules: bool = False  # Whether to play by those from the command line.
    own_size: int | _Text | None = None  # A handicap: the person's own stock or hand.


def spelled_rules(rules: Mapping[str, Any]) -> dict[str, str]:
    return {name: spelled(value) for name, value in rules.items()}


def _described(option: Option) -> dict[str, Any]:
    choices = ("true", "false") if isinstance(option.default, bool) else option.choices
    limits = {"allowed": option.allowed, "low": option.low, "high": option.high}
    words = {"name": option.name, "meaning": option.meaning}
    return {**words, "choices": choices, "per_number": option.per_number, **limits}


def _level_words(rungs: Sequence[Rung], level: int) -> str:
    if level == TOP_LEVEL:
        return "the strongest"
    rung = rungs[level - 1]
    if rung.by_network or rung.by_teacher:
        return "strong" if rung.by_network else "good"
    if rung.person == "casual":
        return "like a casual player"
    return "easy" if rungs[level].person == rung.person else "like a beginner"


def _allows(game: Game, rules: Mapping[str, object] | None, players: int) -> bool:
    with suppress(InputError):
        return bool(game.settle_rules(rules, players))
    return False


def _asked(game: Game, question: Question) -> dict[str, Any]:
    variants = []
    for variant in question.variants:
        players = [seats for seats in game.players if _allows(game, variant.rules, seats)]
        sides = game.sides(game.settle_rules(variant.rules, players[0]), players[0])
        seating = {"players": players, "has_partner": sides < players[0]}
        variants.append(asdict(variant) | seating | {"rules": spelled_rules(variant.rules)})
    return {"title": question.title, "variants": variants}


def _first_variants(game: Game, given: Mapping[str, object]) -> Settings:
    """The rules of each question's first variant, unless the given rules answer the question."""
    named, rules = set(map(plain_name, given)), Settings()
    for question in game.menu.questions:
        if not any(named & set(map(plain_name, one.rules)) for one in question.variants):
            rules |= question.variants[0].rules
    return rules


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
        if len(given) <= 1:
            usual = next((seats for seats in game.players if _allows(game, rules, seats)), usual)
        self._players = game.check_players(usual if players is None else players)
        self._opponents = given if len(given) > 1 else given * (self._players - 1)
        self._rules = game.changed_rules(game.settle_rules(rules, self._players), self._players)
        self._given_rules = rules or {}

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

    def _bots_in_words(self, game: Game) -> list[tuple[str, list[tuple[str, str]]]]:
        """In groups, each bot with its name and its words."""
        rungs = network_bot(game).ladder.rungs
        levels = {
            bot.name: f"Level {level}: {_level_words(rungs, level)}"
            for level, bot in enumerate(self._levels(game), 1)
        }
        others = [name for name in self._rosters[game.name] if name not in levels | _PEOPLE]
        return [
            ("Plays like a person", list(_PEOPLE.items())),
            ("The master, by level", list(levels.items())),
            ("Other bots", [(name, name) for name in others]),
        ]

    def _game(self, game: Game) -> dict[str, Any]:
        is_first = game.name == self._first.name
        usual = [_USUAL_OPPONENT] * ((self._players if is_first else game.players[0]) - 1)
        given, changed = (self._given_rules, self._rules) if is_first else ({}, {})
        defaults = {seats: settle(game.options, {}, seats, "rule") for seats in game.players}
        return {
            "name": game.name,
            "title": game.title,
            "pitch": game.scenery.pitch,
            "players": list(game.players),
            "bots": self._bots_in_words(game),
            "opponents": (is_first and self._opponents) or usual,
            "partner": None if is_first and self._opponents else _USUAL_PARTNER,
            "options": list(map(_described, game.options)),
            "defaults": {seats: spelled_rules(rules) for seats, rules in defaults.items()},
            "rules": spelled_rules(_first_variants(game, given) | changed),
            "given_rules": spelled_rules(changed),
            "house_rules": described(self._first) if is_first else None,
            "emblem": list(map(asdict, game.scenery.emblem)),
            **asdict(game.menu),
            "questions": [_asked(game, question) for question in game.menu.questions],
        }

    def seating(self, setup: Setup) -> tuple[Game, Settings, list[str], int]:
        """The game, its rules, the names by seat, and the person's seat."""
        game = self.game_named(setup.game, with_house_rules=setup.house_rules)
        roster, has_partner = self._rosters[game.name], setup.partner is not None
        players = game.check_players(len(setup.opponents) + 1 + has_partner)
        seat = secrets.randbelow(players) + 1 if setup.seat is None else setup.seat
        seat = whole_number("seat", seat, 1, players)
        with on_screen(game):
            rules = game.settle_rules(setup.rules, players)
            if setup.own_size is not None:
                name, _ = game.menu.handicap
                sizes = by_seat(rules[name], players)
                sizes[seat - 1] = setup.own_size
                rules = game.settle_rules(rules | {name: sizes}, players)
        ours = {seat: YOU}
        if has_partner:
            opposite = (seat - 1 + game.sides(rules, players)) % players + 1
            if opposite == seat:
                raise InputError("Nobody has a partner under these rules. Leave the partner out.")
            ours[opposite] = known_name("partner", setup.partner, roster)
        names = [known_name("opponent", name, roster) for name in setup.opponents]
        for at, name in sorted(ours.items()):
            names.insert(at - 1, name)
        return game, rules, names, seat

    def deal(self, setup: Setup) -> SavedGame:
        """A new game, with no move made."""
        game, rules, names, seat = self.seating(setup)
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
        return {seat: roster[name] for seat, name in names.items()}
