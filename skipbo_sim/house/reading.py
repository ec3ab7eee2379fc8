"""From a user's file or functions to house rules that a run can name by a digest."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import cloudpickle

from skipbo_sim.bots.own.notes import is_a_digest, keep_note, noted
from skipbo_sim.native.user_code.bytecode import nested
from skipbo_sim.native.user_code.digest import UnrepeatableError, digest_of
from skipbo_sim.native.user_code.files import contents_of, python_file
from skipbo_sim.native.user_code.snapshot import Snapshot, is_users, pickled, without_numba
from skipbo_sim.support.errors import InputError, shown

MAX_FILE_BYTES = 1_000_000

# The functions of all rules that this process has read, by digest.
_known: dict[str, dict[str, FunctionType]] = {}
_pickled: dict[str, dict[str, bytes]] = {}  # The same, for other processes and from them.


@dataclass(frozen=True)
class HouseRules:
    """Their name only, so that opening a run executes no code."""

    name: str  # Of the file, or else of the functions.
    digest: str
    source: str | None = None  # The file, as it was typed.

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self.digest, self.source, _pickled.get(self.digest))

    @property
    def is_loaded(self) -> bool:
        return self.digest in _known

    @property
    def file(self) -> str | None:
        """What to type after `--house-rules` to get them, if anything does."""
        if self.source or not self.name.lower().endswith(".py"):
            return self.source
        return noted(self.digest) or self.name

    def functions(self) -> dict[str, FunctionType]:
        """For playing only. A file is run unasked only if this user has played by it before."""
        if self.digest not in _known and self.digest in _pickled:
            code = _pickled[self.digest]
            _known[self.digest] = {name: cloudpickle.loads(code[name]) for name in code}
        why = "a run doesn't keep their code, and they were not played from a file here"
        if self.digest not in _known and (file := noted(self.digest)):
            try:
                why = f"{_in_file(file).source} has changed since"
            except InputError as error:
                why = str(error).rstrip(".")
        if self.digest not in _known:
            raise InputError(
                f"The house rules {shown(self.name)} can't be played again: {why}. If you have them"
                " as they were, and trust them, play one game by them first, with --house-rules or"
                " house_rules=."
            )
        return _known[self.digest]


def _unpickled(
    name: str, digest: str, source: str | None, code: dict[str, bytes] | None
) -> HouseRules:
    if code:
        _pickled.setdefault(digest, code)
    return HouseRules(name, digest, source)


def stored_house_rules(identity: Any) -> HouseRules:
    """From a manifest. Raises ValueError, LookupError or TypeError if that is damaged."""
    if type(identity["name"]) is not str or not is_a_digest(identity["digest"]):
        raise ValueError("its house rules have no name or no digest")
    return HouseRules(identity["name"], identity["digest"])


def helpers_among(functions: Mapping[str, FunctionType]) -> set[str]:
    """Those that another one calls."""
    return {
        name
        for caller, function in functions.items()
        for code in nested(function.__code__)
        for name in code.co_names
        if name != caller
    }


def _of_functions(given: Mapping[str, Any], name: str, source: str | None = None) -> HouseRules:
    try:
        functions = {key: Snapshot().copy_of(given[key]) for key in sorted(given)}
        digests = [(key, digest_of(function)) for key, function in functions.items()]
        code = {key: pickled(function) for key, function in functions.items()}
    except UnrepeatableError as error:
        cause = str(error).partition(". ")[0]
        raise InputError(
            f"{name} can't be house rules: {cause}. For luck, a reaction has referee.roll(sides),"
            " and to keep a number it has referee.remember(place, value)."
        ) from None
    except Exception as error:  # Copying runs the hooks of whatever objects the rules use.
        raise InputError(
            f"{name} can't be house rules: it uses something that can't be copied ({error})."
            " Let it use only numbers, text, lists, arrays and other functions from outside."
        ) from error
    digest = hashlib.sha256(repr(digests).encode()).hexdigest()[:16]
    _known[digest], _pickled[digest] = functions, code
    return HouseRules(name, digest, source)


def _in_file(text: str) -> HouseRules:
    path = python_file(
        text.strip(),
        "House rules are a Python file, as in --house-rules myrules.py.",
        "House rules are written in Python. For a file of rule options, use --rules.",
    )
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} has over {MAX_FILE_BYTES:,} bytes, too many for house rules.")
    contents = {name: without_numba(value) for name, value in contents_of(path).items()}
    # Rules may be imported too, so that one file can combine others.
    names = [n for n, one in contents.items() if isinstance(one, FunctionType) and is_users(one)]
    public = {name: contents[name] for name in names if not name.startswith("_")}
    rules = _of_functions(public, path.name, text.strip())
    keep_note(rules.digest, str(path.resolve()))
    return rules


def read_house_rules(given: object) -> HouseRules:
    """From a file's path, a function or a list of functions."""
    if isinstance(given, HouseRules):
        return given
    if isinstance(given, str | os.PathLike):
        return _in_file(os.fsdecode(given))
    functions = list(map(without_numba, given if isinstance(given, list | tuple) else [given]))
    if not functions or not all(isinstance(one, FunctionType) for one in functions):
        raise InputError(
            f"House rules are the path of a .py file, a function, or a list of functions, not"
            f" {shown(given)}. For rule options, such as a dict of them, use rules=."
        )
    by_name = {function.__name__: function for function in functions}
    if len(by_name) < len(functions):
        raise InputError("Two of the house rules' functions have the same name. Merge them.")
    return _of_functions(by_name, " and ".join(sorted(by_name)))
