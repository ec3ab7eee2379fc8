"""Text for a terminal. Messages go to standard error, so that results stay clean."""

import codecs
import sys
from collections.abc import Callable

# What clears the line for a message, while a progress bar is on it.
before_saying: list[Callable[[], object]] = []
said_once: set[str] = set()  # By `say_once`, in this process.
_PLAIN_SIGNS = str.maketrans({"─": "-", "±": "+/-"})


def _spelled_out(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN_SIGNS).encode("ascii", "backslashreplace"), error.end


codecs.register_error("skipbo-sim", _spelled_out)


def for_stdout(text: str) -> str:
    """Replaces characters that standard output can't encode, as when Windows redirects it."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "skipbo-sim").decode(encoding)


def printable(text: str) -> str:
    """Control characters spelled out, so that a user's text can't steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    for clear in list(before_saying):
        clear()
    print(printable(message), file=sys.stderr, flush=True)


def say_once(message: str) -> None:
    if message not in said_once:
        said_once.add(message)
        say(message)
