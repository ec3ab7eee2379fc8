"""Ready-made experiments, a module each in their game's folder."""

from typing import Any, Unpack

from skipbo_sim.analysis.discovery import declared
from skipbo_sim.findings.finding import Finding
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, carry_out
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError, known_name

_DECLARED: list[Experiment] = declared("EXPERIMENTS", "skipbo_sim.lab.experiments")
EXPERIMENTS = {one.name: one for one in _DECLARED if not one.has_own_command}
OWN_COMMANDS = {one.name: one.job for one in _DECLARED if one.has_own_command}


def games_for(name: str) -> list[str]:
    option = EXPERIMENTS[name].option
    return [game for game in NAMES if option in (o.name for o in find_game(game).options)]


def experiment_job(setup: Setup, name: str) -> Job:
    name, game = known_name("experiment", name, EXPERIMENTS), find_game(setup.game)
    if game.name not in games_for(name):
        raise InputError(
            f"{name} is no experiment for {game.title}. It is for: {games_for(name)[0]}."
        )
    return EXPERIMENTS[name].job(setup)


@with_run_options
def experiment(
    name: str,
    game: str | None = None,
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 100_000,
    **options: Unpack[RunOptions],
) -> Finding:
    """Run a ready-made experiment, by default on its own game.

    `skipbo-sim experiment --help` and docs/design.md list them.
    """
    name = known_name("experiment", name, EXPERIMENTS)
    bots = DEFAULT_BOT if bots is None else bots
    setup = Setup(game or games_for(name)[0], bots, games, **options)
    return carry_out(experiment_job(setup, name), setup)
