"""Where are cards shed and drawn from, and how often does each special thing happen?"""

import numpy as np
import polars as pl

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import Ranking
from skipbo_sim.analysis.statistics.intervals import Estimate, mean, ratio, share
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import listed


def _rounds(run: StoredRun) -> Array:
    return run.tallies["phase_rounds"].sum(axis=1, keepdims=True)


def _commonest(run: StoredRun, counts: Array) -> int | None:
    return Ranking(ratio(counts, _rounds(run), run.plan.seed)).largest


def _flow(run: StoredRun, flow: str) -> tuple[tuple[str, ...], Estimate, pl.DataFrame]:
    """The places, their shares of the cards, and their rows."""
    cards, places = run.tallies[f"cards_{flow}"], run.plan.game.tally_labels[f"cards_{flow}"]
    shares = share(cards, cards.sum(axis=1, keepdims=True), run.deals)
    rows = make_table(
        flow=flow,
        place=places,
        cards=cards.sum(axis=0),
        **shares.columns("share", main=True),
        **mean(cards, _rounds(run)).columns("per_round"),
    )
    return places, shares, rows


def _by_share(places: tuple[str, ...], shares: Estimate) -> str:
    used = [int(at) for at in np.argsort(-shares.value) if shares.value[at] > 0]
    return listed([f"{places[at]} {rounded(shares[at], 'percent')}" for at in used] or ["none"])


def piles(run: StoredRun) -> Finding:
    places, shed, shed_rows = _flow(run, "shed")
    sources, drawn, drawn_rows = _flow(run, "drawn")
    top, title = int(shed.value.argmax()), "No place clearly takes most of the cards shed"
    if not shed_rows["cards"].sum():
        title = "No card was shed"
    elif _commonest(run, run.tallies["cards_shed"]) == top:
        title = f"The largest share of the cards shed, {rounded(shed[top], 'percent')}, goes to"
        title += f" {'the ' * places[top][0].isupper()}{places[top]}"
    sentences = [
        f"Shares of the cards shed: {_by_share(places, shed)}.",
        f"Shares of the cards drawn after the deal: {_by_share(sources, drawn)}.",
    ]
    headings = {"flow": "Flow", "place": "Where", "cards": "Cards", "share": "Share"}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=pl.concat([shed_rows, drawn_rows]),
        headings=headings | {"per_round": "Per round"},
        units={"share": "percent"},
        chart=charts.Dots(places, shed, "Of all cards shed", "percent"),
    )
    return observed(run, finding)


def events(run: StoredRun) -> Finding:
    counts, names = run.tallies["events"], run.plan.game.tally_labels["events"]
    rates, times = mean(counts, _rounds(run)), counts.sum(axis=0)
    never = [name for name, count in zip(names, times, strict=True) if not count]
    top = int(times.argmax())
    title, sentences = "Nothing special happened", []
    if times.any():
        title = "No event is clearly the commonest"
        if _commonest(run, counts) == top:
            title = f"The commonest event is '{names[top]}', {rounded(rates[top])} times a round"
        sentences = [f"A round sees '{names[top]}' {with_interval(rates[top])} times."]
    if never:
        sentences.append(f"Never seen: {listed(never)}.")
    finding = Finding(
        title=title,
        sentences=sentences,
        table=make_table(event=names, times=times, **rates.columns("per_round", main=True)),
        headings={"event": "Event", "times": "Times", "per_round": "Per round"},
        chart=charts.Dots(names, rates, "Times per round"),
    )
    return observed(run, finding)


QUESTIONS = [
    Question("piles", piles, 55, needs=("cards_shed", "cards_drawn", "phase_rounds")),
    Question("events", events, 60, needs=("events", "phase_rounds")),
]
