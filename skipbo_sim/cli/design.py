"""Commands that search for rules."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_seconds, listed_values
from skipbo_sim.cli.run_options import with_run_options
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import listed

SkillBots = Annotated[
    str | None,
    Option(
        "--skill-bots",
        metavar="STRONG,WEAK",
        help="Who measures skill.  [default: the best quick bot, and greedy]",
    ),
]


@with_run_options()
def design(
    output: shared.Output,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            metavar="NAME=VALUES",
            help="What may change, as in stock_size=5..15, must_play=true,false or"
            " house_rules=none,mine.py. With none, the given rules are judged.",
        ),
    ] = None,
    want: Annotated[
        list[str] | None,
        Option(
            "--want",
            metavar="WANT",
            help='In quotes, as in "turns=18..22", "unfairness<=1" or "comebacks>=40%".',
        ),
    ] = None,
    maximise: Annotated[
        str | None,
        Option("--maximise", "--maximize", metavar="MEASURE", help="Rank by this, such as skill."),
    ] = None,
    minimise: Annotated[
        str | None,
        Option("--minimise", "--minimize", metavar="MEASURE", help="Or by this, such as changes."),
    ] = None,
    measures: Annotated[
        str | None, Option("--measures", metavar="NAMES", help="More to show in the table.")
    ] = None,
    skill_bots: SkillBots = None,
    seconds: shared.Seconds = None,
    players: Annotated[
        str | None,
        Option(
            "--players",
            metavar="N,...",
            help="Seats. With several, as in 4,6,8, the wants must hold for each.  [default: 4]",
        ),
    ] = None,
    games: Annotated[
        str, Option("--games", metavar="N", help="The most games for one setting in the search.")
    ] = "25k",
    tries: Annotated[int, Option("--tries", metavar="N", help="The most settings to try.")] = 300,
    best: Annotated[int, Option("--best", metavar="N", help="How many rule sets to show.")] = 5,
    confirm: Annotated[
        str | None,
        Option(
            "--confirm", metavar="N", help="Fresh games for each.  [default: 4 to 16 times --games]"
        ),
    ] = None,
    save: Annotated[
        Path | None,
        Option(
            "--save",
            metavar="DIR",
            help="Write the rules files here.  [default: that of --out, or else ./designs]",
        ),
    ] = None,
    **options: Any,
) -> None:
    """Search for rules that give the game that you want."""
    from skipbo_sim.api import design

    found = design(
        listed_values(vary or []), want=want or [], maximise=maximise, minimise=minimise,
        measures=measures, skill_bots=skill_bots, players=players, games=games, tries=tries,
        best=best, confirm=confirm, save=save or options["out"] or ("designs" if vary else None),
        seconds=given_seconds(seconds), **options,
    )  # fmt: skip
    output.show(found)
    if output.has_rows_only and not found.meets_wants:
        say(f"{found.title}.")
    if files := found._rows["file"].drop_nulls().unique(maintain_order=True).to_list():
        say(f"Wrote {listed(files[:1] + [Path(file).name for file in files[1:]])}, for --rules.")


@with_run_options()
def handicap(
    output: shared.Output,
    bots: Annotated[
        str,
        Option(
            "--bots",
            metavar="BOTS",
            help='A bot for each seat in order, as in "beginner as Child,casual as Parent".',
        ),
    ],
    vary: Annotated[
        str | None,
        Option(
            "--vary",
            metavar="NAMES",
            help="What may differ by seat: stock_size, orange_chips or hand_size. The first does"
            " most of the work.  [default: stocks and chips, or hands in a game without stocks]",
        ),
    ] = None,
    within: Annotated[
        float, Option("--within", metavar="POINTS", help="How near to an equal share is enough.")
    ] = 2,
    games: Annotated[
        str, Option("--games", metavar="N", help="For each set-up that is tried or confirmed.")
    ] = "40k",
    **options: Any,
) -> None:
    """Find the stocks, chips or hands that give unequal players equal chances."""
    from skipbo_sim.lab.design.handicap import handicap

    found = handicap(bots=bots, games=games, vary=vary, within=within, **options)
    output.show(found)
    if output.has_rows_only and not found.is_even:
        say(f"{found.title}.")
