"""Recognising stored settings after the package has gained rule options or bot parameters.

A new option's default is the play that there was before it. So settings that were stored without
the option mean its default, and two plans are the same if they differ alike from the defaults.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from skipbo_sim.bots.players import BuiltIn
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.options import Settings, settle


def digest_of(value: object) -> str:
    """Of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _default_parameters(game: Game, identity: Mapping[str, Any]) -> Settings:
    """Empty for a user's bot, whose defaults are part of its code."""
    bots = (bot for bot in game.bots if bot.name == identity.get("bot"))
    return {option.name: option.default for bot in bots for option in bot.parameters}


def _with_default_parameters(game: Game, value: Any) -> Any:
    if isinstance(value, list):
        return [_with_default_parameters(game, item) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("name"), str) and "parameters" in value:  # A bot's identity.
        return value | {"parameters": _default_parameters(game, value) | value["parameters"]}
    return {name: _with_default_parameters(game, item) for name, item in value.items()}


def with_defaults(stored: dict[str, Any], game: Game, players: int) -> dict[str, Any]:
    """Stored settings, with the default of each option that their `rules` or their bots lack."""
    rules = settle(game.options, {}, players, "rule") | stored["rules"]
    return _with_default_parameters(game, stored) | {"rules": rules}


def plan_of_today(plan: Plan) -> Plan:
    """The same for a plan that an earlier version pickled."""
    today = with_defaults({"rules": plan.rules, "bots": list(plan.bots)}, plan.game, plan.players)
    loaded = tuple(
        replace(bot, parameters=stored["parameters"]) if isinstance(bot, BuiltIn) else bot
        for bot, stored in zip(plan.loaded_bots, today["bots"], strict=False)
    )
    return replace(plan, rules=today["rules"], bots=tuple(today["bots"]), loaded_bots=loaded)


def _changed_bot(game: Game, identity: Mapping[str, Any]) -> dict[str, Any]:
    """Without its `spec`: a bot is the same wherever its file lies."""
    defaults = _default_parameters(game, identity)
    changed = {name: v for name, v in identity["parameters"].items() if v != defaults.get(name)}
    return {**identity, "parameters": changed, "spec": None}


def key_of(plan: Plan, play_version: int | None = None) -> str:
    """A digest of all that decides a plan's games, but not of how many there are.

    It holds only what differs from the defaults, so a new option changes no key.
    """
    game = plan.game
    return digest_of(
        {
            "game": game.name,
            "play_version": play_version or game.play_version,
            "rules": game.changed_rules(plan.rules, plan.players),
            "bots": [_changed_bot(game, bot) for bot in plan.bots],
            "lineup": plan.lineup,
            "rotate": plan.rotate,
            "seed": plan.seed,
            **game.house_digest,
        }
    )
