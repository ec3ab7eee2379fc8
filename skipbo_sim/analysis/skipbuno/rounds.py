"""How long is a round, does everybody get a turn, and what does it score?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import WARN_ABOVE, Caveat, observed
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import percent, rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import MEASURES_HEADINGS, MeasureRow, measures_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import mean, share
from skipbo_sim.statistics.quantiles import tallied_quantile
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

_SHARES = {
    "first_turn_rounds": "Won in the very first turn",
    "short_rounds": "Over before everybody has had a turn",
    "capped_rounds": "Stopped at the turn limit",
}


def _measures(run: StoredRun) -> dict[str, MeasureRow]:
    totals, lengths = totals_of(run), run.tallies["round_lengths"]
    played = totals.games["rounds"]
    count, won, players = int(played.sum()), int(lengths.sum()), run.plan.players
    turns, points = totals.games["turns"], totals.all_seats("score")
    won_turns = turns - totals.games["capped_rounds"] * run.plan.rules["max_turns"]
    shares = {
        name: MeasureRow(meaning, share(totals.games[name], played, run.deals), "percent", count)
        for name, meaning in _SHARES.items()
    }
    median, long = (tallied_quantile(lengths, level, run.deals) for level in (0.5, 0.9))
    numbers = {
        "median_turns": ("Median turns, rounds won", median, won),
        "long_turns": ("Nine in ten of them are over by turn", long, won),
        "won_turns": (
            "Mean turns, rounds won",
            mean(won_turns, played - totals.games["capped_rounds"]),
            won,
        ),
        "turns": ("Mean turns, all rounds", mean(turns, played), count),
        "round_score": (
            "Points per player left holding cards",
            mean(points, played * players - totals.all_seats("rounds_won")),
            count,
        ),
        "game_score": (
            "Final score per player",
            mean(points, totals.all_seats("games")),
            run.games,
        ),
        "penalty_cards": (
            "Penalty cards per player and round",
            mean(totals.all_seats("penalty_cards"), played * players),
            count,
        ),
    }
    return shares | {
        name: MeasureRow(meaning, found, "number", sample)
        for name, (meaning, found, sample) in numbers.items()
    }


def _chart(lengths: Array, played: Array) -> charts.Bars:
    counts = lengths.sum(axis=0)
    longest = max(8, int(np.searchsorted(counts.cumsum(), 0.99 * counts.sum())))
    across = "Turns in the round, counting every player's"
    if longest == len(counts) - 1:
        across += f" (the last bar is {longest} or more)"
    elif counts[longest + 1 :].any():
        across += " (up to 1% are longer)"
    turns = np.arange(1, longest + 1)
    return charts.Bars(turns, share(lengths, played)[turns], across, "Rounds won then")


def rounds(run: StoredRun) -> Finding:
    measures = _measures(run)
    short = measures["short_rounds"]
    title = f"{rounded(short.found, 'percent')} of rounds end before everybody has had a turn"
    sentences = [
        f"{measures['first_turn_rounds']} are won in their very first turn.",
        f"A round takes {measures['turns']} turns on average, and costs each player who is left"
        f" with cards {measures['round_score']} points.",
    ]
    if measures["capped_rounds"].found.value:
        sentences.append(f"{measures['capped_rounds']} of rounds are stopped at the turn limit.")
    lengths, played = run.tallies["round_lengths"], run.tallies["phase_rounds"]
    finding = Finding(
        title=title,
        sentences=sentences,
        table=measures_table(measures),
        headings=MEASURES_HEADINGS,
        chart=_chart(lengths, played.sum(axis=1, keepdims=True)),
        _key_figures={
            "Rounds won in their first turn": measures["first_turn_rounds"].figure,
            "Rounds in which somebody gets no turn": short.figure,
        },
    )
    return observed(run, finding)


def _capped_rounds(run: StoredRun) -> Caveat | None:
    sums = totals_of(run).games
    if "capped_rounds" not in sums or not sums["capped_rounds"].any():
        return None
    capped, played = int(sums["capped_rounds"].sum()), int(sums["rounds"].sum())
    warning = (
        f"{percent(capped / played)} of the rounds were stopped at the turn limit, and everybody"
        " scored. They count in every figure that doesn't say otherwise."
    )
    note = f"{capped:,} of {counted(played, 'round')} stopped at the turn limit"
    return Caveat(note, warning if capped > WARN_ABOVE * played else None)


CAVEATS = [_capped_rounds]
_NEEDS = (*_SHARES, "rounds", "score", "rounds_won", "penalty_cards", "round_lengths")
QUESTIONS = [
    Question(
        "rounds",
        rounds,
        40,
        "Does everybody get a turn?",
        "The rounds",
        needs=_NEEDS,
        is_headline=True,
    )
]
