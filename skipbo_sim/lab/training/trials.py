"""Versions of one bot, each played against the same opponents on the same deals."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from skipbo_sim.analysis.conditions import (
    models_words,
    rules_words,
    training_warnings,
    unfinished_warning,
)
from skipbo_sim.analysis.house_rules import blind_warning
from skipbo_sim.bots.own.defaults import options_for
from skipbo_sim.bots.own.player import OwnBot
from skipbo_sim.bots.players import BuiltIn, Player, built_in, find_bot, read_player, unnamed
from skipbo_sim.bots.versions import identity_of
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.training.counts import (
    BLOCKS,
    GAMES,
    UNFINISHED,
    WINS,
    count,
    luck_in,
    win_rates,
)
from skipbo_sim.runs.plan import Plan, make_plan, read_count
from skipbo_sim.runs.playing.progress import count_as_done
from skipbo_sim.runs.store import Store, Work, open_store
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import Option, Settings
from skipbo_sim.support.wording import counted

_FEW_BLOCKS = 32  # Enough to see whether luck adds noise, and the journal stays small.
_STAGES = 4  # A long measurement is kept in so many parts, which bounds what a kill loses.


def settings_of(bot: Player) -> Settings:
    """Every parameter's value, changed or not."""
    cells = bot.defaults.cells if isinstance(bot, OwnBot) else {}
    return cells | bot.identity["parameters"]


def as_given(given: Any, version: Player) -> Any:
    """A version of the bot that the user gave: a function for a function, and else a text."""
    function = next(iter(given.values())) if isinstance(given, Mapping) else given
    if callable(function) and isinstance(version, OwnBot):
        return functools.partial(function, **version.arguments)
    return version.spec


@dataclass(frozen=True)
class Trials:
    start: BuiltIn | OwnBot
    opponent: Player
    plan: Plan  # Of `start` against the opponents.
    store: Store

    @property
    def parameters(self) -> tuple[Option, ...]:
        """Those that are changed unless the user names some. Cells only for want of others."""
        if isinstance(self.start, OwnBot):
            return options_for(self.start.defaults.single) or self.cells
        return find_bot(self.plan.game, self.start.bot).parameters

    @property
    def cells(self) -> tuple[Option, ...]:
        """The numbers in the tables of a user's bot."""
        return options_for(self.start.defaults.cells) if isinstance(self.start, OwnBot) else ()

    def version(self, changed: Mapping[str, object]) -> Player:
        if isinstance(self.start, OwnBot):
            return self.start.with_parameters(changed)
        parameters = {**self.start.parameters, **changed}
        return built_in(self.plan.game, self.start.bot, parameters, self.start.weights)

    def deals_for(self, games: object, name: str) -> int:
        return -(-read_count(games, name) // self.plan.players)

    @contextmanager
    def kept_in(self, out: Any, deals: int, **settings: object) -> Iterator["Trials"]:
        """These trials, ready to play so many deals, with their results kept in a folder."""
        plan = self.plan
        settings |= {
            "game": plan.game.name,
            "play_version": plan.game.play_version,
            "bot": identity_of(plan.game, self.start),
            "against": identity_of(plan.game, self.opponent),
            "players": plan.players,
            "rules": plan.rules,
            **plan.game.house_digest,
            "seed": plan.seed,
        }
        work = Work("tuning.json", settings, [plan])
        with open_store(out, self.store.workers, deals * plan.players, work) as store:
            yield replace(self, plan=store.with_luck(plan), store=store)

    def _play(self, version: Player, seed: int, deals: range, blocks: int) -> Array:
        players = self.plan.players
        bots = [version, *[self.opponent] * (players - 1)]
        plan = make_plan(self.plan.game, bots, 1, seed=seed, rules=self.plan.rules)
        plan = self.store.with_luck(plan)
        # A version that equals its opponents plays each deal once, which stands for every seating.
        count_as_done(len(deals) * (players - plan.games_per_deal))
        counting = functools.partial(count, blocks, players)
        return self.store.sums(f"wins in {blocks} blocks", plan, deals, counting)

    def win_rate(self, version: Player, deals: range) -> float:
        """Not clipped, so that it can rank versions which seldom win."""
        plan = self.plan
        counts = self._play(version, plan.seed, deals, _FEW_BLOCKS if plan.has_luck else 1)
        totals = counts.sum(axis=0)
        return (totals[WINS] - luck_in(counts, plan.luck_is_asked).sum()) / totals[GAMES]

    def measure(self, version: Player, seed: int, deals: int) -> Array:
        """Counts by block of deals, for intervals."""
        edges = sorted({deals * stage // _STAGES for stage in range(_STAGES + 1)})
        return sum(self._play(version, seed, range(*stage), BLOCKS) for stage in pairwise(edges))

    def win_rates(self, counts: Array, seed: int, deals: int) -> Ratio:
        """`counts` are those of `measure`, by block and version."""
        return win_rates(counts, luck_in(counts, self.plan.luck_is_asked), seed, deals)

    def warnings(self, counts: Array) -> list[str]:
        totals = counts.sum(axis=0)
        stalled = unfinished_warning(
            max(totals[:, UNFINISHED] / totals[:, GAMES]), "one row's games"
        )
        return stalled + blind_warning(self.plan) + training_warnings([self.plan])

    def conditions(self, seed: int, deals: int, figures: Ratio) -> str:
        plan = self.plan
        return (
            f"{plan.game.title}, one seat against {plan.players - 1} {self.opponent.name} in"
            f" rotated seats, {rules_words(plan)}, {counted(deals * plan.players, 'game')} for each"
            f" row on the same {counted(deals, 'deal')}, seed {seed}.{models_words([plan])}"
        ) + luck_words(plan.has_luck, deals * plan.players, figures)


def trials_of(setup: Setup, against: object) -> Trials:
    """Check what a user asked for."""
    game, players, workers = setup.find_game(), setup.players, setup.workers
    start = unnamed(read_player(game, setup.bots))
    if isinstance(start, OwnBot) and not options_for(settings_of(start)):
        raise InputError(
            f"The bot {start.name} has no parameters. Give it a number with a default, as in"
            " def my_bot(view, patience=3)."
        )
    if not isinstance(start, BuiltIn | OwnBot) or not settings_of(start):
        choices = ", ".join(other.name for other in game.bots if other.parameters)
        raise InputError(f"The bot {start.name} has no parameters. Choose from: {choices}.")
    opponent = start if against is None else read_player(game, against)
    seats = game.players[0] if players is None else game.check_players(players)
    bots = [start, *[opponent] * (seats - 1)]
    plan = make_plan(game, bots, 1, seed=setup.seed, rules=setup.rules, luck=setup.luck)
    return Trials(start, opponent, plan, Store(workers))
