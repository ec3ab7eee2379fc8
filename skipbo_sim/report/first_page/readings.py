"""What our other guesses about the box, or other readings of the rules, do to a figure."""

from collections.abc import Callable

import numpy as np

from skipbo_sim.analysis.conditions import HOW_UNFINISHED_COUNT
from skipbo_sim.report.content import Section
from skipbo_sim.report.first_page.evidence import Dossier
from skipbo_sim.report.first_page.numbers import are_apart
from skipbo_sim.report.first_page.players import rules_in_words

_WORTH_NAMING = 0.15  # A reading that moves the figure by this share of it.


def under_readings(
    dossier: Dossier,
    column: str,
    said: Callable[[float], str],
    plus: float = 0,
    called: str = "figure",
) -> tuple[list[str], list[Section]]:
    """A sentence and its source, if a `sensitivity` has that column. `plus` is added to it."""
    found = [one for one in dossier.of("sensitivity") if column in one.rows.columns]
    if not found:
        return [], []
    evidence, game = found[0], dossier.usual.game
    if plus and HOW_UNFINISHED_COUNT in " ".join(evidence.finding.warnings):
        return [], []  # Then the fair share to add differs from row to row.
    has_a_box = any(option.basis == "guess" for option in game.options)
    open_to_doubt = {option.name for option in (dossier.guesses if has_a_box else game.options)}
    figures = evidence.column(column)
    rows = [
        row
        for row, plan in enumerate(evidence.plans)
        if dossier.changes(plan).keys() <= open_to_doubt and np.isfinite(figures.value[row])
    ]
    if len(rows) < 2 or rows[0]:
        return [], []

    def at(row: int) -> str:
        ours, value = figures.value[[0, row]] + plus
        is_named = are_apart(figures[row], figures[0]) and abs(value - ours) > _WORTH_NAMING * ours
        if not is_named:
            return said(value)
        return f"{said(value)} (with {rules_in_words(game, dossier.changes(evidence.plans[row]))})"

    least, *_, most = map(at, sorted(rows, key=lambda row: figures.value[row]))
    other = "other guesses about the box" if has_a_box else "other ways to read the rules"
    span = f"stays at {least}" if least == most else f"runs from {least} to {most}"
    sentence = f"Under {other}, the {called} for {evidence.who.several} {span}."
    return [sentence], [evidence.section]
