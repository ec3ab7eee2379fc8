"""Real processes, stopped in every way, end with the rows of an undisturbed run."""

import random
import shlex
import signal
import time
from contextlib import ExitStack, closing
from itertools import takewhile

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.runs.playing.supervisor import Supervisor
from tests.processes import (
    PATIENCE,
    SMALL_PARTS,
    assert_same_games,
    finished,
    parts_in,
    started,
    wait_until,
)

resource = pytest.importorskip("resource", reason="Windows has other signals and limits")

GAMES = 200_000
RUN = ["run", "--bots", "greedy,random", "--rule", "stock_size=3", "--seed", "2", "--games", GAMES]

BOTS = """
def stuck(view):
    spin = 0
    while view.turn > 3 and spin >= 0:
        spin = view.random_below(9)
    return view.greedy_move()
"""


@pytest.fixture(scope="module")
def undisturbed():
    return sim.simulate("jackpot", "greedy,random", GAMES, seed=2, rules={"stock_size": 3})


def resume(message):
    """Run the command that a message ends with."""
    program, *arguments = shlex.split(message.splitlines()[-1].partition("To resume: ")[2])
    assert program == "skipbo-sim"
    assert status_of(arguments) == 0


def interrupted(process, how=signal.SIGINT):
    """Its messages. How quickly it stops depends on the machine's load, so isn't checked here."""
    process.send_signal(how)
    out, err = process.communicate(timeout=20)
    assert (process.returncode, out) == (130, ""), err
    assert "Traceback" not in err
    return err


@pytest.mark.slow
def test_a_run_killed_at_20_random_moments_ends_with_the_same_rows(undisturbed, tmp_path):
    dice, folder, kept = random.Random(0), tmp_path / "run", []
    for nth in range(20):
        # The first kill comes as the folder is made; every fourth, as a run takes it over.
        parts = len(kept) + dice.randrange(1, 30)
        with started(*RUN, "--jobs", 1 + nth % 3, "--out", folder, first=SMALL_PARTS) as process:
            if nth == 0:
                wait_until(folder.exists, process)
            elif nth % 4 == 0:
                assert "Resuming" in process.stderr.readline()
            else:
                wait_until(lambda n=parts: len(parts_in(folder)) >= n, process)
            time.sleep(dice.uniform(0, 0.005))
            process.kill()
            assert process.wait() == -signal.SIGKILL
        assert set(kept) <= set(parts_in(folder))
        kept = parts_in(folder)
        assert not kept or sim.load(folder).is_partial
    assert status_of([*map(str, RUN), "--out", str(folder)]) == 0
    assert set(kept) < set(parts_in(folder))
    assert_same_games(sim.load(folder), undisturbed)


@pytest.mark.parametrize(("jobs", "how"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_ctrl_c_prints_the_command_that_resumes(jobs, how, undisturbed, tmp_path):
    folder = tmp_path / "mes données [1]"
    with started(*RUN, "--jobs", jobs, "--out", folder, first=SMALL_PARTS) as process:
        wait_until(lambda: parts_in(folder), process)
        message = interrupted(process, how)
    assert f"--jobs {jobs}" in message
    assert sim.load(folder).is_partial
    resume(message)
    assert_same_games(sim.load(folder), undisturbed)


def test_work_that_is_stopped_has_wound_down_before_python_can_exit(monkeypatch):
    monkeypatch.setattr("skipbo_sim.runs.playing.supervisor._SECONDS_TO_STOP", PATIENCE)
    supervisor, wound_down = Supervisor(), []

    def work():
        yield
        wait_until(lambda: supervisor.stopped)
        time.sleep(0.1)
        wound_down.append(True)

    with closing(supervisor.results(work)) as results:
        next(results)
    assert wound_down


def test_ctrl_c_does_not_wait_for_the_compiler(tmp_path):
    cache = tmp_path / "empty cache"
    with started(*RUN, "--out", tmp_path / "run", env={"NUMBA_CACHE_DIR": str(cache)}) as process:
        assert "Compiling" in process.stderr.readline()
        assert "0 of 200,000 games are kept. To resume: skipbo-sim run" in interrupted(process)
    assert not list(cache.rglob("*play_games*"))


# Python to run before the command. It prints a line once a game has been under way for a moment.
TELL_WHEN_PLAYING = """
import sys, threading
from skipbo_sim.runs.playing.supervisor import Supervisor
play = Supervisor.play
def telling(self, plan, batch):
    batch.compile()
    threading.Timer(0.3, print, ["playing"], {"file": sys.stderr, "flush": True}).start()
    return play(self, plan, batch)
Supervisor.play = telling
"""


def until_playing(process):
    lines = list(takewhile("playing\n".__ne__, process.stderr))
    assert process.poll() is None, lines
    assert "plain Python" not in "".join(lines)


def test_ctrl_c_stops_slow_bots_and_leaves_no_temporary_rows(tmp_path):
    slow = ["run", "--bots", "search(playouts=5000)"]
    with started(*slow, first=TELL_WHEN_PLAYING, env={"TMPDIR": str(tmp_path)}) as process:
        until_playing(process)
        assert list(tmp_path.iterdir())
        assert "Nothing is kept" in interrupted(process)
    assert not list(tmp_path.iterdir())


def test_ctrl_c_names_the_game_that_a_compiled_bot_is_stuck_in(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    run = ["run", "--bots", "greedy,mine.py:stuck", "--out", "run"]
    with started(*run, first=TELL_WHEN_PLAYING, cwd=tmp_path) as process:
        until_playing(process)
        message = interrupted(process)
    assert "The bot stuck in seat 2, at move" in message
    assert "of game 0, is stuck" in message
    assert "To resume: skipbo-sim run --game jackpot --bots greedy,mine.py:stuck" in message


def test_a_full_disk_stops_a_run_that_the_same_command_finishes(undisturbed, tmp_path):
    # Files can't grow past the limit, which comes into force once some parts are stored.
    with started(*RUN, "--out", tmp_path, first=SMALL_PARTS) as process:
        wait_until(lambda: parts_in(tmp_path), process)
        if not hasattr(resource, "prlimit"):
            pytest.skip("only Linux can limit a process that is running")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (500, 500))
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert message.startswith(f"Error: File too large: {tmp_path}")
    assert len(message.splitlines()) == 2
    assert sim.load(tmp_path).is_partial
    assert sorted((tmp_path / "parts").iterdir()) == parts_in(tmp_path)
    resume(message)
    assert_same_games(sim.load(tmp_path), undisturbed)


def test_two_runs_aimed_at_one_folder_do_not_mix(undisturbed, tmp_path):
    with ExitStack() as stack:
        first = stack.enter_context(started(*RUN, "--out", tmp_path, first=SMALL_PARTS))
        wait_until(lambda: parts_in(tmp_path), first)
        first.send_signal(signal.SIGSTOP)  # As on a laptop that sleeps.
        second = finished(*RUN, "--out", tmp_path)
        assert second.returncode == 2
        assert "Another run is writing" in second.stderr
        stored = len(parts_in(tmp_path))
        first.send_signal(signal.SIGCONT)
        wait_until(lambda: len(parts_in(tmp_path)) > stored, first)
        resume(interrupted(first))
    assert_same_games(sim.load(tmp_path), undisturbed)
