"""Ready-made experiments, a module each."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.experiments.jackpot import catching_up, chip_value, door_choice, jackpot_value
from skipbo_sim.lab.experiments.jobs import Job, Setup, carry_out
from skipbo_sim.lab.experiments.skipbuno import fair_tweak, manners
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import InputError, known_name


class Experiment(NamedTuple):
    job: Callable[[Setup], Job]
    option: str  # The rule option that a game must have for it.
    bots: str = "greedy"  # Unless the user names others.


EXPERIMENTS = {
    "chip_value": Experiment(chip_value.job, "orange_chips"),
    "jackpot_value": Experiment(jackpot_value.job, "jackpot_cards_per_number"),
    "door_choice": Experiment(door_choice.job, "doors", "planner"),
    "catching_up": Experiment(catching_up.job, "jackpot_cards_per_number"),
    "manners": Experiment(manners.job, "forget_uno"),
    "fair_tweak": Experiment(fair_tweak.job, "phase_to_go_out"),
}


def games_for(name: str) -> list[str]:
    option = EXPERIMENTS[name].option
    return [game for game in NAMES if option in (o.name for o in find_game(game).options)]


def experiment_job(setup: Setup, name: str) -> Job:
    name, game = known_name("experiment", name, EXPERIMENTS), find_game(setup.game)
    job, option, _ = EXPERIMENTS[name]
    if option not in (known.name for known in game.options):
        raise InputError(
            f"{name} is no experiment for {game.title}. It is for: {games_for(name)[0]}."
        )
    return job(setup)


def experiment(
    name: str,
    game: str | None = None,
    bots: Any = None,
    games: int | float | str = 100_000,
    *,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Run a ready-made experiment, by default on its own game.

    Jackpot has chip_value, jackpot_value, door_choice and catching_up, and Skip-Buno-10 has manners
    and fair_tweak. The bots are `greedy` by default, and `planner` for door_choice.
    """
    name = known_name("experiment", name, EXPERIMENTS)
    bots = EXPERIMENTS[name].bots if bots is None else bots
    setup = Setup(game or games_for(name)[0], bots, games, players, seed, rules)
    return carry_out(experiment_job(setup, name), Workers(jobs, scheduler), out)
