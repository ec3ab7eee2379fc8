"""The command for the owner of a box."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_seconds
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line


def box(
    file: Annotated[
        Path | None, Argument(metavar="FILE.toml", help="What is in your box, and your rules.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Write that file, for you to fill in.")] = False,
    game: Annotated[
        str | None,
        Option(
            "--game",
            metavar="GAME",
            help="jackpot, classic or skipbuno.  [default: the file's, or else jackpot]",
        ),
    ] = None,
    players: Annotated[int, Option("--players", metavar="N", help="How many of you play.")] = 4,
    report: Annotated[
        Path | None,
        Option("--report", metavar="FILE.pdf", help="The PDF.  [default: FILE.pdf, here]"),
    ] = None,
    seed: shared.Seed = 0,
    house_rules: shared.HouseRules = None,
    seconds: shared.Seconds = None,
    most_games: shared.MostGames = None,
    jobs: shared.Jobs = None,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="DIR",
            help="Keep the games here. Run the same command to resume.  [default: FILE-games]",
        ),
    ] = None,
    form: shared.Format = "text",
) -> None:
    """Answer six questions about your own copy of a game, in a PDF."""
    if file is None:
        raise InputError(
            "Name the file that says what is in your box. To get one to fill in, run: skipbo-sim"
            " box my-box.toml --new, with --game classic or --game skipbuno for those games."
        )
    from skipbo_sim.lab.box.box import box, new_box

    if new:
        new_box(file, game or "jackpot")
        again = command_line(["skipbo-sim", "box", str(file), "--players", str(players)])
        say(f"Wrote {file}. Fill it in with any text editor, and then run: {again}")
        return
    form = shared.known_format(form)
    found = box(
        file, game=game, players=players, seed=seed, house_rules=house_rules,
        seconds=given_seconds(seconds), report=report, most_games=most_games, jobs=jobs, out=out,
    )  # fmt: skip
    if form == "text":
        with shared.as_results():
            print(found)
    else:
        shared.show_all({str(nth): one for nth, one in enumerate(found.findings, 1)}, form)
