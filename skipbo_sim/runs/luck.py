"""Whether a job counts its games' luck, and with which scorekeeper. All its runs do the same."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skipbo_sim.bots.players import BuiltIn, Player, unnamed
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.folder import refusal
from skipbo_sim.runs.plan import Luck, Plan
from skipbo_sim.runs.playing.play import plays_slowly
from skipbo_sim.scorekeeping.scorekeepers import scorekeeper_for
from skipbo_sim.support.errors import InputError


def luck_for(game: Game, bots: Iterable[Player], asked: bool | None) -> Luck:
    """What the user asked for, or else luck if a bot is so slow that keeping score adds little."""
    bots = list(map(unnamed, bots))
    if not (plays_slowly(game, bots) if asked is None else asked):
        return Luck(asked)
    weights = (bot.weights for bot in bots if isinstance(bot, BuiltIn) and bot.weights)
    scorekeeper = scorekeeper_for(game, tuple(one.folder for one in weights if one.folder))
    if scorekeeper:
        return Luck(asked, scorekeeper.identity, scorekeeper)
    if asked:
        raise InputError(
            f"{game.title} has no scorekeeper, so its luck can't be taken out. Leave out --luck"
            " (luck=True)."
        )
    return Luck()


def _bots_of(plans: Sequence[Plan]) -> Iterable[Player]:
    return {str(bot.identity): bot for plan in plans for bot in plan.load_bots()}.values()


def luck_by_game(plans: Sequence[Plan], unless_asked: bool | None = None) -> dict[str, Luck]:
    """For the plans of one job, by the name of their game."""
    found = {}
    for name, game in {plan.game.name: plan.game for plan in plans}.items():
        its = [plan for plan in plans if plan.game.name == name]
        asked = its[0].luck.asked
        found[name] = luck_for(game, _bots_of(its), unless_asked if asked is None else asked)
    return found


def with_luck(plans: Sequence[Plan]) -> list[Plan]:
    """The plans of one job, each with the job's scorekeeper if it has one."""
    luck = luck_by_game(plans)
    return [replace(plan, luck=luck[plan.game.name]) for plan in plans]


def resumed_luck(stored: Luck, plans: Sequence[Plan], folder: Path) -> Luck:
    """The work in a folder goes on as it began, so that no part of it has another scorekeeper."""
    asked = plans[0].luck.asked
    if asked not in (None, bool(stored.scorekeeper)):
        began, option = "with", "--no-luck (luck=False)"
        if asked:
            began, option = "without", "--luck (luck=True)"
        raise refusal(
            f"The games in {folder} were played {began} counting their luck, and must go on so",
            f", or leave out {option}.",
        )
    if stored.scorekeeper:  # A trained bot brings its own along, wherever its folder lies now.
        with suppress(InputError):
            theirs = luck_for(plans[0].game, _bots_of(plans), asked=True)
            if theirs.scorekeeper == stored.scorekeeper:
                stored = replace(stored, loaded=theirs.loaded)
    return stored if asked is None else replace(stored, asked=asked)
