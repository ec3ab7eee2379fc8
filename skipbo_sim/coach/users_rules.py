"""Users' house rules at the coach: matching a game with them, and what they say of themselves."""

import ast
import functools
import inspect
from contextlib import suppress

from skipbo_sim.engine.game import Game, UsersRules
from skipbo_sim.house.reading import HouseRules, read_house_rules
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.files import user_path


def given_rules(given: object) -> HouseRules | None:
    return None if given is None else read_house_rules(given)


def check_same_rules(played_by: UsersRules | None, given: HouseRules | None) -> None:
    """Refuse house rules that are given for a game, unless it was played by that very code."""
    if given is None:
        return
    if played_by is None:
        raise InputError("This game was played without house rules. Leave them out.")
    if given.digest != played_by.digest:
        raise InputError(
            f"This game was played by the house rules {shown(played_by.name)}, and the code of"
            f" {shown(given.name)} is not theirs. Give them as they were then, with --house-rules"
            " or house_rules=."
        )


@functools.cache
def _docstrings(game: Game) -> dict[str, str]:
    """Their first paragraphs: the file's under "", and each function's under its name."""
    if not isinstance(rules := game.house_rules, HouseRules):
        return {}
    found = {"": None, **{name: one.__doc__ for name, one in rules.functions().items()}}
    if rules.source:
        with suppress(OSError, SyntaxError, ValueError):  # It may have been edited since.
            found[""] = ast.get_docstring(ast.parse(user_path(rules.source).read_bytes()))
    paragraphs = {name: inspect.cleandoc(text or "").split("\n\n") for name, text in found.items()}
    return {name: " ".join(first.split()) for name, (first, *_) in paragraphs.items() if first}


def described(game: Game) -> dict[str, object] | None:
    rules = game.house_rules
    return {"name": rules.name, "sentences": list(_docstrings(game).values())} if rules else None


def why_forbidden(game: Game) -> str:
    """In their author's words, if there are any."""
    found = _docstrings(game)
    return found.get("allows", found.get("", ""))
