"""What should I do to win more?"""

from typing import Any

import polars as pl

from skipbo_sim.report.content import Answer
from skipbo_sim.report.first_page.evidence import Dossier, Evidence
from skipbo_sim.report.first_page.numbers import PLAY_MORE, doubt, whole
from skipbo_sim.report.first_page.players import kinds_at
from skipbo_sim.statistics.intervals import Estimate

QUESTION = "What should I do to win more?"
_MOST_TIPS = 3


def proven_tips(evidence: Evidence) -> list[dict[str, Any]]:
    """The rules of thumb that clearly help under these rules, the best first."""
    return (
        evidence.rows.filter("is_clear", pl.col("gain") > 0)
        .sort("gain", descending=True)
        .to_dicts()
    )


def gain_words(tip: dict[str, Any]) -> str:
    margin = doubt(Estimate(tip["gain"], tip["low"], tip["high"])).strip(" ()")
    return whole(tip["gain"]) + f", {margin}" * bool(margin)


def answer(dossier: Dossier) -> Answer | None:
    if not (several := dossier.of("rules_of_thumb")):
        return None
    main = several[0]
    if not (tips := proven_tips(main)[:_MOST_TIPS]):
        verdict = "These games show none of our tips to help under these rules."
        return Answer(QUESTION, verdict, to_do=PLAY_MORE, sources=[main.section])
    return Answer(
        QUESTION,
        "Follow these tips." if tips[1:] else "Follow this tip.",
        ["In brackets is how many more games in 100 a player wins with that tip than without it."],
        tips=[f"{tip['advice']} (+{gain_words(tip)})" for tip in tips],
        figure=f"{whole(tips[0]['gain'])} more",
        figure_means=f"wins in 100 games from tip 1, against {kinds_at(main.plan)[-1].label}",
        caveats=[
            "Each was tested by a player who also follows our other tips, so don't add the gains."
        ]
        * bool(tips[1:]),
        sources=[main.section],
    )
