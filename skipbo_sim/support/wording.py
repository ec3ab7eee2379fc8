"""Plurals and lists in English."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def a_number(words: object) -> str:
    """With "a" or "an" before words that begin with a card's number."""
    return f"{'an' if str(words).startswith(('8', '11')) else 'a'} {words}"


def listed(items: Sequence[object], joint: str = "and") -> str:
    """As in "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} {joint} {last}" if first else last
