"""Numbers in words, with the digits that their intervals support, and three at most."""

import math
from typing import Literal, TypeAlias

from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.intervals import Estimate

# A fraction is shown as a percentage, and a difference of fractions as signed percentage points.
Unit: TypeAlias = Literal["number", "percent", "points", "change"]

_SCALE = {"number": 1, "percent": 100, "points": 100, "change": 1}
_SIGNS = {"percent": "%", "points": " points"}
_NO_WIDTH = 1e-9  # Less than this is rounding error.
NEGLIGIBLE_HALF_WIDTH = 0.03  # As a share of the figure itself.


def of_a_change(unit: Unit) -> Unit:
    return "change" if unit == "number" else "points"


def _decimals(value: float, low: float, high: float) -> int:
    """Down to the first digit of the interval's half-width, or the second if the first is a 1."""
    half_width = (high - low) / 2
    if not half_width > _NO_WIDTH:
        if not math.isfinite(value) or abs(value - round(value)) < _NO_WIDTH:
            return 0
        return max(0, _most_decimals(value))
    if value.is_integer() and low.is_integer() and high.is_integer():  # Such as a median.
        return 0
    return max(0, -math.floor(math.log10(half_width / 2)))


def _has_width(found: Estimate) -> bool:
    return bool(found.high - found.low > _NO_WIDTH)


def _most_decimals(number: float) -> int:
    """For three significant digits. Negative for thousands."""
    return 2 - int(f"{number:.2e}".partition("e")[2]) if math.isfinite(number) else 0


def _scaled(found: Estimate, unit: Unit) -> list[float]:
    return [float(x) * _SCALE[unit] for x in (found.value, found.low, found.high)]


def _text(number: float, decimals: int, sign: str = "") -> str:
    decimals = min(decimals, _most_decimals(number)) if number else 0
    return f"{round(number, decimals):{sign}z,.{max(decimals, 0)}f}"


def _bound(number: float, decimals: int, sign: str) -> str:
    """Of a change, it must show on which side of zero it lies."""
    if sign and abs(number) > _NO_WIDTH and not round(number, decimals):
        decimals = -math.floor(math.log10(abs(number)))
    return _text(number, decimals, sign)


def _texts(found: Estimate, unit: Unit, *, brief: bool = False) -> tuple[str, str, str, str]:
    """The value, both bounds, and the distance to the farther one."""
    value, low, high = _scaled(found, unit)
    most = _most_decimals(value) if value else 9
    if unit == "percent" and most == 0 and low < 100:
        most = 1  # For a bound just below 100%.
    decimals = min(_decimals(value, low, high), most)
    if brief:
        decimals = min(decimals, 1 if abs(value) >= 1 else 2 if abs(value) >= 0.1 else 3)
    sign = "+" * (unit in ("points", "change") and bool(value or low or high))
    half_width, digit = max(high - value, value - low), 10.0**-decimals
    if _has_width(found) and _text(low, decimals) == _text(high, decimals):
        # Narrower than the last digit: round outwards, so that it still shows as a range.
        low, high = math.floor(low / digit + 1e-9) * digit, math.ceil(high / digit - 1e-9) * digit
    return (
        _text(value, decimals, sign),
        _bound(low, decimals, sign),
        _bound(high, decimals, sign),
        _text(max(half_width, digit), decimals),
    )


def fits_plus_minus(found: Estimate, unit: Unit) -> bool:
    """Whether "value ±half-width" would say the same as the bounds, and nothing impossible."""
    if not _has_width(found):
        return True
    value, low, _, half_width = (float(text.replace(",", "")) for text in _texts(found, unit))
    lopsided = abs(found.low + found.high - 2 * found.value) * _SCALE[unit]
    if lopsided > max(half_width / 4, 10.0 ** -_most_decimals(value)):
        return False
    least = -100 if unit == "points" else 0 if low >= 0 and unit != "change" else -math.inf
    most = 100 if unit in _SIGNS else math.inf
    return least <= value - half_width and value + half_width <= most


def percent(fraction: float) -> str:
    """For a share that has no interval."""
    return _text(100 * fraction, 1) + "%"


def fair_percent(fraction: float) -> str:
    """For an equal share, which is mostly a round number: "25%", but "33.3%"."""
    return percent(fraction).replace(".0%", "%")


def rounded(found: Estimate, unit: Unit = "number") -> str:
    """As in "27.7%". Rounded for a title, or beside a figure that has its interval."""
    if math.isnan(found.value):
        return "n/a"
    return _texts(found, unit, brief=True)[0] + _SIGNS.get(unit, "")


def with_interval(found: Estimate, unit: Unit = "number") -> str:
    """As in "27.7% (27.6 to 27.8)"."""
    if math.isnan(found.high - found.low):
        return rounded(found, unit)
    value, low, high, _ = _texts(found, unit)
    return value + _SIGNS.get(unit, "") + (f" ({low} to {high})" if _has_width(found) else "")


def stated(found: Estimate, unit: Unit = "number") -> str:
    """For a sentence: with its interval, unless that is too narrow to matter to a reader."""
    half_width = max(found.high - found.value, found.value - found.low)
    is_sure = half_width <= NEGLIGIBLE_HALF_WIDTH * abs(found.value)
    return rounded(found, unit) if is_sure else with_interval(found, unit)


def in_100(gap: Estimate) -> str:
    """A difference of two rates, as in "1.1 more". Reads on with "games in 100"."""
    is_less = gap.value < 0
    size = -gap if is_less else gap
    return f"{stated(size.scaled(100))} {'fewer' if is_less else 'more'}"


def in_a_cell(found: Estimate, unit: Unit, *, compact: bool) -> str:
    """As in "27.7% (27.6 to 27.8)", or "27.7% ±0.1" if compact."""
    if math.isnan(found.value):
        return ""
    value, low, high, half_width = _texts(found, unit)
    value += "%" if unit == "percent" else ""
    if not _has_width(found):
        return value
    return f"{value} ±{half_width}" if compact else f"{value} ({low} to {high})"


def p_words(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def gap_words(ranking: Ranking, one: int, other: int, unit: Unit) -> str:
    """A difference and its test. `unit` is that of the two figures."""
    pairs = math.comb(len(ranking.order), 2)
    gap = with_interval(ranking.gap(one, other).estimate, of_a_change(unit))
    allowing = f" allowing for all {pairs:,} pairs" * (pairs > 1)
    return f"{gap}, {p_words(ranking.gaps.p_values[one, other])}{allowing}"
