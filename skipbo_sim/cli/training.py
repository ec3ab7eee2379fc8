"""The command that trains a bot."""

from pathlib import Path
from typing import Annotated

from typer import Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules, varied_settings
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line


def train(
    games: shared.Games,
    out: Annotated[
        Path,
        Option("--out", metavar="DIR", help="The bot's folder. Run the same command to resume."),
    ],
    game: shared.GameName = "jackpot",
    players: Annotated[
        int | None, Option("--players", metavar="N", help="Seats.  [default: the fewest]")
    ] = None,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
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
        int, Option("--depth", metavar="N", help="Moves that it looks ahead while it trains.")
    ] = 1,
    seed: Annotated[
        int, Option("--seed", metavar="N", help="The same seed gives the same weights.")
    ] = 0,
    jobs: shared.Jobs = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
) -> None:
    """Train a bot like master, for any rules, by letting it play."""
    from skipbo_sim.lab.training.train import train as let_it_play

    show = shared.showing(form, chart)
    trained = let_it_play(
        game,
        games=games,
        out=out,
        players=players,
        rules=given_rules(rule, rules, game),
        house_rules=house_rules,
        vary=varied_settings(vary) if vary else None,
        start=start,
        against=against,
        depth=depth,
        seed=seed,
        jobs=jobs,
    )
    show(trained)
    say(f"The folder is now a bot, as in: --bots {command_line([trained.bot])}")
