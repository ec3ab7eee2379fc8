"""Answers questions about Skip-Bo games by playing millions of them between bots.

The names here are the public interface. Each is imported when first used, so `--help` is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from skipbo_sim.support.errors import BotError as BotError
from skipbo_sim.support.errors import IllegalMoveError as IllegalMoveError
from skipbo_sim.support.errors import InputError as InputError
from skipbo_sim.support.version import __version__ as __version__

if TYPE_CHECKING:
    from skipbo_sim.analysis.estimates.estimate import estimate as estimate
    from skipbo_sim.api import Run as Run
    from skipbo_sim.api import design as design
    from skipbo_sim.api import load as load
    from skipbo_sim.api import new_game as new_game
    from skipbo_sim.api import simulate as simulate
    from skipbo_sim.api import sweep as sweep
    from skipbo_sim.api import upgrade as upgrade
    from skipbo_sim.coach.advice.advise import advise as advise
    from skipbo_sim.coach.position import read_position as read_position
    from skipbo_sim.coach.rating.rate import rate as rate
    from skipbo_sim.coach.review.review import review as review
    from skipbo_sim.findings.column_chart import Chart as Chart
    from skipbo_sim.findings.finding import Finding as Finding
    from skipbo_sim.lab.box.box import box as box
    from skipbo_sim.lab.box.box import new_box as new_box
    from skipbo_sim.lab.contests.compare import compare as compare
    from skipbo_sim.lab.contests.tournament import tournament as tournament
    from skipbo_sim.lab.design.handicap import handicap as handicap
    from skipbo_sim.lab.experiments.catalogue import experiment as experiment
    from skipbo_sim.lab.experiments.jackpot.balance import balance as balance
    from skipbo_sim.lab.experiments.sensitivity import sensitivity as sensitivity
    from skipbo_sim.lab.studies.study import study as study
    from skipbo_sim.lab.training.tactics import tactics as tactics
    from skipbo_sim.lab.training.train import train as train
    from skipbo_sim.lab.training.tune import tune as tune
    from skipbo_sim.lab.what_if.what_if import what_if as what_if
    from skipbo_sim.positions.move import Move as Move
    from skipbo_sim.positions.state import State as State
    from skipbo_sim.positions.state import View as View
    from skipbo_sim.report.own_report import write_report as write_report
    from skipbo_sim.web.server import play as play

_HOMES = {
    "Chart": "findings.column_chart",
    "Finding": "findings.finding",
    "Move": "positions.move",
    "Run": "api",
    "State": "positions.state",
    "View": "positions.state",
    "advise": "coach.advice.advise",
    "balance": "lab.experiments.jackpot.balance",
    "box": "lab.box.box",
    "compare": "lab.contests.compare",
    "design": "api",
    "estimate": "analysis.estimates.estimate",
    "experiment": "lab.experiments.catalogue",
    "handicap": "lab.design.handicap",
    "load": "api",
    "new_box": "lab.box.box",
    "new_game": "api",
    "play": "web.server",
    "rate": "coach.rating.rate",
    "read_position": "coach.position",
    "review": "coach.review.review",
    "sensitivity": "lab.experiments.sensitivity",
    "simulate": "api",
    "study": "lab.studies.study",
    "sweep": "api",
    "tactics": "lab.training.tactics",
    "tournament": "lab.contests.tournament",
    "train": "lab.training.train",
    "tune": "lab.training.tune",
    "upgrade": "api",
    "what_if": "lab.what_if.what_if",
    "write_report": "report.own_report",
}

__all__ = ["BotError", "IllegalMoveError", "InputError"]
__all__ += list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
