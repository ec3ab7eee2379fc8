"""One moment of a game as plain data, for a page to draw."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain, groupby
from typing import Any

import numpy as np

from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State, winners_of
from skipbo_sim.scenes.voice import Name
from skipbo_sim.support.errors import HouseRuleError
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import capital, listed
from skipbo_sim.table.refusals import moves_by_gesture
from skipbo_sim.table.rules_box import rules_box

Data = dict[str, Any]


def gesture_of(move: Move) -> Data:
    source, card, target = move._game.scenery.gesture(move._code)
    return {"move": str(move), "source": source, "card": card and asdict(card), "target": target}


def _ways_to_make(move: Move, table: Any, hand: Any) -> list[Data]:
    label, ways = move._game.scenery.choices(table, hand, move._code)
    return [gesture_of(move) | {"label": label, "choices": list(map(asdict, way))} for way in ways]


def _in_order(ways: Iterable[Data]) -> list[Data]:
    """The page offers the answers to a question in the order in which it meets them."""
    return [
        way
        for _, alike in groupby(ways, lambda way: (way["source"], way["card"], way["target"]))
        for way in sorted(alike, key=lambda way: [choice["rank"] for choice in way["choices"]])
    ]


def names_for(person: int | None) -> Name:
    return lambda seat: "you" if seat + 1 == person else f"seat {seat + 1}"


def _subtitle(name: str) -> str:
    level = re.fullmatch(r"master(?:\(level=(\d+)\))?", name)
    return f"level {level[1] or TOP_LEVEL}" if level else name


def _outcome(state: State, person: int | None) -> str:
    if not state.is_over:
        return ""
    if state.winner is None:
        return "Nobody won."
    seats = winners_of(state)
    if person in seats:
        return "You and your partner won!" if seats[1:] else "You won!"
    return f"Seat{'s' * (len(seats) > 1)} {listed(seats)} won."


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
    position = state if seen_from is None else state.view(seen_from)
    game, (scene, table), name = state._game, scene_of(position), names_for(person)
    events = np.frombuffer(position._events or b"", Event.dtype)
    sheet = game.scenery.sheet(table, events, name, person and person - 1)
    players = [
        {
            "title": capital(name(seat - 1)),
            "subtitle": f"seat {seat}" if seat == person else _subtitle(bot),
            "partner": area.partner,
        }
        for seat, (bot, area) in enumerate(zip(names, scene.seats, strict=True), 1)
    ]
    for player in players:
        if person and player["partner"] == person:
            player["subtitle"] = ", ".join(filter(None, ["your partner", str(player["subtitle"])]))
    return {
        "game": game.name,
        "scene": asdict(scene),
        "players": players,
        "sheet": sheet and asdict(sheet),
        "rules": rules_box(game, game.rules_of(state._fields["table"]), state.players),
        "person": person,
        "mover": None if state.is_over else state.seat,
        "winners": winners_of(state),
        "turn": state.turn,
        "outcome": _outcome(state, person),
        "outcome_details": game.scenery.ending(table, events, name) if state.is_over else [],
    }


def failure_words(error: HouseRuleError) -> str:
    """What went wrong may name hidden cards, so only the terminal is told."""
    say(str(error))
    return "The house rules failed here. The terminal says in which line. Your games are kept."


def ways_to_move(state: State) -> Data:
    """What the seat to move can click. It all follows from that seat's view."""
    (table, hands), ends = state.view(state.seat)._what_shows(), _ends_of_gestures(state._game)
    try:
        ways = (_ways_to_make(move, table, hands[state.seat - 1]) for move in state.legal_moves())
        return {"moves": _in_order(chain.from_iterable(ways)), **ends}
    except HouseRuleError as error:  # The table must still show, to take back or to end the game.
        return {"moves": [], "problem": failure_words(error), **ends}
