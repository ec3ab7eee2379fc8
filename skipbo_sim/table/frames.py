"""One moment of a game as plain data, for a page to draw."""

import functools
import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

import numpy as np

from skipbo_sim.bots.network.master import TOP_LEVEL
from skipbo_sim.coach.saved import States
from skipbo_sim.engine.events import NONE, Event
from skipbo_sim.engine.game import Game
from skipbo_sim.native.records import plain
from skipbo_sim.positions.history import seen_by
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State, winners_of
from skipbo_sim.scenes.scene import MOVER, Telling
from skipbo_sim.support.errors import HouseRuleError
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import listed
from skipbo_sim.table.refusals import moves_by_gesture

Data = dict[str, Any]

_MOVES_IN_LOG = 60


def gesture_of(move: Move) -> Data:
    source, card, target = move._game.scenery.gesture(move._code)
    return {"move": str(move), "source": source, "card": card and asdict(card), "target": target}


def _way_to_make(move: Move, table: Any) -> Data:
    label, choices = move._game.scenery.choices(table, move._code)
    return gesture_of(move) | {"label": label, "choices": list(map(asdict, choices))}


def _title(seat: int, person: int | None) -> str:
    return "You" if seat == person else f"Seat {seat}"


def _subtitle(name: str) -> str:
    level = re.fullmatch(r"master(?:\(level=(\d+)\))?", name)
    return f"level {level[1] or TOP_LEVEL}" if level else name


def _sentences(told: Sequence[Telling], mover: int, person: int | None) -> list[str]:
    sentences = []
    for seat, run in groupby(told, lambda one: mover - 1 if one.seat == MOVER else one.seat):
        words = [one.words for one in run]
        sentences += words if seat == NONE else [f"{_title(seat + 1, person)} {listed(words)}"]
    return [f"{sentence}." for sentence in sentences]


@functools.lru_cache(4 * _MOVES_IN_LOG)
def _story(move: Move, events: bytes, mover: int, person: int | None) -> Data:
    seen = np.frombuffer(seen_by(NONE, events), Event.dtype)  # With no drawn card at all.
    told = move._game.scenery.tell(move._code, plain(seen))
    usual = _sentences([one for one in told if not one.stops_play], mover, person)
    news = [_sentences([one], mover, person)[0] for one in told if one.stops_play]
    return {"seat": mover, "text": " ".join(usual), "news": news}


def log_of(
    states: States, moves: Sequence[Move], person: int | None, most: int = _MOVES_IN_LOG
) -> list[Data]:
    """The last of the moves, oldest first."""
    first = max(0, len(moves) - most)
    log, before = [], states[first]
    for number, move in enumerate(moves[first:], first + 1):
        after = states[number]
        story = _story(move, after._events[len(before._events) :], before.seat, person)
        log.append(story | {"number": number, "turn": before.turn})
        before = after
    return [*log[:-1], log[-1] | {"gesture": gesture_of(moves[-1])}] if log else []


def _outcome(state: State, person: int | None) -> str:
    if not state.is_over:
        return ""
    if state.winner is None:
        return "Nobody won: the game could not be finished."
    seats = winners_of(state)
    return "You won!" if person in seats else f"Seat{'s' * (len(seats) > 1)} {listed(seats)} won."


@functools.cache
def _ends_of_gestures(game: Game) -> Data:
    gestures = [gesture for gesture in moves_by_gesture(game) if gesture[0]]
    return {
        "sources": sorted({source for source, _, _ in gestures}),
        "ending_targets": game.scenery.ending_targets,
        "targets": sorted({target for _, _, target in gestures}),
    }


def frame_of(
    state: State, names: Sequence[str], person: int | None, *, seen_from: int | None
) -> Data:
    """With every hand, or with only what the seat `seen_from` may see."""
    scene, _ = scene_of(state if seen_from is None else state.view(seen_from))
    return {
        "game": state._game.name,
        "scene": asdict(scene),
        "players": [
            {
                "title": _title(seat, person),
                "subtitle": f"seat {seat}" if seat == person else _subtitle(name),
            }
            for seat, name in enumerate(names, 1)
        ],
        "person": person,
        "mover": None if state.is_over else state.seat,
        "winners": winners_of(state),
        "turn": state.turn,
        "outcome": _outcome(state, person),
    }


def failure_words(error: HouseRuleError) -> str:
    """What went wrong may name hidden cards, so only the terminal is told."""
    say(str(error))
    return "The house rules failed here. The terminal says in which line. Your games are kept."


def ways_to_move(state: State) -> Data:
    """What the seat to move can click. It all follows from that seat's view."""
    (_, table), ends = scene_of(state.view(state.seat)), _ends_of_gestures(state._game)
    try:
        return {"moves": [_way_to_make(move, table) for move in state.legal_moves()], **ends}
    except HouseRuleError as error:  # The table must still show, to take back or to end the game.
        return {"moves": [], "problem": failure_words(error), **ends}
