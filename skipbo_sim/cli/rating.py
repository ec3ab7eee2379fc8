"""The command that tells a player's level."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from skipbo_sim.cli import shared


def rate(
    sources: Annotated[
        list[Path] | None,
        Argument(
            metavar="[FILES|DIR]",
            help="Saved games, their folder, or a stored run.  [default: your games from play]",
        ),
    ] = None,
    games: Annotated[
        str | None,
        Option("--games", metavar="N", help="The most to judge.  [default: up to 100]"),
    ] = None,
    house_rules: shared.HouseRules = None,
    chart: shared.Chart = None,
    form: shared.Format = "text",
) -> None:
    """Tell each player's level from their games, and whether they are improving."""
    from skipbo_sim.coach.rating.rate import rate as rate_players

    output = shared.Output(form, chart)
    output.show(rate_players(sources or None, games=games, house_rules=house_rules))
