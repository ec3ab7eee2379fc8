"""A snapshot of the names that the manual shows, in interface.txt. REWRITE_GOLDEN=1 rewrites it.

A name that leaves it breaks users' programs, and needs an upgrade step in the changelog.
docs/reference.md is the snapshot of the public functions' signatures.
"""

import inspect
import os
import re
from collections import defaultdict
from pathlib import Path

import typer

import skipbo_sim as sim
from skipbo_sim import envs
from skipbo_sim.analysis.metrics import metrics_for
from skipbo_sim.cli import app
from skipbo_sim.coach.review.mistakes import Mistake
from skipbo_sim.games import NAMES, find_game
from skipbo_sim.lab.experiments.catalogue import EXPERIMENTS

ROOT = Path(__file__).parents[1]
SNAPSHOT = Path(__file__).with_name("interface.txt")


def code_in_the_manual():
    """Every word in backticks or in an example."""
    pages = {ROOT / "README.md", *ROOT.glob("docs/*.md")} - {ROOT / "docs/architecture.md"}
    texts = (page.read_text(encoding="utf-8") for page in pages)
    code = [piece for text in texts for piece in re.findall(r"```.*?```|`.*?`", text, re.DOTALL)]
    return set(re.findall(r"--[\w-]+|\w+", " ".join(code)))


def members(name, kind):
    """Inherited ones too, but not those of Python's own classes."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("skipbo_sim")]
    for base in ours:
        own = (*vars(base), *inspect.get_annotations(base))
        yield from ((name, member) for member in own if not member.startswith("_"))


def python_names():
    yield from (("sim", name) for name in sim.__all__)
    yield from (("envs", name) for name in envs.__all__)
    for name in sim.__all__:
        if inspect.isclass(thing := getattr(sim, name)):
            yield from members(f"sim.{name}", thing)
    for make in (envs.aec_env, envs.gym_env, envs.vector_env):
        yield from members(f"envs.{make.__name__}()", inspect.signature(make).return_annotation)


def columns(name, frame):
    return ((name, column) for column in frame.columns)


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
                yield f"skipbo-sim {name}", flag


def names_in(game):
    yield from (("rules", option.name) for option in game.options)
    yield from (("measures", name) for name in metrics_for(game))
    yield from (("view", name) for name in game.schema.of_view)
    yield from (("move", name) for name in game.schema.of_move)
    for bot in game.bots:
        yield "bots", bot.name
        yield from ((f"bot {bot.name}", option.name) for option in bot.parameters)
    run = sim.simulate(game.name, ["greedy", "random"] * 2, 24, rules={"max_turns": 200})
    frames = {"games": run.games.collect(), "players": run.players.collect()}
    frames |= {name: getattr(run, name)(1).collect() for name in ("openings", "turns", "moves")}
    frames |= {f"table {name}": run.finding(name).table for name in run.tables}
    for name, frame in frames.items():
        yield from columns(name, frame)


def test_the_names_that_the_manual_shows_are_those_of_the_snapshot():
    offered = [*python_names(), *results(), *commands()]
    for game in NAMES:
        offered += [(f"{game} {owner}", name) for owner, name in names_in(find_game(game))]
    shown, names = code_in_the_manual(), defaultdict(set)
    for owner, name in offered:
        names[owner] |= {name} & shown
    lines = [f"{owner}: {' '.join(sorted(its))}" for owner, its in sorted(names.items()) if its]
    if os.environ.get("REWRITE_GOLDEN"):
        SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == SNAPSHOT.read_text(encoding="utf-8").splitlines()
