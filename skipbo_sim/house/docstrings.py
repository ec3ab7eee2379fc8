"""What a user's house rules say of themselves."""

import ast
import functools
import inspect
from contextlib import suppress

from skipbo_sim.engine.game import Game
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.support.files import user_path


@functools.cache
def docstrings(game: Game) -> dict[str, str]:
    """Their first paragraphs: the file's under "", and each function's under its name."""
    if not isinstance(rules := game.house_rules, HouseRules):
        return {}
    found = {"": None, **{name: one.__doc__ for name, one in rules.functions().items()}}
    if rules.source:
        with suppress(OSError, SyntaxError, ValueError):  # It may have been edited since.
            found[""] = ast.get_docstring(ast.parse(user_path(rules.source).read_bytes()))
    paragraphs = {name: inspect.cleandoc(text or "").split("\n\n") for name, text in found.items()}
    return {name: " ".join(first.split()) for name, (first, *_) in paragraphs.items() if first}


def why_forbidden(game: Game) -> str:
    """In their author's words, if there are any."""
    found = docstrings(game)
    return found.get("allows", found.get("", ""))
