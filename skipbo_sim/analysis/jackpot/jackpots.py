"""What does a jackpot pay?"""

from itertools import pairwise

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.house_rules import may_have_acted
from skipbo_sim.analysis.jackpot.chips import added_in_unit_words, put_in_unit
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import MEASURES_HEADINGS, MeasureRow, measures_table
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import Estimate, mean, share
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

_BANDS = (1, 3, 6, 11, 21)  # Where each band of payouts begins.
_PRINTED_PAYOUTS = 15


def _shares(run: StoredRun, doors: Array) -> Estimate:
    """Of all the doors opened."""
    return share(doors, run.tallies["payouts"].sum(axis=1, keepdims=doors.ndim > 1), run.deals)


def _payouts_chart(run: StoredRun) -> charts.Bars:
    doors = run.tallies["payouts"]
    counts = doors.sum(axis=0)
    shown = max(10, np.searchsorted(counts.cumsum(), 0.999 * counts.sum()) + 1)
    across = "Chips that a door pays (the richest 0.1% are left out)"
    if shown == len(counts):
        across = f"Chips that a door pays (the last bar is {shown - 1} or more)"
    return charts.Bars(np.arange(shown), _shares(run, doors)[:shown], across, "Of doors opened")


def jackpots(run: StoredRun) -> Finding:
    totals, doors = totals_of(run), run.tallies["payouts"]
    opened, won, spent = map(totals.all_seats, ("jackpots", "chips_won", "chips_spent"))
    put_in, which = won + totals.games["chips_in_unit"], "go into the unit"
    back = mean(won, put_in).within(0, 1)
    if may_have_acted(run, "payout"):  # Then what was paid is not what lay behind the doors.
        put_in, which = put_in_unit(run), "players put into the unit"
        back = mean(won, put_in)
    games, count = run.games, int(opened.sum())
    measures = {
        "doors_per_game": MeasureRow(
            "Doors opened per game", mean(opened, totals.games["games"]), "number", games
        ),
        "mean_payout": MeasureRow("Chips per door", mean(won, opened), "number", count),
        "back_per_chip": MeasureRow("Paid out per chip put in", back, "number", games),
        "back_per_chip_spent": MeasureRow(
            "Paid out per chip spent", mean(won, spent), "number", games
        ),
        "empty_doors": MeasureRow(
            "Doors that are empty", _shares(run, doors[:, 0]), "percent", count
        ),
    }
    for first, beyond in pairwise((*_BANDS, None)):
        band = f"{first} to {beyond - 1}" if beyond else f"{first} or more"
        found = _shares(run, doors[:, first:beyond].sum(axis=1))
        name = f"pays_{band.replace(' ', '_')}"
        measures[name] = MeasureRow(f"Doors that pay {band}", found, "percent", count)

    title, sentences = "No door was opened, so nothing was paid", []
    if count:
        payout, empty = measures["mean_payout"], measures["empty_doors"]
        title = (
            f"A door pays {rounded(payout.found)} chips on average,"
            f" but {rounded(empty.found, 'percent')} of doors are empty"
        )
        sentences = [
            f"Players open {measures['doors_per_game']} doors in a game, and"
            f" {stated(_shares(run, doors[:, 11:].sum(axis=1)), 'percent')} of those pay more than"
            " ten chips.",
            f"Of every 100 chips that {which}, counting those it starts with,"
            f" {stated(back.scaled(100))} come back out.",
        ][: 1 + bool(put_in.any())] + added_in_unit_words(run)
    rows = measures_table(measures)
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=MEASURES_HEADINGS,
        chart=_payouts_chart(run),
        _key_figures={
            "Chips that a door pays": measures["mean_payout"].figure,
            "Doors that are empty": measures["empty_doors"].figure,
        },
    )
    return observed(run, finding)


def payouts(run: StoredRun) -> Finding:
    doors = run.tallies["payouts"]
    counts = doors.sum(axis=0)
    this_or_more = _shares(run, doors[:, ::-1].cumsum(axis=1)[:, ::-1])
    rows = make_table(
        payout=np.arange(len(counts)),
        doors=counts,
        **_shares(run, doors).columns("share", main=True),
        **this_or_more.columns("or_more"),
    )[: max(np.flatnonzero(counts), default=0) + 1]
    title, sentences = "No door was opened, so nothing was paid", []
    if counts.any():
        median = int(np.searchsorted(counts.cumsum(), counts.sum() / 2))
        side = "more" if median == len(counts) - 1 else "fewer"  # The last tally has all above it.
        pay = f"{counted(median, 'chip')} or {side}" if median else "nothing"
        title = f"At least half of the doors pay {pay}"
        sentences = [f"{stated(this_or_more[10], 'percent')} of doors pay ten chips or more."]
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings={
            "payout": "Payout",
            "doors": "Doors",
            "share": "Share",
            "or_more": "This or more",
        },
        units={"share": "percent", "or_more": "percent"},
        _printed_rows=range(len(rows))[: _PRINTED_PAYOUTS + 1],
        chart=_payouts_chart(run),
    )
    return observed(run, finding)


QUESTIONS = [
    Question(
        "jackpots",
        jackpots,
        50,
        "What does a jackpot pay?",
        "Jackpots",
        needs=("jackpots", "payouts"),
        is_headline=True,
    ),
    # `jackpots` has the same chart, and these figures in bands.
    Question("payouts", payouts, 55, needs=("payouts",), is_telling=lambda run: False),
]
