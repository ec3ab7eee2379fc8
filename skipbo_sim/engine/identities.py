"""A bot's identity: the JSON by which stored work knows it."""

from collections.abc import Callable, Mapping
from typing import Any

from skipbo_sim.engine.game import Game
from skipbo_sim.support.options import Settings

FIRST: dict[str, Any] = {"version": 1, "calls": {}}


def default_parameters(game: Game, identity: Mapping[str, Any]) -> Settings:
    """Empty for a user's bot, whose defaults are part of its code."""
    bots = (bot for bot in game.bots if bot.name == identity.get("bot"))
    return {option.name: option.default for bot in bots for option in bot.parameters}


def with_each_identity(settings: Any, change: Callable[[dict[str, Any]], Any]) -> Any:
    """A copy of some JSON, with every bot's identity in it changed."""
    if isinstance(settings, list):
        return [with_each_identity(item, change) for item in settings]
    if not isinstance(settings, dict):
        return settings
    if isinstance(settings.get("name"), str) and isinstance(settings.get("parameters"), dict):
        return change(settings)
    return {name: with_each_identity(item, change) for name, item in settings.items()}
