"""Commands that make a run, and read one."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_seconds
from skipbo_sim.cli.run_options import with_run_options
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import printable, say

Folder = Annotated[Path, Argument(metavar="DIR", help="A folder made by `run --out`.")]
FirstGames = Annotated[
    str | None, Option("--games", metavar="N", help="Only the first so many.  [default: all]")
]
LostBots = Annotated[
    str | None,
    Option("--bots", metavar="FILE.py:NAME", help="Bots of your own that the run can't find."),
]


@with_run_options(but=("chart",))
def run(
    output: shared.Output,
    bots: Annotated[
        str | None,
        Option(
            "--bots",
            metavar="BOTS",
            help="One bot for all seats, or one per seat with commas between. See `skipbo-sim"
            f" bots`.  [default: those of the run in --out, or else {DEFAULT_BOT}]",
        ),
    ] = None,
    fixed_seats: Annotated[
        bool, Option("--fixed-seats", help="Don't play each deal in every seating.")
    ] = False,
    keep_moves: Annotated[
        bool | None,
        Option(
            "--keep-moves/--no-keep-moves",
            help="Keep every move, so that exports and replays need no bot.  [default: with --out,"
            " unless only random and greedy play]",
            show_default=False,
        ),
    ] = None,
    **options: Any,
) -> None:
    """Play games between bots, and print the headline tables."""
    from skipbo_sim.analysis.catalogue import answers
    from skipbo_sim.api import simulate

    played = simulate(bots=bots, rotate=not fixed_seats, keep_moves=keep_moves, **options)
    shared.show_all(answers(played._stored, headlines_only=True), output.form)


def analyze(
    folder: Folder,
    table: Annotated[
        str | None,
        Argument(metavar="TABLE", help="Such as seats. By default, all that replay no games."),
    ] = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
    seconds: shared.Seconds = None,
    jobs: shared.Jobs = None,
) -> None:
    """Print the tables of a stored run."""
    from skipbo_sim.analysis.catalogue import answer, answers, questions_for
    from skipbo_sim.runs.stored import load_run

    if chart and table is None:
        raise InputError("--chart needs a table's name, as in: analyze DIR seats --chart seats.png")
    if seconds and table is None:
        raise InputError("--seconds is for one table, as in: analyze DIR health --seconds turn=15")
    output, stored = shared.Output(form, chart), load_run(folder, jobs)
    if table is not None:
        output.show(answer(stored, table, given_seconds(seconds)))
    else:
        shared.show_all(answers(stored), output.form)
    deeper = [question.name for question in questions_for(stored) if question.is_by_name]
    if deeper and table is None:
        say(f"\nThese tables replay games, and are given by name: {', '.join(deeper)}.")


def report(
    folders: Annotated[list[Path], Argument(metavar="DIR", help="Folders made by `run --out`.")],
    out: Annotated[Path, Option("--out", metavar="FILE.pdf", help="The PDF to write.")],
    title: Annotated[str | None, Option("--title", metavar="TEXT", help="Its title.")] = None,
    seconds: shared.Seconds = None,
    jobs: shared.Jobs = None,
) -> None:
    """Write a PDF on one or more stored runs."""
    from skipbo_sim.report.of_runs import report_runs
    from skipbo_sim.runs.stored import load_run

    runs = [load_run(folder, jobs) for folder in folders]
    say(f"Wrote {report_runs(runs, out, title, given_seconds(seconds))}")


def replay(
    folder: Folder,
    game: Annotated[int, Argument(metavar="GAME", help="The game's number, counted from 0.")],
) -> None:
    """Tell one game of a run, move by move."""
    from skipbo_sim.runs.replay import replay_lines
    from skipbo_sim.runs.stored import load_run

    for line in replay_lines(load_run(folder), game):
        with shared.as_results():
            print(printable(line))


def export(
    folder: Folder,
    frame: Annotated[
        str, Argument(metavar="FRAME", help="games, players, openings, turns or moves.")
    ],
    out: Annotated[
        Path, Option("--out", metavar="FILE", help="The .parquet or .csv file to write.")
    ],
    games: FirstGames = None,
    bots: LostBots = None,
    jobs: shared.Jobs = None,
) -> None:
    """Write a run's games, players, openings, turns or moves to a file."""
    from skipbo_sim.api import load

    say(f"Wrote {load(folder, jobs=jobs).export(frame, out, games, bots=bots)}")


def upgrade(
    folder: Folder,
    moves: Annotated[
        Path | None,
        Option(
            "--moves",
            metavar="FILE.parquet",
            help="What `export DIR moves` wrote. Without it, the run's bots play again.",
        ),
    ] = None,
    bots: LostBots = None,
    jobs: shared.Jobs = None,
) -> None:
    """Give its moves to a stored run, so that its exports and replays need no bot."""
    from skipbo_sim import api

    api.upgrade(folder, moves, bots=bots, jobs=jobs)


def what_if(
    folder: Folder,
    instead: Annotated[
        str, Option("--instead", metavar="BOT", help="The bot that chooses in the mover's place.")
    ],
    where: Annotated[
        str | None,
        Option(
            "--where",
            metavar="SQL",
            help='Which moves, as in "is_buy AND cost >= 8".  [default: all]',
        ),
    ] = None,
    by: Annotated[
        list[str] | None,
        Option("--by", metavar="COLUMN", help="A column of the moves to group by, or SQL."),
    ] = None,
    span: Annotated[
        str,
        Option("--span", metavar="SPAN", help="What it plays: that move, or the rest of the turn."),
    ] = "turn",
    positions: Annotated[
        str, Option("--positions", metavar="N", help="The most moments to try.")
    ] = "10000",
    games: FirstGames = None,
    seed: Annotated[
        int, Option("--seed", metavar="N", help="Picks the moments and their futures.")
    ] = 0,
    bots: LostBots = None,
    luck: shared.Luck = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
    jobs: shared.Jobs = None,
) -> None:
    """Go back to moments of a run, and see what another bot's choice would change."""
    from skipbo_sim.lab.what_if.what_if import what_if

    output = shared.Output(form, chart)
    sample: dict[str, Any] = {"positions": positions, "games": games, "seed": seed, "luck": luck}
    output.show(what_if(folder, instead, where, by, span=span, bots=bots, jobs=jobs, **sample))
