"""The options that several commands take, and how their results are printed."""

import errno
import functools
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Exit, Option

from skipbo_sim.cli.reading import check_quotes, check_utf8
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.files import output_path
from skipbo_sim.support.messages import said_once, say
from skipbo_sim.support.writing import written_whole

if TYPE_CHECKING:
    from skipbo_sim.findings.finding import Finding

GameName = Annotated[str, Option("--game", metavar="GAME", help="jackpot, classic or skipbuno.")]
Bots = Annotated[
    str,
    Option(
        "--bots",
        metavar="BOTS",
        help="One bot for all seats, or one per seat with commas between. See `skipbo-sim bots`.",
    ),
]
Players = Annotated[
    int | None, Option("--players", metavar="N", help="Seats, if one bot fills them.  [default: 4]")
]
Games = Annotated[str, Option("--games", metavar="N", help="How many: 50000, 50k, 1.5M or 1e6.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same games.")]
Rule = Annotated[
    list[str] | None,
    Option("--rule", metavar="NAME=VALUE", help="Change a rule. See `skipbo-sim rules`."),
]
RulesFile = Annotated[
    Path | None,
    Option("--rules", metavar="FILE.toml", help="Rules from a file; --rule overrides it."),
]
HouseRules = Annotated[
    str | None,
    Option("--house-rules", metavar="FILE.py", help="Rules of your own, written in Python."),
]
MostGames = Annotated[
    str | None, Option("--most-games", metavar="N", help="Cap every run, for a quick trial.")
]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Cores to use.  [default: all]")]
Out = Annotated[
    Path | None,
    Option("--out", metavar="DIR", help="Keep the games here. Run the same command to resume."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="tcp://HOST:PORT", help="Play on a Dask cluster.")
]
Luck = Annotated[
    bool | None,
    Option(
        "--luck/--no-luck",
        help="Take the cards' luck out of win rates, for narrower intervals.  [default: with"
        " master, search, trained and plain-Python bots]",
        show_default=False,
    ),
]
Seconds = Annotated[
    str | None,
    Option(
        "--seconds",
        metavar="KIND=N,...",
        help="For minutes: how long a deal, turn, play, buy or door takes, as in turn=15,play=4.",
    ),
]
Format = Annotated[str, Option("--format", metavar="FORMAT", help="text, csv, json or markdown.")]
Chart = Annotated[
    Path | None, Option("--chart", metavar="FILE.png", help="Also save the chart: PNG, SVG or PDF.")
]


_results: ContextVar[TextIO] = ContextVar("results")


def keeping_results_clean(command: Callable[..., None]) -> Callable[..., None]:
    """What users' bots print goes to standard error. The command prints within `as_results`."""

    @functools.wraps(command)
    def clean(**given: object) -> None:
        for name, value in given.items():
            check_utf8(name, value)
            check_quotes(name, value)
        _results.set(sys.stdout)
        with redirect_stdout(sys.stderr):
            command(**given)

    return clean


def is_closed_pipe(error: OSError) -> bool:
    """For an error from standard output. Windows reports a closed pipe as an invalid argument."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


@contextmanager
def as_results() -> Iterator[None]:
    try:
        with redirect_stdout(_results.get()):
            yield
    except OSError as error:
        if is_closed_pipe(error):
            raise Exit(1) from None
        raise


def known_format(name: str) -> str:
    """Call before the work, so that a typo wastes no games."""
    return known_name("format", name, ("text", "csv", "json", "markdown"))


def show(*findings: "Finding", form: str = "text") -> None:
    from skipbo_sim.findings.formats import FORMATS

    with as_results():
        if form != "text" and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # What programs that read these expect.
        print("\n\n\n".join(map(FORMATS[form], findings)))
    if form in ("csv", "json"):  # These hold rows only.
        for warning in dict.fromkeys(f"Warning: {w}" for one in findings for w in one.warnings):
            if warning not in said_once:  # As when a partly trained bot was loaded.
                say(warning)


def show_all(findings: dict[str, "Finding"], form: str) -> None:
    from skipbo_sim.findings.collection import together

    show(*([together(findings)] if form in ("csv", "json") else findings.values()), form=form)


def chart_path(given: Path | None) -> Path | None:
    """Call before the work, as for `known_format`."""
    return given and output_path(given, "A chart", ".png", ".svg", ".pdf")


def save_chart(finding: "Finding", chart: Path | None) -> None:
    if chart:
        chart.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(chart) as file:
            finding.plot().savefig(file, format=chart.suffix[1:].lower(), dpi=150)
        say(f"Wrote {chart}")


class Output:
    """How a finding is to be shown. Make it before the work, as for `known_format`."""

    def __init__(self, form: str, chart: Path | None) -> None:
        self.form, self.chart = known_format(form), chart_path(chart)

    @property
    def has_rows_only(self) -> bool:
        return self.form in ("csv", "json")

    def show(self, finding: "Finding") -> None:
        show(finding, form=self.form)
        save_chart(finding, self.chart)
