"""Why the table refuses something, in the words of the rule and of the screen."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import NamedTuple

from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.referee import FORBIDDEN
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State, refusal_of
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.scenes.scene import OTHERS, Gesture
from skipbo_sim.support.naming import with_labels
from skipbo_sim.support.wording import capital

NO_CARD = -1


@functools.cache
def moves_by_gesture(game: Game) -> Mapping[tuple[str, int, str], list[int]]:
    """Every well-formed move, by its source, the code of its card, and its target."""
    moves = defaultdict(list)
    for move in game.every_move():
        source, card, target = game.scenery.gesture(move)
        moves[source, card.code if card else NO_CARD, target].append(move)
    return dict(moves)


class _Tried(NamedTuple):
    move: int
    fault: int


def _most_telling(state: State, moves: Iterable[int]) -> _Tried:
    """Of the moves with one gesture: a legal one, or else the one that came nearest to it."""
    vague, apply = list(state._game.scenery.vague_faults), steps_of(state._game.engine).apply
    ranks = {fault: at - len(vague) for at, fault in enumerate(vague)} | {FORBIDDEN: 1, LEGAL: 2}
    tried = (_Tried(move, apply(state._data, move).fault) for move in moves)
    return max(tried, key=lambda one: ranks.get(one.fault, 0))


def why_not(state: State, source: str, card: int, target: str | None) -> str:
    """Why the mover can't put the card on the target, or with None anywhere. Empty if they can."""
    view, scenery = state.view(state.seat), state._game.scenery
    moves, (scene, table) = moves_by_gesture(state._game), scene_of(view)
    if source.startswith(OTHERS):
        return "Only its owner may play that card."
    if target and target.startswith(OTHERS):
        return "Nothing is ever put among another player's cards."
    targets = [target or ""]
    if target is None and not scene.shortcut:
        areas = [*scene.middle, scene.seats[state.seat - 1]]
        targets = [spot.id for area in areas for spot in area.spots]
    gestures = [(source, card, one) for one in targets]
    tried = [_most_telling(state, moves[one]) for one in gestures if one in moves]
    if not tried:
        return f"{capital(scenery.no_move(table, Gesture(source, None, targets[0])))}."
    if any(one.fault == LEGAL for one in tried):
        return ""
    telling = [one for one in tried if target is not None or one.fault not in scenery.misfits]
    if not telling:
        return f"That card fits nowhere now. {scenery.wanted(table)}"
    return capital(refusal_of(view, *telling[0]))


def on_screen(game: Game) -> AbstractContextManager[None]:
    """Within it, errors about rules and positions use the words of the page's forms."""
    labels = {option.name: option.label for option in game.options}
    return with_labels(labels | dict([game.menu.length, *game.menu.deck]))
