"""What a game provides so that `master` can play it and `train` can learn it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.bots.network.features import ActiveFeatures, Features
from skipbo_sim.bots.network.sure_wins import SureWins
from skipbo_sim.engine.contract import GOES_ON, BaseTable, Engine
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.referee import Referee
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of, copy_record, records_at
from skipbo_sim.native.records import Record, layout, offset_of
from skipbo_sim.native.stubs import never, zero
from skipbo_sim.support.arrays import Array


class BasePosition(Record):
    """The table and the mover's hand after some moves, as far as the mover can know them.

    A game narrows the first two fields to its own records, and adds what it works out once for a
    decision. `table.seat` stays the mover's, also when the turn ends.
    """

    table: BaseTable
    hand: Any
    outcome: int
    # The chance that the last move's luck brings a win. The rest is as it would be otherwise.
    wins_by_chance: float
    tries_all: bool  # A house rule forbids a move worth trying, so all legal ones are tried.


@inlined
def _as_it_is(table: BaseTable, chance: float) -> float:
    return chance


def copier_without(position: type[BasePosition], last: str | None = None) -> Callable[..., None]:
    """A compiled (target, source) that leaves out the rules, and the table's `last` field."""
    whole, table = position.dtype, position.dtype["table"]
    first, rest = offset_of(table, "turns"), offset_of(whole, "hand")
    front = layout(bytes=(np.uint8, (offset_of(table, last) if last else rest) - first))
    back = layout(bytes=(np.uint8, whole.itemsize - rest))

    @inlined
    def copy_changing(target: Any, source: Any) -> None:
        to, of = address_of(target), address_of(source)
        copy_record(records_at(to + first, 1, front)[0], records_at(of + first, 1, front)[0])
        copy_record(records_at(to + rest, 1, back)[0], records_at(of + rest, 1, back)[0])

    return copy_changing


class Unveiling(NamedTuple):
    """For a mover who has just seen new cards: what if others had come?"""

    # (position, last, copies): take those cards back, count the copies of each card that were
    # unseen then, and return how many were taken back.
    veil: Callable[[Any, Any, Any], int]
    take_in: Callable[[Any, int], None]  # (position, card): the next of them is this one.


@dataclass(frozen=True, eq=False)
class Model:
    """Every function is `@compiled` or `@inlined`. None is given anything hidden."""

    engine: Engine
    position: type[BasePosition]
    features: Features
    # (position): its table and hand are set. Fill in the game's own fields.
    survey: Callable[[Any], None]
    # (position, move, what `Engine.open_part` returned for it): put in what is to be expected of
    # the chance part, bring the game's own fields up to date, and return the outcome.
    follow: Callable[[Any, int, int], int]
    # (position, active): `tell` the features.
    describe: Callable[[Any, ActiveFeatures], None]
    # (position, move): False for a legal move that another one does as well or better.
    is_worth_trying: Callable[[Any, int], bool]
    # (position, key): `mixed` with all that can change in a turn, and that its features or its
    # moves follow from.
    key_of: Callable[[Any, int], int]
    # A hand-written bot. Training starts from its play, since a network that starts from nothing
    # learns never to play a card.
    teacher: Bot
    # (table, hand): whether the teacher makes this move, as when the game is about to stall.
    is_left_to_teacher: Callable[[Any, Any], bool]
    sure_wins: SureWins
    # (position, moves, count): for depth 1, move those that are often best to the front, and count
    # them. If there are none, all are tried.
    keep_promising: Callable[[Any, Array, int], int] | None = None
    # (position, active): `tell` more, which only a large network is worth the time for.
    describe_finely: Callable[[Any, ActiveFeatures], None] | None = None
    # Scales training's first weights and its steps. Smaller where one move changes less.
    pace: float = 1.0
    # The game's result is a part of every target: of all that a seat learns in a game, as much as
    # so many positions. It keeps small errors from adding up, and brings its noise.
    weight_of_result: float = 0.0
    # A line is dropped when it is this far behind the best, in log odds for each step of `depth`.
    far_behind: float = 0.1
    # For a game with many moves that end the turn, and that differ little. (move): is it one?
    is_ending: Callable[[int], bool] = never
    # (position): a good one, found quickly. Without it, the first is taken.
    likely_ending: Callable[[Any], int] = zero
    endings_far_behind: float = 0.1  # If that one is so far behind, the others aren't valued.
    # For a game whose turns have more moves than can be looked ahead, and may end at any time. Its
    # positions are valued as if the turn ended there, and the teacher's whole turn is one of the
    # lines. (move): whether the teacher's turn after this first move is a line too.
    opens_a_turn: Callable[[int], bool] | None = None
    # Two ways to keep luck out of what training learns from: see examples.py. Each is given the
    # position after the mover's last move too.
    unveiling: Unveiling | None = None
    # (position, last): if a round was dealt since, leave only what was known before, and say so.
    between_rounds: Callable[[Any, Any], bool] | None = None
    # The rule, if any, that makes a match of games which the network plays one at a time,
    match_rule: str | None = None
    # and (table, the mover's chance by the network): their chance of winning the whole.
    chance_of_game: Callable[[Any, float], float] = _as_it_is
    # (a position, the one that it was a move ago): make it that one again, quicker than a copy.
    take_back: Callable[[Any, Any], None] | None = None
    # (position, moves): under house rules, in place of the engine's `list_moves`.
    list_allowed: Callable[[Any, Array], int] | None = None

    def under(self, engine: Engine, referee: Referee) -> "Model":
        """The model under house rules. It knows which moves they allow, and at what prices."""
        follow, prepare = self.follow, referee.prepare
        list_legal, is_worth_trying = self.engine.list_moves, self.is_worth_trying
        list_moves, fault = engine.list_moves, engine.fault

        @inlined
        def follow_and_prepare(position: BasePosition, move: int, outcome: int) -> int:
            outcome = follow(position, move, outcome)
            if outcome == GOES_ON:
                prepare(position.table, position.hand)
            return outcome

        @inlined
        def list_allowed(position: BasePosition, moves: Array) -> int:
            table, hand, position.tries_all = position.table, position.hand, False
            for move in moves[: list_legal(table, hand, moves)]:
                if is_worth_trying(position, int64(move)) and fault(table, hand, int64(move)):
                    position.tries_all = True
            return list_moves(table, hand, moves)

        return replace(
            self, follow=follow_and_prepare, list_allowed=list_allowed, take_back=None,
            sure_wins=replace(self.sure_wins, fault=fault, prepare=prepare),
        )  # fmt: skip
