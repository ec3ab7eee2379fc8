"""Commands that set bots against each other."""

from typing import Annotated, Any

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.run_options import with_run_options
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.messages import say

Seats = Annotated[
    int | None,
    Option("--players", metavar="N", help="Seats that two bots share.  [default: the fewest]"),
]


@with_run_options(but=("bots", "out", "chart"))
def compare(
    output: shared.Output,
    first: Annotated[str, Argument(metavar="A", help="A bot, such as planner or mybot.py:name.")],
    second: Annotated[str, Argument(metavar="B", help="The other bot.")],
    players: Seats = None,
    margin: Annotated[
        float,
        Option("--margin", metavar="POINTS", help="A gap in win rate that is too small to matter."),
    ] = 1.0,
    games: Annotated[str, Option("--games", metavar="N", help="The most to play.")] = "1M",
    **options: Any,
) -> None:
    """Play two bots on the same deals until it is clear which is better."""
    from skipbo_sim.lab.contests.compare import compare as play

    output.show(play(first, second, players=players, margin=margin, games=games, **options))


@with_run_options()
def tournament(
    output: shared.Output,
    named: Annotated[
        list[str] | None, Argument(metavar="BOT", help="The bots, here or after --bots.")
    ] = None,
    bots: Annotated[
        str | None,
        Option(
            "--bots",
            metavar="BOTS",
            help="With commas.  [default: those stored in --out, or else all but search]",
        ),
    ] = None,
    players: Seats = None,
    mixed: Annotated[
        bool, Option("--mixed/--no-mixed", help="Also play every table of 3 or 4 different bots.")
    ] = True,
    games: Annotated[str, Option("--games", metavar="N", help="For each table.")] = "10k",
    table: Annotated[
        str | None,
        Option("--table", metavar="TABLE", help="Print only ratings, matrix, pairings or mixed."),
    ] = None,
    **options: Any,
) -> None:
    """Play every pairing of some bots, and rate them."""
    from skipbo_sim.lab.contests.standings import TABLES
    from skipbo_sim.lab.contests.tournament import tournament as play

    table = table and known_name("table", table, TABLES)
    if named:  # The shell cuts `--bots a, b` in two.
        bots = ",".join(text.strip(" ,") for text in [bots or "", *named] if text.strip(" ,"))
    played = play(bots, players=players, mixed=mixed, games=games, **options)
    if table and table not in played.tables:
        say("No mixed table was played: that takes more bots, and --mixed. Here are the others.")
    if table in played.tables:
        shared.show(played.finding(table), form=output.form)
    elif output.has_rows_only:
        shared.show_all({name: played.finding(name) for name in played.tables}, output.form)
    else:
        shared.show(*played._headlines, form=output.form)
    shared.save_chart(played.finding(table if table in played.tables else "matrix"), output.chart)
