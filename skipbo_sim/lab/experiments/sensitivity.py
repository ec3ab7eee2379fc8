"""Do the headline findings hold under the other plausible readings of the rules?"""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import polars as pl

from skipbo_sim.analysis.common.minutes import timed
from skipbo_sim.analysis.conditions import luck_note, rules_words, settings_words, shared_rules
from skipbo_sim.analysis.metrics import Metric, find_metrics, metrics_for, metrics_note
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.jobs import Job, Store, carry_out, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import (
    AMOUNT_TOLERANCE,
    EDGE_FACTOR,
    NO_VERDICT,
    amounts_under_change,
    edges_under_change,
)
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import capital, listed

OURS = "our reading"
_TURNS = {"flips": "changes sides", "fades": "fades away", "appears": "appears only"}
_MOST_NAMED = 4
_MARKS = {"holds": "", "unclear": "?"}  # Any other verdict gets a star.


def _verdicts(metric: Metric, runs: list[StoredRun]) -> list[str]:
    """For each run, how the finding of the first one fares."""
    if not finished_share(runs[0]):
        return ["unclear"] * len(runs)
    ours, *others = map(metric.ratio, runs)
    if metric.unit == "points":
        verdicts = edges_under_change(ours, others, finished_share(runs[0]))
    else:
        verdicts = amounts_under_change(ours, others)
    pairs = zip(runs[1:], verdicts, strict=True)
    return ["holds", *(verdict if finished_share(run) else "unclear" for run, verdict in pairs)]


def _sentence(metric: Metric, runs: dict[str, StoredRun], verdicts: list[str]) -> str:
    found = [metric.estimate(run) for run in runs.values()]
    if np.isnan(found[0].value):
        return f"These games say nothing on the {metric.meaning}."
    names, known = list(runs), [at for at, one in enumerate(found) if not np.isnan(one.value)]
    ends = sorted(known, key=lambda at: found[at].value)
    low, high = (rounded(found[at], metric.unit) for at in (ends[0], ends[-1]))
    if set(verdicts) == {"holds"}:
        return f"The {metric.meaning} stays {f'from {low} to' if low != high else 'at'} {high}."
    sentence = (
        f"The {metric.meaning} runs from {low} ({names[ends[0]]}) to {high} ({names[ends[-1]]})."
    )
    for verdict, verb in _TURNS.items():
        if turning := [name for name, one in zip(names, verdicts, strict=True) if one == verdict]:
            sentence += f" It {verb} with {listed(turning)}."
    return sentence


def _title(verdicts: dict[Metric, list[str]], readings: list[str]) -> str:
    kinds = {f"the {metric.meaning}": set(found) for metric, found in verdicts.items()}
    holding = [name for name, found in kinds.items() if found == {"holds"}]
    changing = [name for name, found in kinds.items() if found - set(_MARKS)]
    others = len(readings) - 1
    tried = f"all {others} other readings" if others > 1 else "the other reading"
    sentences = []
    if holding:
        many = f"{len(holding)} of the {len(verdicts)} main figures"
        subject = capital(listed(holding)) if len(holding) <= _MOST_NAMED else many
        sentences.append(f"{subject} hold{'s' * (len(holding) == 1)} under {tried} of the rules")
    if len(changing) > _MOST_NAMED:
        changes = [
            sum(one not in _MARKS for one in row) for row in zip(*verdicts.values(), strict=True)
        ]
        reading = readings[changes.index(max(changes))]
        sentences.append(
            f"Much depends on how the rules are read: with {reading}, {max(changes)} of the"
            f" {len(verdicts)} main figures change clearly"
        )
    elif changing:
        sentences.append(f"How the rules are read changes {listed(changing)}")
    return ". ".join(sentences) or "It would take more games to tell which figures hold"


def _conditions(runs: list[StoredRun], metrics: list[Metric]) -> str:
    ours, plans = runs[0].plan, [run.plan for run in runs]
    replaced = ours.game.changed_rules(ours.rules, ours.players).keys() - shared_rules(plans)
    note = f" Some readings set their own {listed(sorted(replaced))}." if replaced else ""
    note += metrics_note(metrics, runs[0])
    of_wins = [metric for metric in metrics if metric.takes_luck_out]
    names = [f"the {one.meaning}" for one in of_wins if of_wins != metrics]
    note += luck_note(runs[0], *(one.ratio(run) for one in of_wins for run in runs), of=names)
    return common_conditions(ours, "reading", runs) + note


def _finding(runs: dict[str, StoredRun], metrics: list[Metric], left_out: list[str]) -> Finding:
    played = list(runs.values())
    verdicts = {metric: _verdicts(metric, played) for metric in metrics}
    found = {metric: stacked(list(map(metric.estimate, played))) for metric in metrics}
    columns: dict[str, Any] = {"reading": list(runs), "games": played[0].games}
    for metric in metrics:
        columns |= found[metric].columns(metric.name)
        columns[f"{metric.name}_verdict"] = pl.Series(verdicts[metric])
    method = (
        f"A star marks a clear change: an amount by over {AMOUNT_TOLERANCE:.0%}, or an edge by over"
        f" a factor of {EDGE_FACTOR}."
    )
    if any("unclear" in some for some in verdicts.values()):
        method += " A question mark takes more games to judge."
    title, sentences = NO_VERDICT, []
    if finished_share(played[0]):
        title = _title(verdicts, list(runs))
        sentences = [*(_sentence(metric, runs, verdicts[metric]) for metric in metrics), method]
    first = metrics[0]
    reference = (0, "fair") if first.unit == "points" else (float(found[first].value[0]), "ours")
    return Finding(
        title=title,
        sentences=sentences,
        conditions=_conditions(played, metrics),
        warnings=[*left_out, *warnings_by_name(runs)],
        is_experiment=True,
        table=make_table(**columns),
        headings={"reading": "Reading"} | {metric.name: metric.heading for metric in metrics},
        units={metric.name: metric.unit for metric in metrics},
        chart=charts.Dots(list(runs), found[first], first.heading, first.unit, reference),
        _marks={m.name: [_MARKS.get(one, "*") for one in verdicts[m]] for m in metrics},
    )


def sensitivity_job(setup: Setup, measures: str | Sequence[str] | None) -> Job:
    plans = {OURS: setup.plan()}
    game = plans[OURS].game
    if not game.other_readings:
        raise InputError(f"{game.title} has no other readings of its rules. Try `sweep` instead.")
    left_out = []
    for name, rules in game.other_readings.items():
        try:
            plans[name] = setup.with_rules(rules).plan()
        except InputError as error:
            cause = str(error).partition(". ")[0].rstrip(".")
            left_out.append(
                f'The reading "{name}" is left out: it sets {settings_words(rules)}, which doesn\'t'
                f" go with {rules_words(plans[OURS])} for {plans[OURS].players} players ({cause})."
            )
    if len(plans) == 1:
        raise InputError(f"No other reading can be played. {left_out[0]}")
    headlines = [name for name, metric in metrics_for(game).items() if metric.is_headline]
    metrics = timed(find_metrics(measures or headlines, game), setup.seconds)

    def do(store: Store) -> Finding:
        return _finding({name: store.run(plan) for name, plan in plans.items()}, metrics, left_out)

    return Job(list(plans.values()), do)


@with_run_options
def sensitivity(
    game: str = DEFAULT_GAME,
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 100_000,
    *,
    measures: str | Sequence[str] | None = None,
    **options: Unpack[RunOptions],
) -> Finding:
    """Play the same deals under each other plausible ruling, and say which findings hold."""
    setup = Setup(game, bots, games, **options)
    return carry_out(sensitivity_job(setup, measures), setup)
