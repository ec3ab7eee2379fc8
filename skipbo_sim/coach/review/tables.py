"""A review's tables, sentences and charts."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from skipbo_sim.coach.review.account import Account, Mistake, Stroke
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.findings.charts import COLOURS, Dots, Lines, without_intervals
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.positions.state import State, winners_of
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import spelled
from skipbo_sim.support.wording import counted, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CHECKPOINTS = 9  # Rows that are printed of the chances.
_WIDEST = 100
_PARTS = {
    "start": "Start",
    "luck": "Luck",
    "play": "Own play",
    "others_play": "Others' play",
    "unexplained": "Unexplained",
    "result": "Result",
}


@dataclass(frozen=True)
class _Course(Lines):
    marked: Sequence[int] = ()  # Positions just after a mistake, the costliest first.

    def draw(self, axes: "Axes") -> None:
        super().draw(axes)
        axes.set_ylim(-0.02, 1.02)
        (chances,) = self.series.values()
        for rank, at in enumerate(self.marked, 1):
            point = at, chances.value[at]
            axes.plot(*point, "v", color=COLOURS[6], ms=7, clip_on=False)
            axes.annotate(
                str(rank),
                point,
                (5, 3),
                textcoords="offset points",
                color=COLOURS[6],
                weight="bold",
            )


def _in_points(names: list[str], chances: Array, across: str) -> Dots:
    """As plain numbers, since an axis of percentages ends at 100."""
    return Dots(names, without_intervals(np.round(100 * chances, 1)), across, "change", (0, ""))


def _points(chance: float) -> str:
    points = abs(100 * chance)
    return counted(round(points), "point") if points >= 9.95 else f"{points:.1f} points"


def _conditions(saved: SavedGame, seat: int, judge: str) -> str:
    changed = saved.game.changed_rules(saved.rules, len(saved.names))
    rules = "".join(f", {name}={spelled(value)}" for name, value in changed.items())
    if needs := saved.game.beyond_the_box(saved.rules, len(saved.names)):
        rules += f" (needs {listed(needs)})"
    if house := saved.game.house_rules:
        rules += f", the house rules {printable(house.name)}"
    return (
        f"{saved.game.title}{rules}, seed {saved.seed}, deal {saved.deal},"
        f" {counted(len(saved.moves), 'move')}, seen from seat {seat}, judged by {judge}."
    )


def _luck(
    saved: SavedGame, end: State, account: Account, seat: int, strokes: Sequence[Stroke]
) -> Finding:
    sums = (part.sum(axis=0) for part in (account.luck, account.play, account.others_play))
    columns = [account.start, *sums, account.unexplained, account.chances[-1]]
    own = np.array(columns)[:, seat - 1]
    _, luck, play, others, _, result = own
    who = "You" if seat == saved.seat else f"Seat {seat} ({saved.names[seat - 1]})"
    outcome = "won" if seat in winners_of(end) else "lost" if end.winner else "didn't finish"
    if not end.is_over:
        outcome = f"stood at {result:.0%}" + " when the game was ended early" * saved.ended_early
    sentences = [
        "A point is one percent of the chance of winning. The parts add up to the result.",
        *["A part can pass 100, since chances are won and lost many times."]
        * bool(abs(own).max() > 1),
        *(
            f"The {'best' if one.luck > 0 else 'worst'} luck, worth {_points(one.luck)}, came"
            f" {f'after move {one.index}' if one.index else 'at the start'}: {one.words}."
            for one in strokes
        ),
        f"Luck is sampled, to within {_points(1.96 * account.luck_error[seat - 1])}.",
        "Unexplained is what the network misjudged, and what it couldn't see in other hands.",
    ]
    warnings = [
        "A move was taken back after it had shown a hidden card, so luck and play may both look"
        " better than they were."
    ] * saved.peeked
    if end.is_over and not end.winner:
        warnings.append("Nobody won. The chances that were left at the end count as unexplained.")
    return Finding(
        title=f"{who} {outcome}. Luck {'gave' if luck >= 0 else 'cost'} {_points(luck)}, own play"
        f" cost {_points(play)}, and the others' play gave {_points(others)}",
        sentences=sentences,
        warnings=warnings,
        table=make_table(
            seat=range(1, len(saved.names) + 1),
            player=list(saved.names),
            **dict(zip(_PARTS, columns, strict=True)),
        ),
        headings={"seat": "Seat", "player": "Player", **_PARTS},
        units={name: "percent" if name in ("start", "result") else "points" for name in _PARTS},
        chart=_in_points(list(_PARTS.values())[1:-1], own[1:-1], "Points gained or lost"),
    )


def _mistakes(mistakes: Sequence[Mistake], given_away: float) -> Finding:
    costs = np.array([one.cost for one in mistakes], float)
    title = "No decision cost as much as half a point"
    if mistakes:
        which = f"{len(mistakes)} costliest decisions" if mistakes[1:] else "costliest decision"
        title = f"The {which}: {_points(costs.sum())} of the {_points(given_away)} given away"
    rows = [
        (one.index + 1, one.turn, one.cost, one.played_words, one.better_turn_words, one.reason)
        for one in mistakes
    ]
    kinds = {"move": int, "turn": int, "cost": float, "played": str, "better": str, "reason": str}
    names = [f"Move {one.index + 1}" for one in mistakes]
    return Finding(
        title=title,
        sentences=["Each decision is judged only by what the player could see."],
        table=pl.DataFrame(rows, kinds, orient="row"),
        headings={name: name.capitalize() for name in kinds},
        units={"cost": "percent"},
        chart=_in_points(names, -costs, "Points lost") if names else None,
    )


def _chances(
    states: list[State], account: Account, seat: int, mistakes: Sequence[Mistake]
) -> Finding:
    chances, moves = account.chances[:, seat - 1], np.arange(len(states))
    undecided = chances[:-1] if states[-1].is_over and states[1:] else chances
    across = "Move" + " (triangles: the costliest decisions, by rank)" * bool(mistakes)
    series = {"": without_intervals(chances)}
    marked = [one.index + 1 for one in mistakes]
    return Finding(
        title=f"The chance of winning ran between {undecided.min():.0%} and {undecided.max():.0%}",
        table=make_table(
            move=moves,
            turn=[state.turn for state in states],
            chance=chances,
            luck=account.luck[:, seat - 1],
            play=np.append(0.0, account.play[:, seat - 1]),
            others_play=np.append(0.0, account.others_play[:, seat - 1]),
        ),
        headings={"move": "After move", "turn": "Turn", "chance": "Chance of winning"},
        units={"chance": "percent"},
        chart=_Course(moves, series, across, "Chance of winning", "percent", marked=marked),
        _printed_rows=sorted({round(at) for at in np.linspace(0, moves[-1], _CHECKPOINTS)}),
    )


def findings(
    saved: SavedGame, states: list[State], account: Account, seat: int, judge: str,
    mistakes: Sequence[Mistake], strokes: Sequence[Stroke],
) -> dict[str, Finding]:  # fmt: skip
    found = {
        "chances": _chances(states, account, seat, mistakes),
        "mistakes": _mistakes(mistakes, account.play[:, seat - 1].sum()),
        "luck": _luck(saved, states[-1], account, seat, strokes),
    }
    conditions = _conditions(saved, seat, judge)
    return {name: finding._with(conditions=conditions) for name, finding in found.items()}


def in_whole_points(finding: Finding) -> Finding:
    """For reading: the network and the sampling support no more digits."""
    return finding._with(table=finding._rows.with_columns(pl.selectors.float().round(2)))


def as_paragraphs(mistakes: Finding) -> str:
    """Its rows hold sentences, which a table would squeeze."""
    width, paragraphs = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), []
    for rank, row in enumerate(mistakes._rows.to_dicts(), 1):
        lines = [f"{rank}. Move {row['move']}, in turn {row['turn']}, cost {_points(row['cost'])}"]
        parts = {"Played:": f"{row['played']}.", "Better:": row["better"], "Why:": row["reason"]}
        for label, words in parts.items():
            indents = {"initial_indent": f"   {label:8}", "subsequent_indent": " " * 11}
            lines.append(textwrap.fill(words, width, **indents))  # type: ignore[arg-type]
        paragraphs.append("\n".join(lines))
    return "\n\n".join([mistakes.title, *paragraphs, *mistakes.sentences])
