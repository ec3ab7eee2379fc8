"""When does a door pay well, and whom?"""

from dataclasses import dataclass, replace

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import p_words, rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.jackpot.chip_observer import CHIPS
from skipbo_sim.analysis.replayed import replayed, thinned, with_stalls_named
from skipbo_sim.analysis.statistics.claims import differs
from skipbo_sim.analysis.statistics.intervals import Estimate, Ratio, mean, ratio, share
from skipbo_sim.runs.observed import replay_with, replayed_deals
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

_POOLED_TAIL = 0.02  # The latest doors, up to this share of all, make one row.
_HEADINGS = {"doors": "Doors", "payout": "Chips per door", "empty": "Empty"}
_STANDINGS = ("leading", "level or between", "last")


@dataclass(frozen=True)
class _Doors:
    # Indexed by [doors, chips paid or empty doors; block; row].
    counts: Array
    deals: int
    seed: int

    def __getitem__(self, rows: slice) -> "_Doors":
        return replace(self, counts=self.counts[:, :, rows])

    def __add__(self, other: "_Doors") -> "_Doors":
        return replace(self, counts=np.concatenate([self.counts, other.counts], axis=2))

    @property
    def together(self) -> "_Doors":
        return replace(self, counts=self.counts.sum(axis=2, keepdims=True))

    @property
    def opened(self) -> Array:
        return self.counts[0].sum(axis=0)

    @property
    def payout(self) -> Estimate:
        return mean(self.counts[1], self.counts[0])

    @property
    def empty(self) -> Estimate:
        return share(self.counts[2], self.counts[0], self.deals)

    @property
    def paired(self) -> Ratio:
        return ratio(self.counts[1], self.counts[0], self.seed)

    def with_tail_pooled(self) -> "_Doors":
        is_reached = self.opened.cumsum() >= (1 - _POOLED_TAIL) * self.opened.sum()
        last = min(int(is_reached.argmax()) + 1, len(is_reached) - 1)
        return self[:last] + self[last:].together

    def columns(self) -> dict[str, Array]:
        payout, empty = self.payout.columns("payout", main=True), self.empty.columns("empty")
        return {"doors": self.opened, **payout, **empty}


def _doors_by(run: StoredRun, by: str) -> _Doors:
    seen = replay_with(CHIPS, run).tallies
    counts = np.array([seen[f"{what}_by_{by}"] for what in ("doors", "paid", "empty")])
    return _Doors(counts, replayed_deals(run), run.plan.seed)


def _contrast(one: _Doors, other: _Doors, when: str, otherwise: str) -> tuple[str, list[str]]:
    """A title and sentences on how two kinds of door differ."""
    both = one.together + other.together
    if not both.opened.all():
        missing = "" if not both.opened.any() else f" {otherwise if both.opened[0] else when}"
        return f"No door was opened{missing}", []
    payout, empty, gap = both.payout, both.empty, both.paired[1] - both.paired[0]
    title = f"A door pays {rounded(payout[0])} chips {when}, and {rounded(payout[1])} {otherwise}"
    difference = "The difference is"
    if not differs(gap):
        title = f"No clear difference in what a door pays {when} and {otherwise}"
        difference = "That is no clear difference:"
    return title, [
        f"A door pays {with_interval(payout[0])} chips {when}, and {with_interval(payout[1])}"
        f" {otherwise}.",
        f"{difference} {with_interval(gap.estimate, 'change')}, {p_words(float(gap.p_value))}.",
        f"It is empty {rounded(empty[0], 'percent')} and {rounded(empty[1], 'percent')} of the"
        " time.",
    ]


def _chart(places: Array, doors: _Doors, across: str) -> charts.SideBySide:
    return charts.SideBySide(
        charts.Lines(places, {"": doors.payout}, across, "Chips per door", from_zero=True),
        charts.Lines(
            places, {"": doors.empty}, across, "Doors that are empty", "percent", from_zero=True
        ),
    )


def _labels(places: Array) -> list[str]:
    return [*map(str, places[:-1]), f"{places[-1]} or more"]


def payout_by_turn(run: StoredRun) -> Finding:
    each, players = _doors_by(run, "turn")[1:], run.plan.players
    doors = each.with_tail_pooled()
    turns = np.arange(len(doors.opened)) + 1
    title, sentences = _contrast(each[:players], each[players:], "in the first round", "later")
    sentences.append("Late turns are of the games still going.")
    rows = make_table(turn=turns, turns=_labels(turns), **doors.columns())
    printed = sorted({*thinned(turns, players), *range(len(turns))[:players]})
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings={"turns": "Turn", **_HEADINGS},
        units={"empty": "percent"},
        _printed_rows=printed,
        chart=_chart(turns[:-1], doors[:-1], "Turn (of the games still going)"),
    )
    return replayed(run, finding)


def payout_by_wait(run: StoredRun) -> Finding:
    every, players = _doors_by(run, "wait"), run.plan.players
    each, first = every[:-1], every[-1:]
    doors = each.with_tail_pooled()
    waits = np.arange(len(doors.opened))
    soon = f"if its slot paid under {players} turns ago"
    title, sentences = _contrast(each[:players], each[players:], soon, "after a longer wait")
    if first.opened.any():
        if not each.opened.any():
            title = "No door was opened in a slot that had paid before"
        sentences.append(f"A slot that has not paid yet pays {with_interval(first.payout[0])}.")
    sentences.append("A wait counts every player's turns, and an empty door doesn't end it.")
    rows = make_table(
        wait=[*waits.tolist(), None],
        waits=[*_labels(waits), "not paid yet"],
        **(doors + first).columns(),
    )
    headings = {"waits": "Turns since the slot paid", **_HEADINGS}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"empty": "percent"},
        _printed_rows=[*thinned(waits), len(waits)],
        chart=_chart(waits[:-1], doors[:-1], "Turns since the slot last paid"),
    )
    return replayed(run, finding)


def payout_by_standing(run: StoredRun) -> Finding:
    doors, seen = _doors_by(run, "standing"), replay_with(CHIPS, run).tallies
    (opened, paid, _), turns = doors.counts, seen["turns_by_standing"]
    won, spent = mean(paid, turns), mean(seen["spent_by_standing"], turns)
    paired_net = ratio(paid - seen["spent_by_standing"], turns, doors.seed)
    net, per_door = paired_net.estimate, doors.payout
    rows = make_table(
        standing=_STANDINGS,
        turns=turns.sum(axis=0),
        **won.columns("won_per_turn", main=True),
        **spent.columns("spent_per_turn"),
        **net.columns("net_per_turn"),
        **mean(opened, turns).columns("doors_per_turn"),
        doors=doors.opened,
        **per_door.columns("payout"),
        **doors.empty.columns("empty"),
    )
    title, sentences = "The leader or the last player opened no door", []
    if doors.opened[[0, 2]].all():
        gap = paired_net[2] - paired_net[0]
        title = "Net of spending, no clear difference between the leader's chips and the last's"
        if differs(gap):
            title = (
                "Net of spending, a turn changes the last player's chips by"
                f" {rounded(net[2], 'change')}, and the leader's by {rounded(net[0], 'change')}"
            )
        sentences = [
            f"A player who begins a turn in last place wins {rounded(won[2])} chips in it and"
            f" spends {rounded(spent[2])}, a net {with_interval(net[2], 'change')}.",
            f"The leader wins {rounded(won[0])} and spends {rounded(spent[0])}, a net"
            f" {with_interval(net[0], 'change')}.",
            f"The last player's net less the leader's is {with_interval(gap.estimate, 'change')},"
            f" {p_words(float(gap.p_value))}.",
            f"A door pays the last player {rounded(per_door[2])} chips, and the leader"
            f" {rounded(per_door[0])}.",
            "Standing goes by the cards left in the stocks. This is who gets the chips. The"
            " experiment catching_up shows whom they help to win.",
        ]
    headings = {
        "standing": "As the turn begins",
        "turns": "Turns",
        "won_per_turn": "Won per turn",
        "spent_per_turn": "Spent",
        "net_per_turn": "Net",
        "doors_per_turn": "Doors",
        "payout": "Per door",
        "empty": "Empty",
    }
    series = {"Won from jackpots": won, "Spent on buys": spent, "Net": net}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"empty": "percent", "net_per_turn": "change"},
        chart=charts.Dots(_STANDINGS, series, "Chips per turn"),
    )
    return with_stalls_named(run, replayed(run, finding))


QUESTIONS = [
    Question("payout_by_turn", payout_by_turn, 56, observer=CHIPS),
    Question("payout_by_wait", payout_by_wait, 57, observer=CHIPS),
    Question("payout_by_standing", payout_by_standing, 58, observer=CHIPS),
]
