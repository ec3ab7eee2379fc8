"""Writing the best rule sets as files that `--rules` reads."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from skipbo_sim.engine.game import Game
from skipbo_sim.migrations import is_unsealed_rules_file
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import output_path, user_path
from skipbo_sim.support.messages import printable, say
from skipbo_sim.support.options import Settings
from skipbo_sim.support.writing import retry_while_in_use, write_whole

MOST_FILES = 20


def _paths(folder: Path) -> list[Path]:
    return [folder / f"rules-{rank}.toml" for rank in range(1, MOST_FILES + 1)]


def _sealed(path: Path, body: bytes) -> bytes:
    """Below a checksum of its name and text, which a copied or edited file no longer fits."""
    checksum = sha256(path.name.encode() + body).hexdigest()[:8]
    mark = f"# Written by `skipbo-sim design` ({checksum}). Unless edited, a search replaces it."
    return mark.encode() + b"\n" + body


def _text(path: Path) -> bytes:
    """Empty if there is no such file. Git may have changed its line ends."""
    return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""


def _is_ours(path: Path) -> bool:
    return (text := _text(path)) == _sealed(path, text.partition(b"\n")[2])


def rules_folder(given: object, files: int) -> Path:
    """Checked before the search, so that no game is wasted and no file of the user's is lost."""
    folder = user_path(given)
    for path in _paths(folder)[:files]:
        is_taken = output_path(path, "A rule set", ".toml").exists()
        if is_taken and not _is_ours(path) and not is_unsealed_rules_file(_text(path)):
            raise InputError(
                f"{path} was not written by `design` as it is now, and would be replaced. Rename"
                " it, or save the rules in another folder."
            )
    return folder


def _set_aside(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    retry_while_in_use(lambda: path.rename(kept))
    say(f"{path} may hold your own changes, so it is kept as {kept}.")


def write_rules(folder: Path, game: Game, rule_sets: Sequence[tuple[Settings, str]]) -> list[Path]:
    """Each rule set comes with a comment. Further files of an earlier search are removed."""
    paths = _paths(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for path, (rules, comment) in zip(paths, rule_sets, strict=False):
        # Numbers, truth values, plain words and lists are written in TOML as in JSON.
        lines = [f"{name} = {json.dumps(v)}" for name, v in {"game": game.name, **rules}.items()]
        body = "\n".join([f"# {printable(comment)}".replace("\n", " "), *lines, ""]).encode()
        if path.exists() and not _is_ours(path) and _text(path).partition(b"\n")[2] != body:
            _set_aside(path)
        write_whole(path, _sealed(path, body))
    for path in filter(_is_ours, paths[len(rule_sets) :]):
        retry_while_in_use(path.unlink)
    return paths[: len(rule_sets)]
