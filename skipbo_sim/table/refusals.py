"""Why a card can't go where a person put it, by the engine's own faults."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Mapping

from skipbo_sim.coach.users_rules import why_forbidden
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.referee import FORBIDDEN
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of

NO_CARD = -1


@functools.cache
def moves_by_gesture(game: Game) -> Mapping[tuple[str, int, str], list[int]]:
    """Every well-formed move, by its source, the code of its card, and its target."""
    moves = defaultdict(list)
    for move in game.every_move():
        source, card, target = game.scenery.gesture(move)
        moves[source, card.code if card else NO_CARD, target].append(move)
    return dict(moves)


def _telling_fault(state: State, moves: Iterable[int]) -> int:
    """LEGAL if any of the moves is."""
    vague, apply = state._game.scenery.vague_faults, steps_of(state._game.engine).apply
    faults = [apply(state._data, move).fault for move in moves]
    for fault in (LEGAL, FORBIDDEN):
        if fault in faults:
            return fault
    return max(faults, key=lambda fault: vague.index(fault) if fault in vague else len(vague))


def why_not(state: State, source: str, card: int, target: str | None) -> str:
    """For the seat to move. Without a target: why the card can go nowhere. Empty if it can."""
    moves, (scene, _) = moves_by_gesture(state._game), scene_of(state)
    targets = [target or ""]
    if target is None:
        areas = [*scene.middle, scene.seats[state.seat - 1]]
        targets = [""] if scene.shortcut else [spot.id for area in areas for spot in area.spots]
    tried = [moves[source, card, one] for one in targets if (source, card, one) in moves]
    faults = {_telling_fault(state, each) for each in tried}
    if LEGAL in faults:
        return ""
    if not faults:
        return "That card can't go there."
    if len(faults) > 1:
        return "That card fits nowhere now. Try a place to see why."
    game, fault = state._game, faults.pop()
    because = why_forbidden(game) if fault == FORBIDDEN else ""
    return f"Not allowed: {game.words.faults[fault]}. {because}".rstrip()
