"""When does a door pay well, and whom?"""

from dataclasses import dataclass, replace

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.jackpot.chip_observer import CHIPS
from skipbo_sim.analysis.replayed import replayed, thinned, with_stalls_named
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import p_words, rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.observed import replay_with, replayed_deals
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import differs
from skipbo_sim.statistics.intervals import Estimate, Ratio, mean, ratio, share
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
    sentences = [
        f"It is empty {stated(empty[0], 'percent')} of the time in the one case, and"
        f" {stated(empty[1], 'percent')} in the other."
    ]
    if differs(gap):
        return title, sentences
    return f"No clear difference in what a door pays {when} and {otherwise}", [
        f"A door pays {stated(payout[0])} chips against {stated(payout[1])}, which chance could"
        f" explain ({p_words(float(gap.p_value))}).",
        *sentences,
    ]


def _chart(places: Array, doors: _Doors, across: str) -> charts.Lines:
    return charts.Lines(places, {"": doors.payout}, across, "Chips per door", from_zero=True)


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
        sentences.append(f"A slot that has not paid yet pays {stated(first.payout[0])}.")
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
        title = (
            f"In a turn, the last player wins {rounded(won[2])} chips and the leader"
            f" {rounded(won[0])}. After spending, "
        )
        if differs(gap):
            title += (
                f"that changes the last player's chips by {rounded(net[2], 'change')}, and the"
                f" leader's by {rounded(net[0], 'change')}"
            )
        else:
            title += "there is no clear difference"
        sentences = [
            f"The last player spends {stated(spent[2])} chips a turn, and the leader"
            f" {stated(spent[0])}.",
            "The leader has the smallest stock. This shows who gets the chips, and not whom they"
            " help to win.",
        ]
    headings = {
        "standing": "Chips a turn",
        "won_per_turn": "Won",
        "spent_per_turn": "Spent",
        "net_per_turn": "Net",
        "payout": "Per door",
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
    Question(
        "payout_by_turn",
        payout_by_turn,
        56,
        "Do doors pay more later in the game?",
        "Jackpots",
        observer=CHIPS,
    ),
    Question(
        "payout_by_wait",
        payout_by_wait,
        57,
        "Does a slot pay more after a wait?",
        "Jackpots",
        observer=CHIPS,
    ),
    Question(
        "payout_by_standing",
        payout_by_standing,
        58,
        "Who gets the jackpots?",
        "Jackpots",
        observer=CHIPS,
    ),
]
