"""Answers questions about Skip-Bo games by playing millions of them between bots.

The names here are the public interface. Each is imported when first used, so `--help` is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from skipbo_sim.core.errors import BotError as BotError
from skipbo_sim.core.errors import IllegalMoveError as IllegalMoveError
from skipbo_sim.core.errors import InputError as InputError
from skipbo_sim.core.version import __version__ as __version__

if TYPE_CHECKING:
    from skipbo_sim.analysis.finding import Finding as Finding
    from skipbo_sim.api import Run as Run
    from skipbo_sim.api import load as load
    from skipbo_sim.api import new_game as new_game
    from skipbo_sim.api import simulate as simulate
    from skipbo_sim.core.move import Move as Move
    from skipbo_sim.core.state import State as State
    from skipbo_sim.core.view import View as View
    from skipbo_sim.lab.advise import advise as advise
    from skipbo_sim.lab.balance import balance as balance
    from skipbo_sim.lab.compare import compare as compare
    from skipbo_sim.lab.experiments import experiment as experiment
    from skipbo_sim.lab.sensitivity import sensitivity as sensitivity
    from skipbo_sim.lab.study import study as study
    from skipbo_sim.lab.sweep import sweep as sweep
    from skipbo_sim.lab.tactics import tactics as tactics
    from skipbo_sim.lab.tournament import tournament as tournament
    from skipbo_sim.lab.tune import tune as tune

_HOMES = {
    "Finding": "analysis.finding",
    "Move": "core.move",
    "Run": "api",
    "State": "core.state",
    "View": "core.view",
    "advise": "lab.advise",
    "compare": "lab.compare",
    "load": "api",
    "new_game": "api",
    "simulate": "api",
    "tactics": "lab.tactics",
    "tournament": "lab.tournament",
    "tune": "lab.tune",
    "sweep": "lab.sweep",
    "sensitivity": "lab.sensitivity",
    "balance": "lab.balance",
    "experiment": "lab.experiments",
    "study": "lab.study",
}

__all__ = ["BotError", "IllegalMoveError", "InputError"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
