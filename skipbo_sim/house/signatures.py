"""The functions that house rules may have in a game, and what each of them is given."""

import copy
import functools
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import FunctionType
from typing import NamedTuple

from skipbo_sim.engine.events import GAME_ENDED, listening_layout
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.referee import ALLOWS, OWN_QUESTIONS, REACTIONS, Referee
from skipbo_sim.engine.schema import AnyView, Gives, Member
from skipbo_sim.house.engine import housed_engine
from skipbo_sim.house.operations import Order, memory_place, orders_of
from skipbo_sim.house.reading import helpers_among
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Layout
from skipbo_sim.support.errors import InputError, known_name


class Role(NamedTuple):
    """What a function of some name is for."""

    number: int  # Its place in `HouseCode.functions`.
    arguments: tuple[str, ...]
    highest: int = 1  # Of its answers.
    about: int | None = None  # The kind of event that it needs.
    numbers: int = 0  # See Question.

    @property
    def is_reaction(self) -> bool:
        return self.number >= REACTIONS


@dataclass(frozen=True, eq=False)
class Stage:
    """One game, as house rules meet it."""

    game: Game  # Without them, and with only those members of a view that they may use.
    listening: Layout
    orders: tuple[Order, ...]
    roles: Mapping[str, Role]

    def cast(self, functions: Mapping[str, FunctionType], whose: str) -> dict[str, FunctionType]:
        """The functions that have a role. One that would never be called is refused."""
        for name in sorted(functions.keys() - self.roles.keys() - helpers_among(functions)):
            try:
                hint = (
                    f"Call it {known_name(f'house rule for {self.game.title}', name, self.roles)}."
                )
            except InputError as error:
                hint = str(error)
            raise InputError(
                f"Nothing would call the function {name} of {whose}. {hint} To keep it for another"
                " use, start its name with _."
            )
        cast = {name: function for name, function in functions.items() if name in self.roles}
        if not cast:
            raise InputError(
                f"{whose} has no house rules. Define some of: {', '.join(self.roles)}."
            )
        for name, function in cast.items():
            arguments = self.roles[name].arguments
            try:
                inspect.signature(function).bind(*arguments)
            except TypeError:
                raise InputError(
                    f"In {whose}, line {function.__code__.co_firstlineno}, write"
                    f" def {name}({', '.join(arguments)})."
                ) from None
        return cast


@inlined
def remembered(view: AnyView, place: int) -> int:
    """What the house rules last had the referee remember there; 0 at first."""
    return view.table.house.memory[memory_place(place)]


REMEMBERED = Member(remembered, Gives.VALUE, is_attribute=False)


@functools.cache
def stage_of(base: Game, referee: Referee) -> Stage:
    # A rule must give the same answer whenever it is asked, so its view has no luck, and no
    # tactics, which pick doors by luck.
    schema = copy.copy(base.schema)
    schema.of_view = {
        name: member
        for name, member in schema.of_view.items()
        if member.gives is not Gives.MOVE and not name.startswith("random")
    }
    schema.of_view[REMEMBERED.name] = REMEMBERED
    roles = {"allows": Role(ALLOWS, ("view", "move"))}
    for number, question in enumerate(referee.questions, OWN_QUESTIONS):
        name, argument, highest, about, numbers = question
        roles[name] = Role(number, ("view", argument), highest, about, numbers)
    for kind, name in base.events.items():
        if kind != GAME_ENDED:
            roles[f"on_{name}"] = Role(REACTIONS + kind, ("view", "event", "referee"), about=kind)
    listening = listening_layout(housed_engine(base.engine, referee))
    return Stage(replace(base, schema=schema), listening, orders_of(referee), roles)
