"""Commands that search for rules."""

from pathlib import Path
from typing import Annotated

from typer import Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules, listed_values
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import listed


def design(
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            metavar="NAME=VALUES",
            help="A rule that may change, as in stock_size=5..15 or must_play=true,false."
            " With none, the given rules are judged.",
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
    game: shared.GameName = "jackpot",
    bots: shared.Bots = DEFAULT_BOT,
    skill_bots: Annotated[
        str | None,
        Option(
            "--skill-bots",
            metavar="STRONG,WEAK",
            help="Who measures skill.  [default: the best quick bot, and greedy]",
        ),
    ] = None,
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
    seed: shared.Seed = 0,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
    save: Annotated[
        Path | None,
        Option(
            "--save",
            metavar="DIR",
            help="Write the rules files here.  [default: that of --out, or else ./designs]",
        ),
    ] = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
) -> None:
    """Search for rules that give the game that you want."""
    from skipbo_sim.api import design

    show = shared.showing(form, chart)
    found = design(
        listed_values(vary or []), game, bots, games,
        want=want or [], maximise=maximise, minimise=minimise, measures=measures,
        skill_bots=skill_bots, players=players, tries=tries, best=best, confirm=confirm, seed=seed,
        rules=given_rules(rule, rules, game), save=save or out or ("designs" if vary else None),
        house_rules=house_rules, jobs=jobs, out=out, scheduler=scheduler,
    )  # fmt: skip
    show(found)
    if form in ("csv", "json") and not found.meets_wants:  # These hold rows only.
        say(f"{found.title}.")
    if files := found._rows["file"].drop_nulls().unique(maintain_order=True).to_list():
        say(f"Wrote {listed(files[:1] + [Path(file).name for file in files[1:]])}, for --rules.")


def handicap(
    bots: Annotated[
        str,
        Option(
            "--bots",
            metavar="BOTS",
            help='A bot for each seat in order. To name one: "greedy as Child,expert as Parent".',
        ),
    ],
    game: shared.GameName = "jackpot",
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
    players: shared.Players = None,
    games: Annotated[
        str, Option("--games", metavar="N", help="For each set-up that is tried or confirmed.")
    ] = "40k",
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
    """Find the stocks, chips or hands that give unequal players equal chances."""
    from skipbo_sim.lab.design.handicap import handicap

    show = shared.showing(form, chart)
    found = handicap(
        game, bots, games, vary=vary, within=within, players=players, seed=seed,
        rules=given_rules(rule, rules, game), house_rules=house_rules,
        jobs=jobs, out=out, scheduler=scheduler,
    )  # fmt: skip
    show(found)
    if form in ("csv", "json") and not found.is_even:  # These hold rows only.
        say(f"{found.title}.")
