"""What a message calls a setting: its name, as in a file or a call, or its label in a form."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_labels: ContextVar[Mapping[str, str] | None] = ContextVar("labels", default=None)


@contextmanager
def with_labels(labels: Mapping[str, str]) -> Iterator[None]:
    """Within it, messages use a form's words. `labels` has one for each rule option."""
    token = _labels.set(labels)
    try:
        yield
    finally:
        _labels.reset(token)


def is_in_a_form() -> bool:
    return _labels.get() is not None


def called(name: str, label: str = "") -> str:
    """The setting's name, or in a form its label. Give `label` for one that is no rule option."""
    labels = _labels.get()
    if labels is None:
        return name
    return f"“{label or labels.get(name, name)}”"


def worded(typed: str, in_a_form: str) -> str:
    return in_a_form if is_in_a_form() else typed
