"""A guide as it is written, before anything is measured."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

HERE = Path(__file__).parent
SEED = 2026  # The rules were chosen on other deals.


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Rule(_Section):
    switch: str  # The parameter of pupil that follows it.
    title: str
    text: str
    card: str  # Its line on the card for the table.
    do: str = ""  # Words that the right play of its example must have,
    dont: str = ""  # and the wrong one.
    players: list[int] | None = None  # If it isn't given for all of the guide's.

    @property
    def bot_without(self) -> str:
        return f"pupil({self.switch}=false)"


class Habit(_Section):
    """The moves of some kinds by `greedy` in place of some by `master`. None is any kind."""

    title: str
    text: str
    greedy: list[str] | None = None
    master: list[str] | None = None


class Guide(_Section):
    name: str
    title: str
    game: str
    rules: dict[str, Any] = {}
    introduction: list[str]
    players: list[int]  # The first is the one that rules are ranked by, and pictures show.
    opponent: str  # Rules are measured against it,
    games: int  # in so many games for each.
    yardsticks: dict[str, int]  # Games against each opponent.
    reviewed_games: int  # For the habits and the pictures.
    picture_scale: float = 0.2  # Millimetres to a pixel, chosen so that the pages come out full.
    new_page_at_rule: int | None = None  # To even the pages out.
    rule: list[Rule]  # In the order of a turn.
    habit: list[Habit]

    def players_for(self, rule: Rule) -> list[int]:
        return rule.players or self.players


def guide_names() -> list[str]:
    return sorted(path.stem for path in HERE.glob("*.toml"))


def read_guide(name: str) -> Guide:
    return Guide(name=name, **tomllib.loads((HERE / f"{name}.toml").read_text(encoding="utf-8")))
