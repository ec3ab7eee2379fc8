"""Defaults for compiled hooks that a game leaves out. They take any arguments, and cost nothing."""

from typing import Any

from skipbo_sim.native.jit import inlined


@inlined
def never(*_: Any) -> bool:
    return False


@inlined
def always(*_: Any) -> bool:
    return True


@inlined
def zero(*_: Any) -> int:
    return 0


@inlined
def do_nothing(*_: Any) -> None:
    pass
