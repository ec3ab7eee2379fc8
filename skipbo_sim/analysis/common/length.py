"""How long is a game?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import WARN_ABOVE, observed
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import MEASURES_HEADINGS, MeasureRow, measures_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import Estimate, mean, share
from skipbo_sim.statistics.quantiles import quantile
from skipbo_sim.support.wording import counted


def _quantile(run: StoredRun, level: float) -> Estimate:
    """Over finished games."""
    return quantile(totals_of(run).lengths, level, run.deals)


def _chart(run: StoredRun) -> charts.Lines:
    lengths = totals_of(run).lengths
    turns = np.arange(1, (_quantile(run, 0.995).value if lengths else 1) + 1)
    counts = np.array([[lengths.get(turn, 0) for turn in turns]])
    shares = share(counts / run.plan.games_per_deal, [run.deals], independent=True)
    across = "Turns, counting every player's (the longest 0.5% are left out)"
    return charts.Lines(turns, {"": shares}, across, "Games that end then", "percent")


def length(run: StoredRun) -> Finding:
    totals = totals_of(run)
    sums, independent = totals.games, run.plan.games_per_deal == 1
    games, finished = sums["games"], sums["finished"]
    all_games, ended = run.games, int(finished.sum())
    unfinished = share(games - finished, games, run.deals, independent=independent)
    measures = {
        "median_turns": MeasureRow(
            "Median turns, finished games", _quantile(run, 0.5), "number", ended
        ),
        "short_turns": MeasureRow(
            "One in ten is over by turn", _quantile(run, 0.1), "number", ended
        ),
        "long_turns": MeasureRow(
            "Nine in ten are over by turn", _quantile(run, 0.9), "number", ended
        ),
        "finished_turns": MeasureRow(
            "Mean turns, finished games", mean(sums["finished_turns"], finished), "number", ended
        ),
        "turns": MeasureRow(
            "Mean turns, all games", mean(sums["turns"], games), "number", all_games
        ),
        "moves": MeasureRow(
            "Mean moves, all games", mean(sums["moves"], games), "number", all_games
        ),
        "unfinished": MeasureRow("Unfinished games", unfinished, "percent", all_games),
    }
    if "rounds" in sums and "rounds" not in run.plan.rules:  # Or else it is always the same.
        rounds = mean(sums["rounds"], games)
        measures["rounds"] = MeasureRow("Mean rounds, all games", rounds, "number", all_games)
    median, short, long = (measures[f"{n}_turns"].found.value for n in ("median", "short", "long"))
    typical = "finished game" if unfinished.value > WARN_ABOVE else "game"
    title = "No game was finished"
    if ended:
        title = f"A typical {typical} takes {counted(median, 'turn')}, counting every player's"
    sentences = [
        f"Half of the finished games are over by then, and four in five take from {short:,} to"
        f" {long:,} turns."
    ] * bool(ended)
    stalled = all_games - ended
    sentences.append(
        f"{stalled:,} of {counted(all_games, 'game')} had no winner."
        if stalled
        else "Every game had a winner."
    )
    finding = Finding(
        title=title,
        sentences=sentences,
        table=measures_table(measures),
        headings=MEASURES_HEADINGS,
        chart=_chart(run),
        _key_figures={"Mean turns in a finished game": measures["finished_turns"].figure},
    )
    return observed(run, finding)


QUESTIONS = [Question("length", length, 80, "How long is a game?", "Length")]
