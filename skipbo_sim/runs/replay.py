"""Playing stored games again, and making sure that they are the same games."""

import time
from collections.abc import Iterator

import numpy as np
import polars as pl

from skipbo_sim.bots.playthrough import Step, play_back, play_through, replay_text
from skipbo_sim.bots.versions import older_bot_error
from skipbo_sim.engine.batch import Batch
from skipbo_sim.positions.state import dealt
from skipbo_sim.runs.format.parts import read_rows, read_tallies, rows_of, tallies_of
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.play import play_here
from skipbo_sim.runs.playing.supervisor import GameFailedError, Supervisor, error_words
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.stretches import Stretch, stretches
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import whole_number

# How many stored games are played again to see whether play has changed. Built-in bots are held to
# their play by the tests, so a few games do. For a user's bot, 600 find a change to one game in
# a hundred 99.7% of the time, and more are played while the time lasts.
_GAMES_TO_CHECK, _GAMES_TO_CHECK_A_USERS_BOT = 16, 600
_SECONDS_TO_CHECK_A_USERS_BOT = 0.3


class ChangedPlayError(InputError):
    """The stored games are not those that would be played now."""

    evidence = ""


def _changed(run: StoredRun, evidence: str) -> ChangedPlayError:
    error = ChangedPlayError(
        f"The game or a bot plays differently now than when {run.folder} was made: {evidence}."
        " Its stored tables still hold. To replay or extend it, use the version that made it;"
        " or else start a new run in another folder."
    )
    error.evidence = evidence
    return error


def check_rules_version(run: StoredRun) -> None:
    now = run.plan.game.play_version
    if run.play_version != now:
        raise _changed(run, f"its rules were version {run.play_version}, and are version {now}")


def check_version(run: StoredRun) -> None:
    """Before any of a stored run's bots plays."""
    check_rules_version(run)
    if change := run.plan.change_of_version():
        for_moves = (
            f" For its frames and replays, run `{run.export_moves}` with that"
            f" skipbo-sim, and then `{run.upgrade} --moves moves.parquet` with this one. Play"
            " any more games first: that skipbo-sim may not open the run after its upgrade."
        )
        raise InputError(
            f"{older_bot_error(run.folder, change)}{for_moves * (not run.plan.keeps_moves)}"
        )


def check_rows(run: StoredRun, stored: pl.DataFrame, again: pl.DataFrame) -> None:
    """Refuse unless the games played again came out as they are stored."""
    both = [name for name in stored.columns if name in again.columns]
    if stored[both].equals(again[both]):  # The usual case, and many times quicker to see.
        return
    unlike = pl.any_horizontal(stored[name].ne_missing(again[name]) for name in both)
    games = stored.filter(unlike)["game"]
    if len(games):
        raise _changed(run, f"game {games[0]} comes out otherwise")


def play_checked(
    run: StoredRun, stored: pl.DataFrame, batch: Batch, supervisor: Supervisor
) -> None:
    """Play a batch of stored games, and refuse unless they come out as their rows say."""
    is_playback = batch.moves is not None
    try:
        again = rows_of(run.plan, supervisor.play(run.plan, batch))
    except GameFailedError as failure:
        if not is_playback or failure.__cause__:
            raise
        raise _changed(run, f"a kept move of game {failure.game} is not legal") from None
    # Only the bots know which of their moves a house rule had to replace.
    check_rows(
        run, stored, again.drop(pl.selectors.ends_with("_fallbacks")) if is_playback else again
    )


def _check_same_records(run: StoredRun, again: pl.DataFrame, batch: Batch) -> None:
    """Parts with other columns could not be read together. A tally may begin in a later one."""
    tallies = read_tallies(run.paths[0]), tallies_of(batch)
    then, now = ({name: counts.shape for name, counts in each.items()} for each in tallies)
    if run.columns != again.columns or not then.items() <= now.items():
        raise InputError(
            f"{run.folder} was made by a version of skipbo-sim that recorded other columns."
            " Its stored tables still hold. To extend it, use that version; or else start a new"
            " run in another folder."
        )


def _stored_in_steps(run: StoredRun) -> Iterator[tuple[range, pl.DataFrame]]:
    """The run's deals and their rows, from one deal at first to ever more at a time."""
    size, per_deal = 1, run.plan.games_per_deal
    for part, path in zip(run.parts, run.paths, strict=True):
        deals, rows = part.deals, read_rows(path)
        while deals:
            some, deals, size = deals[:size], deals[size:], size + size // 2 + 1
            yield some, rows.slice((some.start - part.start) * per_deal, len(some) * per_deal)


def _enough_to_check(plan: Plan) -> tuple[int, float]:
    """The least games, and the least seconds."""
    if plan.has_users_code:
        return _GAMES_TO_CHECK_A_USERS_BOT, _SECONDS_TO_CHECK_A_USERS_BOT
    return 1 if plan.has_slow_bot else _GAMES_TO_CHECK, 0


def check_same_play(run: StoredRun, *, to_add_games: bool = True) -> None:
    """Play the run's first games again, and refuse unless they come out as they are stored."""
    check_version(run)
    plan = run.plan.with_scorekeeper_loaded() if to_add_games else run.plan.without_luck()
    checked, deadline = 0, 0.0
    games, seconds = _enough_to_check(plan)
    for deals, stored in _stored_in_steps(run):
        try:
            batch = play_here(plan, deals.start, plan.seatings(deals.start, deals.stop))
        except GameFailedError as failure:
            cause = str(failure).splitlines()[0].rstrip(".")
            raise _changed(run, f"game {failure.game} now fails. {cause}") from failure
        again = rows_of(plan, batch)
        if to_add_games and not checked:
            _check_same_records(run, again, batch)
        check_rows(run, stored, again)
        checked += len(again)
        deadline = deadline or time.monotonic() + seconds  # Compiling doesn't count.
        if checked >= games and time.monotonic() >= deadline:
            return


def check_bots(run: StoredRun) -> None:
    """Before they play again. A user's bot may have changed in games other than those asked for."""
    check_version(run)
    if run.plan.has_users_code and check_bots not in run.memo:
        check_same_play(run, to_add_games=False)
        run.memo[check_bots] = True


def check_replayable(run: StoredRun) -> None:
    """Kept moves need no bot."""
    if run.plan.keeps_moves:
        check_rules_version(run)
    else:
        check_bots(run)


def _played_back(run: StoredRun, stretch: Stretch, nth: int) -> Iterator[Step]:
    """One game of a stretch of one deal."""
    plan, ends = run.plan, [0, *stretch.rows["moves"].cum_sum()]
    play_checked(run, stretch.rows, stretch.batch(plan), Supervisor())
    rules = plan.game.settle_rules(plan.rules, plan.players)
    opening = dealt(plan.game, rules, plan.players, plan.seed, stretch.rows["deal"][0])
    return play_back(opening, np.asarray(stretch.moves)[ends[nth] : ends[nth + 1]].tolist())


def replay_steps(run: StoredRun, game: int) -> tuple[list[str], Iterator[Step]]:
    """The bots by seat, and the moves. A game that was planned but never stored replays too."""
    plan = run.plan.without_luck()
    deal, nth = divmod(whole_number("game", game, 0, plan.games - 1), plan.games_per_deal)
    seatings, only = plan.seatings(deal, deal + 1)[:, nth : nth + 1], run.only(deal)
    names = [plan.bot_names[bot] for bot in seatings[0, 0]]
    if only.parts and plan.keeps_moves:
        check_rules_version(run)
        (stretch,) = stretches(only, 1, only.deals, pl.col("deal") == deal)
        return names, _played_back(run, stretch, nth)
    check_bots(run)
    if only.parts:
        stored = read_rows(only.paths[0]).filter(pl.col("game") == game)
        check_rows(run, stored, rows_of(plan, play_here(plan, deal, seatings)).drop("game"))
    else:
        check_same_play(run, to_add_games=False)
    bots, rules = plan.load_bots(), plan.game.settle_rules(plan.rules, plan.players)
    seating = [bots[bot] for bot in seatings[0, 0]]
    return names, play_through(plan.game, rules, seating, plan.seed, deal)


def stored_step(run: StoredRun, game: int, move: int) -> Step:
    """Moves count from 1, as in a replay."""
    steps = replay_steps(run, game)[1]
    made = list(Supervisor().results(lambda: steps))  # So that Ctrl-C ends a stuck bot.
    return made[whole_number(f"A move of game {game}", move, 1, len(made)) - 1]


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
