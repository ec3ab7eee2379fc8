"""Commands that we print for users to paste, quoted for the shells of their system."""

import re
import shlex
import sys
from collections.abc import Iterable

_NEEDS_NO_QUOTES = re.compile(r"[\w./\\:=+-]+")
_SPECIAL_TO_POWERSHELL = re.compile(r'[$`"]')  # Even between double quotes.
# How Python holds the bytes of a file name that is not UTF-8.
_RAW_BYTES = re.compile("([\udc80-\udcff]+)")


def _for_posix(word: str) -> str:
    if not _RAW_BYTES.search(word):
        return shlex.quote(word)
    return "".join(
        "$'" + "".join(f"\\x{ord(byte) & 0xFF:x}" for byte in piece) + "'"
        if _RAW_BYTES.match(piece)
        else shlex.quote(piece)
        for piece in filter(None, _RAW_BYTES.split(word))
    )


def _for_cmd(word: str) -> str:
    """cmd.exe knows double quotes only. Backslashes before a quote must be doubled."""
    if _NEEDS_NO_QUOTES.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def _for_powershell(word: str) -> str:
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else "'" + word.replace("'", "''") + "'"


def command_line(words: Iterable[str]) -> str:
    """On Windows, one line for both cmd.exe and PowerShell, or else a line for each."""
    words = list(words)
    if sys.platform != "win32":
        return " ".join(map(_for_posix, words))
    line = " ".join(map(_for_cmd, words))
    if any(map(_SPECIAL_TO_POWERSHELL.search, words)):
        return f"{line}\nOr in PowerShell: {' '.join(map(_for_powershell, words))}"
    return line
