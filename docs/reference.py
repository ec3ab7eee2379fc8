"""Writes reference.md from the source's signatures and docstrings: python docs/reference.py"""

import inspect
from collections.abc import Iterator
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


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def _members(kind: type) -> Iterator[str]:
    """Those that our own classes define, inherited ones too."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("skipbo_sim")]
    for name in sorted({name for base in ours for name in vars(base) if name[0] != "_"}):
        member = inspect.getattr_static(kind, name)
        if inspect.isfunction(member) or isinstance(member, property):
            shown = _call(name, member) if inspect.isfunction(member) else name
            yield f"- `{shown}`" + f": {_one_line(member.__doc__)}" * bool(member.__doc__)


def _names(module: ModuleType, prefix: str) -> Iterator[str]:
    for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
        thing = getattr(module, name)
        yield f"### {prefix}.{name}"
        if not inspect.isclass(thing):
            yield f"`{_call(name, thing)}`"
        yield inspect.cleandoc(thing.__doc__)
        if inspect.isclass(thing) and (members := list(_members(thing))):
            yield "\n".join(members)


def _commands() -> str:
    commands = typer.main.get_command(app).commands
    summaries = {name: one.help.partition("\n\n")[0] for name, one in commands.items()}
    rows = [f"| `{name}` | {_one_line(summary)} |" for name, summary in summaries.items()]
    return "\n".join(["| Command | What it does |", "|---|---|", *rows])


def reference() -> str:
    parts = [
        _OPENING,
        "## Commands",
        "`skipbo-sim COMMAND --help` lists a command's options.",
        _commands(),
        "## Python",
        "After `import skipbo_sim as sim`. [Views and moves](view.md) has each game's members.",
        *_names(sim, "sim"),
        "## Learning environments",
        "After `from skipbo_sim import envs`, with the extra `rl`.",
        *_names(envs, "envs"),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
