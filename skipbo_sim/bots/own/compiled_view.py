"""A game's view and moves as a compiled bot holds them, built from the game's schema.

The view is opaque and all that it gives is a copy, so a bot has no way to write to the game.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.bots.own.compiled_history import history_reader
from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, Answers
from skipbo_sim.engine.asking import JUDGE, answering, judge_at, judging
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import Gives, Member, ViewData
from skipbo_sim.native.memory import records_at, scratch
from skipbo_sim.native.records import Layout, Record, layout
from skipbo_sim.native.user_code.opaque import (
    TEXT,
    Opaque,
    entry_caller,
    glue,
    text_key,
    unwrap,
    wrap,
)
from skipbo_sim.native.user_code.tokens import Items, Token
from skipbo_sim.support.options import Option

_NOT_LISTED = -1  # The count of the legal moves until the bot first asks for them.
_CASTS = {int: np.int64, bool: np.bool_, float: np.float64}


class Askable(Record):
    """A built-in bot that the user's code names. A list of them ends with the address 0."""

    key: int  # The `text_key` of its name.
    address: int  # Of its LoadedBot.


def workspace_of(game: Game) -> Layout:
    """What a view keeps while it lasts. `askable` is the address of that list."""
    return layout(askable=int, answers=Answers, legal=game.schema.listing)


@glue
def start_workspace(workspace: Any, askable: int) -> None:
    workspace.askable, workspace.answers.size, workspace.legal.count = askable, 0, _NOT_LISTED


def taking(*names: str) -> inspect.Signature:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Signature([inspect.Parameter(name, kind) for name in names])


def move_type(game: Game) -> Token:
    move = Token.holding(f"{game.name} move", int)
    for member in game.schema.of_move.values():
        move.add_attribute(member.name, _move_reader(member))
    return move


def view_type(game: Game, name: str, move: Token, owner: tuple[Any, ...]) -> Opaque:
    """A bot's, which still lacks `memory` and `imagine`."""
    view = plain_view_type(game, name, move, owner)
    view.add_attribute("history", history_reader(game, move, owner))
    view.add_method("ask", taking("bot"), _asker(game, move), {"bot": TEXT})
    view.add_method(
        "win_chance", inspect.signature(lambda move, depth=0: 0), _judge(game), {"move": move}
    )
    return view


def plain_view_type(game: Game, name: str, move: Token, owner: tuple[Any, ...]) -> Opaque:
    """With `rules` and the members of the schema. It holds (ViewData, workspace, owner).

    The owner is the arrays, if any, that its records lie in. Whatever points into the view holds
    the owner too, which keeps them from being freed.
    """
    fields: Any = game.engine.table, game.engine.hand, Agent, int
    view = Opaque.holding(f"{game.name} {name}", (ViewData(*fields), workspace_of(game), owner))
    moves = Items.read_from((game.schema.listing, owner), move, _listed_move)
    rules = Opaque.holding(f"{game.name} rules", (game.engine.table, int, owner))

    def rules_seen(it: Any) -> Any:
        data, _, arrays = unwrap(it)
        return wrap(rules, (data.table, data.seat, arrays))

    view.add_attribute("rules", rules_seen)
    for option in game.options:
        rules.add_attribute(option.name, _rule_reader(option))
    for member in game.schema.of_view.values():
        read = _view_reader(game, member, moves)
        if member.is_attribute:
            view.add_attribute(member.name, _without_arguments(read))
        else:
            view.add_method(member.name, member.signature, read, {"move": move})
    return view


def _view_reader(game: Game, member: Member, moves: Items) -> Callable[[Any, Any], Any]:
    function, cast = member.function, _CASTS.get(member.kind, np.int64)
    listing, no_move, move = game.schema.listing, game.schema.no_move, moves.item
    call = entry_caller(lambda: game.schema.entry(member))

    def read_value(view: Any, numbers: Any) -> Any:
        return cast(function(unwrap(view)[0], *numbers))

    def read_list(view: Any, numbers: Any) -> Any:
        out = scratch(listing)
        return [np.int64(out.values[n]) for n in range(call(unwrap(view)[0], (out, numbers)))]

    def read_move(view: Any, numbers: Any) -> Any:
        data, workspace, _ = unwrap(view)
        code = call(data, (workspace.legal, numbers)) if _is_to_move(data) else no_move
        return None if code == no_move else wrap(move, code)

    def read_moves(view: Any, numbers: Any) -> Any:
        data, workspace, owner = unwrap(view)
        legal = workspace.legal
        if legal.count == _NOT_LISTED:
            legal.count = call(data, (legal, numbers)) if _is_to_move(data) else 0
        return wrap(moves, ((legal, owner), 0, 1, legal.count))

    return {
        Gives.VALUE: read_value,
        Gives.LIST: read_list,
        Gives.MOVE: read_move,
        Gives.MOVES: read_moves,
    }[member.gives]


def _asker(game: Game, move: Token) -> Callable[[Any, Any], Any]:
    answer = entry_caller(lambda: answering(game.engine))

    def ask(view: Any, given: Any) -> Any:
        data, workspace, _ = unwrap(view)
        address = _address_of_bot(workspace.askable, text_key(given[0]))
        if not _is_to_move(data):
            return None
        return wrap(move, answer((data.table, data.hand, data.agent), (workspace.answers, address)))

    return ask


def judges_of(game: Game) -> list[str]:
    """The names of those that `win_chance` may ask, by depth."""
    options = (option for bot in game.bots if bot.name == JUDGE for option in bot.parameters)
    deepest = next((int(option.high) for option in options if option.name == "depth"), 0)
    return [judge_at(depth) for depth in range(deepest + 1)]


def _judge(game: Game) -> Callable[[Any, Any], Any]:
    judge, keys = entry_caller(lambda: judging(game.engine)), tuple(map(text_key, judges_of(game)))

    def win_chance(view: Any, given: Any) -> float:
        data, workspace, _ = unwrap(view)
        if not 0 <= given[1] < len(keys):
            raise LookupError
        address = _address_of_bot(workspace.askable, keys[given[1]])
        steps = judge((data.table, data.hand), (address, given[0])) if _is_to_move(data) else -1
        if steps < 0:
            raise LookupError  # Python will say what is wrong with the move.
        return steps / CHANCE_STEPS

    return win_chance


@glue
def _is_to_move(data: ViewData[Any, Any]) -> bool:
    return data.seat == data.table.seat and not data.table.over


@glue
def _address_of_bot(askable: int, key: int) -> int:
    place = 0
    while True:
        bot = records_at(askable, place + 1, Askable)[place]
        if not bot.address:
            raise LookupError  # Python will say what is wrong with the name.
        if bot.key == key:
            return bot.address
        place += 1


def _listed_move(source: Any, place: int) -> int:
    return source[0].values[place]


def _without_arguments(read: Callable[[Any, Any], Any]) -> Callable[[Any], Any]:
    compiled = glue(read)
    return lambda view: compiled(view, ())


def _move_reader(member: Member) -> Callable[[Any], Any]:
    function, cast = member.function, _CASTS[member.kind]
    return lambda move: cast(function(unwrap(move)))


def _rule_reader(option: Option) -> Callable[[Any], Any]:
    name, choices = option.name, option.choices
    if choices:
        return lambda rules: choices[getattr(unwrap(rules)[0].rules, name)]
    cast = _CASTS[option.kind]

    def for_each_seat(rules: Any) -> Any:
        table = unwrap(rules)[0]
        return [cast(value) for value in getattr(table.rules, name)[: table.players]]

    def for_all_numbers(rules: Any) -> Any:
        values = getattr(unwrap(rules)[0].rules, name)
        for value in values:
            if value != values[0]:
                raise LookupError  # It reads as a list then, and only Python can give either.
        return cast(values[0])

    if option.per_number:
        return for_all_numbers
    if option.viewed_as_own:
        return lambda rules: cast(getattr(unwrap(rules)[0].rules, name)[unwrap(rules)[1]])
    if option.length:
        return lambda rules: [cast(value) for value in getattr(unwrap(rules)[0].rules, name)]
    if option.per_seat:
        return for_each_seat
    return lambda rules: cast(getattr(unwrap(rules)[0].rules, name))
