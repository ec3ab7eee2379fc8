"""A review's tables, figures and charts. A chance is never in "points", which are the score."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from skipbo_sim.coach.judging.decisions import Decisions
from skipbo_sim.coach.rating.scale import Level
from skipbo_sim.coach.review.account import Account, Parts
from skipbo_sim.coach.review.luck import what_came_up
from skipbo_sim.coach.review.mistakes import ERRORS_IN_A_MARGIN, LEAST_COST, Mistake
from skipbo_sim.coach.review.verdict import Subject
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.tutor import chance_words
from skipbo_sim.findings.charts import COLOURS, Dots, Lines, without_intervals
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.positions.state import State
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import spelled
from skipbo_sim.support.wording import capital, counted, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CHECKPOINTS = 9  # Rows that are printed of the chances.
_WIDEST = 100
_MARKED, _CHARTED = 5, 15  # The costliest decisions, on the course and in their own chart.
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


def _in_percents(names: list[str], chances: Array, across: str) -> Dots:
    """As plain numbers, since an axis of percentages ends at 100."""
    return Dots(names, without_intervals(np.round(100 * chances, 1)), across, "change", (0, ""))


def _size(chance: float) -> str:
    return f"{abs(chance):.{0 if abs(chance) >= 0.0995 else 1}%}"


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


def _figures(who: Subject, parts: Parts) -> str:
    def effect(part: float) -> str:
        return f"{'added' if part > 0 else 'cost'} {_size(part)}"

    others = "the others' play" + f", {who.possessive} partner's included," * who.has_partner
    end = f"{parts.result:.0%}" if who.end.is_over else chance_words(parts.result)
    return (
        f"{capital(who.possessive)} chance of winning began at {chance_words(parts.start)} and"
        f" ended at {end}. Luck {effect(parts.luck)}, {who.possessive} own"
        f" play {effect(parts.play)}, and {others} {effect(parts.others_play)}. A"
        f" {'gain' if parts.unexplained > 0 else 'loss'} of {_size(parts.unexplained)} is"
        " unexplained: not all luck can be seen, and the judge misjudges some moves."
    )


def _strokes(who: Subject, states: list[State], luck: Array) -> Iterator[str]:
    for kind, at, sign in (("best", int(luck.argmax()), 1), ("worst", int(luck.argmin()), -1)):
        if sign * luck[at] >= LEAST_COST:
            came = "with the deal"
            if at:
                what = what_came_up(states[at], who.saved.seat)
                came = f"after move {at}" + f": {what}" * bool(what)
            yield f"The {kind} luck, worth {_size(luck[at])}, came {came}."


def _levels_that_fit(level: Level) -> str:
    fit = f": levels {level.low} to {level.high} would fit this one" * (level.low < level.high)
    return f"One game says little about a level{fit}. A rating counts several games."


def _luck(
    who: Subject, states: list[State], account: Account, verdict: str, level: Level | None
) -> Finding:
    saved, at = who.saved, who.seat - 1
    rows = [account.parts(seat + 1) for seat in range(len(saved.names))]
    own, made = np.array(rows[at]), account.decisions
    margin = ERRORS_IN_A_MARGIN * float(np.linalg.norm(made.errors[made.movers == at]))
    sentences = [
        _figures(who, rows[at]),
        *["A part can pass 100%, since chances are won and lost many times."]
        * bool(abs(own).max() > 1),
        *([_levels_that_fit(level)] if level else []),
        *_strokes(who, states, account.luck.strokes[:, at]),
        *[f"Own play is sampled to within {_size(margin)}."] * bool(margin),
    ]
    warnings = [
        "A move was taken back after it had shown a hidden card, so luck and play may both look"
        " better than they were."
    ] * saved.peeked
    if (stop := account.luck.stopped_at) is not None and stop < len(saved.moves):
        warnings.append(
            f"Luck is counted up to move {stop:,} of {len(saved.moves):,}, where a player's had"
            " reached its limit. Any later luck counts as unexplained."
        )
    if who.end.is_over and not who.end.winner:
        warnings.append("Nobody won. The chances that were left at the end count as unexplained.")
    across = "Chance of winning gained or lost, in %"
    return Finding(
        title=verdict,
        sentences=sentences,
        warnings=warnings,
        table=make_table(
            seat=range(1, len(saved.names) + 1),
            player=list(saved.names),
            **dict(zip(_PARTS, np.transpose(rows), strict=True)),
        ),
        headings={"seat": "Seat", "player": "Player", **_PARTS},
        units=dict.fromkeys(_PARTS, "percent"),
        chart=_in_percents(list(_PARTS.values())[1:-1], own[1:-1], across),
    )


def _mistakes(mistakes: Sequence[Mistake], made: Decisions, seat: int) -> Finding:
    costs = np.array([one.cost for one in mistakes], float)
    title = f"No decision clearly cost {_size(LEAST_COST)} of the chance of winning"
    if mistakes:
        in_all = " in all" * (len(mistakes) > 1)
        title = (
            f"{counted(len(mistakes), 'decision')} cost {_size(costs.sum())} of the chance of"
            f" winning{in_all}"
        )
    sentences = ["Each decision is judged only by what the player could see."]
    is_close = (made.movers == seat - 1) & (made.gaps > 0)
    is_close[[one.index for one in mistakes]] = False
    if is_close.any():
        rest = made.costs[is_close].sum()
        sentences.append(
            f"In {counted(int(is_close.sum()), 'close decision')}, not listed, the judge would have"
            f" moved otherwise. The moves that were made there {'cost' if rest >= 0 else 'gained'}"
            f" {_size(rest)}."
        )
    rows = [
        (one.index + 1, one.turn, one.cost, one.margin, one.missed, one.played_words,
         one.better_turn_words, one.reason)
        for one in mistakes
    ]  # fmt: skip
    kinds = {"move": int, "turn": int, "cost": float, "margin": float}
    kinds |= dict.fromkeys(("missed", "played", "better", "reason"), str)
    names = [f"Move {one.index + 1}" for one in mistakes[:_CHARTED]]
    across = "Chance of winning lost, in %" + f" (the {_CHARTED} costliest)" * bool(rows[_CHARTED:])
    return Finding(
        title=title,
        sentences=sentences,
        table=pl.DataFrame(rows, kinds, orient="row"),
        headings={name: name.capitalize() for name in kinds},
        units={"cost": "percent", "margin": "percent"},
        chart=_in_percents(names, -costs[:_CHARTED], across) if names else None,
    )


def _chances(
    states: list[State], account: Account, seat: int, mistakes: Sequence[Mistake]
) -> Finding:
    chances, moves = account.chances[:, seat - 1], np.arange(len(states))
    undecided = chances[:-1] if states[-1].is_over and states[1:] else chances
    across = "Move" + " (triangles: the costliest decisions, by rank)" * bool(mistakes)
    series = {"": without_intervals(chances)}
    marked = [one.index + 1 for one in mistakes[:_MARKED]]
    lowest, highest = chance_words(undecided.min()), chance_words(undecided.max())
    return Finding(
        title=f"The chance of winning ran between {lowest} and {highest}",
        sentences=(
            "This is the judge's estimate, from the hand of whoever is to move. Luck is counted"
            " apart, with all hands in view, so it need not match a step in the chance."
        ),
        table=make_table(
            move=moves,
            turn=[state.turn for state in states],
            chance=chances,
            luck=account.luck.strokes[:, seat - 1],
            play=np.append(0.0, account.play[:, seat - 1]),
            others_play=np.append(0.0, account.others_play[:, seat - 1]),
        ),
        headings={"move": "After move", "turn": "Turn", "chance": "Chance of winning"},
        units={"chance": "percent"},
        chart=_Course(moves, series, across, "Chance of winning", "percent", marked=marked),
        _printed_rows=sorted({round(at) for at in np.linspace(0, moves[-1], _CHECKPOINTS)}),
    )


def findings(
    who: Subject, states: list[State], account: Account, judge: str, mistakes: Sequence[Mistake],
    verdict: str, level: Level | None,
) -> dict[str, Finding]:  # fmt: skip
    found = {
        "chances": _chances(states, account, who.seat, mistakes),
        "mistakes": _mistakes(mistakes, account.decisions, who.seat),
        "luck": _luck(who, states, account, verdict, level),
    }
    conditions = _conditions(who.saved, who.seat, judge)
    return {name: finding._with(conditions=conditions) for name, finding in found.items()}


def in_whole_percents(finding: Finding) -> Finding:
    """For reading: the network and the sampling support no more digits."""
    return finding._with(table=finding._rows.with_columns(pl.selectors.float().round(2)))


def as_paragraphs(mistakes: Finding) -> str:
    """Its rows hold sentences, which a table would squeeze."""
    width, paragraphs = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), []
    for rank, row in enumerate(mistakes._rows.to_dicts(), 1):
        cost = _size(row["cost"]) + f" ±{100 * row['margin']:.1f}" * (row["margin"] >= 0.0005)
        cost = cost if row["cost"] >= LEAST_COST else "next to nothing"
        missed = f"missed {row['missed']} and " * bool(row["missed"])
        lines = [f"{rank}. Move {row['move']}, in turn {row['turn']}, {missed}cost {cost}"]
        parts = {"Played:": f"{row['played']}.", "Better:": row["better"], "Why:": row["reason"]}
        for label, words in parts.items():
            indents = {"initial_indent": f"   {label:8}", "subsequent_indent": " " * 11}
            lines.append(textwrap.fill(words, width, **indents))  # type: ignore[arg-type]
        paragraphs.append("\n".join(lines))
    closing = textwrap.fill(" ".join(mistakes.sentences), width)
    return "\n\n".join([mistakes.title, *paragraphs, closing])
