"""How a module in a game's folder declares an experiment: by listing it in EXPERIMENTS."""

from collections.abc import Callable
from typing import NamedTuple

from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import Job


class Experiment(NamedTuple):
    name: str
    job: Callable[[Setup], Job]
    option: str  # The rule option that a game must have for it.
    has_own_command: bool = False  # Then `experiment` doesn't offer it, but a study does.
