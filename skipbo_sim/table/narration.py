"""What has happened in a game, as the table tells its person: move by move, and in short."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np

from skipbo_sim.engine.events import NONE, ROUND_ENDED, Event
from skipbo_sim.native.records import plain
from skipbo_sim.positions.history import seen_by
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.scenes import scene_of
from skipbo_sim.positions.state import State
from skipbo_sim.positions.timeline import Timeline
from skipbo_sim.scenes.scene import HAND
from skipbo_sim.scenes.voice import MOVER, Name, Telling
from skipbo_sim.support.errors import HouseRuleError
from skipbo_sim.support.wording import capital, counted, listed
from skipbo_sim.table.frames import Data, gesture_of, names_for

_MOVES_IN_LOG = 60
_MOST_CARDS_NAMED = 3


class _Step(NamedTuple):
    """One move. Its seat counts from 1."""

    seat: int
    turn: int
    told: tuple[Telling, ...]
    asides: tuple[Telling, ...]  # Those for the person.
    round_ended: int | None


@functools.lru_cache(1024)
def _step(move: Move, before: State, events: bytes, person: int | None) -> _Step:
    reader = person - 1 if person else NONE
    seen = plain(np.frombuffer(seen_by(reader, events), Event.dtype))
    said = move._game.scenery.tell(
        plain(before._fields["table"]), move._code, seen, names_for(person)
    )
    said = [one._replace(seat=before.seat - 1) if one.seat == MOVER else one for one in said]
    return _Step(
        before.seat,
        before.turn,
        tuple(one for one in said if not one.is_aside),
        tuple(one for one in said if one.is_aside and one.seat == reader),
        max((event.amount for event in seen if event.kind == ROUND_ENDED), default=None),
    )


def _backwards(states: Timeline, moves: Sequence[Move], person: int | None) -> Iterator[_Step]:
    after = states[len(moves)]
    for number in reversed(range(len(moves))):
        before = states[number]
        events = after._events[len(before._events) :]
        yield _step(moves[number], State(before._game, before._data), events, person)
        after = before


def _deeds(deeds: Sequence[str]) -> str:
    """Joins phrases, and says a repeated verb once: "played the 3 and the 4"."""
    parts = (deed.partition(" ") for deed in deeds)
    *first, last = (
        f"{verb} {listed([rest for _, _, rest in run])}".rstrip()
        for verb, run in groupby(parts, lambda part: part[0])
    )
    joint = ", and " if any(" and " in deed for deed in (*first, last)) else " and "
    return f"{', '.join(first)}{joint}{last}" if first else last


def _sentences(told: Iterable[Telling], name: Name) -> list[str]:
    sentences = []
    for seat, run in groupby(told, lambda one: NONE if one.is_aside else one.seat):
        words = [one.words for one in run]
        sentences += words if seat == NONE else [f"{capital(name(seat))} {_deeds(words)}"]
    return [f"{sentence}." for sentence in sentences]


def _in_short(told: Sequence[Telling]) -> Iterator[Telling]:
    counts, seen = Counter((one.seat, one.gist) for one in told), Counter[object]()
    for one in told:
        seen[key := (one.seat, one.gist)] += 1
        if one.gist and "{}" in one.gist and counts[key] > 1:
            if seen[key] == 1:
                yield one._replace(words=one.gist.format(counted(counts[key], "card")))
        elif one.gist == "" or (one.gist and seen[key] == counts[key]):
            yield one


def log_of(
    states: Timeline, moves: Sequence[Move], person: int | None, most: int = _MOVES_IN_LOG
) -> list[Data]:
    """The last of the moves, oldest first."""
    name, numbers = names_for(person), range(len(moves), max(0, len(moves) - most), -1)
    log = [
        {
            "seat": step.seat,
            "text": " ".join(_sentences((one for one in step.told if not one.stops_play), name)),
            "news": [_sentences([one], name)[0] for one in step.told if one.stops_play],
            "number": number,
            "turn": step.turn,
        }
        for number, step in zip(numbers, _backwards(states, moves, person), strict=False)
    ]
    return [*log[:0:-1], log[0] | {"gesture": gesture_of(moves[-1])}] if log else []


def _notices(steps: Sequence[_Step], person: int) -> list[str]:
    """`steps` are the latest first. What happened in an earlier round no longer matters."""
    told: list[Telling] = []
    for step in reversed(list(takewhile(lambda step: not step.round_ended, steps))):
        told += step.asides
        told += [one for one in step.told if one.seat == NONE and step.seat == person]
    return _sentences(_in_short(told), names_for(person))


def _turns(steps: Sequence[_Step], name: Name) -> Iterator[Data]:
    for (_, seat), turn in groupby(steps, lambda step: (step.turn, step.seat)):
        told = list(_in_short([one for step in turn for one in step.told]))
        # What befell the table or another player comes after all that the mover did.
        told.sort(key=lambda one: one.seat != seat - 1 or one.stops_play)
        yield {"seat": seat, "text": " ".join(_sentences(told, name))}


def _welcome(state: State) -> list[str]:
    scenery, (scene, table) = state._game.scenery, scene_of(state.view(state.seat))
    lines = list(scenery.welcome(table))
    with suppress(HouseRuleError):  # The frame says so in its own place.
        gestures = [scenery.gesture(move._code) for move in state.legal_moves()]
        no_plays = *scenery.ending_targets, HAND, ""
        cards = {
            f"the {one.card.name}": None
            for one in gestures
            if one.card and one.target not in no_plays
        }
        if len(cards) > _MOST_CARDS_NAMED:
            lines.append("The marked cards can be played right now.")
        elif cards:
            lines.append(f"Right now you can play {listed(list(cards), 'or')}.")
        elif not scene.shortcut:
            lines.append("Right now none of your cards fits a pile.")
    return lines


def story_of(states: Timeline, moves: Sequence[Move], person: int | None) -> Data:
    """All that a frame tells of the moves that led to it."""
    story: Data = {"log": log_of(states, moves, person)}
    if person is None:
        return story | {"notices": [], "since": [], "welcome": [], "round_ended": None}
    state = states[len(moves)]
    this_turn, others, last_turn = list[_Step](), list[_Step](), list[_Step]()
    for step in _backwards(states, moves, person):
        if step.seat != person:
            others.append(step)
        elif step.turn == state.turn:
            this_turn.append(step)
        else:
            last_turn.append(step)
            break
    unread = this_turn[:1] or [*others, *last_turn]  # From the person's last move on.
    is_first_turn = state.seat == person and not (last_turn or state.is_over)
    return story | {
        "notices": _notices(unread, person),
        "since": list(_turns(others[::-1], names_for(person))),
        "welcome": _welcome(state) if is_first_turn else [],
        "round_ended": next((step.round_ended for step in unread if step.round_ended), None),
    }
