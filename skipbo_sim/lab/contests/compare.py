"""Is one bot better than another? Paired deals, played until that is known."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from skipbo_sim.analysis.house_rules import Unstored
from skipbo_sim.bots.players import read_player
from skipbo_sim.engine.batch import Batch
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import ClusterOptions, Setup, with_run_options
from skipbo_sim.lab.contests.comparison import Comparison, comparison_of
from skipbo_sim.lab.contests.duel import Results, SequentialTest, play_until_decided
from skipbo_sim.lab.contests.pairing import different_names, pairing_lineups, pairing_size
from skipbo_sim.runs.format.parts import tallies_of
from skipbo_sim.runs.luck import with_luck
from skipbo_sim.runs.plan import Plan, read_count
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.store import Store
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import Option

_MARGIN = Option("margin", 1.0, "Points of win rate that are too few to matter", 0, 100)


def _by_deal(plan: Plan, batch: Batch) -> tuple[Array, Array, dict[str, Array]]:
    """The Results, and the tallies."""
    partners = plan.players // plan.sides
    luck = batch.luck_by_bot / partners if plan.has_luck else np.empty((0, 2))
    return batch.wins_by_bot // partners, luck, tallies_of(batch)


@with_run_options
def compare(
    first: Any,
    second: Any,
    *,
    game: str = DEFAULT_GAME,
    margin: float = 1.0,
    games: int | float | str = 1_000_000,
    **options: Unpack[ClusterOptions],
) -> Comparison:
    """Play two bots on the same deals in every seating, until there is a verdict.

    It stops when one is better, when they are within `margin` points of win rate, or after `games`.
    Between equal bots it names a winner at most 5% of the time. `players` is by default the fewest
    that the game allows. Taking `luck` out brings the verdict sooner.
    """
    setup = Setup(game, (first, second), games, **options)
    found, workers = setup.find_game(), setup.workers
    bots = [read_player(found, bot) for bot in (first, second)]
    names = different_names(found, bots)
    seats, sides = pairing_size(found, setup.players, setup.rules)
    within = float(_MARGIN.read(margin, seats)) / 100  # type: ignore[arg-type]
    lineups = pairing_lineups(bots[0], bots[1], seats, sides)
    plans = with_luck([replace(setup, bots=lineup).plan() for lineup in lineups])
    per_deal = sum(plan.games_per_deal for plan in plans)

    played: list[Unstored] = []

    def results_of(plan: Plan, deals: range) -> Results:
        wins, luck, tallies = zip(*store.play(plan, deals, _by_deal), strict=True)
        sums = {name: sum(piece[name] for piece in tallies) for name in tallies[0]}
        played.append(Unstored(plan, len(deals) * plan.games_per_deal, sums))
        return np.concatenate(wins), np.concatenate(luck)

    def play(deals: range) -> Results:
        wins, luck = zip(*(results_of(plan, deals) for plan in plans), strict=True)
        return sum(wins), sum(luck)

    test = SequentialTest.begun(per_deal, sides, within, plans[0].has_luck, plans[0].luck_is_asked)
    most_deals = -(-read_count(games) // per_deal)
    with workers.reached() as reached, progress(most_deals * per_deal, "At most"):
        store = Store(reached)
        return comparison_of(play_until_decided(test, play, most_deals), names, played)
