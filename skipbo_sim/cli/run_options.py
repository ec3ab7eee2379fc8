"""The options of `run`, which every command that plays games takes."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeAlias

from skipbo_sim.cli import shared
from skipbo_sim.cli.reading import given_rules
from skipbo_sim.support.defaults import DEFAULT_BOT

Command: TypeAlias = Callable[..., None]


def _declared(
    *,
    game: shared.GameName = "jackpot",
    bots: shared.Bots = DEFAULT_BOT,
    players: shared.Players = None,
    games: shared.Games = "100k",
    seed: shared.Seed = 0,
    rule: shared.Rule = None,
    rules: shared.RulesFile = None,
    house_rules: shared.HouseRules = None,
    luck: shared.Luck = None,
    jobs: shared.Jobs = None,
    out: shared.Out = None,
    scheduler: shared.Scheduler = None,
    form: shared.Format = "text",
    chart: shared.Chart = None,
) -> None:
    """In the order of `--help`."""


def with_run_options(*, but: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Gives a command these options after its own. One that it declares itself replaces ours.

    It takes an `Output` first. The options that it doesn't declare come as `**options`, ready
    for the library, with `--rule` merged into `rules`.
    """

    def extended(command: Command) -> Command:
        _, *own, _ = inspect.signature(command).parameters.values()
        mine = {one.name: one.replace(kind=one.KEYWORD_ONLY) for one in own}
        ours = inspect.signature(_declared).parameters
        parameters = [one for name, one in mine.items() if name not in ours]
        parameters += [mine.get(name, one) for name, one in ours.items() if name not in but]

        @functools.wraps(command)
        def call(rule: list[str] | None, form: str, chart: Any = None, **given: Any) -> None:
            output = shared.Output(form, chart)
            command(output, **given | {"rules": given_rules(rule, given["rules"], given["game"])})

        vars(call)["__signature__"] = inspect.Signature(parameters)
        return call

    return extended
