"""Opaque whole numbers, such as moves, and tuples of opaque things."""

import functools
import operator
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.cpython import slicing
from numba.extending import models, overload, register_model

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.user_code.opaque import GLUE, Opaque, glue, unwrap, without_none, wrap

_operation = functools.partial(overload, jit_options=GLUE, strict=False)


class Token(Opaque):
    """It is true, and it can be tested for equality."""


def is_token(kind: Any) -> bool:
    """Whether it is a token, or a token that may be None."""
    return isinstance(without_none(kind), Token)


class Items(Opaque, types.IterableType):
    """A tuple whose items are read where they lie: a list would cost more than most bots do."""

    item: Opaque
    fetch: Any

    @classmethod
    def read_from(cls, source: Any, item: Opaque, fetch: Callable[[Any, int], Any]) -> "Items":
        """It holds (source, start, step, count). `fetch(source, place)` is what an item holds."""
        items = cls.holding(f"tuple of {item.name}s", (source, int, int, int))
        items.item, items.fetch = item, glue(fetch)
        return items

    @property
    def iterator_type(self) -> Any:
        return _Iterator(self)


class _Iterator(types.SimpleIteratorType):
    def __init__(self, items: Items) -> None:
        self.items = items
        super().__init__(f"iterator over a {items.name}", items.item)

    @property
    def key(self) -> Any:
        return self.items


@register_model(_Iterator)
def _iterator_model(manager: Any, kind: _Iterator) -> Any:
    fields = [("items", kind.items.inner), ("index", types.EphemeralPointer(types.int64))]
    return models.StructModel(manager, kind, fields)


@lower_builtin("getiter", Items)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    context.nrt.incref(builder, signature.args[0], args[0])
    index = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return cgutils.make_anonymous_struct(builder, [builder.extract_value(args[0], 0), index])


@lower_builtin("iternext", _Iterator)
@iternext_impl(RefType.UNTRACKED)
def _advance(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    items, iterator = signature.args[0].items, context.make_helper(builder, *signature.args, *args)
    source, start, step, count = cgutils.unpack_tuple(builder, iterator.items)
    index, fetch = builder.load(iterator.index), types.Dispatcher(items.fetch)
    call = fetch.get_call_type(context.typing_context, (items.inner[0], types.int64), {})
    more = builder.icmp_signed("<", index, count)
    result.set_valid(more)
    with builder.if_then(more):
        place = builder.add(start, builder.mul(index, step))
        held = context.get_function(fetch, call)(builder, [source, place])
        held = context.cast(builder, held, call.return_type, items.item.inner)
        result.yield_(cgutils.make_anonymous_struct(builder, [held]))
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
def _length(items: Any) -> Any:
    return (lambda items: unwrap(items)[3]) if isinstance(items, Items) else None


@_operation(bool)
def _truth(thing: Any) -> Any:
    if isinstance(thing, Items):
        return lambda thing: len(thing) > 0
    return (lambda thing: thing is not None) if is_token(thing) else None


@_operation(operator.not_)
def _negation(thing: Any) -> Any:
    ours = is_token(thing) or isinstance(thing, Items)
    return (lambda thing: not bool(thing)) if ours else None


@_operation(operator.getitem)
def _pick(items: Any, index: Any) -> Any:
    if not isinstance(items, Items):
        return None
    kind, item, fetch = items, items.item, items.fetch

    def pick_one(items: Any, index: Any) -> Any:
        source, start, step, count = unwrap(items)
        if not -count <= index < count:
            raise IndexError("tuple index out of range")
        return wrap(item, fetch(source, start + step * (index + count * (index < 0))))

    def pick_slice(items: Any, index: Any) -> Any:
        source, start, step, count = unwrap(items)
        first, stride, length = _start_step_and_count(index, count)
        return wrap(kind, (source, start + step * first, step * stride, length))

    if isinstance(index, types.SliceType):
        return pick_slice
    return pick_one if isinstance(index, types.Integer) else None


@_operation(operator.contains)
def _among(items: Any, wanted: Any) -> Any:
    def among(items: Any, wanted: Any) -> bool:
        found = False
        for token in items:
            found |= token == wanted
        return found

    return among if isinstance(items, Items) and items.item == without_none(wanted) else None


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
