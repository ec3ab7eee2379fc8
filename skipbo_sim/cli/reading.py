"""What the command reads by itself: rules, the lists of `--vary`, and text arguments."""

import re
from collections.abc import Sequence
from pathlib import Path

from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.separators import SYNTAX, read_assignments, split_values

_FOLDER_ARGUMENTS = ("out", "folder", "folders")
_RANGE = re.compile(r"(\d{1,9}) *\.\. *(\d{1,9})")
_NUMBER_OR_NAME = re.compile(r"[+-]?\d*\.?\d+|.*[^\d\s.:;/-].*")
_HOW_TO_VARY = f"{SYNTAX} Write a range as in 1..4, and the seats' values as in [10,5],[10,8]."


def check_utf8(argument: str, given: object) -> None:
    """Tables and PDFs hold only UTF-8 text, and polars opens only folders with UTF-8 names."""
    for one in given if isinstance(given, list) else [given]:
        if isinstance(one, Path) and argument in _FOLDER_ARGUMENTS:
            text, way_out = str(one.absolute()), "Rename it, or choose another."
        elif isinstance(one, str):
            text, way_out = one, "Use UTF-8 in your terminal, your scripts and your files' names."
        else:
            continue
        if (marked := text.encode(errors="replace").decode()) != text:
            raise InputError(f"'{marked}' is not UTF-8 text where it shows a ?. {way_out}")


def check_quotes(argument: str, given: object) -> None:
    """Only a title may really stand in single quotes."""
    for text in map(str, given if isinstance(given, list) else [given]):
        if argument != "title" and len(text) > 1 and text[0] == text[-1] == "'":
            raise InputError(
                f"{shown(text)} still has its single quotes, which Windows' cmd.exe passes on."
                " Use double quotes."
            )


def given_rules(
    assignments: list[str] | None, file: Path | None, game: str | None
) -> dict[str, object]:
    """Those of `--rules`, overridden by those of `--rule`."""
    from skipbo_sim.lab.rules_file import rules_in

    typed = read_assignments(assignments or [], "--rule stock_size=10")
    for name, value in typed.items():
        if "=" in str(value):
            raise InputError(
                f"--rule {shown(f'{name}={value}')} sets more than one rule. Give each its own,"
                " as in --rule stock_size=10 --rule max_turns=500."
            )
    overridden = set(map(plain_name, typed))
    in_file = rules_in(file, game) if file else {}
    return {name: v for name, v in in_file.items() if plain_name(name) not in overridden} | typed


def given_seconds(text: str | None) -> dict[str, object] | None:
    return None if text is None else read_assignments(text.split(","), "--seconds turn=15,play=2.5")


def _values(name: str, text: str) -> Sequence[object]:
    """`5,10,15`, or `5..15` for each whole number. Brackets keep a value's own commas together."""
    if (span := _RANGE.fullmatch(text)) and int(span[1]) <= int(span[2]):
        return range(int(span[1]), int(span[2]) + 1)
    values = list(filter(None, split_values(name, text)))
    are_clear = values and all(map(_NUMBER_OR_NAME.fullmatch, values))
    if not are_clear or len(set(values)) < len(values):  # As 0,1,0,2 for 0.1 and 0.2.
        typed = shown(f"{name}={text}")
        raise InputError(f"--vary {typed} is no list of different values. {_HOW_TO_VARY}")
    return values


def listed_values(assignments: list[str]) -> dict[str, Sequence[object]]:
    """The values of each `--vary`."""
    lists = read_assignments(assignments, "--vary stock_size=10,15,20")
    return {name: _values(name, str(text)) for name, text in lists.items()}


def varied_settings(assignments: list[str]) -> dict[str, Sequence[object]]:
    """The same for a sweep, which needs something to compare."""
    varied = listed_values(assignments)
    if all(len(values) == 1 for values in varied.values()):
        raise InputError(
            f"--vary {shown(assignments[0])} has one value, so there is nothing to compare."
            f" {_HOW_TO_VARY}"
        )
    return varied
