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
    return whole(tip["gain"]) + doubt(Estimate(tip["gain"], tip["low"], tip["high"]))


def answer(dossier: Dossier) -> Answer | None:
    if not (several := dossier.of("rules_of_thumb")):
        return None
    main = several[0]
    if not (tips := proven_tips(main)[:_MOST_TIPS]):
        verdict = "These games show none of our tips to help under these rules."
        return Answer(QUESTION, verdict, to_do=PLAY_MORE, sources=[main.section])
    rivals = kinds_at(main.plan)[-1].several
    return Answer(
        QUESTION,
        "These tips gained most in our tests." if tips[1:] else "One tip gained in our tests.",
        tips=[f"{tip['advice']} (+{gain_words(tip)})" for tip in tips],
        figure=f"+{whole(tips[0]['gain'])} in 100",
        figure_means="more games are won with the first tip than without it",
        caveats=[
            f"In brackets: extra wins in 100 games against {rivals}, for a computer player who"
            " follows all our tips, compared with leaving out just that one. They don't add up."
        ],
        sources=[main.section],
    )
