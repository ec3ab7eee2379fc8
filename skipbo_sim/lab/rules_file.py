"""Reading a rules file."""

from pathlib import Path
from typing import Any

from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.files import read_toml
from skipbo_sim.support.messages import say

_FLAGS_NOT_RULES = ("players", "bots", "games", "seed")


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _check_game(file: str | Path, named: object, game: str | None) -> None:
    meant = find_game(named)
    if game is None or meant is not find_game(game):
        raise InputError(
            f"The rules in {file} are for {meant.title}. Give --game {meant.name}, or take the"
            " game out of the file."
        )


def rules_in(file: str | Path, game: str | None) -> dict[str, object]:
    """The lines at the top and below [rules]. Of a study or a position, only the latter."""
    lines: list[tuple[str, Any]] = []
    fields = read_toml(file, "rules file")
    is_study_or_position = any(map(_is_list_of_tables, fields.values()))
    for name, value in fields.items():
        if plain_name(name) == "rules" and isinstance(value, dict):
            lines += value.items()
        elif plain_name(name) == "game" or not is_study_or_position:
            lines.append((name, value))
    rules: dict[str, object] = {}
    for name, value in lines:
        if plain_name(name) == "game":
            _check_game(file, value, game)
        elif plain_name(name) in _FLAGS_NOT_RULES:
            raise InputError(f"In {file}, {name} is no rule. Give it as --{plain_name(name)}.")
        elif isinstance(value, dict):
            raise InputError(f"{file} has a table {shown(name)}. Its only heading may be [rules].")
        elif name in rules:
            raise InputError(f"In {file}, {shown(name)} is given twice. Keep one.")
        else:
            rules[name] = value
    if is_study_or_position:
        if not rules:
            raise InputError(f"{file} looks like a study or a position, and has no [rules] table.")
        say(f"Only the [rules] table of {file} is used.")
    elif not rules:
        say(f"Warning: {file} sets no rules.")
    return rules


def game_in(file: str | Path) -> str:
    """The one that it names, or else the default."""
    fields = read_toml(file, "rules file")
    tables = [fields, *(value for value in fields.values() if isinstance(value, dict))]
    named = (value for one in tables for name, value in one.items() if plain_name(name) == "game")
    return find_game(next(named, DEFAULT_GAME)).name
