"""Commands that play many runs on common deals."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.design import SkillBots
from skipbo_sim.cli.reading import given_seconds, varied_settings
from skipbo_sim.cli.run_options import with_run_options

Measures = Annotated[
    str | None,
    Option("--measures", metavar="NAMES", help="What to measure, such as first_seat_edge,turns."),
]


@with_run_options()
def sweep(
    output: shared.Output,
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
    skill_bots: SkillBots = None,
    seconds: shared.Seconds = None,
    **options: Any,
) -> None:
    """Vary one or two settings on the same deals."""
    from skipbo_sim.api import sweep

    options["seconds"] = given_seconds(seconds)
    output.show(sweep(varied_settings(vary), measures=measures, skill_bots=skill_bots, **options))


@with_run_options()
def sensitivity(
    output: shared.Output,
    measures: Measures = None,
    **options: Any,
) -> None:
    """Check the headline findings under other readings of the rules."""
    from skipbo_sim.lab.experiments.sensitivity import sensitivity

    output.show(sensitivity(measures=measures, **options))


@with_run_options()
def balance(
    output: shared.Output,
    games: shared.Games = "500k",
    **options: Any,
) -> None:
    """Find the starting chips that make the seats fairest."""
    from skipbo_sim.lab.experiments.jackpot.balance import balance

    output.show(balance(games=games, **options))


@with_run_options()
def experiment(
    output: shared.Output,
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
    **options: Any,
) -> None:
    """Run a ready-made experiment, such as what a chip is worth."""
    from skipbo_sim.lab.experiments.catalogue import experiment

    output.show(experiment(name, game, **options))


def study(
    file: Annotated[Path, Argument(metavar="FILE.toml", help="The study.")],
    report: Annotated[
        Path | None,
        Option("--report", metavar="FILE.pdf", help="The PDF.  [default: FILE.pdf, here]"),
    ] = None,
    most_games: shared.MostGames = None,
    luck: shared.Luck = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
) -> None:
    """Answer the questions in a study file, and write its report."""
    from skipbo_sim.lab.studies.study import study

    form, pdf = shared.known_format(form), report or f"{file.stem}.pdf"
    found = study(
        file, report=pdf, most_games=most_games, luck=luck, jobs=jobs, out=out, scheduler=scheduler
    )
    shared.show_all({str(number): one for number, one in enumerate(found, 1)}, form)
