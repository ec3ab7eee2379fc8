"""How a turn would go on after a move."""

from skipbo_sim.engine.events import DREW, ROUND_ENDED, TURN_BEGAN, TURNED_UP
from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.state import State, events_of
from skipbo_sim.engine.positions.steps import steps_of
from skipbo_sim.engine.positions.view import View
from skipbo_sim.lab.coach.judge import Judge
from skipbo_sim.lab.coach.tutor import Line, tutor_of
from skipbo_sim.native.records import editable

ENDS_A_LINE = frozenset({DREW, TURNED_UP, TURN_BEGAN, ROUND_ENDED})


def world_of(view: View) -> State:
    """A game to try moves in. It depends on the view alone, and is the same each time."""
    game = view._game
    made_up = steps_of(game.engine).imagine(view._table, view._hand, view.seat - 1, b"", 0)
    world = editable(game.engine.state, made_up)
    tutor_of(game).steady(world)
    return State(game, world.tobytes())


def follow(view: View, move: Move, judge: Judge) -> Line:
    """The move, and those that the judge would make after it."""
    tutor, world, moves, views = tutor_of(view._game), world_of(view), list[Move](), [view]
    while True:
        world = State(world._game, world._data).apply(move)
        events, moves, views = events_of(world), [*moves, move], [*views, world.view(view.seat)]
        round_winners = events["seat"][events["kind"] == ROUND_ENDED][:1] + 1
        wins = view.seat in (round_winners if len(round_winners) else [world.winner])
        line = Line(moves, views, frozenset(events["kind"].tolist()), wins)
        if world.is_over or line.kinds & ENDS_A_LINE:
            return line
        move = judge.move(views[-1])
        if tutor.hangs_on_luck(line, move):
            return line
