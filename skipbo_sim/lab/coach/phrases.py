"""A move as a person would say it. `str(move)` is for programs, and never changes."""

from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.view import View
from skipbo_sim.lab.coach.tutor import tutor_of
from skipbo_sim.support.wording import capital


def phrase(view: View, move: Move) -> str:
    """With no full stop. `view` is any seat's, from just before the move."""
    return capital(tutor_of(view._game).phrase(view, move))
