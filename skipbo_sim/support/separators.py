"""Points and commas in typed numbers, which mean different things in different countries."""

import re

THOUSANDS_BY_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
THOUSANDS_BY_POINTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
# Nobody writes a list's item as 000 or 05, so the comma before it is inside a number.
COMMA_INSIDE_A_NUMBER = re.compile(r"(?<![\d.])(\d+,0\d{2,}|\d,0\d)(?![\d.])")

HOW_TO_WRITE_NUMBERS = "Write thousands as in 1000, and decimals as in 0.05."


def without_separators(text: str) -> str:
    """The reading of 1,000 or 1.000 as a thousand."""
    return re.sub("[.,]", "", text)


def as_decimal(text: str) -> str:
    """The reading of 1,500 or 1.500 as 1.5."""
    return text.replace(",", ".").rstrip("0").rstrip(".")
