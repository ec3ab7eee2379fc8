"""What an earlier skipbo-sim stored, read as today's would have written it.

Only this module knows the older formats. It changes nothing on disk: a run's checksums depend on
its settings as they were first written, and its folder may be read-only.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from skipbo_sim.engine.game import Game
from skipbo_sim.engine.identities import FIRST, default_parameters, with_each_identity
from skipbo_sim.support.options import settle

Fields = dict[str, Any]
FindGame = Callable[[str], Game]


def _bot_of_today(game: Game, bot: Fields) -> Fields:
    """A parameter's default is the play that there was before the bot had the parameter."""
    return FIRST | bot | {"parameters": default_parameters(game, bot) | bot["parameters"]}


def _settings_of_today(settings: Fields, players: int, find_game: FindGame) -> Fields:
    """A rule's default is the play that there was before the option."""
    game = find_game(settings["game"])
    rules = settle(game.options, {}, players, "rule") | settings["rules"]
    return with_each_identity(settings, partial(_bot_of_today, game)) | {"rules": rules}


def manifest_of_today(fields: Fields, find_game: FindGame) -> Fields:
    if fields["format_version"] == 1:
        fields = fields | {"keeps_moves": False}
    fields = {"luck": False} | fields
    return _settings_of_today(fields, len(fields["lineup"]), find_game)


def journal_of_today(settings: Fields, find_game: FindGame) -> Fields:
    if settings.get("work") == "train":
        learner = {"name": "master", "bot": "master", "parameters": {}}
        settings = {"learner": learner, "units": 128} | settings
    return settings and _settings_of_today(settings, settings["players"], find_game)


def earlier_key(
    written: Fields, name: str, bot: Fields, seed: int, deals: range, game: Game
) -> str | None:
    """Where version 0.1.0 kept a tuning's result: under all the parameters that its bot had then.

    A digest can't be turned into today's key on opening, so the store asks for each result.
    """
    blocks = re.fullmatch(r"wins in (\d+) blocks", name)
    if not blocks or "bot" not in written:
        return None
    then, now = written["bot"]["parameters"], bot["parameters"]
    today = journal_of_today(written, lambda _: game)["bot"]["parameters"]
    names = [*then, *(name for name in now if now[name] != today.get(name))]
    asked = [{name: now[name] for name in names}, seed, deals.start, deals.stop, int(blocks[1])]
    return sha256(json.dumps(asked).encode()).hexdigest()[:24]


def marked_as_portable(results: Fields) -> bool:
    """Whether a tuning's search takes one path on every CPU. One that began unmarked doesn't.

    A new one gets the mark among its journal's results, and it is written with the first of them.
    """
    mark = sha256(json.dumps("portable").encode()).hexdigest()[:24]
    if not results:
        results[mark] = True
    return mark in results


def is_unsealed_rules_file(text: bytes) -> bool:
    """Whether `design` wrote it without a checksum, so that it may or may not have been edited."""
    mark = b"# Written by `skipbo-sim design`, and replaced by its next search. Copy it"
    return text.startswith(mark)


def network_of_today(about: Fields, declared: dict[str, dict[str, int]]) -> Fields:
    """Format 1 had only a digest of its features. A game declares those first."""
    if about["format"] != 1:
        return about
    named, features = list(declared.items()), {}
    for count in range(1, len(named) + 1):
        sizes = [sizes for _, sizes in named[:count]]
        if sha256(json.dumps(sizes).encode()).hexdigest()[:16] == about["features"]:
            features = dict(named[:count])
    return about | {
        "format": 2,
        "units": 128,
        "features": features,
        "outputs": 1,
        "partners": False,
    }


def stopped_by_its_journal(folder: Path) -> tuple[int, int] | None:
    """For a network that doesn't say. Its training kept a result at the start and at each tenth."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        journal = json.loads((folder / "training.json").read_bytes())
        planned, exams = journal["settings"]["games"], len(journal["results"]) - 1
        if 0 <= exams < (in_all := min(planned // 256, 10)):
            return planned * exams // in_all, planned
    return None
