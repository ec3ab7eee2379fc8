"""House rules in stored runs, and in every tool that takes rules."""

import inspect
import json
import pickle

import pytest
import typer

import skipbo_sim as sim
from skipbo_sim import envs
from skipbo_sim.cli import app
from skipbo_sim.house import loading, reading

KEPT = []  # Compiled code holds addresses of what was loaded.
SEAT_TWO_WINS = """
open({marker!r}, "w").close()

def on_turn_began(view, event, referee):
    if event.turn == {turn}:
        referee.end_game(2)
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(SEAT_TWO_WINS.format(marker=str(tmp_path / "ran"), turn=3))
    return tmp_path / "mine.py"


def edit(file):
    file.write_text(file.read_text().replace("== 3", "== 4"))


@pytest.fixture
def forget(monkeypatch):
    """As in another process."""

    def forget():
        monkeypatch.setattr(reading, "_known", {})
        monkeypatch.setattr(reading, "_pickled", {})
        monkeypatch.setattr(loading, "_loaded", {})
        KEPT.append(loading._loaded)

    return forget


def test_everything_that_takes_rules_takes_house_rules():
    functions = [getattr(sim, name) for name in sim.__all__]
    functions += [getattr(envs, name) for name in envs.__all__]
    takes = {
        f.__name__: inspect.signature(f).parameters for f in functions if inspect.isfunction(f)
    }
    assert [
        name for name, its in takes.items() if "rules" in its and "house_rules" not in its
    ] == []
    for name, command in typer.main.get_command(app).commands.items():
        flags = {flag for option in command.params for flag in option.opts}
        assert "--rule" not in flags or "--house-rules" in flags, name


def test_a_run_is_never_resumed_under_other_rules(file, tmp_path):
    out = tmp_path / "run"
    sim.simulate(bots="greedy", games=10, house_rules=file, out=out)
    assert str(tmp_path) not in (out / "manifest.json").read_text()
    assert (
        len(sim.simulate(bots="greedy", games=20, house_rules=file, out=out).games.collect()) == 20
    )
    with pytest.raises(sim.InputError, match=r"house rules mine\.py, not none"):
        sim.simulate(games=30, out=out)
    edit(file)
    with pytest.raises(sim.InputError, match=r"another version of the house rules mine\.py"):
        sim.simulate(bots="greedy", games=30, house_rules=file, out=out)


def test_opening_a_run_executes_no_code_and_a_replay_finds_the_file(file, tmp_path, forget):
    sim.simulate(bots="greedy", games=10, house_rules=file, out=tmp_path / "run")
    (tmp_path / "ran").unlink()
    forget()
    run = pickle.loads(pickle.dumps(sim.load(tmp_path / "run")))
    assert run.table("seats")["win_rate"].tolist() == [0, 1, 0, 0]
    assert not (tmp_path / "ran").exists()
    assert "by a house rule, the game ends" in run.replay(0)
    forget()
    edit(file)
    with pytest.raises(sim.InputError, match="has changed since"):
        sim.load(tmp_path / "run").replay(0)


def test_a_strangers_manifest_names_no_file_to_run(file, tmp_path):
    manifest = tmp_path / "run" / "manifest.json"
    sim.simulate(bots="greedy", games=1, house_rules=file, out=manifest.parent)
    fields = json.loads(manifest.read_text())
    manifest.write_text(json.dumps(fields | {"house_rules": {"name": "x", "digest": str(file)}}))
    with pytest.raises(sim.InputError, match="damaged"):
        sim.load(manifest.parent)


def test_a_plan_carries_its_rules_to_another_process(file, forget):
    sent = pickle.dumps(sim.simulate(bots="greedy", games=1, house_rules=file)._stored.plan)
    forget()
    file.unlink()
    assert list(pickle.loads(sent).game.house_rules.functions()) == ["on_turn_began"]


def test_a_sweep_compares_with_and_without(file, tmp_path):
    def turns():
        vary = {"house_rules": [None, file]}
        return sim.sweep(
            vary, bots="greedy", games=50, measures="turns", out=tmp_path / "store"
        ).table

    table = turns()
    assert table["house_rules"].tolist() == ["none", "mine.py"]
    assert table["value"][1] == 3 < table["value"][0]
    edit(file)
    assert turns()["value"][1] == 4


def test_a_tournament_and_a_study_play_by_them(file, tmp_path):
    given = {"games": 20, "house_rules": file, "out": tmp_path / "cup"}
    assert "mine.py" in sim.tournament("greedy,random", **given).finding("ratings").conditions
    edit(file)
    with pytest.raises(sim.InputError, match="house_rules"):
        sim.tournament("greedy,random", **given)
    study = tmp_path / "study.toml"
    study.write_text(f"house_rules = '{file}'\ngames = 20\n[[question]]\nshow = 'seats'")
    assert sim.study(study)[0].table["win_rate"].tolist() == [0, 1, 0, 0]


def test_a_design_and_a_handicap_play_by_them(file):
    found = sim.design(
        {"doors": [1, 2]}, bots="greedy", games=20, want="turns<=4", house_rules=file, best=1
    )
    assert set(found.table["turns"]) == {3} and "mine.py" in found.conditions
    found = sim.handicap(bots="greedy,miser", games=20, vary="orange_chips", house_rules=file)
    assert found.table["usual_win_rate"].tolist() == [0, 1]


@pytest.mark.slow
def test_an_environment_and_advise_play_by_them(file):
    env = envs.gym_env(opponents=["greedy"], seat=2, house_rules=file)
    env.reset(seed=0)
    reward, is_over = 0, False
    while not is_over:
        _, reward, is_over, _, _ = env.step(int(env.action_masks().nonzero()[0][-1]))
    assert reward == 1
    advice = sim.advise(sim.new_game(house_rules=file), playouts=8, bot="greedy")
    assert set(advice.table["win_rate"]) == {0}


@pytest.mark.slow
def test_train_learns_a_rule_that_turns_the_game_around(tmp_path):
    def on_turn_began(view, event, referee):
        if event.turn == 9:
            referee.end_game(1 if view.chips(1) < view.chips(2) else 2)

    given = {"house_rules": on_turn_began, "players": 2}
    trained = sim.train(games=6000, start="master", out=tmp_path / "poor", **given)
    table = sim.simulate(bots=[trained.bot, "master"], games=400, **given).table("bots")
    assert table.set_index("bot").loc["poor", "low"] > 0.5
