"""Whether a job counts its games' luck, and with which scorekeeper. All its runs do the same."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from skipbo_sim.bots.players import BuiltIn, Player, unnamed
from skipbo_sim.bots.versions import is_slow_by_design
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.folder import refusal
from skipbo_sim.runs.plan import Luck, Plan
from skipbo_sim.runs.playing.play import has_plain_bot
from skipbo_sim.scorekeeping.scorekeepers import scorekeeper_for
from skipbo_sim.support.errors import InputError


def luck_pays(game: Game, bots: Iterable[Player]) -> bool:
    """The default: whether a bot is so slow that keeping score adds little. May compile them."""
    bots = list(bots)
    return any(is_slow_by_design(game, bot) for bot in bots) or has_plain_bot(game, bots)


def luck_for(game: Game, bots: Iterable[Player], asked: bool | None) -> Luck:
    """What the user asked for, or else the default for these bots."""
    bots = list(map(unnamed, bots))
    if not (luck_pays(game, bots) if asked is None else asked):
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


def luck_by_game(plans: Sequence[Plan], unless_asked: bool | None = None) -> dict[str, Luck]:
    """For the plans of one job, by the name of their game."""
    found = {}
    for name, game in {plan.game.name: plan.game for plan in plans}.items():
        its = [plan for plan in plans if plan.game.name == name]
        bots = {str(bot.identity): bot for plan in its for bot in plan.load_bots()}
        asked = its[0].luck.asked
        found[name] = luck_for(game, bots.values(), unless_asked if asked is None else asked)
    return found


def with_luck(plans: Sequence[Plan]) -> list[Plan]:
    """The plans of one job, each with the job's scorekeeper if it has one."""
    luck = luck_by_game(plans)
    return [replace(plan, luck=luck[plan.game.name]) for plan in plans]


def resumed_luck(stored: Luck, asked: bool | None, folder: Path) -> Luck:
    """The work in a folder goes on as it began, so that no part of it has another scorekeeper."""
    if asked is None:
        return stored
    if asked == bool(stored.scorekeeper):
        return replace(stored, asked=asked)
    began, option = "with", "--no-luck (luck=False)"
    if asked:
        began, option = "without", "--luck (luck=True)"
    raise refusal(
        f"The games in {folder} were played {began} counting their luck, and must go on so",
        f", or leave out {option}.",
    )
