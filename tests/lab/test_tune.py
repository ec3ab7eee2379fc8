import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.runs import store

SMALL = {"generations": 3, "games": 400, "confirm": 4000}


@pytest.fixture(scope="module")
def tuned():
    return sim.tune("planner", jobs=1, **SMALL)


def test_the_search_is_the_same_however_a_cpu_orders_ties_and_signs_eigenvectors(monkeypatch):
    tiny = {"vary": "caution,wild_cost,keep_near", "generations": 4, "games": 8, "confirm": 8}
    usual, argsort, eigh = sim.tune(**tiny).bot, np.argsort, np.linalg.eigh

    def last_first(values, kind=None, **named):
        if kind or named:
            return argsort(values, kind=kind, **named)
        return len(values) - 1 - argsort(np.asarray(values)[::-1], kind="stable")

    monkeypatch.setattr(np, "argsort", last_first)
    assert sim.tune(**tiny).bot == usual
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: (eigh(matrix)[0], -eigh(matrix)[1]))
    assert sim.tune(**tiny).bot == usual


def test_tuning_finds_a_stronger_bot_and_confirms_it_on_the_next_seed(tuned):
    row = tuned.table.set_index("version").loc["tuned"]
    assert row.gain_low > 0.03 and "stronger" in tuned.title
    again = sim.simulate("jackpot", [tuned.bot, "planner"], 4000, seed=1).table("bots")
    assert again.set_index("bot").win_rate[tuned.bot] == row.win_rate


def test_the_result_is_the_same_for_any_jobs_and_leaves_numpys_generator_alone(tuned):
    before = np.random.get_state()[1].copy()
    assert sim.tune("planner", jobs=2, **SMALL).table.equals(tuned.table)
    assert (np.random.get_state()[1] == before).all()


def test_only_the_named_parameters_vary():
    found = sim.tune("planner(caution=5)", vary=" Refill-Worth,", against="greedy", **SMALL)
    assert found.bot.startswith("planner(caution=5.0,refill_worth=") and found.bot.count("=") == 2


def test_a_parameter_without_effect_makes_no_clear_difference():
    found = sim.tune("planner", vary="keep_jackpot", rules={"jackpot_cards_per_number": 0}, **SMALL)
    assert "no clear difference" in found.title and found.table.gain.tolist() == [0, 0]


def test_a_killed_tuning_resumes_to_the_same_result(tuned, tmp_path, monkeypatch):
    options = [f"--{name}={value}" for name, value in (SMALL | {"generations": 999}).items()]
    command = [sys.executable, "-m", "skipbo_sim", "tune", "planner", f"--out={tmp_path}", *options]
    here = os.environ | {"PYTHONPATH": str(Path(sim.__file__).parent.parent)}
    with subprocess.Popen(command, env=here) as process:
        journal = tmp_path / "tuning.json"
        while not journal.exists() or len(json.loads(journal.read_text())["results"]) < 2:
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    kept = len(json.loads(journal.read_text())["results"]) - 1  # The mark.
    plays, play = [], store.play_pieces
    monkeypatch.setattr(store, "play_pieces", lambda *a, **k: plays.append(1) or play(*a, **k))
    assert sim.tune("planner", out=tmp_path, **SMALL).table.equals(tuned.table)
    assert len(plays) == max(3 * 12 - kept, 0) + 2 * 4


@pytest.mark.parametrize(
    ("spoil", "changes", "reason"),
    [
        (str, {"seed": 3}, "seed 0, not 3"),
        (str, {"rules": {"doors": 3}}, "doors 2, not 3"),
        (lambda text: text[:-9], {}, "damaged"),
        (lambda text: text.replace("[[", "[[1", 1), {}, "damaged"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), {}, "newer"),
    ],
)
def test_a_folder_with_other_work_is_refused_and_left_alone(tmp_path, spoil, changes, reason):
    tiny, journal = {"generations": 1, "games": 2, "confirm": 2}, tmp_path / "tuning.json"
    sim.tune(out=tmp_path, **tiny)
    journal.write_text(text := spoil(journal.read_text()))
    with pytest.raises(sim.InputError, match=reason):
        sim.tune(out=tmp_path, **tiny, **changes)
    assert journal.read_text() == text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("greedy", "greedy has no parameters"),
        ("planner --vary cation", "Did you mean 'caution'"),
        ("planner --vary ,", "names no parameter"),
        ("planner --vary caution=9..3", "a low end and a higher one"),
        ("planner --vary caution=1..1e9", "caution must be a number from"),
        ("planner --vary aim_doors=0..1", "takes no range"),
        ("planner --vary caution=0..9 --vary Caution", "names a parameter twice"),
        ("planner --game skipbuno", "give vary as budget"),
        ("planner --generations 0", "from 1 to 1,000"),
        ("planner --players 5", "2 to 4 players"),
        ("planner --confirm lots", "confirm must be"),
        ("planner --tactics --vary caution", "tunes nothing"),
        ("planner", "holds other files"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, capsys, words, reason):
    (tmp_path / "notes.txt").touch()
    assert status_of(["tune", *words.split(), "--out", str(tmp_path)]) == 2
    assert reason in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_tactic_is_worth_what_the_bot_loses_without_it():
    found = sim.tactics("planner(refill_worth=15)", against="greedy", players=3, games=3000)
    rows = found.table.set_index("tactic")
    assert "refill_worth" in rows.index and "aim_doors" not in rows.index
    with_it, without = (
        sim.simulate("jackpot", [bot, "greedy", "greedy"], 3000).table("bots").win_rate.max()
        for bot in ("planner(refill_worth=15)", "planner")
    )
    assert rows.win_rate["refill_worth"] == without
    assert rows.worth["refill_worth"] == pytest.approx(with_it - without)
    assert rows.worth.is_monotonic_decreasing and found.plot().axes


def dawdler(view, slip=0.0005, label="text is left alone"):
    return view.discard_highest() if view.random() < 1000 * slip else view.greedy_move()


def test_a_users_bot_is_tuned_within_the_given_range_and_can_be_played_on():
    found = sim.tune(dawdler, vary={"slip": (0.0001, 0.0006)}, against="greedy", **SMALL)
    assert 0.0001 <= found.bot.keywords["slip"] < 0.0005 and "stronger" in found.title
    again = sim.simulate("jackpot", [found.bot, "greedy"], 4000, seed=1).table("bots")
    assert again.set_index("bot").win_rate[found.table.bot[1]] == found.table.win_rate[1]


def test_a_users_bot_needs_ranges_for_tuning_but_not_for_tactics():
    with pytest.raises(sim.InputError, match=r"as in slip=0\.\.0\.001"):
        sim.tune(dawdler)
    assert sim.tactics(dawdler, games=400).table.worth[0] < -0.2


def test_the_command_prints_a_tuned_bot_that_can_be_pasted(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("my bot's.py").write_text(
        "def lazy(view, slip=0.5):\n"
        "    return view.discard_highest() if view.random() < slip else view.greedy_move()\n"
    )
    small = [f"--{name}={value}" for name, value in SMALL.items()]
    assert status_of(["tune", "my bot's.py:lazy", "--vary=slip=0..0.4", "--jobs=2", *small]) == 0
    (bot,) = shlex.split(capsys.readouterr().out.rpartition("The tuned bot:")[2])
    assert bot.startswith("my bot's.py:lazy(slip=0.")
    assert sim.compare(bot, "my bot's.py:lazy").verdict == "better"
