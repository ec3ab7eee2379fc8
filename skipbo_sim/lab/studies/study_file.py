"""Reading a study file. docs/design.md describes it."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError, model_validator

from skipbo_sim.support.errors import InputError, known_name
from skipbo_sim.support.files import first_slip, read_toml

FORMAT_VERSION = 1
MAX_QUESTIONS, MAX_LEVELS = 200, 6


class _Keys(BaseModel, str_strip_whitespace=True):
    @model_validator(mode="before")
    @classmethod
    def _spelled_our_way(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        named = {known_name("key", key, cls.model_fields): value for key, value in given.items()}
        if len(named) < len(given):
            raise InputError("A key is given twice, in different spellings. Keep one.")
        return named


class Level(_Keys):
    """A level of play, such as weak: who plays it, and in how many games at most."""

    bots: str | list[str]
    games: Any = None


class _Section(_Keys):
    """What the whole study, and each question in it, can set."""

    game: str | None = None
    bots: str | list[str] | None = None
    players: int | list[int] | None = None  # Several are for a design.
    games: Any = None
    seed: int | None = None
    rules: dict[str, Any] = {}
    luck: bool | None = None
    house_rules: str | None = None
    seconds: dict[str, Any] | None = None
    also_under: list[str] | Literal["all"] | None = None
    also_games: Any = None
    also_bots: str | list[str] | None = None


class QuestionSection(_Section):
    topic: str | None = None
    ask: str | None = None
    show: str = "sweep"
    vary: dict[str, list[Any]] | None = None
    measures: str | list[str] | None = None
    on_page_one: bool = True
    at_levels: bool | list[str] = False
    want: str | list[str] | None = None
    maximise: str | None = None
    minimise: str | None = None
    skill_bots: str | list[str] | None = None
    tries: int | None = None
    best: int | None = None
    confirm: Any = None


class StudyFile(_Section):
    format_version: int = FORMAT_VERSION
    title: str | None = None
    note: str | None = None
    levels: dict[str, Level] = Field(default={}, max_length=MAX_LEVELS)
    question: list[QuestionSection] = Field(min_length=1, max_length=MAX_QUESTIONS)


def _place(location: tuple[int | str, ...]) -> str:
    if location[:1] == ("question",) and location[1:] and isinstance(location[1], int):
        return ", ".join([f"question {location[1] + 1}", *map(str, location[2:3])])
    if location[:1] == ("levels",):
        return ", ".join(map(str, location[:3]))
    return "[[question]]" if location[:1] == ("question",) else "".join(map(str, location[:1]))


def read_study(path: str | Path) -> StudyFile:
    fields = read_toml(path, "study file")
    version = fields.get("format_version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path} is in a newer format, {version}. Upgrade skipbo-sim to run it.")
    try:
        return StudyFile.model_validate(fields)
    except ValidationError as error:
        location, reason = first_slip(error)
        place = _place(location)
        raise InputError(f"In {path}{place and ', '}{place}: {reason}.") from None
