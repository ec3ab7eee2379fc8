"""Numbers in words, with the digits that their intervals support."""

import math
from typing import Literal, TypeAlias

from skipbo_sim.analysis.statistics.intervals import Estimate

# A fraction is shown as a percentage, and a difference of fractions as signed percentage points.
Unit: TypeAlias = Literal["number", "percent", "points", "change"]

_SCALE = {"number": 1, "percent": 100, "points": 100, "change": 1}
_SIGNS = {"percent": "%", "points": " points"}
_NO_REACH = 1e-9  # Less than this is rounding error.


def of_a_change(unit: Unit) -> Unit:
    return "change" if unit == "number" else "points"


def _decimals(value: float, low: float, high: float) -> int:
    """Down to the first digit of the interval's reach, or the second if the first is a 1."""
    reach = (high - low) / 2
    if not reach > _NO_REACH:
        return 0 if abs(value - round(value)) < _NO_REACH else 2
    if value.is_integer() and low.is_integer() and high.is_integer():  # Such as a median.
        return 0
    return max(0, -math.floor(math.log10(reach / 2)))


def _has_width(found: Estimate) -> bool:
    return bool(found.high - found.low > _NO_REACH)


def _texts(found: Estimate, unit: Unit, *, brief: bool = False) -> tuple[str, str, str, str]:
    """The value, both bounds, and the reach to the farther one."""
    value, low, high = (float(x) * _SCALE[unit] for x in (found.value, found.low, found.high))
    decimals = _decimals(value, low, high)
    if brief:
        decimals = min(decimals, 1 if abs(value) >= 1 else 2 if abs(value) >= 0.1 else 3)
    is_signed = unit in ("points", "change") and bool(value or low or high)
    form = f"{'+' * is_signed}z,.{decimals}f"
    reach = max(high - value, value - low)
    return f"{value:{form}}", f"{low:{form}}", f"{high:{form}}", f"{reach:,.{decimals}f}"


def bare(found: Estimate, unit: Unit = "number") -> str:
    """As in "27.7%". Rounded for a title, or beside a figure that has its interval."""
    if math.isnan(found.value):
        return "n/a"
    return _texts(found, unit, brief=True)[0] + _SIGNS.get(unit, "")


def with_interval(found: Estimate, unit: Unit = "number") -> str:
    """As in "27.7% (27.6 to 27.8)"."""
    if math.isnan(found.high - found.low):
        return bare(found, unit)
    value, low, high, _ = _texts(found, unit)
    return value + _SIGNS.get(unit, "") + (f" ({low} to {high})" if _has_width(found) else "")


def in_a_cell(found: Estimate, unit: Unit, *, compact: bool) -> str:
    """As in "27.7% (27.6 to 27.8)", or "27.7% ±0.1" if compact."""
    if math.isnan(found.value):
        return ""
    value, low, high, reach = _texts(found, unit)
    value += "%" if unit == "percent" else ""
    if not _has_width(found):
        return value
    return f"{value} ±{reach}" if compact else f"{value} ({low} to {high})"


def p_words(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
