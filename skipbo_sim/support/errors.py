"""The errors that users can meet."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user gave can't be used. The message names the cause and the way out."""


class IllegalMoveError(InputError):
    """A move that the rules forbid. The message says which rule."""


class BotError(RuntimeError):
    """A bot raised an exception or chose an illegal move, and the run stopped."""


class HouseRuleError(BotError):
    """A user's house rule raised an exception, never ended or left no move."""

    def __str__(self) -> str:
        return f"The house rules {self.args[0]}"


def plain_name(name: object) -> str:
    """A name as we spell it, whatever letter case, hyphens and spaces it was typed with."""
    return str(name).strip().lower().replace("-", "_").replace(" ", "_")


def known_name(kind: str, name: object, valid: Iterable[str]) -> str:
    """The valid name that `name` stands for, or an error that suggests the nearest one."""
    spelled = {plain_name(choice): choice for choice in valid}
    typed = plain_name(name)
    if typed in spelled:
        return spelled[typed]
    nearest = difflib.get_close_matches(typed[:100], spelled, n=1)
    hint = f" Did you mean '{spelled[nearest[0]]}'?" if nearest else ""
    choices = f"Choose from: {', '.join(spelled.values())}." if spelled else "There are none."
    raise InputError(f"Unknown {kind} {shown(name)}.{hint} {choices}")


def shown(value: object) -> str:
    """A user's value for a message: quoted, with control characters escaped, and cut if long."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."
