"""Types that show users' compiled code only the members that we give them."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.cpython.unicode import _get_code_point
from numba.extending import (
    models,
    overload,
    overload_attribute,
    overload_method,
    register_jitable,
    register_model,
)

from skipbo_sim.native.calls import call_at
from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.jit import ArrayType, Entry, F, numba_type

# For the glue between a user's code and ours: it costs nothing once it is compiled.
GLUE = {"forceinline": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
ARRAY_MEMBERS: set[str] = set()  # The names of the members that give numpy arrays.
_WHOLE_NUMBERS = types.Integer, types.Boolean, types.Omitted, int
TEXT = types.unicode_type
RENAMED = {"view": "view_"}  # Numba refuses a method of this name on anything but numpy's types.


def glue(function: F) -> F:
    """Let other glue call `function`. Unlike a game's code, it may make lists."""
    return numba.njit(**GLUE)(function)


class Opaque(types.Type):
    """Holds a value that only `unwrap` can get at. Make one with `holding`."""

    def __init__(self, name: str, inner: Any) -> None:
        self.inner = inner
        super().__init__(name)

    @classmethod
    def holding(cls, name: str, kind: Any) -> Any:
        """`kind` is as for `numba_type`, and a named tuple of kinds keeps its names."""
        # Numba files members under a type's class, so each type gets a class of its own.
        own_class = type(cls.__name__, (cls,), {})
        register_model(own_class)(OpaqueModel)
        return own_class(name, _type_of(kind))

    def add_attribute(self, name: str, read: Callable[[Any], Any], is_array: bool = False) -> None:
        """`read(thing)` is compiled, and gives the attribute."""
        if is_array:
            ARRAY_MEMBERS.add(name)
        overload_attribute(type(self), name, jit_options=GLUE, strict=False)(lambda thing: read)

    def add_method(
        self,
        name: str,
        signature: inspect.Signature,
        read: Callable[[Any, Any], Any],
        other_kinds: Mapping[str, Any],
    ) -> None:
        """`read(thing, arguments)` is compiled, and gives the method's result.

        The arguments are whole numbers, except those in `other_kinds`: TEXT, or an Opaque, which
        `read` gets unwrapped.
        """

        def fits(**given: Any) -> bool:
            return all(
                types.unliteral(without_none(kind)) == other_kinds[argument]
                if argument in other_kinds
                else isinstance(kind, _WHOLE_NUMBERS)
                for argument, kind in given.items()
            )

        # Numba needs functions with the method's own argument names and defaults, which only
        # source text can give.
        names = list(signature.parameters)
        declared = ", ".join(["thing", *map(str, signature.parameters.values())])
        how = {name: "" if kind == TEXT else "unwrap" for name, kind in other_kinds.items()}
        passed = "".join(f"{how.get(name, 'int64')}({name}), " for name in names)
        source = f"""
def method({declared}):
    return read(thing, ({passed}))
def typer({declared}):
    return method if fits({", ".join(f"{n}={n}" for n in names)}) else None"""
        space = {"read": glue(read), "fits": fits, "unwrap": unwrap, "int64": np.int64}
        space["__name__"] = __name__
        exec(source, space)
        overload_method(type(self), RENAMED.get(name, name), jit_options=GLUE)(space["typer"])


class OpaqueModel(models.StructModel):
    """Returned from a function as it is. Numba's way would copy the records that it points to."""

    def __init__(self, manager: Any, kind: Opaque) -> None:
        super().__init__(manager, kind, [("inner", kind.inner)])

    def get_return_type(self) -> Any:
        return self.get_value_type()

    def as_return(self, builder: Any, value: Any) -> Any:
        return value

    from_return = as_return


def _type_of(kind: Any) -> Any:
    if isinstance(kind, tuple) and not isinstance(kind, ArrayType):
        return types.BaseTuple.from_types(list(map(_type_of, kind)), type(kind))
    return kind if isinstance(kind, types.Type) else numba_type(kind)


def without_none(kind: Any) -> Any:
    """For the type of a value that may be None, its type when it is not."""
    return kind.type if isinstance(kind, types.Optional) else kind


@intrinsic
def wrap(_: Any, kind: Any, value: Any) -> Any:
    opaque = kind.instance_type

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        context.nrt.incref(builder, opaque.inner, args[1])
        return cgutils.make_anonymous_struct(builder, [args[1]])

    return opaque(kind, opaque.inner), build


@intrinsic
def unwrap(_: Any, value: Any) -> Any:
    opaque = without_none(value)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        context.nrt.incref(builder, opaque, args[0])
        return builder.extract_value(args[0], 0)

    return opaque.inner(opaque), build


@register_jitable(**GLUE)
def text_key(text: str) -> int:
    """A hash that Python and compiled code agree on."""
    key = 0
    for place in range(len(text)):
        key = (key * 131 + _code_point(text, place)) % (2**55 - 55)  # A prime; nothing overflows.
    return key


def _code_point(text: str, place: int) -> int:
    return ord(text[place])


@overload(_code_point, jit_options=GLUE, strict=False)
def _without_making_a_text(text: Any, place: Any) -> Any:
    return lambda text, place: np.int64(_get_code_point(text, place))


def entry_caller(find_entry: Callable[[], Entry]) -> Any:
    """A compiled `call(arguments, more)`, which calls an entry with both tuples' items.

    The entry's machine code is kept on disk, so a user's function compiles in a moment. It is
    looked for only when code that calls it is compiled.
    """

    @intrinsic
    def call(_: Any, arguments: Any, more: Any) -> Any:
        address = cgutils.intp_t(find_entry().address)

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = [value for group in args for value in cgutils.unpack_tuple(builder, group)]
            return call_at(context, builder, address, (*arguments, *more), values)

        return types.int64(arguments, more), build

    return call
