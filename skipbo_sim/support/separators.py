"""The one way to type numbers and lists. Points and commas mean other things in other countries."""

import re

from skipbo_sim.support.errors import InputError, shown

SYNTAX = "Write numbers as in 1000 and 0.05, with commas between several, as in 7,7,8,9."
THOUSANDS_BY_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
THOUSANDS_BY_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^(\[]*[)\]])")


def unclear(name: str, text: str) -> InputError:
    return InputError(f"{name} is {shown(text)}, which can be read in two ways. {SYNTAX}")


def split_values(name: str, text: str) -> list[str]:
    """Commas always part values, unless they are in brackets."""
    if re.search(r"\d,0\d", text):  # Nobody lists a value as 000 or 05: see 1,000 and 0,05.
        raise unclear(name, text)
    return [value.strip() for value in _COMMA_OUTSIDE_BRACKETS.split(text)]
