"""Why a user's function is not compiled, in words that say where, and what to write instead."""

import linecache
import re
from collections.abc import Collection

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(
    r'(?:File "|Raised from | at )(.+?)(?:", line | \((?=\d+\)$))(\d+)', re.MULTILINE
)
# Numba's words for the usual reasons, and ours. The first that fits is used.
_REASONS = {
    r"Untyped global name '(\w+)'.*<class '(dict|set)'": (
        r"the global \1 is a \2; use numbers, lists or tuples"
    ),
    r"Untyped global name '(\w+)'": r"it uses \1, which compiled code can't",
    r"Dict(Type|\.\w+_type).* move": "it keeps moves in a dict; use a list, or max(moves, key=...)",
    r"DictType\[undefined": (
        "it reads a dict that starts empty; count in a list instead, such as counts = [0] * 14"
    ),
    r"\b[lg][te]\(.* move": (
        "it compares moves, which have no order; in place of (score, move) pairs, write"
        " max(moves, key=...) or sorted(moves, key=...)"
    ),
    r"Cannot unify .* for '(\w+)": r"\1 holds values of different kinds; give each kind a name",
    r"Unknown attribute '(\w+)'": r"it uses .\1, which compiled code doesn't know",
    r"list\(undefined\)": "it has a list that stays empty; remove it",
}
_PREAMBLE = ("Failed in ", "During:", "No implementation of function", "- Resolution failure")


class NotCompiledError(Exception):
    """The function has to run as plain Python. The message says why, and where."""


def located(what: str, file: str, line: int) -> str:
    source = linecache.getline(file, line).strip()[:100]
    return f"{what} ({file}, line {line}{source and ': '}{source})"


def declined(why: str, file: str, line: int) -> NotCompiledError:
    return NotCompiledError(located(why, file, line))


def explained(error: Exception, files: Collection[str], start: tuple[str, int]) -> NotCompiledError:
    """The gist of one of numba's long messages, at its line in `files`, or else at `start`."""
    text = _COLOURS.sub("", str(error))
    lines = [line.strip(" >") for line in text.splitlines()]
    gist = next((line for line in lines if line and not line.startswith(_PREAMBLE)), repr(error))
    if "No implementation of function" in text.partition(gist)[0]:
        gist = f"compiled code has no {gist}"
    usual = (
        found.expand(ours) for its, ours in _REASONS.items() if (found := re.search(its, text))
    )
    # Numba shortens some paths, so they are matched by their last part.
    places = (
        (file, int(line))
        for path, line in _PLACE.findall(text)
        for file in files
        if _last_part(path) == _last_part(file)
    )
    return declined(next(usual, gist)[:200].rstrip(".:"), *next(places, start))


def _last_part(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]
