"""Records, the plain blocks of named numbers that compiled code works on.

A record is declared as a class with annotated fields. mypy checks the code that uses it, and its
numpy dtype is made from the same annotations. The class is never instantiated.
"""

import functools
import typing
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Annotated, Any, Protocol, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numba import from_dtype, types
from numba.extending import typeof_impl

from skipbo_sim.support.arrays import Array

T = TypeVar("T")
Layout: TypeAlias = np.dtype[np.void]

# A field declared as plain `int` or `float` has 64 bits.
Int8: TypeAlias = Annotated[int, np.int8]
Int16: TypeAlias = Annotated[int, np.int16]
Int32: TypeAlias = Annotated[int, np.int32]
Float32: TypeAlias = Annotated[float, np.float32]
UInt8: TypeAlias = Annotated[int, np.uint8]
UInt16: TypeAlias = Annotated[int, np.uint16]
UInt64: TypeAlias = Annotated[Any, np.uint64]  # Used with numpy's own unsigned numbers.

_PLAIN = {int: np.int64, float: np.float64, bool: np.bool_}


class ArrayOf(Protocol[T]):
    """A field with several values. Declare its length as in `Annotated[ArrayOf[Door], 4]`."""

    @typing.overload
    def __getitem__(self, index: SupportsIndex | tuple[int, int], /) -> T: ...
    @typing.overload
    def __getitem__(self, index: slice, /) -> "ArrayOf[T]": ...
    def __setitem__(self, index: SupportsIndex | tuple[int, int], value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class RecordType(type):
    @property
    def dtype(cls) -> Layout:
        return _dtype_of(cls)


class Record(metaclass=RecordType):
    """A subclass has its base's fields first, so it can be read as its base."""

    @classmethod
    def _fields(cls) -> dict[str, Any]:
        return typing.get_type_hints(cls, include_extras=True)


R = TypeVar("R", bound=Record)


@functools.cache
def _dtype_of(kind: Any) -> Layout:
    return layout(**kind._fields())


def _field_dtype(declared: Any) -> Any:
    if typing.get_origin(declared) is Annotated:
        kind, *details = typing.get_args(declared)
        if typing.get_origin(kind) is ArrayOf:
            return _field_dtype(typing.get_args(kind)[0]), tuple(details)
        return details[0]
    if isinstance(declared, tuple):
        return _field_dtype(declared[0]), declared[1]
    return as_dtype(_PLAIN.get(declared, declared))


def layout(**fields: Any) -> Layout:
    """For a record that is put together at run time. A field is a type, or (type, length)."""
    return np.dtype([(name, _field_dtype(kind)) for name, kind in fields.items()], align=True)


def as_dtype(kind: Any) -> Any:
    return kind.dtype if isinstance(kind, RecordType) else np.dtype(kind)


def offset_of(kind: Layout, name: str) -> int:
    """How many bytes into a record that field starts."""
    assert kind.fields is not None
    return kind.fields[name][1]


@typeof_impl.register(RecordType)
def _type_in_compiled_code(kind: RecordType, _: Any) -> Any:
    return types.DType(from_dtype(kind.dtype))


class Bare:
    """A record's bytes, for an entry. Numba reads `data`, which is slow on a numpy record."""

    __slots__ = ("data",)

    def __init__(self, data: Any) -> None:
        self.data = data


def blank(kind: RecordType | Layout) -> Array:
    """A record of zeros that Python fills in by name, as `record["seat"]`."""
    return np.zeros((), as_dtype(kind))


def editable(kind: RecordType | Layout, data: bytes) -> Array:
    """A copy of a record's bytes that Python can change by name."""
    return np.frombuffer(bytearray(data), as_dtype(kind)).reshape(())


def unpack(kind: RecordType | Layout, data: bytes) -> Any:
    """A record's bytes as attributes that hold plain Python numbers and lists."""
    return plain(np.frombuffer(data, as_dtype(kind))[0])


def plain(value: Array) -> Any:
    """The same for a numpy record, or an array of them."""
    names = value.dtype.names
    if names is None:
        return value.tolist()
    if value.ndim > 1:
        return [plain(row) for row in value]
    fields = [plain(value[name]) for name in names]  # Numpy is slow at one record at a time.
    if value.ndim == 0:
        return SimpleNamespace(**dict(zip(names, fields, strict=True)))
    records = zip(*fields, strict=True)
    return [SimpleNamespace(**dict(zip(names, record, strict=True))) for record in records]
