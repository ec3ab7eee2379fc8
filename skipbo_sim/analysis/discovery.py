"""Questions, metrics and experiments are found by being there, in a game's folder or common/."""

import functools
import importlib
import pkgutil
from pathlib import Path
from typing import Any

from skipbo_sim.games import NAMES


@functools.cache
def declared(name: str, package: str = "skipbo_sim.analysis") -> list[Any]:
    """The items of every list of that name in those folders' modules."""
    (root,), found = importlib.import_module(package).__path__, list[Any]()
    for folder in ("common", *NAMES):
        for module in pkgutil.iter_modules([str(Path(root, folder))]):
            found += getattr(importlib.import_module(f"{package}.{folder}.{module.name}"), name, [])
    return found
