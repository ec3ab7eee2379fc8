"""The keys under which work is kept. They hold only what differs from the defaults.

So a new rule option or bot parameter changes no key, and neither does a bot at its first version.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from skipbo_sim.engine.game import Game
from skipbo_sim.engine.identities import FIRST, default_parameters
from skipbo_sim.runs.plan import Plan


def digest_of(value: object) -> str:
    """Of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _changed_bot(game: Game, identity: Mapping[str, Any]) -> dict[str, Any]:
    """Without its `spec`: a bot is the same wherever its file lies."""
    defaults = default_parameters(game, identity)
    changed = {name: v for name, v in identity["parameters"].items() if v != defaults.get(name)}
    told = {name: value for name, value in identity.items() if (name, value) not in FIRST.items()}
    return told | {"parameters": changed, "spec": None}


def key_of(plan: Plan, play_version: int | None = None) -> str:
    """A digest of all that decides a plan's rows, but not of how many there are."""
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
            **({"scorekeeper": plan.scorekeeper} if plan.has_luck else {}),
        }
    )
