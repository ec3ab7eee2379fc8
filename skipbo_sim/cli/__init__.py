"""The command line: parse, call the library, print.

Commands import the library inside their bodies, so that `--help` loads none of it.
"""

import atexit
import gc
import io
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from skipbo_sim.cli import (
    box,
    coaching,
    contests,
    design,
    experiments,
    listings,
    play,
    rating,
    runs,
    shared,
    training,
)
from skipbo_sim.support.errors import BotError, InputError
from skipbo_sim.support.messages import say
from skipbo_sim.support.version import __version__

# At Python's usual 700, collecting garbage takes a tenth of the time that imports do.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

_PLAYING: tuple[Callable[..., None], ...] = (
    play.play,
    box.box,
    runs.run,
    runs.analyze,
    runs.report,
    runs.replay,
    runs.export,
    runs.upgrade,
    runs.what_if,
    contests.compare,
    contests.tournament,
    coaching.tune,
    training.train,
    coaching.advise,
    coaching.review,
    rating.rate,
    experiments.sweep,
    experiments.sensitivity,
    experiments.balance,
    design.handicap,
    design.design,
    experiments.experiment,
    experiments.study,
)
COMMANDS = (*map(shared.keeping_results_clean, _PLAYING), listings.rules, listings.bots)
for command in COMMANDS:
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"skipbo-sim {__version__}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Answer questions about Skip-Bo Jackpot, Skip-Buno-10 and Skip-Bo by playing many games."""


def status_of(arguments: list[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        app(arguments, prog_name="skipbo-sim")
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except (InputError, BotError, OSError) as error:
        _report(error)
        return 1 if isinstance(error, OSError) else 2
    return 0


def _report(error: Exception) -> None:
    cause = str(error)
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    say("\n".join([f"Error: {cause}", *getattr(error, "__notes__", ())]))


def _flushed(status: int) -> int:
    """Left to Python's exit, a closed pipe or a full disk would print an exception."""
    try:
        sys.stdout.flush()
    except OSError as error:
        if not shared.is_closed_pipe(error) and not status:
            _report(error)
        return status or 1
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Treat SIGTERM like Ctrl-C: remove temporary rows, and print how to resume.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    status = _flushed(status_of(sys.argv[1:]))
    # Skip Python's own shutdown: it is slow, and would wait for a thread that is stuck in a bot.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for worker in multiprocessing.active_children():
        worker.terminate()  # The next line would wait until joblib's have been idle for a minute.
    atexit._run_exitfuncs()
    os._exit(status)
