"""manifest.json: what a stored run is. docs/format.md describes it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from skipbo_sim.bots.own.notes import noted
from skipbo_sim.bots.versions import without_versions
from skipbo_sim.games import find_game
from skipbo_sim.house.reading import stored_house_rules
from skipbo_sim.migrations import manifest_of_today
from skipbo_sim.runs.format.keys import digest_of
from skipbo_sim.runs.format.parts import Part, part_named
from skipbo_sim.runs.plan import Luck, Plan
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.files import first_slip
from skipbo_sim.support.options import spelled
from skipbo_sim.support.version import __version__

FORMAT_VERSION = 3
FILE_NAME = "manifest.json"
_KIND = "skipbo-sim run"
_SETTINGS = (
    *("game", "play_version", "rules", "bots", "lineup", "rotate", "seed"),
    *("house_rules", "scorekeeper"),
)
# The start of a spec, up to the name of the bot's own file or folder.
_FOLDERS = re.compile(r"^(?:(?!\.py:).)*[/\\]", re.IGNORECASE)


@dataclass(frozen=True)
class Manifest:
    # Exactly as first written, because the parts' checksums depend on them.
    settings: dict[str, Any]
    # What they mean today. See migrations.py.
    plan: Plan
    package_version: str = __version__
    # The parts that were there when it was last written. More may have been added since.
    parts: tuple[Part, ...] = ()

    @property
    def play_version(self) -> int:
        return self.settings["play_version"]

    @property
    def checksum_key(self) -> str:
        """What ties a part's checksum to this run."""
        return digest_of(self.settings)

    def to_bytes(self) -> bytes:
        fields = {
            "kind": _KIND,
            # Without luck, the skipbo-sim that knows only format 2 can still open it.
            "format_version": FORMAT_VERSION if self.plan.has_luck else 2,
            "package_version": self.package_version,
            **self.settings,
            "keeps_moves": self.plan.keeps_moves,
            "luck": self.plan.luck.asked,
            "deals": self.plan.deals,
            "games": self.plan.games,
            "parts": [part.name for part in self.parts],
        }
        return json.dumps(fields, indent=1).encode()


def new_manifest(plan: Plan) -> Manifest:
    """It has the name of a bot's file or folder and not its path, which may be private."""
    bots = [bot | {"spec": bot["spec"] and _FOLDERS.sub("", bot["spec"])} for bot in plan.bots]
    settings = {
        "game": plan.game.name,
        "play_version": plan.game.play_version,
        "rules": plan.rules,
        "bots": bots,
        "lineup": plan.lineup,
        "rotate": plan.rotate,
        "seed": plan.seed,
    }
    if rules := plan.game.house_rules:
        settings["house_rules"] = {"name": rules.name, "digest": rules.digest}
    if plan.has_luck:
        settings["scorekeeper"] = plan.scorekeeper
    return Manifest(settings, plan)


def _with_noted_path(bot: dict[str, Any]) -> dict[str, Any]:
    digest = str(bot.get("digest") or bot.get("weights", ""))
    if bot["spec"] and (folders := _FOLDERS.match(noted(digest))):
        return bot | {"spec": folders[0] + _FOLDERS.sub("", bot["spec"])}
    return bot


def resume_command(plan: Plan, folder: Path | None) -> str:
    """For a plan from a manifest, a bot's file is named by where this user last played it from."""
    bots = plan.bots if plan.loaded_bots else tuple(map(_with_noted_path, plan.bots))
    return replace(plan, bots=bots).command(folder)


def _why_no_run(given: Path) -> str:
    if not given.exists():
        return f"There is no folder {given}. Make a run with: skipbo-sim run --out DIR"
    around = (folder / FILE_NAME for folder in given.parents[:2])
    nearby = [path for path in (*sorted(given.glob(f"*/{FILE_NAME}")), *around) if path.is_file()]
    example = f", such as {nearby[0].parent}" if nearby else " made by `run --out`"
    lack = f"it has no {FILE_NAME}" if given.is_dir() else "it is a file"
    return f"{given} is not a run: {lack}. Name the folder of a run{example}."


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(_why_no_run(folder))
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


def _checked(written: dict[str, Any]) -> dict[str, Any]:
    from pydantic import ValidationError  # Slow to import.

    from skipbo_sim.runs.format.manifest_fields import ManifestFields

    fields = written
    with suppress(LookupError, TypeError):  # The check below says better what is wrong.
        fields = manifest_of_today(written, find_game)
    try:
        ManifestFields.model_validate(fields)
    except ValidationError as refusal:
        location, reason = first_slip(refusal)
        place = " ".join(str(at + 1) if isinstance(at, int) else shown(at) for at in location)
        raise ValueError(f"at {place}: {reason.removesuffix('. Add it')}") from None
    return fields


def _manifest(written: dict[str, Any]) -> Manifest:
    fields = _checked(written)
    house_rules = stored_house_rules(fields["house_rules"]) if "house_rules" in fields else None
    game, lineup = find_game(fields["game"], house_rules), tuple(fields["lineup"])
    plan = Plan(
        game=game,
        rules=fields["rules"],
        bots=tuple(fields["bots"]),
        lineup=lineup,
        rotate=fields["rotate"],
        seed=fields["seed"],
        deals=fields["deals"],
        keeps_moves=fields["keeps_moves"],
        luck=Luck(fields["luck"], fields.get("scorekeeper")),
    )
    if len(lineup) not in game.players or set(lineup) != set(range(len(plan.bots))):
        raise ValueError("its lineup doesn't fit")
    if plan.games != fields["games"]:
        raise ValueError("its numbers of deals and games don't fit")
    settings = {name: written[name] for name in _SETTINGS if name in written}
    parts = tuple(filter(None, map(part_named, fields["parts"])))
    return Manifest(settings, plan, fields["package_version"], parts)


def differences(stored: Plan, asked: Plan) -> list[str]:
    """In words, why `asked` is not the stored run or a longer form of it, versions apart."""
    if stored.game.name != asked.game.name:
        return [f"the game {stored.game.name}, not {asked.game.name}"]
    if stored.game.house_digest != asked.game.house_digest:
        old, new = (plan.game.house_rules for plan in (stored, asked))
        if old and new and old.name == new.name:
            return [f"another version of the house rules {old.name}"]
        return [f"house rules {old.name if old else 'none'}, not {new.name if new else 'none'}"]

    def settings(plan: Plan) -> dict[str, str]:
        return {
            "bots": ",".join(plan.bot_names[bot] for bot in plan.lineup),
            "seed": str(plan.seed),
            "seats": "rotated" if plan.rotate else "fixed",
            **{name: spelled(value) for name, value in plan.rules.items()},
        }

    there, here = settings(stored), settings(asked)
    found = [
        f"{name} {value}, not {here.get(name, 'a rule of this version')}"
        for name, value in there.items()
        if value != here.get(name)
    ]
    found = found or [
        f"another version of the bot {old['name']}"
        for old, new in zip(stored.bots, asked.bots, strict=True)
        if without_versions(old) != without_versions(new)
    ]
    return found or _other_luck(stored, asked)


def _other_luck(stored: Plan, asked: Plan) -> list[str]:
    if stored.has_luck != asked.has_luck:
        return ["its luck counted" if stored.has_luck else "no luck counted"]
    return ["another scorekeeper"] * (stored.scorekeeper != asked.scorekeeper)
