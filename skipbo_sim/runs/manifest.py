"""manifest.json: what a stored run is. docs/format.md describes it."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games import find_game
from skipbo_sim.runs.parts import Part, part_named
from skipbo_sim.runs.plan import MAX_GAMES, Plan
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import spelled
from skipbo_sim.support.version import __version__

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
_KIND = "skipbo-sim run"


@dataclass(frozen=True)
class Manifest:
    plan: Plan
    play_version: int
    package_version: str = __version__
    # The parts that were there when it was last written. More may have been added since.
    parts: tuple[Part, ...] = ()

    def _settings(self) -> dict[str, Any]:
        plan = self.plan
        return {
            "game": plan.game.name,
            "play_version": self.play_version,
            "rules": plan.rules,
            "bots": plan.bots,
            "lineup": plan.lineup,
            "rotate": plan.rotate,
            "seed": plan.seed,
        }

    @property
    def key(self) -> str:
        """A digest of all that decides the games, but not of how many there are."""
        return hashlib.sha256(json.dumps(self._settings(), sort_keys=True).encode()).hexdigest()

    def to_bytes(self) -> bytes:
        fields = {
            "kind": _KIND,
            "format_version": FORMAT_VERSION,
            "package_version": self.package_version,
            **self._settings(),
            "deals": self.plan.deals,
            "games": self.plan.games,
            "parts": [part.name for part in self.parts],
        }
        return json.dumps(fields, indent=1).encode()


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Make a run with: skipbo-sim run --out DIR")
    if not path.is_file():
        raise InputError(
            f"{folder} is not a run: it has no {FILE_NAME}. Name a folder made by `run --out`."
        )
    try:
        fields = json.loads(path.read_bytes())
        if fields["kind"] != _KIND:
            raise ValueError("it is of another kind")
        if fields["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{folder} is in format {fields['format_version']}, and this version of skipbo-sim"
                f" reads up to format {FORMAT_VERSION}. Upgrade skipbo-sim to open it."
            )
        return _manifest(fields)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"{path} is damaged, or not a skipbo-sim manifest ({reason})."
            " Restore it from a copy, or use another folder."
        ) from None


def _manifest(fields: dict[str, Any]) -> Manifest:
    game = find_game(fields["game"])
    plan = Plan(
        game=game,
        rules=dict(fields["rules"]),
        bots=tuple({**bot, "name": bot["name"], "spec": bot["spec"]} for bot in fields["bots"]),
        lineup=tuple(fields["lineup"]),
        rotate=fields["rotate"],
        seed=fields["seed"],
        deals=int(fields["deals"]),
    )
    if plan.players not in game.players or set(plan.lineup) != set(range(len(plan.bots))):
        raise ValueError("its lineup doesn't fit")
    whole = (plan.seed, fields["play_version"], *plan.lineup)
    if any(type(number) is not int or not 0 <= number <= MAX_SEED for number in whole):
        raise ValueError("its seed, lineup and version are not all whole numbers")
    if not all(type(bot["name"]) is str and type(bot["spec"] or "") is str for bot in plan.bots):
        raise ValueError("its bots have no names")
    if not 0 < plan.deals <= MAX_GAMES or plan.games != fields["games"]:
        raise ValueError("its numbers of deals and games don't fit")
    parts = tuple(filter(None, map(part_named, fields["parts"])))
    return Manifest(plan, fields["play_version"], fields["package_version"], parts)


def differences(stored: Plan, asked: Plan) -> list[str]:
    """In words, why `asked` is not the stored run or a longer form of it."""
    if stored.game is not asked.game:
        return [f"the game {stored.game.name}, not {asked.game.name}"]

    def settings(plan: Plan) -> dict[str, str]:
        rules = plan.game.settle_rules(plan.rules, plan.players)
        return {
            "bots": ",".join(plan.bot_names[bot] for bot in plan.lineup),
            "seed": str(plan.seed),
            "seats": "rotated" if plan.rotate else "fixed",
            **{name: spelled(value) for name, value in rules.items()},
        }

    there, here = settings(stored), settings(asked)
    found = [
        f"{name} {there[name]}, not {here[name]}" for name in here if there[name] != here[name]
    ]
    return found or [
        f"another version of the bot {old['name']}"
        for old, new in zip(stored.bots, asked.bots, strict=True)
        if old | {"spec": None} != new | {"spec": None}
    ]
