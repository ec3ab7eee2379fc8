"""How a second try at a decision compares with the move that was made, and with the best."""

from skipbo_sim.coach.review.mistakes import Mistake, cost_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.tutor import phrase
from skipbo_sim.positions.move import Move, move_code
from skipbo_sim.positions.state import State
from skipbo_sim.table.coaching import cost_words
from skipbo_sim.table.frames import Data, gesture_of

_LEAST_GAP = 0.005  # The judge can't tell closer moves apart.


def verdict_on(cost: float, mistake: Mistake) -> tuple[str, str]:
    """A grade, and its words. They don't give the better move away."""
    if cost == mistake.cost:
        return "same", "That comes to the same as in the game. Try another move."
    if cost <= 0:
        return "best", "You found it: no move is better."
    costs = f"it costs {cost_words(cost)} of a win, not {cost_words(mistake.cost)}"
    if cost < min(_LEAST_GAP, mistake.cost / 2) and not mistake.missed:
        return "best", "Well done: that is about as good as the best move."
    if abs(cost - mistake.cost) <= max(_LEAST_GAP, mistake.margin):
        return "same", "That is about as good as the move in the game. There is a better one."
    if cost < mistake.cost:
        return "better", f"Better than in the game: {costs}. One move is better still."
    return "worse", f"Worse than in the game: {costs}. Try another move."


def tried(saved: SavedGame, state: State, mistake: Mistake, words: str) -> Data:
    """`state` is the one before the mistake. Nothing of what the move would turn up is told."""
    move = Move(saved.game, move_code(saved.game, words))
    state.apply(move)  # Which refuses an illegal one, by its rule.
    grade, verdict = verdict_on(cost_of(saved, mistake, move), mistake)
    said = phrase(state.view(state.seat), move)
    return {"words": said, "gesture": gesture_of(move), "grade": grade, "verdict": verdict}
