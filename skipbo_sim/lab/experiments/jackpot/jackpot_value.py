"""What is a Jackpot card worth?"""

import numpy as np

from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.engine.batch import LUCK, Batch, seat_column
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.findings.digits import stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jackpot.gift import gifted_engine
from skipbo_sim.lab.experiments.one_seat import Effects, of_seat_1, raised_for_seat_1
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.blocks import blocks_for
from skipbo_sim.statistics.intervals import Ratio, ratio
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.support.arrays import Array

_CARD, _CHIP = "one more Jackpot card", "one more orange chip"


def _sums(plan: Plan, batch: Batch) -> Array:
    """Seat 1's wins, winnings and any luck, in the blocks of the run that they are paired with."""
    deals = batch.first_deal + np.arange(batch.games) // plan.games_per_deal
    blocks = blocks_for(plan.deals)
    names = ["chips_won", *[LUCK] * plan.has_luck]
    counts = [batch.columns["winner"] == 0, *(batch.columns[seat_column(1, n)] for n in names)]
    return np.array([np.bincount(deals % blocks, count, blocks) for count in counts])


def _with_the_gift(run: StoredRun, store: Store) -> list[Ratio]:
    """The gift leaves the odds of later cards exact, since they go by what the deck holds."""
    extras = Extras(engine=gifted_engine)
    sums = store.sums("seat 1 with a Jackpot card more", run.plan, range(run.deals), _sums, extras)
    games, seed = totals_of(run).games["games"], run.plan.seed
    wins, luck = sums[0], sums[2:].sum(axis=0) / LUCK_STEPS
    luck = luck_to_take_out(wins, luck, games, run.plan.luck_is_asked)
    return [win_rate(wins, luck, games, seed, run.deals), ratio(sums[1], games, seed)]


def job(setup: Setup) -> Job:
    plans = {"the usual deal": setup.plan(), _CHIP: raised_for_seat_1(setup, "orange_chips", 1)}

    def do(store: Store) -> Finding:
        runs = {name: store.run(plan) for name, plan in plans.items()}
        usual, richer = runs.values()
        wins, chips_won = _with_the_gift(usual, store)
        before = of_seat_1(usual)
        effects = Effects({_CARD: wins - before, _CHIP: of_seat_1(richer) - before})
        title = "One more Jackpot card in the opening hand makes no clear difference"
        if effects.is_clear(_CARD):
            verb = "adds" if wins.value > before.value else "costs"
            title = (
                f"A Jackpot card in the opening hand {verb} {effects.size(_CARD)} wins in 100 games"
            )
        winnings = (chips_won - of_seat_1(usual, "chips_won")).estimate
        sentences = (
            "Seat 1 plays the same deals again, with one card of its hand made a Jackpot card.",
            f"That changes its winnings from doors by {stated(winnings, 'change')} chips a game.",
            f"For scale, one more orange chip {effects.words(_CHIP)}.",
        )
        return effects.finding(title, sentences, runs, "Wins in 100 from a Jackpot card")

    return Job(list(plans.values()), do, more_games=setup.plan().games)


EXPERIMENTS = [Experiment("jackpot_value", job, "jackpot_cards_per_number")]
