"""Commands that find a better bot or a better move, or review a game."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.run_options import with_run_options
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import printable
from skipbo_sim.support.shell import command_line

GameOfARun = Annotated[
    int | None, Argument(metavar="GAME", help="For a run: the game, counted from 0.")
]


def _count(flag: str, meaning: str) -> Any:
    return Option(flag, metavar="N", help=meaning)


@with_run_options(but=("bots", "chart"))
def tune(
    output: shared.Output,
    bot: Annotated[str, Argument(metavar="BOT", help="Such as planner or mybot.py:name.")],
    against: Annotated[
        str | None,
        Option("--against", metavar="BOT", help="Its opponents.  [default: the bot as it starts]"),
    ] = None,
    players: Annotated[
        int | None, _count("--players", "Seats at the table.  [default: the fewest]")
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            "--vary",
            metavar="NAMES",
            help="The parameters to change, with commas between. The numbers of your own bot need"
            " ranges, as in until=0..40.",
        ),
    ] = None,
    generations: Annotated[
        int | None, _count("--generations", "Rounds of 12 versions each.  [default: 40]")
    ] = None,
    games: Annotated[
        str | None, _count("--games", "For each version.  [default: 10k; with --tactics 100k]")
    ] = None,
    confirm: Annotated[
        str | None, _count("--confirm", "New games that test the outcome.  [default: 200k]")
    ] = None,
    tactics: Annotated[
        bool, Option("--tactics", help="Don't tune: switch each parameter off, to see its worth.")
    ] = False,
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", help="Keep progress here. Run the same command to resume."),
    ] = None,
    **options: Any,
) -> None:
    """Find better parameters for a bot, and confirm them on new deals."""
    from skipbo_sim.lab.training.tactics import tactics as switch_off
    from skipbo_sim.lab.training.tune import tune as find_parameters

    names = ",".join(vary) if vary else None
    typed = {"games": games, "vary": names, "generations": generations, "confirm": confirm}
    given: dict[str, Any] = {name: value for name, value in typed.items() if value is not None}
    if tactics and given.keys() - {"games"}:
        raise InputError("--tactics tunes nothing. Leave out --vary, --generations and --confirm.")
    given |= {"against": against, "players": players, "out": out, **options}
    if tactics:
        output.show(switch_off(bot, **given))
        return
    tuned = find_parameters(bot, **given)
    output.show(tuned)
    if output.form == "text":  # On a line of its own and never folded, to be copied.
        with shared.as_results():
            print(printable(f"\nThe tuned bot: {command_line([tuned.bot])}"))


def advise(
    position: Annotated[
        Path, Argument(metavar="FILE.toml|DIR", help="A position file, or a stored run.")
    ],
    game: GameOfARun = None,
    move: Annotated[
        int | None, Argument(metavar="MOVE", help="For a run: the move's number in the replay.")
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="BOT",
            help="The bot for the playouts.  [default: expert, or else planner]",
        ),
    ] = None,
    judge: Annotated[
        str | None,
        Option(
            "--judge",
            metavar="BOT",
            help="Ask master, master(depth=5) or a trained folder, with no playouts.",
        ),
    ] = None,
    playouts: Annotated[
        str, _count("--playouts", "Games played to the end after each move.")
    ] = "10k",
    seed: shared.Seed = 0,
    house_rules: shared.HouseRules = None,
    luck: shared.Luck = None,
    jobs: shared.Jobs = None,
    form: shared.Format = "text",
) -> None:
    """Rank the moves of a position by their chance of winning."""
    from skipbo_sim.coach.advice.advise import advise as rank_moves

    form = shared.known_format(form)
    given: dict[str, Any] = {"bot": bot, "judge": judge, "playouts": playouts, "seed": seed}
    advice = rank_moves(
        position, game, move, **given, luck=luck, jobs=jobs, house_rules=house_rules
    )
    shared.show(advice, form=form)


def review(
    source: Annotated[
        Path, Argument(metavar="SAVED_GAME.json|DIR", help="A saved game, or a stored run.")
    ],
    game: GameOfARun = None,
    seat: Annotated[
        int | None, _count("--seat", "Whose game to review.  [default: yours, or else 1]")
    ] = None,
    judge: Annotated[
        str, Option("--judge", metavar="BOT", help="master or a trained folder.")
    ] = "master",
    house_rules: shared.HouseRules = None,
    chart: shared.Chart = None,
    form: shared.Format = "text",
) -> None:
    """Look back on a game: the costliest decisions, and how much was luck."""
    from skipbo_sim.coach.review.review import review as look_back

    form, chart = shared.known_format(form), shared.chart_path(chart)
    found = look_back(source, game, seat=seat, judge=judge, house_rules=house_rules)
    if form == "text":
        with shared.as_results():
            print(found)
    else:
        shared.show_all({name: found.finding(name) for name in reversed(found.tables)}, form)
    shared.save_chart(found.finding(), chart)
