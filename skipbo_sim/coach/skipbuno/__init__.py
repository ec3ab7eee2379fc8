"""Skip-Buno-10 for the coach."""

from skipbo_sim.coach.skipbuno.effects import effect, outcome
from skipbo_sim.coach.skipbuno.facts import facts
from skipbo_sim.coach.skipbuno.words import gist, phrase, summary
from skipbo_sim.coach.tutoring.tutor import Tutor
from skipbo_sim.games.skipbuno.adapters.text import card_words
from skipbo_sim.games.skipbuno.events import FORGOT_UNO, HESITATED, SUGGESTED
from skipbo_sim.support.arrays import Array


def _without_lapses(state: Array) -> None:
    state["table"]["lapses_happen"] = False
    state["table"]["rules"]["forget_uno"] = 0


TUTOR = Tutor(
    depth=3,  # The whole turn that `planner` finds is always one of the lines.
    phrase=phrase,
    card=card_words,
    facts=facts,
    effect=effect,
    outcome=outcome,
    gist=gist,
    summary=summary,
    surprises={
        FORGOT_UNO: lambda _: "forgot to say Uno",
        HESITATED: lambda _: "paused for too long",
        SUGGESTED: lambda _: "suggested a play",
    },
    steady=_without_lapses,
)
