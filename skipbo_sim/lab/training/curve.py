"""The learning curve: how often the learner beats a fixed opponent as its training goes on."""

import functools
from dataclasses import dataclass

import numpy as np

from skipbo_sim.analysis.conditions import rules_words, unfinished_warning
from skipbo_sim.bots.network.files import Network
from skipbo_sim.bots.network.weights import Weights, network_bot
from skipbo_sim.bots.players import Named, built_in
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings.charts import Lines
from skipbo_sim.findings.digits import percent, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.store import Store
from skipbo_sim.statistics.blocks import folded
from skipbo_sim.statistics.claims import NO_VERDICT, differs
from skipbo_sim.statistics.intervals import rate, share
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted, listed

_BLOCKS = 128


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Trained(Finding):
    bot: str  # Its folder, which goes wherever a bot's name does.


def _count(plan: Plan, batch: Batch) -> Array:
    """By block: the learner's wins, its games, and the unfinished ones."""
    games = np.full_like(batch.unfinished, plan.games_per_deal)
    counts = np.column_stack([batch.wins_by_bot[:, 0], games, batch.unfinished])
    return folded(counts, _BLOCKS, batch.first_deal)


@dataclass(frozen=True)
class Exam:
    """The same deals each time, from a seed that the training doesn't use."""

    table: Plan  # The first of the training's.
    games: int

    def plan(self, network: Network) -> Plan:
        table, bot = self.table, network_bot(self.table.game)
        learner = built_in(table.game, bot.name, table.bots[0]["parameters"], Weights((network,)))
        teacher = built_in(table.game, bot.model.teacher.name, {})
        others = [table.loaded_bots[one] if one else teacher for one in table.lineup[1:]]
        bots, seed = [Named(learner, "the learner"), *others], fresh_seed(table.seed)
        return make_plan(table.game, bots, self.games, seed=seed, rules=table.rules)

    def counts(self, store: Store, network: Network) -> list[list[int]]:
        plan = self.plan(network)
        return functools.reduce(np.add, store.play(plan, range(plan.deals), _count)).tolist()


def learning_curve(plan: Plan, trained: list[int], counts: Array, folder: str) -> Trained:
    """`counts` has an exam's for each number of games in `trained`."""
    wins, games, unfinished = np.transpose(counts, (2, 1, 0))
    rates, paired = share(wins, games, plan.deals), rate(wins, games, plan.seed)
    opponents = listed(plan.bot_names[1:])
    if plan.sides < plan.players:
        opponents += f", with {plan.bot_names[plan.lineup[plan.sides]]} as its partner"
    elif plan.players > 2 and not plan.bots[2:]:
        opponents = f"{plan.players - 1} {opponents} players"
    title = (
        f"After {counted(trained[-1], 'game')} of training, the bot wins"
        f" {with_interval(rates[-1], 'percent')} of its games against {opponents}"
    )
    sentences = [f"An even share is {percent(plan.fair_share)}."]
    for then, when in ((0, "before the training"), (len(trained) // 2, "half way through it")):
        gain = paired[-1] - paired[then]
        change = "not clearly different from"
        if differs(gain):
            change = "more than" if gain.value > 0 else "less than"
        if then < len(trained) - 1:
            sentences.append(f"That is {change} {when}: {with_interval(gain.estimate, 'points')}.")
    is_empty = (unfinished[:, -1] == games[:, -1]).all()
    return Trained(
        title=NO_VERDICT if is_empty else title,
        sentences=() if is_empty else sentences,
        conditions=(
            f"{plan.game.title}, {plan.players} players in rotated seats, {rules_words(plan)},"
            f" depth {plan.bots[0]['parameters']['depth']}, {counted(plan.games, 'game')} for each"
            f" row, seed {plan.seed}."
        ),
        warnings=unfinished_warning(unfinished[:, -1].sum() / plan.games, "the last row's games"),
        is_experiment=True,
        table=make_table(
            trained=trained,
            games=games.sum(axis=0),
            unfinished=unfinished.sum(axis=0),
            **rates.columns("win_rate", main=True),
        ),
        headings={"trained": "Games trained", "win_rate": "Win rate", "unfinished": "Unfinished"},
        units={"win_rate": "percent"},
        chart=Lines(np.array(trained), {"": rates}, "Games trained", "Win rate", "percent"),
        bot=folder,
    )
