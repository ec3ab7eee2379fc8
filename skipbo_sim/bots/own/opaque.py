"""Numba types that show users' code only the members that we give them."""

import functools
import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, overload, register_model

# For the glue between a user's code and ours: it costs nothing once it is compiled.
GLUE = {"forceinline": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
_operation = functools.partial(overload, jit_options=GLUE, strict=False)


class Opaque(types.Type):
    """Holds a value that only `unwrap` can get at."""

    def __init__(self, name: str, inner: Any) -> None:
        self.inner = inner
        super().__init__(name)


class _Model(models.StructModel):
    """Returned from a function as it is. Numba's way would copy the records that it points to."""

    def __init__(self, manager: Any, kind: Opaque) -> None:
        super().__init__(manager, kind, [("inner", kind.inner)])

    def get_return_type(self) -> Any:
        return self.get_value_type()

    def as_return(self, builder: Any, value: Any) -> Any:
        return value

    from_return = as_return


class MoveType(Opaque):
    pass


def new_opaque(name: str, inner: Any, base: type[Opaque] = Opaque) -> Opaque:
    """Numba files members under a type's class, so each gets a class of its own."""
    own_class = type(base.__name__, (base,), {})
    register_model(own_class)(_Model)
    return own_class(name, inner)


@intrinsic
def wrap(_: Any, kind: Any, value: Any) -> Any:
    opaque = kind.instance_type

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, [args[1]])

    return opaque(kind, opaque.inner), build


@intrinsic
def unwrap(_: Any, value: Any) -> Any:
    opaque = value.type if isinstance(value, types.Optional) else value

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_value(args[0], 0)

    return opaque.inner(opaque), build


def is_move(kind: Any) -> bool:
    """Whether it is a move, or a move that may be None."""
    return isinstance(kind.type if isinstance(kind, types.Optional) else kind, MoveType)


class MovesType(Opaque, types.IterableType):
    """The legal moves, read in place from a listing: a list would cost more than most bots do."""

    def __init__(self, move: Opaque, listing: Any) -> None:
        self.move = move
        super().__init__(f"the legal moves ({move.name})", listing)

    @property
    def iterator_type(self) -> Any:
        return _MovesIterator(self)


class _MovesIterator(types.SimpleIteratorType):
    def __init__(self, moves: MovesType) -> None:
        self.moves = moves
        super().__init__(f"iterator over {moves.name}", moves.move)


register_model(MovesType)(_Model)


@register_model(_MovesIterator)
def _iterator_model(manager: Any, kind: _MovesIterator) -> Any:
    fields = [("listing", kind.moves.inner), ("index", types.EphemeralPointer(types.int64))]
    return models.StructModel(manager, kind, fields)


@lower_builtin("getiter", MovesType)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    index = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return cgutils.make_anonymous_struct(builder, [builder.extract_value(args[0], 0), index])


@lower_builtin("iternext", _MovesIterator)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator, listing = context.make_helper(builder, signature.args[0], args[0]), signature.args[0]
    index, listing = builder.load(iterator.index), listing.moves.inner

    def field(name: str, item: Any) -> Any:
        kind = context.get_value_type(item)
        return cgutils.get_record_member(builder, iterator.listing, listing.offset(name), kind)

    more = builder.icmp_signed("<", index, builder.load(field("count", types.int64)))
    result.set_valid(more)
    with builder.if_then(more):
        code = builder.load(builder.gep(field("values", types.int32), [index]))
        result.yield_(cgutils.make_anonymous_struct(builder, [builder.sext(code, index.type)]))
        builder.store(builder.add(index, index.type(1)), iterator.index)


@_operation(len)
def _length(moves: Any) -> Any:
    return (lambda moves: unwrap(moves).count) if isinstance(moves, MovesType) else None


@_operation(bool)
def _truth(thing: Any) -> Any:
    if isinstance(thing, MovesType):
        return lambda thing: unwrap(thing).count > 0
    return (lambda thing: thing is not None) if is_move(thing) else None


@_operation(operator.not_)
def _negation(thing: Any) -> Any:
    ours = is_move(thing) or isinstance(thing, MovesType)
    return (lambda thing: not bool(thing)) if ours else None


@_operation(operator.getitem)
def _pick(moves: Any, index: Any) -> Any:
    if not isinstance(moves, MovesType):
        return None
    move = moves.move

    def pick(moves: Any, index: Any) -> Any:
        listing = unwrap(moves)
        if not -listing.count <= index < listing.count:
            raise IndexError("There are not that many legal moves.")
        return wrap(move, listing.values[index + listing.count * (index < 0)])

    if isinstance(index, types.SliceType):
        return lambda moves, index: list(moves)[index]
    return pick if isinstance(index, types.Integer) else None


@_operation(operator.contains)
def _among(moves: Any, wanted: Any) -> Any:
    def among(moves: Any, wanted: Any) -> bool:
        found = False
        for move in moves:
            found |= move == wanted
        return found

    return among if isinstance(moves, MovesType) and is_move(wanted) else None


@_operation(operator.eq)
def _equal(one: Any, other: Any) -> Any:
    def equal(one: Any, other: Any) -> bool:
        if one is None or other is None:
            return one is None and other is None
        return unwrap(one) == unwrap(other)

    return equal if is_move(one) and is_move(other) else None


@_operation(operator.ne)
def _unequal(one: Any, other: Any) -> Any:
    if is_move(one) and is_move(other):
        return lambda one, other: not one == other  # noqa: SIM201
    return None
