"""The command that opens the card table."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules


def play(
    game: shared.GameName = "jackpot",
    bots: Annotated[
        str | None,
        Option(
            "--bots",
            metavar="BOTS",
            help="Your opponents: one bot for all, or one each with commas between. Your own bots"
            " and trained folders can be given only here.",
        ),
    ] = None,
    players: Annotated[
        int | None,
        Option("--players", metavar="N", help="Seats, yours too.  [default: the fewest]"),
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            "--seed", metavar="N", help="The same seed gives the same deals.  [default: random]"
        ),
    ] = None,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
    watch: Annotated[
        Path | None, Option("--watch", metavar="DIR", help="Watch the games of this stored run.")
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="Keep your games here.  [default: your data folder]"),
    ] = None,
    port: Annotated[
        int | None, Option("--port", metavar="N", help="0 is any.  [default: 8712, if it is free]")
    ] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Only print the table's address.")
    ] = False,
) -> None:
    """Play against the bots in your browser, with hints and a review."""
    from skipbo_sim.web.server import play as open_table

    given: dict[str, Any] = {"players": players, "rules": given_rules(rule, rules, game)}
    given |= {"seed": seed, "watch": watch, "out": out, "port": port, "browser": not no_browser}
    with shared.as_results():
        open_table(game, bots, house_rules=house_rules, **given)
