"""One game played move by move, and told in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from skipbo_sim.bots.players import Player, seated
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game, status_line
from skipbo_sim.native.records import plain
from skipbo_sim.positions.move import Move, move_words
from skipbo_sim.positions.state import State, dealt, events_of, unpacked
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.errors import BotError
from skipbo_sim.support.options import Settings


class Step(NamedTuple):
    before: State
    move: Move
    events: list[Event]
    after: State


def _step(before: State, move: Move) -> Step:
    after = before.apply(move)
    return Step(before, move, plain(events_of(after, since=before)), after)


def play_through(
    game: Game, rules: Settings, seating: Sequence[Player], seed: int, deal: int
) -> Iterator[Step]:
    """The moves of the game that a batch plays for this deal and seating."""
    agents = [seated(game, player, seed, deal, seat) for seat, player in enumerate(seating)]
    state = dealt(game, rules, len(seating), seed, deal)
    while not state.is_over:
        agent = agents[state.seat - 1]
        move = Move(game, steps_of(game.engine).ask(state._data, agent, state._events))
        if move not in state.legal_moves():
            raise BotError(
                f"{seating[state.seat - 1].name} chose an illegal move:"
                f" {move_words(game, move._code)}.\n{state}"
            )
        yield (step := _step(state, move))
        state = step.after


def play_back(state: State, moves: Iterable[int]) -> Iterator[Step]:
    """From that opening, moves that were kept."""
    for code in moves:
        yield (step := _step(state, Move(state._game, code)))
        state = step.after


def replay_text(steps: Iterable[Step], names: Sequence[str]) -> Iterator[str]:
    """The lines of a replay. Moves are numbered from 1."""
    turn = None
    for number, (before, move, events, after) in enumerate(steps, 1):
        words = before._game.words
        if number == 1:
            yield str(before)
        if turn != (before.turn, before.seat):
            turn = before.turn, before.seat
            hand = words.hand(unpacked(before).hands[before.seat - 1])
            mover = f"seat {before.seat} ({names[before.seat - 1]})"
            yield f"\nTurn {before.turn}: {mover} holds {hand}"
        yield f"{number:5}. {words.story(move._code, events)}"
        if after.is_over:
            yield f"\n{status_line(unpacked(after).table)}."
