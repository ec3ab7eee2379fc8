"""Commands that play many runs on common deals."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules, varied_settings
from skipbo_sim.support.defaults import DEFAULT_BOT

Measures = Annotated[
    str | None,
    Option("--measures", metavar="NAMES", help="What to measure, such as first_seat_edge,turns."),
]


def sweep(
    vary: Annotated[
        list[str],
        Option(
            "--vary",
            metavar="NAME=VALUES",
            help="A rule, players, bots, game or house_rules, as in stock_size=10,15,20 or"
            " doors=1..4. Values for each seat go in brackets: stock_size=[10,5],[10,10]."
            " Once or twice.",
        ),
    ],
    measures: Measures = None,
    game: shared.GameName = "jackpot",
    bots: shared.Bots = DEFAULT_BOT,
    players: shared.Players = None,
    games: shared.Games = "100k",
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
    """Vary one or two settings on the same deals."""
    from skipbo_sim.lab.experiments.sweep import sweep

    show = shared.showing(form, chart)
    show(
        sweep(
            varied_settings(vary), game, bots, games,
            measures=measures or "first_seat_edge", players=players, seed=seed,
            rules=given_rules(rule, rules, game), house_rules=house_rules, jobs=jobs, out=out,
            scheduler=scheduler,
        )
    )  # fmt: skip


def sensitivity(
    measures: Measures = None,
    game: shared.GameName = "jackpot",
    bots: shared.Bots = DEFAULT_BOT,
    players: shared.Players = None,
    games: shared.Games = "100k",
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
    """Check the headline findings under other readings of the rules."""
    from skipbo_sim.lab.experiments.sensitivity import sensitivity

    show = shared.showing(form, chart)
    show(
        sensitivity(
            game, bots, games, measures=measures, players=players, seed=seed,
            rules=given_rules(rule, rules, game), house_rules=house_rules, jobs=jobs, out=out,
            scheduler=scheduler,
        )
    )  # fmt: skip


def balance(
    game: shared.GameName = "jackpot",
    bots: shared.Bots = DEFAULT_BOT,
    players: shared.Players = None,
    games: shared.Games = "500k",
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
    """Find the starting chips that make the seats fairest."""
    from skipbo_sim.lab.experiments.jackpot.balance import balance

    show = shared.showing(form, chart)
    show(
        balance(
            game, bots, games, players=players, seed=seed,
            rules=given_rules(rule, rules, game), house_rules=house_rules, jobs=jobs, out=out,
            scheduler=scheduler,
        )
    )  # fmt: skip


def experiment(
    name: Annotated[
        str,
        Argument(
            metavar="NAME",
            help="chip_value, jackpot_value, door_choice, catching_up, manners or fair_tweak.",
        ),
    ],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="By default, the one that it is for.")
    ] = None,
    bots: shared.Bots = DEFAULT_BOT,
    players: shared.Players = None,
    games: shared.Games = "100k",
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
    """Run a ready-made experiment, such as what a chip is worth."""
    from skipbo_sim.lab.experiments.catalogue import experiment

    show = shared.showing(form, chart)
    show(
        experiment(
            name, game, bots, games, players=players, seed=seed,
            rules=given_rules(rule, rules, game), house_rules=house_rules, jobs=jobs, out=out,
            scheduler=scheduler,
        )
    )  # fmt: skip


def study(
    file: Annotated[Path, Argument(metavar="FILE.toml", help="The study.")],
    report: Annotated[
        Path | None,
        Option("--report", metavar="FILE.pdf", help="The PDF.  [default: FILE.pdf, here]"),
    ] = None,
    most_games: Annotated[
        str | None, Option("--most-games", metavar="N", help="Cap every run, for a quick trial.")
    ] = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
) -> None:
    """Answer the questions in a study file, and write its report."""
    from skipbo_sim.lab.studies.study import study

    form, pdf = shared.known_format(form), report or f"{file.stem}.pdf"
    found = study(file, report=pdf, most_games=most_games, jobs=jobs, out=out, scheduler=scheduler)
    shared.show_all({str(number): one for number, one in enumerate(found, 1)}, form)
