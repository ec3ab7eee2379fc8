"""The moves that are worth playing out: of those that come to the same, only one."""

from collections.abc import Callable, Hashable, Iterable
from typing import cast

from skipbo_sim.coach.judging.lines import outcome_of, played_on
from skipbo_sim.coach.tutoring.tutor import effects_in
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.support.errors import InputError


def _one_for_each(
    key: Callable[[Move], Hashable], moves: Iterable[Move], played: Move | None
) -> list[Move]:
    chosen: dict[Hashable, Move] = {}
    for move in moves:
        if (done := key(move)) not in chosen or move == played:
            chosen[done] = move
    return list(chosen.values())


def choices_of(state: State, played: Move | None = None, bot: str | None = None) -> list[Move]:
    """The move that was `played` stands for its equals, and otherwise the first does.

    With a built-in `bot` that always goes on in the same way, so are moves whose turns end alike.
    """
    view, legal = state.view(state.seat), list(state.legal_moves())
    if state._game.house_rules:  # They may tell any pile or door from another.
        return legal
    try:
        unlike = _one_for_each(effects_in(view).get, legal, played)
    except InputError:  # Playouts need no tutor.
        return legal
    if bot is None:
        return unlike

    def outcome(move: Move) -> Hashable:
        line = played_on(view, move, lambda so_far: cast(Move, so_far.views[-1].ask(bot)))
        return move if line.has_luck else outcome_of(line)

    return _one_for_each(outcome, unlike, played)


def merged_words(state: State, choices: int) -> list[str]:
    legal = len(state.legal_moves())
    words = f"Of the {legal} legal moves, those that come to the same are one row."
    return [words] * (choices < legal)
