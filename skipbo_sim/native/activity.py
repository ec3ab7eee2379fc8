"""Whether numba is compiling, so that somebody who waits can be told why."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event


class _Compilations(event.Listener):
    under_way = 0  # They nest, and numba's lock keeps other threads out meanwhile.

    def on_start(self, _: Any) -> None:
        self.under_way += 1

    def on_end(self, _: Any) -> None:
        self.under_way -= 1


_COMPILATIONS = _Compilations()
event.register("numba:compile", _COMPILATIONS)


@contextmanager
def compiling() -> Iterator[None]:
    """Around compiling that numba doesn't announce."""
    _COMPILATIONS.on_start(None)
    try:
        yield
    finally:
        _COMPILATIONS.on_end(None)


def is_compiling() -> bool:
    return _COMPILATIONS.under_way > 0
