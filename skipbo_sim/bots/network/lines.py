"""The search for the best line of moves within the mover's turn.

A line ends with the turn, or where a hidden card would come up. The most promising line that can
go on is always the next to be extended, until none can catch up with the best that has ended.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from skipbo_sim.bots.network.lookahead import list_moves, lookahead, make, value_of_trial
from skipbo_sim.bots.network.model import BasePosition, Model
from skipbo_sim.bots.network.transpositions import Reached, is_new
from skipbo_sim.bots.network.values import CERTAIN, VALUE_SCALE
from skipbo_sim.engine.contract import GOES_ON
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record, layout

MAX_DEPTH = 8
_MOST_NODES = 6 + 2 * MAX_DEPTH**2
_MOST_BRANCHES, _LONGEST_PLAN = 64, 16
_THE_ENDINGS = 0  # As a branch's move: all those that end the turn there.


class Choice(Record):
    """The line that is preferred so far."""

    first: int  # Its first move.
    value: int
    highest: int  # Of all lines. It is `value` too, unless lines are misjudged.
    seems: int  # `value` plus the error that it was judged with.
    # To see what other moves lead to, training misjudges each line by up to so much.
    error: int
    stream: Stream
    is_value_wanted: bool  # If not, a move that has no rival is made without valuing it.


class _Step(Record):
    key: int  # Of the position that it is made in.
    move: int


class Plan(Record):
    """The rest of the chosen line, last move first. It is followed without a new search."""

    value: int
    count: int
    steps: Annotated[ArrayOf[_Step], _LONGEST_PLAN]


class _Branch(Record):
    """A move from a node, which is a position whose moves have been tried."""

    hope: int  # The most that a line through it is expected to be worth.
    key: int  # Of where it leads. For _THE_ENDINGS, the one of them that was valued.
    node: Int32
    move: Int32


class Search(NamedTuple):
    # (space, depth, choice, plan): improve on the choice, and if that works, write the plan.
    search: Callable[[Any, int, Choice, Plan], None]
    # (space, move, depth): the value of the best line that starts with the move.
    through: Callable[[Any, int, int], int]
    # (space, choice, plan): choose the plan's next move, if things have gone as planned.
    follows: Callable[[Any, Choice, Plan], bool]


@inlined
def nothing_chosen(choice: Choice) -> None:
    clear_record(choice)
    choice.value = choice.highest = choice.seems = -CERTAIN
    choice.is_value_wanted = True


@inlined
def prefers(choice: Choice, value: int) -> bool:
    """Whether a line of this value is the best so far. If so, the caller sets `choice.first`."""
    choice.highest = max(choice.highest, value)
    seems = value + below(choice.stream, choice.error) if choice.error else value
    if seems <= choice.seems:
        return False
    choice.value, choice.seems = value, seems
    return True


@inlined
def _all_of_them(position: BasePosition, moves: Any, count: int) -> int:
    return count


@inlined
def _has_ended(position: BasePosition) -> bool:
    return position.outcome != GOES_ON or position.wins_by_chance > 0


@inlined
def _most_nodes(depth: int) -> int:
    return 6 + 2 * depth * depth


@inlined
def _set(branch: _Branch, hope: int, key: int, node: int, move: int) -> None:
    branch.hope, branch.key, branch.node, branch.move = hope, key, node, move


@inlined
def _leave_open(tree: Any, hope: int, key: int, node: int, move: int) -> None:
    """Keep a branch to extend later. If there is no room, the least promising one is dropped."""
    place = tree.open_count
    if place == _MOST_BRANCHES:
        place = 0
        for other in range(1, _MOST_BRANCHES):
            if tree.open[other].hope < tree.open[place].hope:
                place = other
        if tree.open[place].hope >= hope:
            return
    _set(tree.open[place], hope, key, node, move)
    tree.open_count = max(tree.open_count, place + 1)


@inlined
def _take_most_promising(tree: Any, branch: _Branch) -> None:
    best = 0
    for place in range(1, tree.open_count):
        if tree.open[place].hope > tree.open[best].hope:
            best = place
    tree.open_count -= 1
    copy_record(branch, tree.open[best])
    copy_record(tree.open[best], tree.open[tree.open_count])


@inlined
def _write_plan(tree: Any, choice: Choice, plan: Plan) -> None:
    node, move = int64(tree.end.node), int64(tree.end.move)
    plan.value, plan.count = choice.value, 0
    while node:
        plan.count %= _LONGEST_PLAN  # Of a longer line, only the start is kept.
        plan.steps[plan.count].key, plan.steps[plan.count].move = tree.ways[node].key, move
        plan.count += 1
        node, move = int64(tree.ways[node].node), int64(tree.ways[node].move)
    choice.first = move


@functools.cache
def search_for(model: Model) -> Search:
    after, key_of, take_back = lookahead(model).after, model.key_of, model.take_back or copy_record
    is_worth_trying, is_ending = model.is_worth_trying, model.is_ending
    likely_ending, keep_promising = model.likely_ending, model.keep_promising or _all_of_them
    far_behind = int(model.far_behind * VALUE_SCALE)
    endings_far_behind = int(model.endings_far_behind * VALUE_SCALE)
    tree_layout = layout(
        reached=Reached, end=_Branch, open_count=int, open=(_Branch, _MOST_BRANCHES),
        ways=(_Branch, _MOST_NODES), nodes=(model.position, _MOST_NODES),
    )  # fmt: skip

    @inlined
    def list_worth_trying(space: Any, position: Any, depth: int) -> int:
        moves, count = space.of_line.moves, 0
        for place in range(list_moves(space, position, space.of_line)):
            move = int64(moves[place])
            moves[count] = move
            count += is_worth_trying(position, move) or position.tries_all
        if depth > 1 or position.tries_all:
            return count
        return keep_promising(position, moves, count) or count

    @inlined
    def weigh(tree: Any, choice: Choice, value: int, node: int, move: int) -> None:
        if prefers(choice, value):
            _set(tree.end, value, 0, node, move)

    @inlined
    def try_move(space: Any, position: Any, move: int) -> None:
        take_back(space.trial, position)
        make(space, space.trial, move)

    @inlined
    def extend(space: Any, tree: Any, node: int, count: int, depth: int, choice: Choice) -> None:
        """The endings differ little, so one of them stands for all until they look promising."""
        position, endings, ending, likely = tree.nodes[node], 0, 0, 0
        margin, is_forced = (depth - 1) * far_behind, count == 1 and node + 1 < _most_nodes(depth)
        copy_record(space.trial, position)
        for listed in space.of_line.moves[:count]:
            move = int64(listed)
            if is_ending(move):
                likely = likely if endings else likely_ending(position)
                endings, ending = endings + 1, move if move == likely or not endings else ending
                continue
            try_move(space, position, move)
            key = key_of(space.trial, space.turn_key)
            if node and not is_new(tree.reached, key):
                continue
            if is_forced and not _has_ended(space.trial):  # Then it needs no value of its own.
                _leave_open(tree, tree.ways[node].hope, key, node, move)
                continue
            value = value_of_trial(space)
            if _has_ended(space.trial):
                weigh(tree, choice, value, node, move)
            elif value + margin > choice.highest:
                _leave_open(tree, value + margin, key, node, move)
        if endings:
            try_move(space, position, ending)
            value = value_of_trial(space)
            weigh(tree, choice, value, node, ending)
            if endings > 1:
                _leave_open(tree, value + depth * endings_far_behind, ending, node, _THE_ENDINGS)

    @inlined
    def try_endings(space: Any, tree: Any, branch: _Branch, choice: Choice) -> None:
        position, tried = tree.nodes[branch.node], branch.key
        copy_record(space.trial, position)
        for listed in space.of_line.moves[: list_worth_trying(space, position, MAX_DEPTH)]:
            if is_ending(int64(listed)) and listed != tried:
                try_move(space, position, int64(listed))
                weigh(tree, choice, value_of_trial(space), int64(branch.node), int64(listed))

    @compiled
    def search_from(space: Any, start: Any, depth: int, choice: Choice, plan: Plan) -> None:
        tree, branch = scratch(tree_layout), scratch(_Branch)
        tree.open_count, tree.end.move, nodes, is_grown = 0, 0, 1, True
        copy_record(tree.nodes[0], start)
        tree.ways[0].hope = CERTAIN
        while True:
            if is_grown:
                count = list_worth_trying(space, tree.nodes[nodes - 1], depth)
                if count == nodes == 1 and not choice.is_value_wanted:
                    choice.first, plan.count = space.of_line.moves[0], 0
                    return
                extend(space, tree, nodes - 1, count, depth, choice)
            if not tree.open_count:
                break
            _take_most_promising(tree, branch)
            if branch.hope <= choice.highest:
                break
            is_grown = branch.move != _THE_ENDINGS and nodes < _most_nodes(depth)
            if is_grown:
                if nodes == 1:  # Only lines of two moves or more can meet.
                    clear_record(tree.reached)
                copy_record(tree.ways[nodes], branch)
                copy_record(tree.nodes[nodes], tree.nodes[branch.node])
                make(space, tree.nodes[nodes], branch.move)
                nodes += 1
            elif branch.move == _THE_ENDINGS:
                try_endings(space, tree, branch, choice)
            else:
                value = branch.hope - (depth - 1) * far_behind
                weigh(tree, choice, value, int64(branch.node), int64(branch.move))
        if tree.end.move:
            _write_plan(tree, choice, plan)

    @inlined
    def search(space: Any, depth: int, choice: Choice, plan: Plan) -> None:
        search_from(space, space.start, depth, choice, plan)

    @inlined
    def through(space: Any, move: int, depth: int) -> int:
        value, choice = after(space, move), scratch(Choice)
        if _has_ended(space.trial):
            return value
        nothing_chosen(choice)
        search_from(space, space.trial, depth, choice, scratch(Plan))
        return choice.value

    @inlined
    def follows(space: Any, choice: Choice, plan: Plan) -> bool:
        if not plan.count or plan.steps[plan.count - 1].key != key_of(space.start, space.turn_key):
            plan.count = 0
            return False
        plan.count -= 1
        choice.first, choice.value, choice.highest = (
            plan.steps[plan.count].move,
            plan.value,
            plan.value,
        )
        return True

    return Search(search, through, follows)
