"""Numpy's arrays: their name in annotations, and their fields."""

from typing import Any, TypeAlias

# An array of any shape and type. numpy's own annotations lose track at the first sum or index.
Array: TypeAlias = Any


def by_field(records: Array) -> dict[str, Array]:
    """An array of records as an array for each field."""
    return {name: records[name] for name in records.dtype.names}
