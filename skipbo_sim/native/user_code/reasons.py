"""Why a user's function is not compiled, in words that say what to write instead."""

import re

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'(?:File "|Raised from )(.+?)(?:", line | \((?=\d+\)$))(\d+)', re.MULTILINE)
# Numba's words for the usual reasons, and ours. The first that fits is used.
_REASONS = {
    r"yield in a closure": "it has a generator expression; write a list comprehension or a loop",
    r"Untyped global name '(\w+)'.*<class '(dict|set)'": (
        r"the global \1 is a \2; use numbers, lists or tuples"
    ),
    r"Untyped global name '(\w+)'": r"it uses \1, which compiled code can't",
    r"opcode \(IMPORT_NAME\)": "it imports inside a function; move the import to the top",
    r"opcode \(STORE_GLOBAL\)": "it changes a global",
    r"Dict(Type|\.\w+_type).* move": "it keeps moves in a dict; use a list, or max(moves, key=...)",
}
_PREAMBLE = ("Failed in ", "During:", "No implementation of function")


def why_not_compiled(error: Exception) -> str:
    """The gist of one of numba's long messages, and the user's line that it is about."""
    text = _COLOURS.sub("", str(error))
    lines = [line.strip(" >") for line in text.splitlines()]
    gist = next((line for line in lines if line and not line.startswith(_PREAMBLE)), repr(error))
    if "No implementation of function" in text.partition(gist)[0]:
        gist = f"it does not support {gist}"
    usual = (
        found.expand(ours) for its, ours in _REASONS.items() if (found := re.search(its, text))
    )
    gist = next(usual, gist)
    place = _PLACE.search(text)
    where = f" ({place[1]}, line {place[2]})" if place and place[1] != "<string>" else ""
    return f"{gist[:200].rstrip('.:')}{where}"
