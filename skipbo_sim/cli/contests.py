"""Commands that set bots against each other."""

from typing import Annotated

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules
from skipbo_sim.support.errors import known_name

Seats = Annotated[
    int | None,
    Option("--players", metavar="N", help="Seats that two bots share.  [default: the fewest]"),
]


def compare(
    first: Annotated[str, Argument(metavar="A", help="A bot, such as planner or mybot.py:name.")],
    second: Annotated[str, Argument(metavar="B", help="The other bot.")],
    game: shared.GameName = "jackpot",
    players: Seats = None,
    margin: Annotated[
        float,
        Option("--margin", metavar="POINTS", help="A gap in win rate that is too small to matter."),
    ] = 1.0,
    games: Annotated[str, Option("--games", metavar="N", help="The most to play.")] = "1M",
    seed: shared.Seed = 0,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
) -> None:
    """Play two bots on the same deals until it is clear which is better."""
    from skipbo_sim.lab.contests.compare import compare as play

    form = shared.known_format(form)
    comparison = play(
        first,
        second,
        game=game,
        players=players,
        margin=margin,
        games=games,
        seed=seed,
        rules=given_rules(rule, rules, game),
        house_rules=house_rules,
        jobs=jobs,
        scheduler=scheduler,
    )
    shared.show(comparison, form=form)


def tournament(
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
    game: shared.GameName = "jackpot",
    players: Seats = None,
    mixed: Annotated[
        bool, Option("--mixed/--no-mixed", help="Also play every table of 3 or 4 different bots.")
    ] = True,
    games: Annotated[str, Option("--games", metavar="N", help="For each table.")] = "10k",
    table: Annotated[
        str | None,
        Option("--table", metavar="TABLE", help="Print only ratings, matrix, pairings or mixed."),
    ] = None,
    seed: shared.Seed = 0,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
) -> None:
    """Play every pairing of some bots, and rate them."""
    from skipbo_sim.findings.collection import together
    from skipbo_sim.lab.contests.standings import TABLES
    from skipbo_sim.lab.contests.tournament import tournament as play
    from skipbo_sim.support.messages import say

    form, table = shared.known_format(form), table and known_name("table", table, TABLES)
    chart = shared.chart_path(chart)
    if named:  # The shell cuts `--bots a, b` in two.
        bots = ",".join(text.strip(" ,") for text in [bots or "", *named] if text.strip(" ,"))
    played = play(
        bots,
        game=game,
        players=players,
        mixed=mixed,
        games=games,
        seed=seed,
        rules=given_rules(rule, rules, game),
        house_rules=house_rules,
        jobs=jobs,
        out=out,
        scheduler=scheduler,
    )
    if table and table not in played.tables:
        say("No mixed table was played: that takes more bots, and --mixed. Here are the others.")
    if table in played.tables:
        shared.show(played.finding(table), form=form)
    elif form in ("csv", "json"):
        shared.show(together({name: played.finding(name) for name in played.tables}), form=form)
    else:
        shared.show(*played._headlines, form=form)
    shared.save_chart(played.finding(table if table in played.tables else "matrix"), chart)
