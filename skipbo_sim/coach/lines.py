"""How a turn would go on after a move."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.reasons import HEADLINE, Fact, Facts
from skipbo_sim.coach.tutor import Line, tutor_of
from skipbo_sim.engine.events import DREW, ROUND_ENDED, TURN_BEGAN, TURNED_UP
from skipbo_sim.engine.referee import HOUSE_KINDS
from skipbo_sim.native.records import editable
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, View, events_of, winners_of
from skipbo_sim.positions.steps import steps_of

ENDS_A_LINE = frozenset({DREW, TURNED_UP, TURN_BEGAN, ROUND_ENDED})
_ENDINGS = 24


def world_of(view: View, seed: int = 0) -> State:
    """A game to try moves in. It depends on the view alone, and is the same each time."""
    game = view._game
    made_up = steps_of(game.engine).imagine(view._table, view._hand, view.seat - 1, b"", seed)
    world = editable(game.engine.state, made_up)
    tutor_of(game).steady(world)
    return State(game, world.tobytes())


def round_winner(state: State) -> int | None:
    """The seat that has just won a round, by the state's events."""
    events = events_of(state)
    return next(iter((events["seat"][events["kind"] == ROUND_ENDED] + 1).tolist()), None)


def _growing(view: View, move: Move, judge: Judge, seed: int) -> Iterator[Line]:
    """The line after each of its moves, in one made-up game."""
    world, moves, views = world_of(view, seed), list[Move](), [view]
    while True:
        world = State(world._game, world._data).apply(move)
        moves, views = [*moves, move], [*views, world.view(view.seat)]
        kinds, winner = frozenset(events_of(world)["kind"].tolist()), round_winner(world)
        yield Line(
            moves, views, kinds, view.seat in (winners_of(world) if winner is None else [winner])
        )
        if world.is_over or kinds & ENDS_A_LINE:
            return
        move = judge.move(views[-1])


def follow(view: View, move: Move, judge: Judge) -> Line:
    """The move, and those that the judge would make after it."""
    lines = list(_growing(view, move, judge, 0))
    for line, longer in pairwise(lines):
        if tutor_of(view._game).hangs_on_luck(line, longer.moves[-1]):
            others = ([*_growing(view, move, judge, seed)][-1] for seed in range(1, _ENDINGS))
            return replace(line, endings=[lines[-1], *others])
    return lines[-1]


def chance_with(view: View, move: Move, judge: Judge) -> float:
    """The judge's, unless it is sure of a win: it counts on average luck within the turn."""
    chance = judge.chance(view, move)
    endings = follow(view, move, judge).endings if chance == 1 else []
    return fmean(judge.chance(*one.steps()[-1]) for one in endings) if endings else chance


def facts_of(line: Line) -> Facts:
    """A game's own facts may be false of a line that a house rule cut short."""
    game = line.views[0]._game
    done = {game.events[kind] for kind in line.kinds if kind >= HOUSE_KINDS}
    if "house_end_game" in done:
        verb, worth = ("wins", 10 * HEADLINE) if line.wins else ("ends", -10 * HEADLINE)
        return {"end": Fact(f"{verb} the game by a house rule", worth)}
    if "house_draw_cards" in done and not line.kinds & {TURN_BEGAN, ROUND_ENDED}:
        return {"house": Fact("makes a house rule hand out cards", 0)}
    return tutor_of(game).facts(line)
