"""Where are cards shed and drawn from, and how often does each special thing happen?"""

import numpy as np
import polars as pl

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.intervals import Estimate, mean, ratio, share
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital, listed

_WORTH_NAMING = 0.01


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


def _named(place: str) -> str:
    return "the " * (place.endswith(("pile", "piles", "phases")) and " to " not in place) + place


def _main_ones(places: tuple[str, ...], shares: Estimate, preposition: str) -> str:
    order = [int(at) for at in np.argsort(-shares.value) if shares.value[at] >= _WORTH_NAMING]
    return listed(
        [f"{rounded(shares[at], 'percent')} {preposition} {_named(places[at])}" for at in order]
    )


def piles(run: StoredRun) -> Finding:
    places, shed, shed_rows = _flow(run, "shed")
    sources, drawn, drawn_rows = _flow(run, "drawn")
    top, title = int(shed.value.argmax()), "No place clearly takes most of the cards shed"
    if not shed_rows["cards"].sum():
        title = "No card was shed"
    elif _commonest(run, run.tallies["cards_shed"]) == top:
        title = (
            f"{capital(_named(places[top]))} take{'s' * (not places[top].endswith('s'))} the"
            f" largest share of the cards that players get rid of: {rounded(shed[top], 'percent')}"
        )
    sentences = [
        f"Of the cards {verb}, {_main_ones(names, shares, preposition)}."
        for verb, names, shares, preposition in (
            ("shed", places, shed, "go to"),
            ("drawn after the deal", sources, drawn, "come from"),
        )
        if np.isfinite(shares.value).all()
    ]
    headings = {"flow": "Flow", "place": "Where", "share": "Share"}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=pl.concat([shed_rows, drawn_rows]),
        headings=headings | {"per_round": "Per round"},
        units={"share": "percent"},
        chart=charts.Dots(places, shed, "Of all cards shed", "percent"),
        _grouped_by="flow",
        _key_figures={
            f"Cards shed on {_named(places[at])}": (shed[at], "percent") for at in range(2)
        },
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
        sentences = [f"A round sees '{names[top]}' {stated(rates[top])} times."]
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
    Question(
        "piles",
        piles,
        55,
        "Where do the cards go?",
        "The three parts",
        needs=("cards_shed", "cards_drawn", "phase_rounds"),
    ),
    Question(
        "events",
        events,
        60,
        "How often does each special thing happen?",
        "The three parts",
        needs=("events", "phase_rounds"),
    ),
]
