"""Python's built-in functions for compiled code, where numba has none or gives other results."""

import math
import sys
from typing import Any

import numba
from numba.extending import register_jitable

NO_INTEGER = -(2**63)  # The result where Python's is no 64-bit integer. For floats, it is NaN.
EXACT_IN_FLOAT = 2**53  # A float holds every whole number up to this one.
_SUM_COMPENSATES = sys.version_info >= (3, 12)

_called = numba.njit(no_cfunc_wrapper=True, no_cpython_wrapper=True)
# Pasted in, because numba can call a lambda that uses the caller's locals but can't pass it on.
_pasted = numba.njit(inline="always")


@_called
def require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _best_forms(largest: bool) -> dict[tuple[str, ...], Any]:
    """`max` or `min`. As in Python, the first of equals wins."""

    @_called
    def best_item(items: Any) -> Any:
        found = False
        for item in items:
            if not found:
                best, found = item, True
            elif item > best if largest else item < best:
                best = item
        require(found)
        return best

    @_pasted
    def best_by_key(items: Any, key: Any) -> Any:
        found = False
        for item in items:
            score = key(item)
            if not found:
                best, top, found = item, score, True
            elif score > top if largest else score < top:
                best, top = item, score
        require(found)
        return best

    @_pasted
    def item_or_default(items: Any, default: Any) -> Any:
        return best_item(items) if len(items) else default

    @_pasted
    def by_key_or_default(items: Any, key: Any, default: Any) -> Any:
        return best_by_key(items, key) if len(items) else default

    return {
        (): best_item,
        ("key",): best_by_key,
        ("default",): item_or_default,
        ("default", "key"): by_key_or_default,
    }


@_called
def _in_order(items: Any, keys: Any, reverse: bool) -> Any:
    """A merge sort, which keeps equal items in their order as Python's does, also in reverse."""
    count, width = len(items), 1
    order, merged = list(range(count)), [0] * count
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            left, right = start, middle
            for place in range(start, end):
                from_right = left == middle
                if left < middle and right < end:
                    first, second = keys[order[left]], keys[order[right]]
                    from_right = first < second if reverse else second < first
                merged[place] = order[right if from_right else left]
                left, right = left + (not from_right), right + from_right
        order, merged, width = merged, order, 2 * width
    return [items[place] for place in order]


@_called
def _sorted(items: Any, reverse: bool = False) -> Any:
    listed = list(items)
    return _in_order(listed, listed, reverse)


@_pasted
def _sorted_by_key(items: Any, key: Any, reverse: bool = False) -> Any:
    listed, keys = list(items), []
    for item in listed:
        keys.append(key(item))  # A comprehension would have to be passed `key`.
    return _in_order(listed, keys, reverse)


@_called
def _sort(items: Any, reverse: bool = False) -> None:
    for place, item in enumerate(_sorted(items, reverse)):
        items[place] = item


@_pasted
def _sort_by_key(items: Any, key: Any, reverse: bool = False) -> None:
    items[:] = _sorted_by_key(items, key, reverse)


def _sort_forms(plain: Any, by_key: Any) -> dict[tuple[str, ...], Any]:
    return {(): plain, ("reverse",): plain, ("key",): by_key, ("key", "reverse"): by_key}


@_called
def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110 (this is `any`)
        if item:
            return True
    return False


@_called
def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110 (this is `all`)
        if not item:
            return False
    return True


# What stands in for a function of one collection, by the keywords that it is called with.
FORMS: dict[Any, dict[tuple[str, ...], Any]] = {
    max: _best_forms(largest=True),
    min: _best_forms(largest=False),
    sorted: _sort_forms(_sorted, _sorted_by_key),
    list.sort: _sort_forms(_sort, _sort_by_key),
    any: {(): _any},
    all: {(): _all},
}


def whole_power(base: int, exponent: int) -> int:
    if exponent < 0 or abs(float(base)) ** float(exponent) > 9e18:
        return NO_INTEGER
    result = 1
    while exponent:
        result *= base if exponent & 1 else 1
        base, exponent = base * base, exponent >> 1
    return result


def whole_sum(items: Any, total: int) -> int:
    for item in items:
        if abs(float(total) + float(item)) > 9e18:
            return NO_INTEGER
        total += item
    return total


def float_sum(items: Any, total: float, may_be_whole: bool, may_be_numpy: bool) -> float:
    """From 3.12, Python adds back the rounding errors, except those of ints and numpy's floats.

    Where compiled code can't tell these from floats, and it matters, there is no result.
    """
    errors = doubtful_errors = 0.0
    for item in items:
        after = total + item
        if may_be_whole and EXACT_IN_FLOAT <= abs(after) < math.inf:
            return math.nan
        if _SUM_COMPENSATES:
            error = (total - after) + item if abs(total) >= abs(item) else (item - after) + total
            if may_be_numpy or (may_be_whole and (item % 1 == 0 or total % 1 == 0)):
                doubtful_errors += abs(error)
            else:
                errors += error
        total = after
    if not math.isfinite(total):
        return total
    low, high = total + (errors - doubtful_errors), total + (errors + doubtful_errors)
    return low if low == high else math.nan


@register_jitable
def array_sum(values: Any) -> float:
    """In numpy's order, which is eight running totals. Past 128 values it has yet another."""
    count, total = len(values), 0.0
    if count > 128:
        return math.nan
    in_eights = count - count % 8
    if in_eights:
        lanes = values[:8] * 1.0
        for place in range(8, in_eights):
            lanes[place % 8] += values[place]
        low = (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])
        total = low + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]))
    for place in range(in_eights, count):
        total += values[place]
    return total


def array_mean(values: Any) -> float:
    return array_sum(values) / len(values)


def rounded(number: float, digits: int) -> float:
    """Python rounds the exact decimal, which scaling agrees with unless it lands on a half."""
    if not 0 <= digits <= 15:
        return math.nan
    scale = float(10**digits)
    scaled = number * scale
    if abs(scaled) > 1e15:
        return math.nan
    is_exact = number * 1024 % 1 == 0 and abs(scaled) < 1e12
    return math.nan if scaled % 1 == 0.5 and not is_exact else round(scaled) / scale


def has_nan(values: Any) -> bool:
    found = False
    for value in values.flat:
        found |= math.isnan(value)
    return found
