"""A game under house rules. All tools play it as they play any other Game."""

import copy
import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.events import GAME_ENDED, NONE, Event
from skipbo_sim.engine.game import Game, Words, game_named
from skipbo_sim.engine.referee import FORBIDDEN, HOUSE_KINDS, Referee
from skipbo_sim.engine.schema import AnyView, Gives, Member, Schema, declare_legal_moves
from skipbo_sim.house.docstrings import why_forbidden
from skipbo_sim.house.engine import housed_engine, is_allowed, preparing
from skipbo_sim.house.fallback import obeying
from skipbo_sim.house.loading import load
from skipbo_sim.house.operations import orders_of
from skipbo_sim.house.reading import HouseRules, read_house_rules
from skipbo_sim.house.signatures import REMEMBERED, stage_of
from skipbo_sim.native.jit import inlined
from skipbo_sim.scenes.scene import Scenery
from skipbo_sim.scenes.voice import Name, Telling, aside
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import Settings


@dataclass(frozen=True, eq=False, kw_only=True)
class HousedGame(Game):
    base: Game
    referee: Referee
    house_rules: HouseRules

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.base, self.house_rules)

    @functools.cached_property
    def scenery(self) -> Scenery:
        return _scenery(self.base.scenery, self.referee)

    def refusal(self, table: Any, hand: Any, move: int, fault: int) -> str:
        if fault == FORBIDDEN:
            return f"{self.words.faults[fault]}. {why_forbidden(self)}".rstrip()
        return super().refusal(table, hand, move, fault)

    def before_the_deal(self, rules: Settings, players: int) -> Array:
        """Every game starts here, so this is where the rules' code is first needed."""
        state = super().before_the_deal(rules, players)
        notes = state["table"]["house"]
        notes["key"] = load(self.base, self.referee, self.house_rules)
        if self.referee.rewrites:
            usual = state["table"]["rules"][self.referee.rewrites]
            notes["usual"][: len(usual)] = usual
        return state

    def read_position(self, fields: Mapping[str, object]) -> Array:
        state = super().read_position(fields)
        preparing(self.base.engine, self.referee).call(state)
        return state

    def with_its_rules(self, engine: Engine) -> Engine:
        return housed_engine(engine, self.referee)

    def held_to_its_rules(self, bot: Array, is_built_in: bool) -> Array:
        has_plans = is_built_in and bot["memory_words"] > 0
        if has_plans or "allows" in self.house_rules.functions():
            bot["own_address"] = bot["address"]
            bot["address"] = obeying(self.engine, self.referee, is_built_in).address
        return bot


def _if_allowed(tactic: Member, no_move: int) -> Member:
    function = tactic.function

    @inlined
    def allowed_only(view: AnyView, *numbers: int) -> int:
        move = function(view, *numbers)
        return move if move == no_move or is_allowed(view.table, view.hand, move) else no_move

    return replace(tactic, function=allowed_only, wraps=function)


def _schema(base: Schema, engine: Engine) -> Schema:
    schema = copy.copy(base)
    schema.engine = engine
    # `greedy_move` promises a move. If that is forbidden, the bot falls back like any other.
    schema.of_view = {
        name: _if_allowed(one, base.no_move)
        if one.gives is Gives.MOVE and name != "greedy_move"
        else one
        for name, one in base.of_view.items()
    }
    declare_legal_moves(schema)
    schema.of_view[REMEMBERED.name] = REMEMBERED
    return schema


def _parted(events: Sequence[Event], referee: Referee) -> tuple[list[Event], str]:
    """The game's own events, and in words what the referee did after them."""
    orders = {order.kind: order for order in orders_of(referee)}
    first = next((at for at, one in enumerate(events) if one.kind >= HOUSE_KINDS), len(events))
    own = [*events[:first], *(one for one in events[first:] if one.kind == GAME_ENDED)]
    return own, " and ".join(orders[one.kind].words(one) for one in events if one.kind in orders)


def _scenery(base: Scenery, referee: Referee) -> Scenery:
    orders = {order.kind: order for order in orders_of(referee)}
    (ends_game,) = (kind for kind, order in orders.items() if order.name == "end_game")

    def tell(table: Any, move: int, events: Sequence[Event], name: Name) -> list[Telling]:
        own, done = _parted(events, referee)
        told, said = list(base.tell(table, move, own, name)), f"By a house rule, {done}"
        concerned = {one.seat for one in events if one.kind in orders} - {NONE, table.seat}
        return told + [Telling(NONE, said), *(aside(seat, said) for seat in concerned)] * bool(done)

    def ending(table: Any, events: Array, name: Name) -> Sequence[str]:
        if ends_game in events["kind"]:
            return ["A house rule ended the game."]
        return base.ending(table, events, name)

    return replace(base, tell=tell, ending=ending)


def _words(base: Words, referee: Referee) -> Words:
    def story(move: int, events: Sequence[Event]) -> str:
        own, done = _parted(events, referee)
        return base.story(move, own) + f"; by a house rule, {done}" * bool(done)

    return replace(base, story=story, faults={**base.faults, FORBIDDEN: "a house rule forbids it"})


@functools.cache
def _for_any_rules(base: Game, referee: Referee) -> dict[str, Any]:
    engine = housed_engine(base.engine, referee)
    told = {one.kind: f"house_{one.name}" for one in orders_of(referee) if one.operation.told}
    return {field.name: getattr(base, field.name) for field in fields(base)} | {
        "engine": engine,
        "schema": _schema(base.schema, engine),
        "words": _words(base.words, referee),
        "events": {**base.events, **told},
        "bots": tuple(bot.remake(engine, referee) if bot.remake else bot for bot in base.bots),
    }


def _referee_of(base: Game) -> Referee:
    return base.part("adapters.referee", "house rules").REFEREE


@functools.cache
def _under(base: Game, rules: HouseRules) -> Game:
    referee = _referee_of(base)
    own: dict[str, Any] = {"base": base, "referee": referee, "house_rules": rules}
    return HousedGame(**_for_any_rules(base, referee) | own)


def under_users_rules(game: Game, given: object) -> Game:
    """Rules that are read here are checked at once. Those of a run wait until they are played."""
    base, rules = game_named(game.name), read_house_rules(given)
    if rules.is_loaded:
        stage_of(base, _referee_of(base)).cast(rules.functions(), rules.name)
    return _under(base, rules)


def rules_in(game: Game) -> dict[str, int]:
    """The names that functions of the game's house rules may have, and their numbers."""
    base = game_named(game.name)
    return {name: role.number for name, role in stage_of(base, _referee_of(base)).roles.items()}


def _unpickled(base: Game, rules: HouseRules) -> Game:
    """For a State or View, which may be played on at once."""
    load(base, _referee_of(base), rules)
    return _under(base, rules)
