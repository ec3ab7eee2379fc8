"""Which version of a bot plays, and of every built-in bot, judge and sampler that it calls."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from skipbo_sim.bots.network.master import NetworkBot
from skipbo_sim.bots.players import BuiltIn, Player, find_bot, unnamed
from skipbo_sim.engine.asking import JUDGE
from skipbo_sim.engine.game import OBSERVATION, SAMPLER, Game
from skipbo_sim.engine.identities import FIRST, with_each_identity
from skipbo_sim.support.errors import InputError

_CALLED_THROUGH = {
    "greedy_move": "greedy",
    "win_chance": JUDGE,
    "imagine": SAMPLER,
    "policy_in_python": OBSERVATION,
}
_TOOLS_THAT_PLAY = {"advise", "review", "simulate"}
_MANY_TURNS = 33  # In 100. A level that asks its network less often is nearly as quick as a person.


def _called_by_built_in(game: Game, name: str, parameters: Mapping[str, Any]) -> set[str]:
    """Directly or through another bot."""
    bot = next((bot for bot in game.bots if bot.name == name), None)
    called = {SAMPLER} if bot and bot.playouts_parameter else set()
    if bot and bot.policy:
        policy = parameters.get("policy", bot.policy.name)
        called |= {policy, *_called_by_built_in(game, policy, {})}
    if isinstance(bot, NetworkBot) and (rung := bot.ladder.rung_for(parameters)):
        called.add(rung.person)
    return called


def _called_by_users_bot(game: Game, bot: Any) -> set[str]:
    """The built-in bots and tools that its code names. In doubt, it takes too many."""
    names, texts = bot.wording
    every_bot = {one.name for one in game.bots}
    called = {callee for member, callee in _CALLED_THROUGH.items() if member in names | texts}
    if "ask" in names | texts:
        words = re.findall(
            r"[a-z]+", " ".join([*texts, *map(str, bot.parameters.values())]).lower()
        )
        called |= every_bot.intersection(words) or every_bot
    if "skipbo_sim" in names | texts and _TOOLS_THAT_PLAY & (names | texts):
        called |= every_bot
    return called.union(*(_called_by_built_in(game, name, {}) for name in called))


def is_slow_by_design(game: Game, player: Player) -> bool:
    """Whether it plays by a network or by playouts, or asks a bot that does."""
    bot = unnamed(player)
    if not isinstance(bot, BuiltIn):
        return not _called_by_users_bot(game, bot).isdisjoint({JUDGE, SAMPLER})
    kind = find_bot(game, bot.bot)
    if isinstance(kind, NetworkBot):
        rung = kind.ladder.rung_for(bot.parameters)
        return not rung or rung.by_network >= _MANY_TURNS
    return bool(bot.parameters.get(kind.playouts_parameter or ""))


def versions_of(game: Game, player: Player) -> dict[str, Any]:
    """Its own `version`, and in `calls` that of each thing it calls that is past its first.

    A user's bot stays at version 1, because its digest tells one from the next.
    """
    bot = unnamed(player)
    if isinstance(bot, BuiltIn):
        version = game.versions.get(bot.bot, 1)
        called = _called_by_built_in(game, bot.bot, bot.parameters)
    else:
        version, called = 1, _called_by_users_bot(game, bot)
    calls = {name: game.versions[name] for name in sorted(called & game.versions.keys())}
    return {"version": version, "calls": calls}


def plays_otherwise_now(game: Game, identity: Mapping[str, Any]) -> bool:
    """Whether a stored bot has a newer version. False for a user's, whose code is not loaded."""
    if not (name := identity.get("bot")):
        return False
    then = identity["calls"] | {name: identity["version"]}
    parts = {name, *_called_by_built_in(game, name, identity["parameters"])}
    return any(then.get(part, 1) != game.versions.get(part, 1) for part in parts)


def identity_of(game: Game, player: Player) -> dict[str, Any]:
    """What is stored of a bot. Two that are equal play the same games."""
    return player.identity | versions_of(game, player)


def stored_versions(identity: Mapping[str, Any]) -> dict[str, Any]:
    """The part of an identity that only a new skipbo-sim can change."""
    has_our_weights = "weights" in identity and "folder" not in identity
    return {name: identity[name] for name in (*FIRST, *["weights"] * has_our_weights)}


def without_versions(identity: Mapping[str, Any]) -> dict[str, Any]:
    """The part that the user chose. Not its `spec`: a bot is the same wherever its file lies."""
    left_out = {*stored_versions(identity), "spec"}
    return {name: value for name, value in identity.items() if name not in left_out}


def identities_in(settings: Any) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    with_each_identity(settings, found.append)
    return found


def _change(then: Mapping[str, Any], now: Mapping[str, Any]) -> str | None:
    name = then["name"]
    own_name = name.partition("(")[0]
    versions = {then.get("bot", own_name): (then["version"], now["version"])} | {
        called: (then["calls"].get(called, 1), now["calls"].get(called, 1))
        for called in then["calls"] | now["calls"]
    }
    for part, (old, new) in versions.items():
        if old != new:
            through = f" (for the bot {name})" * (own_name != part)
            return f"version {old} of {part}{through}, and this skipbo-sim has version {new}"
    if stored_versions(then) != stored_versions(now):
        return f"version {then['version']} of {name} with other weights than this skipbo-sim has"
    return None


def change_since(then: Iterable[Mapping[str, Any]], now: Iterable[Mapping[str, Any]]) -> str | None:
    """Given the same bots' identities then and now: in words, who played then and can't now."""
    return next(filter(None, map(_change, then, now)), None)


def older_bot_error(work: object, change: str, way_out: str | None = None) -> InputError:
    return InputError(
        f"{work} was played by {change}, which plays other games. Nothing was changed, and what is"
        " stored still opens. To resume, extend or replay it, use the skipbo-sim that made it; or"
        f" else {way_out or 'start again in another folder'}."
    )
