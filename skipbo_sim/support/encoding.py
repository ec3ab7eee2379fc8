"""Text for output that is not UTF-8, as redirected output on Windows is not."""

import sys

_STAND_INS = {"─": "-", "±": "+/-"}


def for_stdout(text: str) -> str:
    """Where standard output lacks a sign of ours, its plain form. Other letters are escaped."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    lacking = {s: plain for s, plain in _STAND_INS.items() if not s.encode(encoding, "ignore")}
    plainer = text.translate(str.maketrans(lacking))
    return plainer.encode(encoding, "backslashreplace").decode(encoding)
