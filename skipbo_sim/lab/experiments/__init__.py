"""Ready-made experiments, a module each."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from skipbo_sim.analysis.finding import Finding
from skipbo_sim.core.errors import InputError, known_name
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.experiments import chip_value, fair_tweak, jackpot_value, manners
from skipbo_sim.lab.shelf import Job, Setup, carry_out
from skipbo_sim.runs.workers import Workers

# Each with the rule option that a game must have for it.
EXPERIMENTS: dict[str, tuple[Callable[[Setup], Job], str]] = {
    "chip_value": (chip_value.job, "orange_chips"),
    "jackpot_value": (jackpot_value.job, "jackpot_cards_per_number"),
    "manners": (manners.job, "forget_uno"),
    "fair_tweak": (fair_tweak.job, "phase_to_go_out"),
}


def games_for(name: str) -> list[str]:
    option = EXPERIMENTS[known_name("experiment", name, EXPERIMENTS)][1]
    return [game for game in NAMES if option in (o.name for o in find_game(game).options)]


def experiment_job(setup: Setup, name: str) -> Job:
    name, game = known_name("experiment", name, EXPERIMENTS), find_game(setup.game)
    job, option = EXPERIMENTS[name]
    if option not in (known.name for known in game.options):
        raise InputError(
            f"{name} is no experiment for {game.title}. It is for: {games_for(name)[0]}."
        )
    return job(setup)


def experiment(
    name: str,
    game: str | None = None,
    bots: Any = "greedy",
    games: int | float | str = 100_000,
    *,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Run chip_value, jackpot_value, manners or fair_tweak, by default on its own game."""
    setup = Setup(game or games_for(name)[0], bots, games, players, seed, rules)
    return carry_out(experiment_job(setup, name), Workers(jobs, scheduler), out)
