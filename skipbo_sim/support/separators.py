"""The one way to type numbers and lists. Points and commas mean other things in other countries."""

import re
from collections.abc import Sequence
from itertools import pairwise

from skipbo_sim.support.errors import InputError, shown

SYNTAX = "Write numbers as in 1000 and 0.05, with commas between several, as in 7,7,8,9."
THOUSANDS_BY_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
THOUSANDS_BY_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")


def unclear(name: str, text: str) -> InputError:
    return InputError(f"{name} is {shown(text)}, which can be read in two ways. {SYNTAX}")


def split_outside_brackets(text: str) -> list[str]:
    """At each comma that no pair of round or square brackets encloses."""
    commas, commas_before_bracket = list[int](), list[int]()
    for place, sign in enumerate(text):
        if sign == ",":
            commas.append(place)
        elif sign in "([":
            commas_before_bracket.append(len(commas))
        elif sign in ")]" and commas_before_bracket:
            del commas[commas_before_bracket.pop() :]
    return [text[start + 1 : stop] for start, stop in pairwise([-1, *commas, len(text)])]


def split_values(name: str, text: str) -> list[str]:
    """The same for values, among which may be numbers."""
    if re.search(r"\d,0\d", text):  # Nobody lists a value as 000 or 05: see 1,000 and 0,05.
        raise unclear(name, text)
    return [value.strip() for value in split_outside_brackets(text)]


def read_assignments(texts: Sequence[str], example: str) -> dict[str, object]:
    """`NAME=VALUE` texts as a dict."""
    given: dict[str, object] = {}
    for text in texts:
        name, equals, value = (piece.strip() for piece in text.partition("="))
        if not equals:
            raise InputError(f"{shown(text)} should be NAME=VALUE, as in {example}.")
        if name in given:
            raise InputError(f"{shown(name)} is given twice. Keep one.")
        given[name] = value
    return given
