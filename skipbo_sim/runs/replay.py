"""Playing stored games again from their seeds, and making sure that they are the same games."""

import time
from collections.abc import Iterator

import polars as pl

from skipbo_sim.bots.playthrough import Step, play_through, replay_text
from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.parts import read_rows, read_tallies, rows_of, tallies_of
from skipbo_sim.runs.play import play_here
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.supervisor import Supervisor, error_words
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import whole_number

# Before a run goes on, this many of its deals are played again, or as many as fit in the time.
_DEALS_TO_CHECK, _SECONDS_TO_CHECK = 16_384, 0.3


def _changed(run: StoredRun, evidence: str) -> InputError:
    return InputError(
        f"The game or a bot plays differently now than when {run.folder} was made: {evidence}."
        " Its stored tables still hold. To replay or extend it, use the version that made it;"
        " or else start a new run in another folder."
    )


def check_version(run: StoredRun) -> None:
    now = run.plan.game.play_version
    if run.play_version != now:
        raise _changed(run, f"its rules were version {run.play_version}, and are version {now}")


def check_rows(run: StoredRun, stored: pl.DataFrame, again: pl.DataFrame) -> None:
    """Refuse unless the games played again came out as they are stored."""
    both = [name for name in stored.columns if name in again.columns]
    unlike = pl.any_horizontal(stored[name].ne_missing(again[name]) for name in both)
    games = stored.filter(unlike)["game"]
    if len(games):
        raise _changed(run, f"game {games[0]} comes out otherwise")


def _check_same_records(run: StoredRun, again: pl.DataFrame, batch: Batch) -> None:
    """Parts that record different things could not be read together."""
    tallies = read_tallies(run.paths[0]), tallies_of(batch)
    then, now = ({name: counts.shape for name, counts in each.items()} for each in tallies)
    if run.columns != again.columns or then != now:
        raise InputError(
            f"{run.folder} was made by a version of skipbo-sim that recorded other columns."
            " Its stored tables still hold. To extend it, use that version; or else start a new"
            " run in another folder."
        )


def check_same_play(run: StoredRun, *, to_add_games: bool = True) -> None:
    check_version(run)
    if not run.parts:
        return
    plan, first, stored = run.plan, run.parts[0], read_rows(run.paths[0])
    deals, size = range(first.start, first.stop)[:_DEALS_TO_CHECK], 1
    deadline = None
    while deals and (deadline is None or time.monotonic() < deadline):
        some, deals = deals[:size], deals[size:]
        batch = play_here(plan, some.start, plan.seatings(some.start, some.stop))
        again = rows_of(plan, batch)
        if to_add_games and deadline is None:
            _check_same_records(run, again, batch)
        offset = (some.start - first.start) * plan.games_per_deal
        check_rows(run, stored.slice(offset, len(again)), again)
        deadline = deadline or time.monotonic() + _SECONDS_TO_CHECK  # Compiling doesn't count.
        size *= 2


def replay_steps(run: StoredRun, game: int) -> tuple[list[str], Iterator[Step]]:
    """The bots by seat, and the moves. A game that was planned but never stored replays too."""
    plan = run.plan
    deal, nth = divmod(whole_number("game", game, 0, plan.games - 1), plan.games_per_deal)
    check_version(run)
    bots, seatings = plan.load_bots(), plan.seatings(deal, deal + 1)[:, nth : nth + 1]
    for part, path in zip(run.parts, run.paths, strict=True):
        if part.start <= deal < part.stop:
            stored = read_rows(path).filter(pl.col("game") == game)
            check_rows(run, stored, rows_of(plan, play_here(plan, deal, seatings)).drop("game"))
            break
    else:
        check_same_play(run, to_add_games=False)
    seating, rules = seatings[0, 0], plan.game.settle_rules(plan.rules, plan.players)
    steps = play_through(plan.game, rules, [bots[bot] for bot in seating], plan.seed, deal)
    return [plan.bot_names[bot] for bot in seating], steps


def replay_lines(run: StoredRun, game: int) -> Iterator[str]:
    """The game in words. If a bot failed in it, the last line says how."""
    names, steps = replay_steps(run, game)
    plan = run.plan
    yield f"{plan.game.title}, seed {plan.seed}, game {game} (deal {game // plan.games_per_deal})\n"
    try:
        yield from Supervisor().results(
            lambda: replay_text(steps, names)
        )  # So that Ctrl-C ends a stuck bot.
    except Exception as error:  # Whatever a user's bot raises is what they came to see.
        yield f"\nThe game stops here. {error_words(error)}"
