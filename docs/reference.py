"""Writes reference.md from the source's signatures and docstrings: python docs/reference.py"""

import inspect
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import typer

import skipbo_sim as sim
from skipbo_sim import envs
from skipbo_sim.cli import app

PAGE = Path(__file__).with_suffix(".md")
_OPENING = """# Reference

Every public name, made from the source by `python docs/reference.py`. A program that uses these
keeps working in later versions. Anything else may change."""


def _call(name: str, function: Any) -> str:
    signature = inspect.signature(function)
    given = [one for one in signature.parameters.values() if one.name != "self"]
    bare = [one.replace(annotation=one.empty) for one in given]
    return name + str(signature.replace(parameters=bare, return_annotation=signature.empty))


def _summary(text: str | None) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join((text or "").partition("\n\n")[0].split())


def _wrapped(text: str, start: str) -> str:
    return textwrap.fill(
        text, 118, initial_indent=start, subsequent_indent="  ", break_on_hyphens=False
    )


def _item(shown: str, thing: Any) -> str:
    return _wrapped(f"`{shown}`" + f": {_summary(thing.__doc__)}" * bool(thing.__doc__), "- ")


def _function(name: str, function: Any) -> str:
    """The summary, and on a line of its own the signature."""
    summary = _wrapped(f"**{name}**: {_summary(function.__doc__)}", "- ")
    return summary + "\\\n" + _wrapped(f"`{_call(name, function)}`", "  ")


def _members(kind: type) -> Iterator[str]:
    """Those that our own classes define, inherited ones too."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("skipbo_sim")]
    for name in sorted({name for base in ours for name in vars(base) if name[0] != "_"}):
        member = inspect.getattr_static(kind, name)
        if inspect.isfunction(member):
            yield _item(_call(name, member), member)
        elif isinstance(member, property):
            yield _item(name, member)


def _public(module: ModuleType, is_kind: Callable[[Any], bool]) -> list[tuple[str, Any]]:
    things = [(name, getattr(module, name)) for name in sorted(module.__all__)]
    return [(name, thing) for name, thing in things if is_kind(thing)]


def _functions(module: ModuleType, prefix: str) -> str:
    functions = _public(module, inspect.isfunction)
    return "\n".join(_function(f"{prefix}.{name}", one) for name, one in functions)


def _classes() -> Iterator[str]:
    for name, kind in _public(sim, inspect.isclass):
        yield _item(f"sim.{name}", kind)
        yield from (textwrap.indent(member, "  ") for member in _members(kind))


def _commands() -> str:
    commands = typer.main.get_command(app).commands
    rows = [f"| `{name}` | {_summary(one.help)} |" for name, one in commands.items()]
    return "\n".join(["| Command | What it does |", "|---|---|", *rows])


def reference() -> str:
    parts = [
        _OPENING,
        "## Commands",
        "`skipbo-sim COMMAND --help` lists a command's options.",
        _commands(),
        "## Functions",
        "After `import skipbo_sim as sim`. `help(sim.simulate)` explains a function's arguments.",
        _functions(sim, "sim"),
        "## Classes",
        "[Views, moves and events](view.md) has the members that differ by game.",
        "\n".join(_classes()),
        "## Learning environments",
        "After `from skipbo_sim import envs`, with the extra `rl`.",
        _functions(envs, "envs"),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
