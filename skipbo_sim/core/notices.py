"""Messages for the person waiting. They go to standard error, so that results stay clean."""

import functools
import sys


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@functools.cache
def say_once(message: str) -> None:
    say(message)
