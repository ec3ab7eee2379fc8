"""Commands that we print for users to paste, quoted for the shell of their system."""

import re
import shlex
import sys
from collections.abc import Iterable


def _for_windows(word: str) -> str:
    """subprocess.list2cmdline leaves , ( and & bare, which cmd.exe or PowerShell would act on."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_for_windows, words)) if sys.platform == "win32" else shlex.join(words)
