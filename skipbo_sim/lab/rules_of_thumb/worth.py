"""What each rule of thumb is worth: pupil plays the same deals with and without it."""

from dataclasses import replace

from skipbo_sim.analysis.common.bots import bot_rates
from skipbo_sim.analysis.conditions import luck_note, notes_on, rules_words
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import in_100
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import Job, Store, warnings_by_name
from skipbo_sim.lab.rules_of_thumb.rule import PUPIL, rules_of_thumb
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking, differences
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import counted

_AXIS = "Extra wins in 100 games"


def against(setup: Setup, bot: str) -> Plan:
    """`bot` plays for one side, and the setup's bot for all others. It is the plan's first bot."""
    usual = setup.plan()
    opponent, *others = usual.load_bots()
    if others:
        raise InputError("Rules of thumb are measured against one bot. Name one, such as casual.")
    seats = [opponent if seat % usual.sides else bot for seat in range(usual.players)]
    return replace(setup, bots=seats).plan()


def rules_of_thumb_job(setup: Setup) -> Job:
    """Against the setup's bot, in its games for each rule. The most valuable rule comes first.

    `is_clear` says that a rule clearly helps or harms, allowing for the number of rules.
    """
    usual, whole = setup.plan(), against(setup, PUPIL)
    rules = rules_of_thumb(whole)
    plans = {"every rule": whole} | {
        f'all but "{rule.title}"': against(setup, rule.bot_without) for rule in rules
    }

    def do(store: Store) -> Finding:
        runs = {name: store.run(plan) for name, plan in plans.items()}
        with_all, *without = (bot_rates(run)[0] for run in runs.values())
        gains = [with_all - one for one in without]
        tested, order = differences(gains), Ranking(gains).order
        ranked, found = [rules[at] for at in order], stacked([gains[at].estimate for at in order])
        titles, title = [rule.title for rule in ranked], "No rule of thumb clearly helps"
        if not any(map(finished_share, runs.values())):
            title = NO_VERDICT
        elif tested.signs[order[0]] > 0:
            title = f"{titles[0]}: that wins {in_100(found[0])} games in 100"
        return Finding(
            title=title,
            sentences="Each is measured by leaving out that rule alone, so they don't add up.",
            conditions=(
                f"{whole.game.title}, {PUPIL} against {usual.bot_names[0]},"
                f" {counted(whole.players, 'player')}, {rules_words(whole)},"
                f" {counted(whole.games, 'game')} for each rule on the same deals, seed"
                f" {whole.seed}.{notes_on(runs.values())}" + luck_note(runs["every rule"], *gains)
            ),
            warnings=warnings_by_name(runs),
            is_experiment=True,
            table=make_table(
                rule=titles,
                advice=[rule.card for rule in ranked],
                switch=[rule.switch for rule in ranked],
                games=whole.games,
                **found.columns("gain", main=True),
                is_clear=tested.is_clear[order],
            ),
            headings={"rule": "Rule of thumb", "gain": _AXIS},
            units={"gain": "points"},
            chart=charts.Dots(titles, found, _AXIS, "points", (0, "no gain")),
        )

    return Job(list(plans.values()), do)
