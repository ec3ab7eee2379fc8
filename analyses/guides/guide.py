"""A guide as it is written, before anything is measured."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.rules_of_thumb.rule import RuleOfThumb, rules_of_thumb

HERE = Path(__file__).parent
SEED = 2026  # The rules were chosen on other deals.
FAMILY, PRACTISED = "casual", "planner"
TEAMS = "2 teams of 2"


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Wanted(_Section):
    """Words that the right play of a rule's example must have, the wrong one, and its picture."""

    do: str = ""
    dont: str = ""
    shows: str = ""

    def are_in(self, right: str, wrong: str, picture: str) -> bool:
        return self.do in right and self.dont in wrong and self.shows in picture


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
    with_partners: str = ""  # What changes then.
    games: dict[str, int]  # For each rule, against FAMILY and against PRACTISED.
    yardsticks: dict[str, int]  # Games against each opponent.
    reviewed_games: int  # For the habits and the pictures.
    go_round: list[str] = []  # Switches that can stall a round, if every player follows them.
    example: dict[str, Wanted] = {}  # By switch.
    habit: list[Habit]

    @property
    def tables(self) -> dict[str, Setup]:
        """By their headings."""
        usual = Setup(self.game, FAMILY, self.games[FAMILY], seed=SEED, rules=self.rules)
        tables = {f"{count} players": replace(usual, players=count) for count in self.players}
        if self.with_partners:
            tables[TEAMS] = replace(usual, players=4).with_rules({"partners": True})
        return tables

    @property
    def main(self) -> Setup:
        return next(iter(self.tables.values()))

    @property
    def rules_of_thumb(self) -> list[RuleOfThumb]:
        return rules_of_thumb(self.main.plan())


def guide_names() -> list[str]:
    return sorted(path.stem for path in HERE.glob("*.toml"))


def read_guide(name: str) -> Guide:
    return Guide(name=name, **tomllib.loads((HERE / f"{name}.toml").read_text(encoding="utf-8")))
