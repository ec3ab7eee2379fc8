"""The progress bar. It shows on a terminal and in a notebook, never in a file or a pipe."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from skipbo_sim.support.messages import before_saying

Advance = Callable[[int], object]

_outer: ContextVar[Advance | None] = ContextVar("progress", default=None)


@contextmanager
def progress(total: int | None, label: str = "", unit: str = "games") -> Iterator[Advance]:
    """Gives a function to call with each amount done. Inside another bar, it moves that one."""
    outer = _outer.get()
    is_watched = sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    if outer or not is_watched:  # Under pythonw on Windows, sys.stderr is None.
        yield outer or (lambda amount: None)
        return
    from tqdm import tqdm

    # A bar that filled its line would wrap at the terminal's "^C", and stay on the screen.
    width = min(shutil.get_terminal_size().columns, 100) - 3
    looks: dict[str, Any] = {"desc": label, "unit": f" {unit}", "unit_scale": True, "ncols": width}
    with tqdm(total=total, leave=False, delay=0.5, **looks) as bar:
        token = _outer.set(bar.update)
        before_saying.append(bar.clear)
        try:
            yield bar.update
        finally:
            before_saying.remove(bar.clear)
            _outer.reset(token)


def count_as_done(amount: int) -> None:
    """Move the bar, if there is one, past work that needs no doing."""
    if advance := _outer.get():
        advance(amount)
