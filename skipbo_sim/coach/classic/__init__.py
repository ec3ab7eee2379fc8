"""Classic Skip-Bo for the coach."""

from skipbo_sim.coach.classic.effects import effect, outcome
from skipbo_sim.coach.classic.words import facts, gist, phrase, summary
from skipbo_sim.coach.tutoring.tutor import Tutor
from skipbo_sim.games.classic.adapters.text import card_words

TUTOR = Tutor(
    depth=5,
    turns_played_on=4,  # What a discard buries shows only later.
    moves_played_on=120_000,
    phrase=phrase,
    card=card_words,
    facts=facts,
    effect=effect,
    outcome=outcome,
    gist=gist,
    summary=summary,
)
