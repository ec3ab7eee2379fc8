"""Messages for the person waiting. They go to standard error, so that results stay clean."""

import functools
import sys


def printable(text: str) -> str:
    """Control characters spelled out, so that a user's text can't steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@functools.cache
def say_once(message: str) -> None:
    say(message)
