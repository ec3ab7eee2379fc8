"""Writing the best rule sets as files that `--rules` reads."""

import json
from collections.abc import Sequence
from pathlib import Path

from skipbo_sim.engine.game import Game
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import output_path, user_path
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import Settings
from skipbo_sim.support.writing import write_whole

MOST_FILES = 20
_MARK = b"# Written by `skipbo-sim design`, and replaced by its next search. Copy it to keep it."


def _paths(folder: Path) -> list[Path]:
    return [folder / f"rules-{rank}.toml" for rank in range(1, MOST_FILES + 1)]


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MARK)) == _MARK


def rules_folder(given: object) -> Path:
    """Checked before the search, so that no game is wasted and no file of the user's is lost."""
    folder = user_path(given)
    for path in _paths(folder):
        if output_path(path, "A rule set", ".toml").exists() and not _is_ours(path):
            raise InputError(
                f"{path} was not written by `design`, and would be replaced. Move it, or save the"
                " rules in another folder."
            )
    return folder


def write_rules(folder: Path, game: Game, rule_sets: Sequence[tuple[Settings, str]]) -> list[Path]:
    """Each rule set comes with a comment. Further files of an earlier search are removed."""
    paths = _paths(rules_folder(folder))
    folder.mkdir(parents=True, exist_ok=True)
    for path, (rules, comment) in zip(paths, rule_sets, strict=False):
        # Numbers, truth values, plain words and lists are written in TOML as in JSON.
        lines = [f"{name} = {json.dumps(v)}" for name, v in {"game": game.name, **rules}.items()]
        write_whole(
            path,
            _MARK
            + "\n".join(["", f"# {printable(comment)}".replace("\n", " "), *lines, ""]).encode(),
        )
    for path in paths[len(rule_sets) :]:
        path.unlink(missing_ok=True)
    return paths[: len(rule_sets)]
