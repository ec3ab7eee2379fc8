"""Messages for the person waiting. They go to standard error, so that results stay clean."""

import functools
import sys
from collections.abc import Callable

# What clears the line for a message, while a progress bar is on it.
before_saying: list[Callable[[], object]] = []


def printable(text: str) -> str:
    """Control characters spelled out, so that a user's text can't steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    for clear in list(before_saying):
        clear()
    print(printable(message), file=sys.stderr, flush=True)


@functools.cache
def say_once(message: str) -> None:
    say(message)
