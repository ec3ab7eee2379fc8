"""The learning curve: how often the learner beats a fixed opponent as its training goes on."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from skipbo_sim.analysis.conditions import rules_words, unfinished_warning
from skipbo_sim.bots.network.files import Network
from skipbo_sim.bots.network.weights import Weights, network_bot
from skipbo_sim.bots.players import Named, built_in
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings.charts import Lines
from skipbo_sim.findings.digits import percent, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.training.counts import (
    BLOCKS,
    GAMES,
    LUCK,
    UNFINISHED,
    count,
    has_luck,
    luck_in,
    win_rates,
)
from skipbo_sim.runs.luck import with_luck
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.store import Store
from skipbo_sim.statistics.claims import NO_VERDICT, differs
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted, listed


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Trained(Finding):
    bot: str  # Its folder, which goes wherever a bot's name does.


def learner_with(table: Plan, network: Network) -> Named:
    name, parameters = network_bot(table.game).name, table.bots[0]["parameters"]
    return Named(built_in(table.game, name, parameters, Weights((network,))), "the learner")


@dataclass(frozen=True)
class Exam:
    """The same deals each time, from a seed that the training doesn't use."""

    table: Plan  # The first of the training's.
    games: int
    luck: bool | None = None

    def like(self, earlier: Array) -> "Exam":
        """A training counts luck at all its exams or at none, so it goes by the earlier counts."""
        return replace(self, luck=has_luck(earlier))

    def plan(self, network: Network) -> Plan:
        table, bot = self.table, network_bot(self.table.game)
        teacher = built_in(table.game, bot.model.teacher.name, {})
        others = [table.loaded_bots[one] if one else teacher for one in table.lineup[1:]]
        bots, seed = [learner_with(table, network), *others], fresh_seed(table.seed)
        return make_plan(table.game, bots, self.games, seed=seed, rules=table.rules, luck=self.luck)

    def counts(self, store: Store, network: Network) -> list[list[int]]:
        (plan,) = with_luck([self.plan(network)])
        counting = functools.partial(count, BLOCKS, plan.games_per_deal)
        return functools.reduce(np.add, store.play(plan, range(plan.deals), counting)).tolist()


def learning_curve(plan: Plan, trained: list[int], counts: Array, folder: str) -> Trained:
    """`counts` has an exam's for each number of games in `trained`."""
    counts = counts[..., :LUCK] if plan.luck.asked is False else counts
    # Exam by exam, since luck only adds noise while the learner hardly ever wins.
    luck = np.column_stack([luck_in(exam, bool(plan.luck.asked)) for exam in counts])
    counts = counts.swapaxes(0, 1)
    paired = win_rates(counts, luck, plan.seed, plan.deals)
    rates, games, unfinished = paired.estimate, counts[..., GAMES], counts[..., UNFINISHED]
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
            f" row, seed {plan.seed}.{luck_words(has_luck(counts), plan.games, paired)}"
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
