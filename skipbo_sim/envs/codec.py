"""From a position to an observation and a mask, and from actions back to a move.

A move is chosen by narrowing down the engine's own list of legal moves, one action at a time, and
the mask has the next action of each move that is left. So every legal move can be reached, and no
action leads to a dead end.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

from skipbo_sim.engine.contract import HOUSE_MEMORY, BaseTable
from skipbo_sim.engine.game import Game
from skipbo_sim.games.shared.encoding import Encoding, Number, Numbers, seat_from
from skipbo_sim.native.jit import ArrayType, compiled, entry, inlined
from skipbo_sim.native.memory import clear_record
from skipbo_sim.native.records import ArrayOf, Int32, Record, blank, layout
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError, shown
from skipbo_sim.support.options import Settings

WAIT = 0  # The only action of a seat that has no move to make.
_SPLIT_AT = 10_000  # A float32 can't tell all remembered numbers apart, so each takes two.
_codecs: dict[tuple[Game, Encoding], "Codec"] = {}


class Choice(Record):
    """A move that is being chosen. The real record has room for a game's most legal moves."""

    taken: Int32  # How many actions so far.
    count: Int32
    moves: Annotated[ArrayOf[Int32], 0]  # The legal ones that begin with those actions.


class Seen(NamedTuple):
    observation: Array
    mask: Array


@inlined
def _all_go_on_alike(choice: Choice, paths: Array) -> bool:
    first = paths[choice.moves[0], choice.taken]
    for nth in range(1, choice.count):  # noqa: SIM110 (numba takes no generator)
        if paths[choice.moves[nth], choice.taken] != first:
            return False
    return True


@inlined
def narrow(choice: Choice, paths: Array, action: int) -> None:
    """Keep the moves that go on with `action`. One is left once it is decided, none if illegal."""
    kept = 0
    for nth in range(choice.count):
        move = choice.moves[nth]
        choice.moves[kept] = move
        kept += paths[move, choice.taken] == action
    choice.count = kept
    choice.taken += 1
    while kept > 1 and _all_go_on_alike(choice, paths):
        choice.taken += 1


class Codec:
    """A game's encoding, ready for use. `paths[move]` has the actions that make a move."""

    def __init__(self, game: Game, own: Encoding, rules: Settings | None) -> None:
        self.game, self._rules, seats = game, rules, game.engine.max_seats
        self.action_names = ("wait", *own.actions)
        self.paths = _paths(game, own, self.action_names)
        self.choice = layout(taken=Int32, count=Int32, moves=(Int32, game.engine.max_moves))
        self.observation = layout(
            **{name: own.observation[name] for name in own.observation.names or ()},
            seated=Annotated[Numbers, seats],
            to_move=Annotated[Numbers, seats],
            turn=Number,
            chosen=Annotated[Numbers, len(self.action_names)],
            **{name: own.details[name] for name in own.details.names or ()},
            seat=Annotated[Numbers, seats],
            remembered=Annotated[Numbers, HOUSE_MEMORY, 2],
        )
        self.size = self.observation.itemsize // np.float32().itemsize
        self.begin, self.show = _beginning(game.engine.list_moves), _showing(own)
        self.is_dead = own.is_dead

    def __reduce__(self) -> tuple[Callable[..., "Codec"], tuple[Game, Settings | None]]:
        return codec_of, (self.game, self._rules)

    def look(self, view: View, choice: Array, action: int = WAIT) -> Seen:
        """What the seat sees after `action`, which narrows `choice`. WAIT begins the choice."""
        seen = Seen(np.empty(self.size, np.float32), np.empty(len(self.action_names), bool))
        table, hand = np.frombuffer(view._table, np.uint8), np.frombuffer(view._hand, np.uint8)
        self._look(table, hand, view.seat - 1, choice, self.paths, action, *seen)
        return seen

    def new_choice(self) -> Array:
        return blank(self.choice)

    def illegal(self, action: int, mask: Array, where: str = "") -> IllegalMoveError:
        names = self.action_names
        named = f" ({names[action]})" if 0 <= action < len(names) else ""
        allowed = ", ".join(f"{one} ({names[one]})" for one in np.flatnonzero(mask))
        return IllegalMoveError(
            f"Action {shown(action)}{named} is illegal{where}. The mask allows: {allowed}."
        )

    @functools.cached_property
    def _look(self) -> Callable[..., int]:
        begin, show, engine = self.begin, self.show, self.game.engine

        def look(
            table: BaseTable, hand: Any, seat: int, choice: Choice, paths: Array, action: int,
            observation: Any, mask: Array,
        ) -> int:  # fmt: skip
            if action == WAIT:
                begin(table, hand, seat, choice)
            else:
                narrow(choice, paths, action)
            show(table, hand, seat, choice, paths, observation, mask)
            return 0

        takes = engine.table, engine.hand, int, self.choice, ArrayType(np.uint8, 2), int
        return entry(look, *takes, self.observation, ArrayType(np.bool_)).call


def codec_of(game: Game, rules: Settings | None = None) -> Codec:
    """Without rules, that of the default ones."""
    own: Encoding = game.part("adapters.encoding", "learning environment").ENCODING
    key = game, (rules and own.wider(rules)) or own
    if key not in _codecs:
        _codecs[key] = Codec(*key, rules)
    return _codecs[key]


def _paths(game: Game, own: Encoding, names: tuple[str, ...]) -> Array:
    numbers = {name: number for number, name in enumerate(names)}
    actions = {move: own.actions_of(move) for move in game.every_move()}
    # Every path ends in WAIT, so that a move that is decided has a next action too.
    paths = np.full((max(actions) + 1, max(map(len, actions.values())) + 1), WAIT, np.uint8)
    for move, path in actions.items():
        if path[0] in numbers:  # Otherwise only the rules of a wider encoding allow the move.
            paths[move, : len(path)] = [numbers[name] for name in path]
    return paths


def _beginning(list_moves: Callable[[Any, Any, Array], int]) -> Callable[..., None]:
    @compiled
    def begin(table: BaseTable, hand: Any, seat: int, choice: Choice) -> None:
        is_to_move = table.seat == seat and not table.over
        choice.taken, choice.count = 0, list_moves(table, hand, choice.moves) if is_to_move else 0

    return begin


@inlined
def _observe_memory(table: BaseTable, observation: Any) -> None:
    for place in range(HOUSE_MEMORY):
        value = table.house.memory[place]
        large = int(value / _SPLIT_AT)
        observation.remembered[place, 0] = (value - large * _SPLIT_AT) * 0.1
        observation.remembered[place, 1] = large * 0.1


def _showing(own: Encoding) -> Callable[..., None]:
    observe, observe_details = own.observe, own.observe_details

    @compiled
    def show(
        table: BaseTable, hand: Any, seat: int, choice: Choice, paths: Array, observation: Any,
        mask: Array,
    ) -> None:  # fmt: skip
        clear_record(observation)
        observe(table, hand, seat, observation)
        observe_details(table, hand, seat, observation)
        if table.house.key:
            _observe_memory(table, observation)
        observation.seat[seat] = 1
        for nth in range(table.players):
            observation.seated[nth] = 1
            observation.to_move[nth] = seat_from(table, seat, nth) == table.seat and not table.over
        observation.turn = table.turns * 0.01
        for action in range(len(mask)):
            mask[action] = False
        mask[WAIT] = choice.count == 0
        for nth in range(choice.count):
            mask[paths[choice.moves[nth], choice.taken]] = True
        for nth in range(choice.taken if choice.count else 0):
            observation.chosen[paths[choice.moves[0], nth]] = 1

    return show
