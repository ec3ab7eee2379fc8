"""Records, the plain blocks of named numbers that compiled code works on."""

from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

Record: TypeAlias = Any
Array: TypeAlias = Any
Layout: TypeAlias = np.dtype[np.void]


def layout(**fields: Any) -> Layout:
    """The layout of a record. A field is a type, or (type, shape) for an array."""
    return np.dtype(list(fields.items()), align=True)


def blank(kind: Layout) -> Record:
    """A record of zeros that Python fills in by name, as `record["seat"]`."""
    return np.zeros((), kind)


def editable(kind: Layout, data: bytes) -> Record:
    """A copy of a record's bytes that Python can change by name."""
    return np.frombuffer(bytearray(data), kind).reshape(())


def unpack(kind: Layout, data: bytes) -> Record:
    """A record's bytes as attributes that hold plain Python numbers and lists."""
    return _plain(np.frombuffer(data, kind)[0])


def _plain(value: Any) -> Any:
    if value.dtype.names is None:
        return value.tolist()
    if value.ndim:
        return [_plain(item) for item in value]
    return SimpleNamespace(**{name: _plain(value[name]) for name in value.dtype.names})


def _size(record: Any) -> Any:
    return ir.Constant(cgutils.intp_t, record.size)


@intrinsic
def copy_record(_: Any, target: Any, source: Any) -> Any:
    """In compiled code: make `target` equal to `source`. Numba's own assignment goes by bytes."""
    if target != source:
        raise TypingError("copy_record takes two records of one layout")

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], _size(target), 1)

    return types.none(target, source), build


@intrinsic
def clear_record(_: Any, record: Any) -> Any:
    """In compiled code: set every field to zero."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], _size(record), 0)

    return types.none(record), build


@intrinsic
def scratch(_: Any, kind: Any) -> Any:
    """In compiled code: a record, not cleared, that lasts until the calling function returns."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(context.get_data_type(kind.dtype))
        space.align = 16
        return space

    return kind.dtype(kind), build


@intrinsic
def read_as(_: Any, space: Any, kind: Any) -> Any:
    """In compiled code: the record `space`, seen through the layout `kind`."""
    if kind.dtype.size > space.size:
        raise TypingError(f"a record of {kind.dtype.size} bytes doesn't fit in {space.size}")

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(kind.dtype))

    return kind.dtype(space, kind), build
