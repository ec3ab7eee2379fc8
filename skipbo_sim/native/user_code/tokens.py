"""Opaque whole numbers, such as moves, and tuples of them."""

import functools
import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.cpython import slicing
from numba.extending import models, overload, register_model

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.records import Layout
from skipbo_sim.native.user_code.opaque import GLUE, Opaque, unwrap, without_none, wrap

_operation = functools.partial(overload, jit_options=GLUE, strict=False)


class Token(Opaque):
    """It is true, and it can be tested for equality."""


def is_token(kind: Any) -> bool:
    """Whether it is a token, or a token that may be None."""
    return isinstance(without_none(kind), Token)


class Tokens(Opaque, types.IterableType):
    """Tokens that are read in place from a record: a list would cost more than most bots do."""

    item: Token

    @classmethod
    def listed_in(cls, listing: Layout, item: Token) -> "Tokens":
        """It holds (listing, start, step, count), a slice of the record's 32-bit `values`."""
        tokens = cls.holding(f"tuple of {item.name}s", (listing, int, int, int))
        tokens.item = item
        return tokens

    @property
    def iterator_type(self) -> Any:
        return _Iterator(self)


class _Iterator(types.SimpleIteratorType):
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        super().__init__(f"iterator over a {tokens.name}", tokens.item)


@register_model(_Iterator)
def _iterator_model(manager: Any, kind: _Iterator) -> Any:
    fields = [("tokens", kind.tokens.inner), ("index", types.EphemeralPointer(types.int64))]
    return models.StructModel(manager, kind, fields)


@lower_builtin("getiter", Tokens)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    index = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return cgutils.make_anonymous_struct(builder, [builder.extract_value(args[0], 0), index])


@lower_builtin("iternext", _Iterator)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], args[0])
    listing, start, step, count = cgutils.unpack_tuple(builder, iterator.tokens)
    index, offset = builder.load(iterator.index), signature.args[0].tokens.inner[0].offset("values")
    more = builder.icmp_signed("<", index, count)
    result.set_valid(more)
    with builder.if_then(more):
        values = cgutils.get_record_member(builder, listing, offset, cgutils.int32_t)
        code = builder.load(builder.gep(values, [builder.add(start, builder.mul(index, step))]))
        result.yield_(cgutils.make_anonymous_struct(builder, [builder.sext(code, index.type)]))
        builder.store(builder.add(index, index.type(1)), iterator.index)


@intrinsic
def _start_step_and_count(_: Any, piece: Any, length: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        fixed = context.make_helper(builder, piece, args[0])
        slicing.guard_invalid_slice(context, builder, piece, fixed)
        slicing.fix_slice(builder, fixed, args[1])
        count = slicing.get_slice_length(builder, fixed)
        return cgutils.pack_array(builder, [fixed.start, fixed.step, count])

    return types.UniTuple(types.int64, 3)(piece, types.int64), build


@_operation(len)
def _length(tokens: Any) -> Any:
    return (lambda tokens: unwrap(tokens)[3]) if isinstance(tokens, Tokens) else None


@_operation(bool)
def _truth(thing: Any) -> Any:
    if isinstance(thing, Tokens):
        return lambda thing: len(thing) > 0
    return (lambda thing: thing is not None) if is_token(thing) else None


@_operation(operator.not_)
def _negation(thing: Any) -> Any:
    ours = is_token(thing) or isinstance(thing, Tokens)
    return (lambda thing: not bool(thing)) if ours else None


@_operation(operator.getitem)
def _pick(tokens: Any, index: Any) -> Any:
    if not isinstance(tokens, Tokens):
        return None
    kind, item = tokens, tokens.item

    def pick_one(tokens: Any, index: Any) -> Any:
        listing, start, step, count = unwrap(tokens)
        if not -count <= index < count:
            raise IndexError("tuple index out of range")
        return wrap(item, listing.values[start + step * (index + count * (index < 0))])

    def pick_slice(tokens: Any, index: Any) -> Any:
        listing, start, step, count = unwrap(tokens)
        first, stride, length = _start_step_and_count(index, count)
        return wrap(kind, (listing, start + step * first, step * stride, length))

    if isinstance(index, types.SliceType):
        return pick_slice
    return pick_one if isinstance(index, types.Integer) else None


@_operation(operator.contains)
def _among(tokens: Any, wanted: Any) -> Any:
    def among(tokens: Any, wanted: Any) -> bool:
        found = False
        for token in tokens:
            found |= token == wanted
        return found

    return among if isinstance(tokens, Tokens) and is_token(wanted) else None


@_operation(operator.eq)
def _equal(one: Any, other: Any) -> Any:
    def equal(one: Any, other: Any) -> bool:
        if one is None or other is None:
            return one is None and other is None
        return unwrap(one) == unwrap(other)

    return equal if is_token(one) and is_token(other) else None


@_operation(operator.ne)
def _unequal(one: Any, other: Any) -> Any:
    if is_token(one) and is_token(other):
        return lambda one, other: not one == other  # noqa: SIM201
    return None
