"""One game played move by move, and told in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from skipbo_sim.core.errors import BotError
from skipbo_sim.core.game import Game
from skipbo_sim.core.move import Move, move_words
from skipbo_sim.core.options import Settings
from skipbo_sim.core.players import Player, seated
from skipbo_sim.core.state import State, dealt, unpacked
from skipbo_sim.core.steps import steps_of
from skipbo_sim.core.wording import standing


class Step(NamedTuple):
    before: State
    move: Move
    after: State


def play_through(
    game: Game, rules: Settings, seating: Sequence[Player], seed: int, deal: int
) -> Iterator[Step]:
    """The moves of the game that a batch plays for this deal and seating."""
    minds = [seated(game, player, seed, deal, seat) for seat, player in enumerate(seating)]
    state = dealt(game, rules, len(seating), seed, deal)
    while not state.is_over:
        position = np.frombuffer(state._data, np.uint8).copy()
        move = Move(game, steps_of(game.engine).ask(position, minds[state.seat - 1]))
        if move not in state.legal_moves():
            raise BotError(
                f"{seating[state.seat - 1].name} chose an illegal move:"
                f" {move_words(game, move._code)}.\n{state}"
            )
        before, state = state, state.apply(move)
        yield Step(before, move, state)


def tell(steps: Iterable[Step], names: Sequence[str]) -> Iterator[str]:
    """The lines of a replay. Moves are numbered from 1."""
    turn = None
    for number, (before, move, after) in enumerate(steps, 1):
        words = before._game.words
        if number == 1:
            yield str(before)
            now = unpacked(before)
        was, now = now, unpacked(after)
        if turn != (before.turn, before.seat):
            turn = before.turn, before.seat
            hand = words.hand(was.hands[was.table.seat])
            mover = f"seat {before.seat} ({names[before.seat - 1]})"
            yield f"\nTurn {before.turn}: {mover} holds {hand}"
        yield f"{number:5}. {words.story(was, move._code, now)}"
        if after.is_over:
            yield f"\n{standing(now.table)}."
