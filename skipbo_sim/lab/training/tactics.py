"""What each of a bot's tactics is worth, found by switching them off one at a time."""

from typing import Any, Unpack

import numpy as np

from skipbo_sim.findings.charts import Dots
from skipbo_sim.findings.digits import with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.training.counts import GAMES, UNFINISHED
from skipbo_sim.lab.training.trials import Trials, settings_of, trials_of
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking, differences
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import Value, spelled
from skipbo_sim.support.wording import listed


def _switches(trials: Trials) -> dict[str, Value]:
    """The parameters that are on and can be 0 or false, each with that value."""
    return {
        option.name: type(option.default)()
        for option in trials.parameters
        if settings_of(trials.start)[option.name] and not option.choices
        if option.low <= 0 <= option.high
    }


def _finding(trials: Trials, names: list[str], counts: Array, deals: int) -> Finding:
    """The first column of `counts` is the whole bot's."""
    games, bot = counts[..., GAMES], trials.start
    paired = trials.win_rates(counts, trials.plan.seed, deals)
    rates, order = paired.estimate, np.argsort(paired.value[1:], kind="stable") + 1
    names, worth = [names[at - 1] for at in order], paired[[0] * len(order)] - paired[list(order)]
    tested, unfinished = differences(worth), counts[..., UNFINISHED].sum(axis=0)
    title = f"No tactic of {bot.name} makes a clear gain"
    if (unfinished == games.sum(axis=0)).all():
        title = NO_VERDICT
    elif (helps := np.flatnonzero(tested.signs > 0)).size:
        most = " most" * bool(Ranking(worth).largest == helps[0])
        size = with_interval(worth.estimate[helps[0]], "points")
        title = f"{bot.name} loses{most} without {names[helps[0]]}, which is worth {size}"
    sentences = [f"With all of them, {bot.name} wins {with_interval(rates[0], 'percent')}."]
    groups = {"It does better without": tested.signs < 0, "No clear difference:": ~tested.is_clear}
    for lead, among in groups.items():
        if among.any():
            sentences.append(f"{lead} {listed([names[at] for at in np.flatnonzero(among)])}.")
    sentences.append("P-values are corrected for the number of tactics (Holm).")
    rows = make_table(
        tactic=names,
        value=[spelled(settings_of(bot)[name]) for name in names],
        games=games.sum(axis=0)[order],
        unfinished=unfinished[order],
        **rates[order].columns("win_rate"),
        **worth.estimate.columns("worth", main=True),
        p_value=tested.p_values,
    )
    headings = {"tactic": "Tactic", "value": "Value", "win_rate": "Win rate without it"}
    return Finding(
        title=title,
        sentences=sentences,
        conditions=trials.conditions(trials.plan.seed, deals, worth),
        warnings=trials.warnings(counts),
        is_experiment=True,
        table=rows,
        headings=headings | {"worth": "Worth, points", "p_value": "p"},
        units={"win_rate": "percent", "worth": "points"},
        chart=Dots(names, worth.estimate, "Worth in win rate", "points", (0, "none")),
    )


@with_run_options
def tactics(
    bot: Any = "expert",
    *,
    game: str = DEFAULT_GAME,
    against: Any = None,
    games: int | float | str = 100_000,
    **options: Unpack[RunOptions],
) -> Finding:
    """What `bot` loses with each parameter in turn set to 0 or false, on the same deals.

    Every version plays `games` games against `against`, by default the whole bot.
    """
    setup = Setup(game, bot, games, **options)
    trials = trials_of(setup, against)
    deals, switches = trials.deals_for(games, "games"), _switches(trials)
    if not switches:
        raise InputError(
            f"{trials.start.name} has no parameter that is on and can be 0 or false."
            " Choose another bot, or other parameters: see `skipbo-sim bots`."
        )
    versions = [trials.start, *(trials.version({name: off}) for name, off in switches.items())]
    with trials.kept_in(setup.out, deals * len(versions), work="tactics") as trials:
        counts = np.stack([trials.measure(one, trials.plan.seed, deals) for one in versions], 1)
    return _finding(trials, list(switches), counts, deals)
