"""Jackpot for the coach."""

from skipbo_sim.coach.jackpot.effects import effect, outcome
from skipbo_sim.coach.jackpot.words import facts, gist, hangs_on_luck, phrase
from skipbo_sim.coach.tutoring.tutor import Tutor
from skipbo_sim.games.jackpot.adapters.text import card_words
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.support.wording import counted

TUTOR = Tutor(
    depth=5,
    moves_played_on=300_000,
    phrase=phrase,
    card=card_words,
    facts=facts,
    effect=effect,
    outcome=outcome,
    gist=gist,
    surprises={DOOR_PAID: lambda door: f"won {counted(door.amount, 'chip')} from a door"},
    hangs_on_luck=hangs_on_luck,
)
