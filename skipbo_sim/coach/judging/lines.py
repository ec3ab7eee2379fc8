"""How a turn would go on after a move."""

import functools
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.sure_wins import winning_line
from skipbo_sim.coach.tutoring.reasons import HEADLINE, Fact, Facts, drawback
from skipbo_sim.coach.tutoring.tutor import Line, tutor_of
from skipbo_sim.engine.events import DREW, ROUND_ENDED, TURN_BEGAN, TURNED_UP
from skipbo_sim.engine.referee import HOUSE_KINDS
from skipbo_sim.native.records import editable
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, View, events_of, sampled_world, winners_of
from skipbo_sim.support.errors import IllegalMoveError

ENDS_A_LINE = frozenset({DREW, TURNED_UP, TURN_BEGAN, ROUND_ENDED})
_CHANGES_A_HAND = {"house_draw_cards", "house_swap_card"}
_ENDINGS = 24  # Sampled games, for a line whose end depends on luck.
_AS_GOOD = 0.002  # A smaller gap between two chances of winning counts as none.
_Chooser = Callable[[Line], Move]  # (the line so far): the next move.


def world_of(view: View, seed: int = 0) -> State:
    """A game to try moves in. It depends on the view alone, and is the same each time."""
    game = view._game
    world = editable(game.engine.state, sampled_world(view, seed)._data)
    tutor_of(game).steady(world)
    return State(game, world.tobytes())


def round_winner(state: State) -> int | None:
    """The seat that has just won a round, by the state's events."""
    events = events_of(state)
    return next(iter((events["seat"][events["kind"] == ROUND_ENDED] + 1).tolist()), None)


def _by_house_rules(line: Line) -> set[str]:
    """The names of the events that house rules caused after the line's last move."""
    return {line.views[0]._game.events[kind] for kind in line.kinds if kind >= HOUSE_KINDS}


def _growing(view: View, move: Move, choose: _Chooser, seed: int) -> Iterator[Line]:
    """The line after each of its moves, in one sampled game."""
    world, moves, views = world_of(view, seed), list[Move](), [view]
    surprises, has_luck = tutor_of(view._game).surprises, False
    while True:
        world = State(world._game, world._data).apply(move)
        moves, views = [*moves, move], [*views, world.view(view.seat)]
        events, winner = events_of(world), round_winner(world)
        shows_nothing = (events["kind"] == TURNED_UP) & (events["amount"] == 0)  # An empty stock.
        kinds = frozenset(events["kind"][~shows_nothing].tolist())
        wins = view.seat in (winners_of(world) if winner is None else [winner])
        has_luck |= not kinds.isdisjoint(surprises)
        yield (line := Line(moves, views, kinds, wins, has_luck))
        if world.is_over or kinds & ENDS_A_LINE or _by_house_rules(line) & _CHANGES_A_HAND:
            return
        move = choose(line)


def wins_by_a_house_rule(view: View, move: Move) -> bool:
    """Whether the move ends the game with a win by a house rule, in every sampled game."""
    lines = (next(_growing(view, move, _as_in([]), seed)) for seed in range(_ENDINGS))
    return all(line.wins and "house_end_game" in _by_house_rules(line) for line in lines)


def _as_in(moves: Sequence[Move], then: _Chooser | None = None) -> _Chooser:
    def choose(line: Line) -> Move:
        made = len(line.moves)
        return then(line) if then and made >= len(moves) else moves[made]

    return choose


def _through(view: View, moves: Sequence[Move]) -> Line:
    return [*islice(_growing(view, moves[0], _as_in(moves), 0), len(moves))][-1]


def _endings(line: Line, choose: _Chooser) -> list[Line]:
    start = line.views[0], line.moves[0], _as_in(line.moves, choose)
    return [[*_growing(*start, seed)][-1] for seed in range(_ENDINGS)]


def played_on(view: View, move: Move, choose: _Chooser) -> Line:
    """The move, and those that `choose` makes after it, as far as they can be planned."""
    lines = _growing(view, move, choose, 0)
    line = next(lines)
    for longer in lines:
        if tutor_of(view._game).hangs_on_luck(line, longer.moves[-1]):
            return replace(line, sample=functools.cache(functools.partial(_endings, line, choose)))
        line = longer
    return line


def follow(view: View, move: Move, judge: Judge) -> Line:
    """The move, and the rest of the turn that gives it its chance."""
    chance, chosen = judge.chance(view, move), dict[bytes, Move]()
    if (winning := winning_line(view, move)) and winning.is_sure:
        line = _through(view, winning.moves)
        return replace(line, wins=chance > 0, is_sure=chance == 1, loses=chance == 0)

    def choose(line: Line) -> Move:
        now = line.views[-1]
        if (key := now._table + now._hand) not in chosen:
            own = judge.move(now)
            # In play it passes over some moves, and leaves some positions to a simpler bot.
            falls_short = not line.has_luck and judge.chance(now, own) < chance - _AS_GOOD
            chosen[key] = next(iter(judge.ranked(now))) if falls_short else own
        return chosen[key]

    return played_on(view, move, choose)


def outcome_of(line: Line) -> Hashable:
    """Equal for lines from one position that come to the same. One win is as good as another."""
    return "wins" if line.wins else repr(tutor_of(line.views[0]._game).outcome(line))


def ends_alike(line: Line, moves: Sequence[Move]) -> bool:
    """Whether these moves can be made in its place, and come to the same."""
    try:
        return outcome_of(_through(line.views[0], moves)) == outcome_of(line)
    except IllegalMoveError:
        return False


def facts_of(line: Line) -> Facts:
    """A game's own facts may be false of a line that a house rule cut short."""
    if line.loses:
        return {"end": drawback(-10 * HEADLINE, "ends the round, which loses the game")}
    done = _by_house_rules(line)
    if "house_end_game" in done:
        if line.wins:
            return {"end": Fact(10 * HEADLINE, "wins the game by a house rule")}
        return {"end": drawback(-10 * HEADLINE, "ends the game by a house rule")}
    if done & _CHANGES_A_HAND and not line.kinds & {TURN_BEGAN, ROUND_ENDED}:
        return {"house": Fact(0, "makes a house rule hand out cards")}
    return tutor_of(line.views[0]._game).facts(line)
