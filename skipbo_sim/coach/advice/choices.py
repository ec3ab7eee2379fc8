"""The choices of a position: its legal moves, with those that come to the same as one."""

from skipbo_sim.coach.tutor import tutor_of
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, unpacked
from skipbo_sim.support.errors import InputError


def choices_of(state: State, played: Move | None = None) -> list[Move]:
    """The move that was `played` stands for its equals, and otherwise the first does."""
    legal, table = state.legal_moves(), unpacked(state).table
    if state._game.house_rules:  # They may tell any pile or door from another.
        return list(legal)
    try:
        effect, chosen = tutor_of(state._game).effect, dict[str, Move]()
    except InputError:  # Playouts need no tutor.
        return list(legal)
    for move in legal:
        done = repr(effect(table, move._code))
        if done not in chosen or move == played:
            chosen[done] = move
    return list(chosen.values())


def merged_words(state: State, choices: int) -> list[str]:
    legal = len(state.legal_moves())
    words = f"Of the {legal} legal moves, those that come to the same are one row."
    return [words] * (choices < legal)
