"""A game looked back on: the chance of winning, the costliest decisions, and luck against play."""

from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.lines import facts_of, follow
from skipbo_sim.coach.reasons import for_a_mistake
from skipbo_sim.coach.review import tables
from skipbo_sim.coach.review.account import Account, Mistake, Stroke, account_of
from skipbo_sim.coach.saved import MAX_BYTES, SavedGame, of_run, read_saved
from skipbo_sim.coach.tutor import phrase, sentences_for, steps_in, tutor_of
from skipbo_sim.coach.users_rules import check_same_rules, given_rules
from skipbo_sim.engine.events import DREW, ROUND_BEGAN, ROUND_ENDED, TURNED_UP
from skipbo_sim.engine.referee import HOUSE_KINDS
from skipbo_sim.findings.collection import Findings
from skipbo_sim.findings.finding import Finding
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.native.records import plain
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, events_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.files import user_path
from skipbo_sim.support.options import whole_number
from skipbo_sim.support.wording import listed

_MOST_MISTAKES = 5
_LEAST_COST = 0.005  # A network's chances are too rough to blame anybody for less.


@dataclass(frozen=True, repr=False, eq=False)
class Review(Findings):
    """For one seat: start + luck + play + others_play + unexplained = result."""

    seat: int
    chances: tuple[float, ...]  # Of winning: after the deal, and after each move.
    mistakes: tuple[Mistake, ...]  # The costliest first.
    start: float  # The chance before the deal.
    luck: float
    play: float  # Minus all that the seat's decisions cost.
    others_play: float
    unexplained: float
    result: float  # 1 or 0, or the last chance if the game is still going on.
    peeked: bool
    _findings: dict[str, Finding]

    @property
    def tables(self) -> list[str]:
        return list(self._findings)

    def _finding(self, name: str) -> Finding:
        return self._findings[known_name("table", name, self._findings)]

    @property
    def _headlines(self) -> list[Finding]:
        whole = tables.in_whole_points
        return [whole(self.finding("luck")), self.finding("mistakes"), whole(self.finding())]

    def __repr__(self) -> str:
        luck, mistakes, chances = self._headlines
        return "\n\n\n".join([str(luck), tables.as_paragraphs(mistakes), str(chances)])


def _mistake(state: State, index: int, played: Move, account: Account, judge: Judge) -> Mistake:
    view, better = state.view(state.seat), account.better[index]
    lines = follow(view, played, judge), follow(view, better, judge)
    made, best = map(facts_of, lines)
    return Mistake(
        index=index,
        turn=state.turn,
        played=played,
        better=better,
        played_words=phrase(view, played),
        better_words=phrase(view, better),
        better_turn=steps_in(lines[1]),
        better_turn_words=sentences_for(lines[1]),
        cost=float(account.costs[index]),
        reason=for_a_mistake(made, best, goes_on=len(lines[0].moves) > 1),
    )


def _what_came_up(after: State, seat: int) -> str:
    tutor, events = tutor_of(after._game), plain(events_of(after))
    by_kind = {event.kind: event for event in events}

    def who(event: Any) -> str:
        return "you" if event.seat + 1 == seat else f"seat {event.seat + 1}"

    if ROUND_ENDED in by_kind:
        dealing = [f"the deal of round {e.amount}" for e in events if e.kind == ROUND_BEGAN]
        return listed([f"the scores of round {by_kind[ROUND_ENDED].amount}", *dealing[-1:]])
    told = [f"{who(e)} {tutor.surprises[e.kind](e)}" for e in events if e.kind in tutor.surprises]
    top, draw = by_kind.get(TURNED_UP), by_kind.get(DREW)
    if top and top.amount:
        told.append(f"{who(top)} turned up the {tutor.card(top.card)}")
    if draw:
        drawn = [tutor.card(e.card) for e in events if (e.kind, e.seat) == (DREW, draw.seat)]
        told.append(f"{who(draw)} drew {listed(drawn)}")
    if any(kind >= HOUSE_KINDS for kind in by_kind):
        told.append("a house rule took effect")
    owner = "you" if after.seat == seat else f"seat {after.seat}"
    return listed(told) if told else f"the hand that {owner} held"


def _strokes(states: list[State], account: Account, seat: int) -> list[Stroke]:
    luck = account.luck[:, seat - 1]
    return [
        Stroke(at, float(luck[at]), _what_came_up(states[at], seat) if at else "the deal")
        for at, sign in ((int(luck.argmax()), 1), (int(luck.argmin()), -1))
        if sign * luck[at] >= _LEAST_COST
    ]


def review_of(saved: SavedGame, seat: int | None = None, judge: object = "master") -> Review:
    """By default for the person's seat, or else seat 1. Its chances reflect everybody's hands."""
    seat = whole_number("seat", (saved.seat or 1) if seat is None else seat, 1, len(saved.names))
    states = list(saved.states().without_history())
    asked = Judge(states[0].view(seat), judge)
    account, at = account_of(saved, states, asked), seat - 1
    costs = -account.play[:, at]
    costliest = np.argsort(-costs, kind="stable")[:_MOST_MISTAKES].tolist()
    mistakes = tuple(
        _mistake(states[index], index, saved.moves[index], account, asked)
        for index in costliest
        if costs[index] >= _LEAST_COST
    )
    strokes = _strokes(states, account, seat)
    return Review(
        seat=seat,
        chances=tuple(account.chances[:, at].tolist()),
        mistakes=mistakes,
        start=float(account.start[at]),
        luck=float(account.luck[:, at].sum()),
        play=float(account.play[:, at].sum()),
        others_play=float(account.others_play[:, at].sum()),
        unexplained=float(account.unexplained[at]),
        result=float(account.chances[-1, at]),
        peeked=saved.peeked,
        _findings=tables.findings(saved, states, account, seat, asked.name, mistakes, strokes),
    )


def _saved_game(source: Any, game: int | None, house_rules: HouseRules | None) -> SavedGame:
    is_path = isinstance(source, str | PathLike)
    is_run = isinstance(getattr(source, "_stored", None), StoredRun)
    if is_run or (is_path and user_path(source).is_dir()):
        if game is None:
            raise InputError("Say which game of the run, counted from 0, as in: review DIR 0")
        return of_run(source, game, house_rules)
    if not is_path:
        raise InputError(f"A review is of a saved game's file or of a run, not {shown(source)}.")
    try:
        with user_path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Can't read the saved game or run {source}: {error.strerror}.") from None
    if game is not None:
        raise InputError("A game's number goes with a run's folder only. Leave it out.")
    saved = read_saved(data, house_rules)
    check_same_rules(saved.game.house_rules, house_rules)
    return saved


def review(
    source: Any,
    game: int | None = None,
    *,
    seat: int | None = None,
    judge: Any = "master",
    house_rules: Any = None,
) -> Review:
    """One player's chance of winning over time, costliest decisions, and luck against play.

    `source` is a file that `skipbo-sim play` saved, or a run or its folder with the number of a
    `game`. `seat` is by default the person's, or else 1. `judge` is "master" or a trained folder.
    A saved game that was played by `house_rules` needs them again.
    """
    return review_of(_saved_game(source, game, given_rules(house_rules)), seat, judge)
