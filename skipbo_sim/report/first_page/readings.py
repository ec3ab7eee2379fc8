"""What our other guesses about the box, or other readings of the rules, do to a figure."""

from collections.abc import Callable

import numpy as np

from skipbo_sim.analysis.conditions import HOW_UNFINISHED_COUNT
from skipbo_sim.report.content import Section
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.numbers import are_apart
from skipbo_sim.report.first_page.players import rules_in_words

_FAR_IN_AN_AMOUNT, _FAR_IN_WINS = 0.15, 0.02  # The first is a share of the amount.


def under_readings(
    dossier: Dossier,
    main: Evidence,
    column: str,
    said: Callable[[float], str],
    fair: float = 0,
    subject: str = "This",
) -> tuple[list[str], list[Section]]:
    """A sentence and its source, if a `sensitivity` has that column. An edge takes its `fair`."""
    found = [one for one in dossier.of("sensitivity") if column in one.rows.columns]
    if not found:
        return [], []
    evidence, game = found[0], dossier.usual.game
    if fair and HOW_UNFINISHED_COUNT in " ".join(evidence.finding.warnings):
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
    ours, rows = figures.value[0], sorted(rows, key=lambda row: figures.value[row])
    limit = _FAR_IN_WINS if fair else _FAR_IN_AN_AMOUNT * ours
    far = [row for row in (rows[0], rows[-1]) if abs(figures.value[row] - ours) > limit]
    whose = f" for {evidence.who.several}" * (evidence.who != main.who)
    basis = "our guesses about the box" if has_a_box else "how we read the rules"
    if not far:
        return [f"{subject} hardly depends on {basis}."], [evidence.section]
    cases = [
        f"{said(figures.value[row] + fair)} with"
        f" {rules_in_words(game, dossier.changes(evidence.plans[row]))}"
        for row in far
        if are_apart(figures[row], figures[0])
    ]
    if not cases:
        return [], []
    return [f"{subject} depends on {basis}{whose}: it is {', and '.join(cases)}."], [
        evidence.section
    ]
