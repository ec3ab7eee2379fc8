"""The progress bar. It shows on a terminal and in a notebook, never in a file or a pipe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Advance = Callable[[int], object]

_outer: ContextVar[Advance | None] = ContextVar("progress", default=None)


@contextmanager
def progress(total: int | None, label: str = "", unit: str = "games") -> Iterator[Advance]:
    """Gives a function to call with each amount done. Inside another bar, it moves that one."""
    outer = _outer.get()
    if outer or not (sys.stderr.isatty() or "ipykernel" in sys.modules):
        yield outer or (lambda amount: None)
        return
    from tqdm import tqdm

    with tqdm(
        total=total, desc=label, unit=f" {unit}", unit_scale=True, leave=False, delay=0.5
    ) as bar:
        token = _outer.set(bar.update)
        try:
            yield bar.update
        finally:
            _outer.reset(token)
