"""A designer's wants, such as turns=18..22, read from text."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from skipbo_sim.lab.measures import Measure
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.separators import THOUSANDS_BY_POINTS, unclear

_NUMBER = r"([+-]?(?:\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})) *(%|points?)?"
_WANT = re.compile(
    rf"([\w -]{{1,60}}?) *(?:([<>]=?|[≤≥]) *{_NUMBER}|= *{_NUMBER} *\.\. *{_NUMBER})", re.IGNORECASE
)
_COMMA_BEFORE_A_NAME = re.compile(r",(?= *[^\W\d])")


@dataclass(frozen=True)
class Want:
    """A range for a measure, in the units of its estimate. An open end is infinite."""

    measure: Measure
    least: float
    most: float

    def __str__(self) -> str:
        unit = self.measure.unit
        scale, sign = (100, "%" * (unit == "percent")) if unit != "number" else (1, "")
        least, most = (f"{end * scale:.10g}{sign}" for end in (self.least, self.most))
        if math.isinf(self.least) or math.isinf(self.most):
            return self.measure.name + (f"<={most}" if math.isinf(self.least) else f">={least}")
        return f"{self.measure.name}={least}..{most}"


def _limit(text: str, digits: str, sign: str | None, measure: Measure) -> float:
    """Wants are written as tables print: shares in percent, and edges in points."""
    number = float(digits)
    if THOUSANDS_BY_POINTS.fullmatch(digits):
        raise unclear(f"The limit for {measure.name}", digits)
    if not measure.has_unit:  # The want is read again once the measure has been taken.
        return number
    if measure.unit == "number":
        if sign:
            raise InputError(f"In the want {shown(text)}, drop '{sign}': it is a plain number.")
        return number
    if measure.unit == "percent" and not sign and 0 < number < 1:
        raise InputError(
            f"In the want {shown(text)}, {digits} could mean {number:g}% or {100 * number:g}%."
            " Write one of those."
        )
    if abs(number) > 100:
        raise InputError(f"In the want {shown(text)}, {digits} is too large: 100 is all games.")
    return number / 100


def _range_in(text: str, measures: Mapping[str, Measure]) -> tuple[Measure, float, float]:
    match = _WANT.fullmatch(" ".join(text.split()))
    if not match:
        raise InputError(
            f"{shown(text)} is no want that can be read. Write a range or a limit, as in"
            ' "turns=18..22", "unfairness<=1.5" or "comebacks>=40%". On a command line, keep the'
            " quotes, or the shell takes < and > for itself."
        )
    measure = measures[known_name("measure", match[1], measures)]
    if match[2]:
        limit = _limit(text, match[3], match[4], measure)
        return (measure, -math.inf, limit) if match[2][0] in "<≤" else (measure, limit, math.inf)
    signs = match[6] or match[8], match[8] or match[6]  # One sign serves both ends.
    least, most = (
        _limit(text, d, s, measure) for d, s in zip(match.group(5, 7), signs, strict=True)
    )
    return measure, least, most


def want_texts(given: object) -> list[str]:
    if isinstance(given, Mapping) or not isinstance(given, Iterable | None):
        raise InputError(
            f'Give wants as texts, as in ["turns=18..22", "unfairness<=1"], not {shown(given)}.'
        )
    texts = [given] if isinstance(given, str) else [] if given is None else given
    return [one for text in texts for one in _COMMA_BEFORE_A_NAME.split(str(text)) if one.strip()]


def read_wants(texts: Iterable[str], measures: Mapping[str, Measure]) -> list[Want]:
    """Two wants of one measure become one."""
    wants: dict[str, Want] = {}
    for text in texts:
        measure, least, most = _range_in(text, measures)
        if earlier := wants.get(measure.name):
            least, most = max(least, earlier.least), min(most, earlier.most)
        if least > most and measure.has_unit:
            raise InputError(
                f"With the want {shown(text)}, no value of {measure.name} is left. Give one range,"
                " with its low end first."
            )
        wants[measure.name] = Want(measure, least, most)
    return list(wants.values())
