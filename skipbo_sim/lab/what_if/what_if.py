"""The call that users make."""

from dataclasses import replace
from typing import Any

from skipbo_sim.bots.players import mention_untrained, read_player
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.what_if.finding import finding_of
from skipbo_sim.lab.what_if.moments import pick_moments
from skipbo_sim.lab.what_if.trials import is_same_bot, try_moments
from skipbo_sim.runs.frames.lazy import frame_of, with_bots_loaded
from skipbo_sim.runs.luck import luck_for
from skipbo_sim.runs.plan import read_count, read_switch
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.replay import check_bots
from skipbo_sim.runs.stored import stored_run_of
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import whole_number

MOST_POSITIONS = 10_000_000


def what_if(
    run: Any,
    instead: Any,
    where: Any = None,
    by: Any = None,
    *,
    span: str = "turn",
    positions: int | float | str = 10_000,
    games: int | str | None = None,
    seed: int = 0,
    bots: Any = None,
    luck: bool | None = None,
    jobs: int | None = None,
) -> Finding:
    """How the mover's win rate changes if the bot `instead` chooses, at some moments of a run.

    `run` is a Run or its folder. `where` picks the moments among `run.moves(games)`, as a polars
    expression or in SQL, and `by` groups them. Up to `positions` are tried, picked by `seed`. From
    each, the game goes on twice with the real hands and the same new future: as the run's bots
    would play, and with `instead` playing that `span`, a "move" or the rest of the "turn".
    `bots` are any of your own that the run can't find by itself.
    With `luck`, that of both futures is taken out. By default it is if a bot of the run is slow.
    """
    stored = stored_run_of(run)
    stored = stored if jobs is None else replace(stored, workers=Workers(jobs))
    is_whole_turn = known_name("span", span, ("turn", "move")) == "turn"
    most, luck = read_count(positions, "positions", MOST_POSITIONS), read_switch("luck", luck)
    seed, plan = whole_number("seed", seed, 0, MAX_SEED), stored.plan
    other = read_player(plan.game, instead)
    mention_untrained(plan.game, other, plan.rules, plan.players)
    stored = with_bots_loaded(stored, "what_if(..., bots=my_bot)", bots)
    check_bots(stored)
    counting = luck_for(plan.game, stored.plan.load_bots(), luck)
    frame = frame_of(stored, "moves", games)
    with progress(frame.games, "Finding the moments") as advance:
        moments = pick_moments(replace(frame, advance=advance), where, by, most, seed)
    outcomes = try_moments(stored, other, moments.tried, counting, is_whole_turn=is_whole_turn)
    is_exact = all(is_same_bot(own, other) for own in stored.plan.load_bots())
    name = printable(other.name)
    return finding_of(
        stored, moments, outcomes, name, counting, is_whole_turn=is_whole_turn, is_exact=is_exact
    )
