"""The arguments of a run, which every tool that plays games takes."""

import difflib
import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar, get_args

from skipbo_sim.engine.game import Game
from skipbo_sim.games import find_game
from skipbo_sim.house.reading import read_house_rules
from skipbo_sim.runs.plan import Plan, make_plan
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.support.errors import plain_name

P = ParamSpec("P")
T = TypeVar("T")


class ClusterOptions(TypedDict, total=False):
    players: Any  # A number, or for `design` several.
    seed: int
    rules: Mapping[str, object] | None
    house_rules: Any
    jobs: int | None
    scheduler: str | None
    luck: bool | None


class RunOptions(ClusterOptions, total=False):
    out: str | Path | None


@dataclass(frozen=True)
class Setup:
    """A run as a user asks for it."""

    game: str
    bots: object
    games: object
    players: Any = None
    seed: int = 0
    rules: Mapping[str, object] | None = None
    house_rules: Any = None
    jobs: int | None = None
    scheduler: str | None = None
    out: str | Path | None = None
    luck: bool | None = None
    seconds: object = None  # For `minutes`: see analysis/common/minutes.py.

    def __post_init__(self) -> None:
        """The file is read once, so that all plans have the same version of it."""
        if self.house_rules is not None:
            object.__setattr__(self, "house_rules", read_house_rules(self.house_rules))

    @property
    def workers(self) -> Workers:
        return Workers(self.jobs, self.scheduler)

    def find_game(self) -> Game:
        return find_game(self.game, self.house_rules)

    def with_rules(self, changed: Mapping[str, object]) -> "Setup":
        names = set(map(plain_name, changed))
        kept = {name: v for name, v in (self.rules or {}).items() if plain_name(name) not in names}
        return replace(self, rules=kept | dict(changed))

    def plan(self, *, rotate: bool = True) -> Plan:
        return make_plan(
            self.find_game(), self.bots, self.games,
            players=self.players, seed=self.seed, rules=self.rules, rotate=rotate, luck=self.luck,
        )  # fmt: skip


def with_run_options(function: Callable[P, T]) -> Callable[P, T]:
    """Spells out `**options: Unpack[RunOptions]` for `help`, and refuses any other keyword."""
    signature, of_setup = inspect.signature(function), inspect.signature(Setup).parameters
    *parameters, options = signature.parameters.values()
    for name in get_args(options.annotation)[0].__annotations__:
        parameters.append(of_setup[name].replace(kind=inspect.Parameter.KEYWORD_ONLY))
    names = [one.name for one in parameters]

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        for typed in (name for name in kwargs if name not in names):
            nearest = difflib.get_close_matches(typed, names, n=1)
            raise TypeError(
                f"{function.__name__}() got an unexpected keyword argument {typed!r}."
                + "".join(f" Did you mean {name!r}?" for name in nearest)
            )
        return function(*args, **kwargs)

    vars(checked)["__signature__"] = signature.replace(parameters=parameters)
    return checked
