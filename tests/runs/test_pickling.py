"""Positions and runs cross to other processes whole, or are refused with the reason."""

import copy
import gc
import pickle
import re
import sys

import joblib
import pytest

import skipbo_sim as sim
from skipbo_sim.games import NAMES
from tests.processes import PATIENCE, assert_same_games, running, wait_until_removed


@pytest.mark.parametrize("name", NAMES)
def test_what_another_version_pickled_is_refused(name, monkeypatch):
    state, run = sim.new_game(name), sim.simulate(name, "greedy", 2)
    things = state, state.view(1), state.legal_moves()[0]
    assert pickle.loads(pickle.dumps(things)) == copy.deepcopy(things) == things
    pickles = list(map(pickle.dumps, (*things, run)))
    monkeypatch.setattr("skipbo_sim.engine.game.__version__", "99.0")
    for data in pickles:
        with pytest.raises(sim.InputError, match="pickled by another version"):
            pickle.loads(data)


@pytest.fixture
def temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


def rows(thing):
    return (thing.games if isinstance(thing, sim.Run) else thing).collect()


def pickled(thing):
    data = pickle.dumps(thing)
    return lambda: pickle.loads(data)


def deep_copied(thing):
    twin = copy.deepcopy(thing)
    return lambda: twin


@pytest.mark.parametrize("keep", [pickled, deep_copied])
@pytest.mark.parametrize(
    "take",
    [lambda run: run, lambda run: run.games, lambda run: run.players.filter("won").head(250)],
    ids=["run", "games", "players"],
)
def test_a_copy_has_the_rows_after_the_original_is_gone(keep, take, small_parts, temporary_files):
    run = sim.simulate(bots="greedy,random", games=1000)
    run.finding("seats")
    expected, restore = rows(take(run)), keep(take(run))
    del run
    gc.collect()
    assert rows(restore()).equals(expected)
    del restore
    wait_until_removed(*temporary_files.iterdir())


def test_the_pickle_of_a_run_with_a_folder_holds_no_rows(tmp_path):
    run = sim.simulate(games=5000, out=tmp_path)
    assert len(pickle.dumps(run)) < 5000
    assert_same_games(pickle.loads(pickle.dumps(run)), run)


def test_runs_come_back_whole_from_joblibs_processes():
    runs = joblib.Parallel(2)(joblib.delayed(sim.simulate)(games=100, seed=s) for s in range(2))
    for seed, run in enumerate(runs):
        here = sim.simulate(games=100, seed=seed)
        assert_same_games(run, here)
        assert run.replay(7) == here.replay(7)


FORKS = """
import gc, multiprocessing, skipbo_sim as sim

def play(seed):
    global mine
    mine = None  # The parent's run must outlive a child's letting go of it.
    gc.collect()
    return sim.simulate(games=10, seed=seed)

def in_a_fork():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(play, [1])

mine = in_a_fork()
print(len(mine.games.collect()))
try:
    in_a_fork()
except sim.InputError as error:
    print(error)
print(len(mine.games.collect()))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, fork is missing or unsafe")
def test_a_fork_plays_unless_polars_has_run_and_then_says_to_use_spawn():
    with running("-c", FORKS) as process:
        out, err = process.communicate(timeout=PATIENCE)
    assert re.fullmatch(r'10\n.*get_context\("spawn"\).*\n10\n', out), err


READS_AHEAD = """
import time, polars as pl
from skipbo_sim.support.polars_threads import lazy_frame

def source(*asked):
    yield pl.DataFrame({"a": range(10)})
    print("began", flush=True)
    time.sleep(0.5)
    print("ended", flush=True)

lazy_frame(source, pl.Schema({"a": pl.Int64})).head(1).collect(engine="streaming")
time.sleep(0.1)
"""


def test_python_does_not_exit_while_polars_is_reading_ahead():
    with running("-c", READS_AHEAD) as process:
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out.split()) == (0, ["began", "ended"]), err
