"""A design's verdict for a report's readers, who know the game and not the names of its options."""

import math
from collections.abc import Iterable, Sequence

import polars as pl

from skipbo_sim.analysis.conditions import setting_in_words
from skipbo_sim.findings.digits import stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.verdict import Design
from skipbo_sim.lab.design.wants import Want, read_wants, want_texts
from skipbo_sim.lab.measures import built_in_measures
from skipbo_sim.lab.settings import HOUSE_RULES
from skipbo_sim.runs.plan import Plan
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.errors import plain_name
from skipbo_sim.support.wording import listed


def _range_words(want: Want) -> str:
    unit = want.measure.unit
    scale, sign = (1, "") if unit == "number" else (100, "%" if unit == "percent" else " points")
    least, most = (f"{end * scale:.10g}" for end in (want.least, want.most))
    if math.isinf(want.least) or math.isinf(want.most):
        return f"at most {most}{sign}" if math.isinf(want.least) else f"at least {least}{sign}"
    return f"from {least} to {most}{sign}"


def _at_worst(want: Want, rows: pl.DataFrame) -> str:
    """At the number of players where it comes nearest to missing the want."""
    name = want.measure.name
    sides = [
        side if side in rows.columns else name for side in (name, f"{name}_low", f"{name}_high")
    ]
    found = Estimate(*(rows[side].to_numpy().astype(float) for side in sides))
    margins = [
        min(low - want.least, want.most - high)
        for low, high in zip(found.low, found.high, strict=True)
    ]
    worst = stated(found[margins.index(min(margins))], want.measure.unit)
    return f"The {want.measure.meaning} should be {_range_words(want)}, and is {worst}."


def told_plainly(
    found: Finding, setup: Setup, plans: Sequence[Plan], want: object, varied: Iterable[str]
) -> Finding:
    """`plans` are the starting point, for each number of players."""
    assert isinstance(found, Design)
    game, start = plans[0].game, plans[0].rules
    wants = read_wants(want_texts(want), built_in_measures(setup))
    if not wants:
        return found
    rules = game.changed_rules(game.settle_rules(found.rules, plans[0].players), plans[0].players)
    if varied:
        names, settled = (
            set(map(plain_name, varied)),
            game.settle_rules(found.rules, plans[0].players),
        )
        rules = {name: v for name, v in settled.items() if name in names and v != start[name]}
    rows, words = found._rows.filter(rank=1), [setting_in_words(*one) for one in rules.items()]
    if found.house_rules != setup.house_rules:
        words.append(
            f"the house rules {rows[HOUSE_RULES][0]}" if found.house_rules else "no house rules"
        )
    played = listed(words or ["the rules unchanged"])
    every_want = f"every want for {listed([plan.players for plan in plans])} players"
    title = f"With {played}, the game {_VERBS[rows['meets'][0]]} {every_want}"
    if varied and found.meets_wants:
        title = f"Play with {played}. The game then meets {every_want}"
    elif varied:
        title = f"No rules were found that surely meet {every_want}. The nearest have {played}"
    how = "A want is met only if its whole interval is, on fresh deals."
    how += " These are the figures at the number of players where each is worst." * (len(plans) > 1)
    return found._with(
        title=title,
        sentences=[how, *(_at_worst(one, rows) for one in wants)],
        _grouped_by="rule_set",
    )


_VERBS = {"yes": "meets", "no": "doesn't meet", "unclear": "takes more games to judge against"}
