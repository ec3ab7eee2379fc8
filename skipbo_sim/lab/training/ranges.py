"""Which of a bot's parameters `tune` changes, and between what values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from skipbo_sim.bots.own.defaults import table_of
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.options import Option

_WIDEST_RANGE = 2000  # Anything wider is a budget, such as `playouts`, of which more is better.


def _asked(vary: object) -> list[tuple[object, Any]]:
    """Each name, with its range or None."""
    if isinstance(vary, Mapping):
        return list(vary.items())
    if not isinstance(vary, Iterable):
        raise InputError(f"vary takes the names of parameters, not {shown(vary)}.")
    texts = vary.split(",") if isinstance(vary, str) else map(str, vary)
    pieces = [text.partition("=") for text in texts if text.strip()]
    return [(name, span if equals else None) for name, equals, span in pieces]


def _narrowed(option: Option, span: Any) -> Option:
    if option.choices or isinstance(option.default, bool):
        raise InputError(f"{option.name} is {option.allowed}, and takes no range. Just name it.")
    if isinstance(span, range) and span:
        span = span[0], span[-1]
    ends = span.split("..") if isinstance(span, str) else span
    if isinstance(ends, list | tuple) and len(ends) == 2:
        low, high = (option.read(end, 0) for end in ends)
        if isinstance(low, int | float) and isinstance(high, int | float) and low < high:
            return replace(option, low=low, high=high)
    raise InputError(
        f"A range has a low end and a higher one, as in {option.name}=0..10, not {shown(span)}."
    )


def _example(name: str, options: Iterable[Any]) -> str:
    ends = [0, *(2 * option.default or 1 for option in options)]
    return f"{name}={min(ends)}..{max(ends)}"


def _by_name(bot: str, asked: list[tuple[object, Any]], options: Iterable[str]) -> dict[str, Any]:
    """The range of each. A table's is that of all its cells, except those with their own."""
    tables = {name: table_of(name) for name in options}
    spans = {}
    for typed, span in asked:
        name = str(typed).strip()
        if name not in tables:
            name = known_name(f"{bot} parameter", typed, dict.fromkeys(tables.values()))
        if name in spans:
            raise InputError("vary names a parameter twice. Keep one.")
        spans[name] = span
    return {
        name: spans.get(name, spans.get(table))
        for name, table in tables.items()
        if name in spans or table in spans
    }


def varied(
    bot: str, parameters: Sequence[Option], cells: Sequence[Option], vary: object, *, is_own: bool
) -> list[Option]:
    """The parameters to change, in the bot's order. The numbers of a user's bot need ranges."""
    options = {option.name: option for option in (*parameters, *(() if vary is None else cells))}
    if vary is None:
        spans = {
            name: None
            for name, option in options.items()
            if is_own or (option.high - option.low <= _WIDEST_RANGE and not option.choices)
        }
        if not spans:
            raise InputError(
                f"{bot} has only a budget to tune, and more of it is better. To tune it all the"
                f" same, give vary as {','.join(options)}"
            )
    else:
        spans = _by_name(bot, _asked(vary), options)
    if not spans:
        names = ", ".join(dict.fromkeys(map(table_of, options)))
        raise InputError(f"vary names no parameter. Choose from: {names}.")
    open_ended = [
        options[name]
        for name, span in spans.items()
        if is_own and span is None and not isinstance(options[name].default, bool)
    ]
    if open_ended:
        tables = groupby(open_ended, lambda option: table_of(option.name))
        examples = ",".join(_example(name, members) for name, members in tables)
        raise InputError(f"Say between what values to tune {bot}: give vary as in {examples}")
    return [
        option if spans[name] is None else _narrowed(option, spans[name])
        for name, option in options.items()
        if name in spans
    ]
