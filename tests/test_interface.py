"""What users' programs rely on, a line each in interface.txt.

A line may be added, and never changed or removed. REWRITE_GOLDEN=1 adds the new ones.
"""

import inspect
import os
from pathlib import Path

import typer

import skipbo_sim as sim
from skipbo_sim import envs
from skipbo_sim.analysis.metrics import metrics_for
from skipbo_sim.cli import app
from skipbo_sim.coach.review.moments import Mistake
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.experiments.catalogue import EXPERIMENTS

PROMISES = Path(__file__).with_name("interface.txt")


def arguments(name, function):
    yield name
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if one.kind is one.KEYWORD_ONLY else f"in place {place}"
        if one.name != "self":
            yield f"{name} takes {one.name} {where}"


def members(name, kind):
    """Inherited ones too, but not those of Python's own classes."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("skipbo_sim")]
    for member in {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}:
        if not member.startswith("_"):
            found, path = getattr(kind, member, None), f"{name}.{member}"
            yield from arguments(path, found) if inspect.isfunction(found) else [path]


def python_names():
    for name in sim.__all__:
        thing = getattr(sim, name)
        if inspect.isclass(thing):
            yield f"sim.{name}"
            yield from members(f"sim.{name}", thing)
        else:
            yield from arguments(f"sim.{name}", thing)


def environments():
    for name in envs.__all__:
        yield from arguments(f"envs.{name}", getattr(envs, name))
    for make in (envs.aec_env, envs.gym_env, envs.vector_env):
        yield from members(f"envs.{make.__name__}()", inspect.signature(make).return_annotation)


def columns(name, frame):
    return (f"{name} has {column}" for column in frame.columns)


def results():
    """What the tools return: the members of each class, and the columns of each table."""
    small = {"games": 40, "rules": {"max_turns": 60}}
    tournament = sim.tournament("greedy,planner,random", **small)
    yield from members("Tournament", type(tournament))
    for name in tournament.tables:
        yield from columns(f"tournament table {name}", tournament.finding(name).table)
    review = sim.review(sim.simulate(**small), 0)
    yield from members("Review", type(review))
    yield from members("Mistake", Mistake)
    for name in review.tables:
        yield from columns(f"review table {name}", review.finding(name).table)
    findings = {
        "compare": sim.compare("greedy", "planner", **small),
        "tune": sim.tune(vary="caution", generations=1, confirm=40, **small),
        "tactics": sim.tactics(**small),
        "advise": sim.advise(sim.new_game(), playouts=4),
        "sweep": sim.sweep({"doors": [1, 2]}, **small),
        "sensitivity": sim.sensitivity(**small),
        "design": sim.design({"doors": [1, 2]}, want="turns<=40", maximise="skill", **small),
        "handicap": sim.handicap(**small),
        "balance": sim.balance(players=2, **small),
        **{f"experiment {name}": sim.experiment(name, **small) for name in EXPERIMENTS},
    }
    for name, finding in findings.items():
        yield from columns(f"{name} table", finding.table)
    yield from members("Comparison", type(findings["compare"]))
    yield from members("Design", type(findings["design"]))
    yield from members("Handicap", type(findings["handicap"]))
    yield from members("Tuned", type(findings["tune"]))


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"skipbo-sim {name} {flag}"


def names_in(game):
    yield from (f"rule {option.name}" for option in game.options)
    yield from (f"measure {name}" for name in metrics_for(game))
    yield from (f"view.{name}" for name in game.schema.of_view)
    yield from (f"move.{name}" for name in game.schema.of_move)
    for bot in game.bots:
        yield f"bot {bot.name}"
        yield from (f"bot {bot.name} takes {option.name}" for option in bot.parameters)
    run = sim.simulate(game.name, ["greedy", "random"] * 2, 24, rules={"max_turns": 200})
    frames = {"games": run.games.collect(), "players": run.players.collect()}
    frames |= {name: getattr(run, name)(1).collect() for name in ("openings", "turns", "moves")}
    frames |= {f"table {name}": run.finding(name).table for name in run.tables}
    for name, frame in frames.items():
        yield from columns(name, frame)


def test_every_promise_is_kept_and_none_is_made_by_accident():
    offered = {*python_names(), *environments(), *results(), *commands()}
    offered |= {f"{name}: {line}" for name in NAMES for line in names_in(find_game(name))}
    promised = set(PROMISES.read_text(encoding="utf-8").splitlines())
    if os.environ.get("REWRITE_GOLDEN"):
        promised |= offered
        PROMISES.write_text("\n".join(sorted(promised)) + "\n", encoding="utf-8")
    assert promised - offered == set(), "these would break users' programs"
    assert offered - promised == set(), "these would have to be kept for good"
