"""Reading a function's bytecode, alike on every version of Python."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

ATTRIBUTE_READS = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
_NO_NEXT_STEP = ("RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def instructions(code: CodeType) -> list[dis.Instruction]:
    """Those of all the nested code."""
    steps = (step for part in nested(code) for step in dis.get_instructions(part))
    return [step for step in steps if step.opname != "EXTENDED_ARG"]


def line_of(step: dis.Instruction) -> int:
    return (step.positions and step.positions.lineno) or 0


def names_used(function: FunctionType, *operations: str) -> list[str]:
    steps = instructions(function.__code__)
    return sorted({step.argval for step in steps if step.opname in operations})


def attributes_used(function: FunctionType) -> list[str]:
    return names_used(function, *ATTRIBUTE_READS)


def globals_used(function: FunctionType) -> dict[str, Any]:
    names = names_used(function, "LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL")
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def texts_in(constant: object) -> set[str]:
    """The text constants in a piece of code."""
    inner = constant.co_consts if isinstance(constant, CodeType) else constant
    if isinstance(inner, tuple | frozenset):
        return {text for item in inner for text in texts_in(item)}
    return {inner} if isinstance(inner, str) else set()


def arguments_of(code: CodeType) -> tuple[str, ...]:
    starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def local_accesses(step: dis.Instruction) -> list[tuple[str, str]]:
    """Each ("LOAD" or "STORE", name of a local). From Python 3.13, one step can hold two."""
    words = step.opname.split("_")
    if {"FAST", "DEREF", "CLOSURE"}.isdisjoint(words) or "CLEAR" in words:
        return []
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    return list(zip([word for word in words if word in ("LOAD", "STORE")], names, strict=False))


def constant_index(steps: list[dis.Instruction]) -> int | None:
    """The 3, if the two steps after an expression begin its `[3]`, `[3] = ...` or `[3] += ...`."""
    if len(steps) < 2 or steps[0].opname not in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return None
    index, use = steps
    is_updated = use.opname == "COPY" and use.arg == 2
    is_subscript = is_updated or use.opname.endswith("_SUBSCR") or use.argrepr == "[]"
    return index.argval if is_subscript and type(index.argval) is int else None


def doubtful_reads(code: CodeType) -> set[tuple[str, int]]:
    """The name and line of each read of a local that some way through the code has not set."""
    steps = list(dis.get_instructions(code))
    place = {step.offset: n for n, step in enumerate(steps)}
    surely_set: dict[int, set[str]] = {}
    reads, waiting = set(), [(0, {*arguments_of(code), *code.co_freevars})]
    while waiting:
        n, names = waiting.pop()
        if n in surely_set and surely_set[n] <= names:
            continue
        surely_set[n] = names & surely_set.get(n, names)
        step, names = steps[n], set(surely_set[n])
        for access, name in local_accesses(step):
            if access == "STORE":
                names.add(name)
            elif name not in names:
                reads.add((name, line_of(step)))
        if step.opcode in dis.hasjrel:
            waiting.append((place[step.argval], names))
        if not step.opname.startswith(_NO_NEXT_STEP):
            waiting.append((n + 1, names))
    return reads
