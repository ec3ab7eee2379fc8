"""What `sweep` and `design` can vary: a rule option, for all seats or for one, and the table."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from skipbo_sim.bots.players import read_players
from skipbo_sim.house.reading import read_house_rules
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.runs.plan import DEFAULT_PLAYERS, Plan
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import (
    Option,
    Settings,
    by_seat,
    lists_of_values,
    settle,
    shortest,
    spelled,
)

HOUSE_RULES = "house_rules"
NOT_OPTIONS = ("players", "bots", "game", HOUSE_RULES)
PLAYERS = Option("players", DEFAULT_PLAYERS, "", 1, 1000)
_ONE_SEAT = re.compile(r"seat(\d{1,3})_(.+)")


def option_and_seat(name: str) -> tuple[str, int | None]:
    """Of "seat2_hand_size", "hand_size" and 2."""
    of_seat = _ONE_SEAT.fullmatch(name)
    return (of_seat[2], int(of_seat[1])) if of_seat else (name, None)


def read_varied(setup: Setup, vary: object, most: int) -> dict[str, list[Any]]:
    """Each setting's values, by its proper name. An endless list is cut just past `most`."""
    if not isinstance(vary, Mapping):
        raise InputError(f"The settings to vary are a dict of names and lists, not {shown(vary)}.")
    options = setup.find_game().options
    names = [*(option.name for option in options), *NOT_OPTIONS]
    named = {re.sub(r"^seat_(?=\d)", "seat", plain_name(name)): vary[name] for name in vary}
    if len(named) < len(vary):
        raise InputError("A setting is varied twice, in different spellings. Keep one list.")
    for name in named:
        if of_seat := _ONE_SEAT.fullmatch(name):
            known_name("rule by seat", of_seat[2], [one.name for one in options if one.per_seat])
            names.append(name)
    varied = lists_of_values(named, names, most)
    if "players" in varied:
        varied["players"] = [PLAYERS.read(one, 0) for one in varied["players"]]
    if HOUSE_RULES in varied:
        varied[HOUSE_RULES] = [
            None if plain_name(one) == "none" else read_house_rules(one)
            for one in varied[HOUSE_RULES]
        ]
    return varied


def players_of(setup: Setup) -> int:
    game = setup.find_game()
    if setup.players is not None:
        return game.check_players(setup.players)
    named = len(read_players(game, setup.bots))
    return game.check_players(DEFAULT_PLAYERS if named == 1 else named)


def under(setup: Setup, setting: Mapping[str, Any]) -> Setup:
    """With a value for each varied name. One seat's value overrides that for all."""
    of_seats = {
        name: value for name, value in setting.items() if option_and_seat(name)[1] is not None
    }
    others = {name: value for name, value in setting.items() if name not in of_seats}
    direct = {name: others.pop(name) for name in NOT_OPTIONS if name in others}
    setup = replace(setup, **direct).with_rules(others)
    for name, value in of_seats.items():
        (option, seat), players = option_and_seat(name), players_of(setup)
        if not seat or seat > players:
            raise InputError(f"{name} names seat {seat}, but the seats are 1 to {players}.")
        rules = settle(setup.find_game().options, setup.rules or {}, players, "rule")
        values = by_seat(rules[known_name("rule", option, rules)], players)
        values[seat - 1] = value
        setup = setup.with_rules({option: values})
    return setup


def value_in(plan: Plan, name: str) -> Any:
    """The setting as it was played, whichever way it was spelled."""
    if name in NOT_OPTIONS:
        bots = ",".join(plan.bot_names[bot] for bot in (plan.lineup if plan.bots[1:] else [0]))
        house_rules = printable(plan.game.house_rules.name) if plan.game.house_rules else "none"
        return (plan.players, bots, plan.game.name, house_rules)[NOT_OPTIONS.index(name)]
    option, seat = option_and_seat(name)
    value = plan.rules[option]
    return by_seat(value, plan.players)[seat - 1] if seat else shortest(value)


def column_of(plans: list[Plan], name: str) -> list[Any]:
    values = [value_in(plan, name) for plan in plans]
    return list(map(spelled, values)) if any(isinstance(v, list) for v in values) else values


def changes(usual: Setup, plan: Plan) -> Settings:
    """The options, and perhaps the house rules, in which a plan differs from the user's own."""
    given = settle(plan.game.options, usual.rules or {}, plan.players, "rule")
    names = [name for name, value in plan.rules.items() if value != given[name]]
    names += [HOUSE_RULES] * (plan.game.house_rules != usual.house_rules)
    return {name: value_in(plan, name) for name in names}
