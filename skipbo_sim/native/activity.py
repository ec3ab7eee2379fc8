"""Whether numba is compiling, so that somebody who waits can be told why."""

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


def is_compiling() -> bool:
    return _COMPILATIONS.under_way > 0
