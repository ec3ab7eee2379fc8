"""The command that trains a bot."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import varied_settings
from skipbo_sim.cli.run_options import with_run_options
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line


@with_run_options(but=("bots",))
def train(
    output: shared.Output,
    games: shared.Games,
    out: Annotated[
        Path,
        Option("--out", metavar="DIR", help="The bot's folder. Run the same command to resume."),
    ],
    players: Annotated[
        int | None, Option("--players", metavar="N", help="Seats.  [default: the fewest]")
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option("--vary", metavar="NAME=VALUES", help="Learn several settings: players=3,4."),
    ] = None,
    start: Annotated[
        str | None,
        Option("--start", metavar="BOT", help="master or a trained folder.  [default: nothing]"),
    ] = None,
    against: Annotated[
        str | None,
        Option("--against", metavar="BOTS", help="Its opponents.  [default: itself]"),
    ] = None,
    depth: Annotated[
        int, Option("--depth", metavar="N", help="How thoroughly it looks ahead in training.")
    ] = 1,
    size: Annotated[
        str | None,
        Option("--size", metavar="SIZE", help="small or large.  [default: the start's, or small]"),
    ] = None,
    seed: Annotated[
        int, Option("--seed", metavar="N", help="The same seed gives the same weights.")
    ] = 0,
    **options: Any,
) -> None:
    """Train a bot like master, for any rules, by letting it play."""
    from skipbo_sim.lab.training.train import train as let_it_play

    trained = let_it_play(
        games=games, out=out, players=players, vary=varied_settings(vary) if vary else None,
        start=start, against=against, depth=depth, size=size, seed=seed, **options,
    )  # fmt: skip
    output.show(trained)
    say(f"The folder is now a bot, as in: --bots {command_line([trained.bot])}")
