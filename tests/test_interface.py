"""What users' programs rely on, a line each in interface.txt.

A line may be added, and never changed or removed. REWRITE_GOLDEN=1 adds the new ones.
"""

import inspect
import os
from pathlib import Path

import typer

import skipbo_sim as sim
from skipbo_sim.analysis.gauges import gauges_for
from skipbo_sim.cli import app
from skipbo_sim.games import NAMES, find_game

PROMISES = Path(__file__).with_name("interface.txt")


def arguments(name, function):
    yield name
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if one.kind is one.KEYWORD_ONLY else f"in place {place}"
        if one.name != "self":
            yield f"{name} takes {one.name} {where}"


def python_names():
    for name in sim.__all__:
        thing = getattr(sim, name)
        if not inspect.isclass(thing):
            yield from arguments(f"sim.{name}", thing)
            continue
        yield f"sim.{name}"
        for member in {*vars(thing), *inspect.get_annotations(thing)}:
            if not member.startswith("_"):
                found, path = getattr(thing, member, None), f"sim.{name}.{member}"
                yield from arguments(path, found) if inspect.isfunction(found) else [path]


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        for parameter in command.params:
            yield f"skipbo-sim {name} {parameter.opts[0]}"


def names_in(game):
    yield from (f"rule {option.name}" for option in game.options)
    yield from (f"measure {name}" for name in gauges_for(game))
    yield from (f"view.{name}" for name in game.members.of_view)
    yield from (f"move.{name}" for name in game.members.of_move)
    for bot in game.bots:
        yield f"bot {bot.name}"
        yield from (f"bot {bot.name} takes {option.name}" for option in bot.parameters)
    run = sim.simulate(game.name, ["greedy", "random"] * 2, 24, rules={"max_turns": 200})
    frames = {"games": run.games.collect(), "players": run.players.collect()}
    frames |= {f"table {name}": run.finding(name).table for name in run.tables}
    for name, frame in frames.items():
        yield from (f"{name} has {column}" for column in frame.columns)


def test_every_promise_is_kept_and_none_is_made_by_accident():
    offered = {*python_names(), *commands()}
    offered |= {f"{name}: {line}" for name in NAMES for line in names_in(find_game(name))}
    promised = set(PROMISES.read_text(encoding="utf-8").splitlines())
    if os.environ.get("REWRITE_GOLDEN"):
        promised |= offered
        PROMISES.write_text("\n".join(sorted(promised)) + "\n", encoding="utf-8")
    assert promised - offered == set(), "these would break users' programs"
    assert offered - promised == set(), "these would have to be kept for good"
