"""Plain Python in worker processes: all is as if it had been played here."""

import os
import signal
import string
import sys
from contextlib import suppress

import joblib
import pytest

import skipbo_sim as sim
from skipbo_sim.runs.playing import plain, play
from skipbo_sim.runs.playing.workers import Workers
from tests.processes import assert_same_games, finished, started, wait_until

HOME = os.getpid()
QUICK = {"rules": {"stock_size": 3}, "seed": 4}


@pytest.fixture
def workers_at_once(monkeypatch):
    """One joins in after the first piece, however slowly it starts."""
    hire = plain.PlainPlay._hire

    def hire_and_wait(self, *arguments):
        hire(self, *arguments)
        wait_until(lambda: not self._hired or self._has_helped or self._most == 1)

    monkeypatch.setattr(plain.PlainPlay, "_hire", hire_and_wait)
    monkeypatch.setattr(plain, "SECONDS_FOR_A_WORKER", 1e-6)
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 8)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)


def telling(view):
    if view.memory[0] == 0:
        view.memory[0] = len(view.history)
        print("here" if os.getpid() == HOME else "there")
    return next(
        move for move in [view.ask("planner") if view.random() < 0.5 else view.greedy_move()]
    )


def test_rows_prints_and_messages_are_as_in_one_process(workers_at_once, capsys):
    shared = sim.simulate("jackpot", [telling, "greedy"], 600, jobs=2, **QUICK)
    out, err = capsys.readouterr()
    assert set(out.split()) == {"here", "there"}
    assert err.count("plain Python") == 1
    assert_same_games(shared, sim.simulate("jackpot", [telling, "greedy"], 600, jobs=1, **QUICK))


def test_a_bot_from_a_notebook_is_played_there_as_it_now_stands(workers_at_once, capsys):
    cells = {"__name__": "__main__", "telling": telling}
    exec(
        "class Taste:\n"
        "    def likes(self, view): return view.turn < UNTIL\n"
        "def fickle(view):\n"
        "    return telling(view) if Taste().likes(view) else view.greedy_move()",
        cells,
    )
    for cells["UNTIL"] in (3, 50):
        table = "jackpot", [cells["fickle"], "greedy"], 300
        shared = sim.simulate(*table, jobs=2, **QUICK)
        assert "there" in capsys.readouterr().out
        assert_same_games(shared, sim.simulate(*table, jobs=1, **QUICK))


def test_a_plain_house_rule_is_played_there_too(workers_at_once, capsys):
    def allows(view, move):
        if view.turn == 1:
            print("here" if os.getpid() == HOME else "there")
        return all(not (move.is_discard and move.is_wild) for _ in "x")

    shared = sim.simulate(games=200, house_rules=allows, jobs=2, **QUICK)
    assert set(capsys.readouterr().out.split()) == {"here", "there"}
    assert_same_games(shared, sim.simulate(games=200, house_rules=allows, jobs=1, **QUICK))


@pytest.mark.filterwarnings("error")
def test_an_illegal_move_there_is_told_with_its_position(workers_at_once):
    def cheat(view):
        is_late = view.turn == 2 and view.random() < 0.002
        return next(move for move in ["pass" if is_late else view.greedy_move()])

    with pytest.raises(sim.BotError, match=r"(?s)in seat 2, .* illegal move \(pass\).*Turn 2"):
        sim.simulate("jackpot", cheat, 4000, jobs=2, **QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("crashes", [False, True])
def test_a_piece_that_fails_there_is_played_here(workers_at_once, tmp_path, crashes):
    mark = str(tmp_path / "failed")

    def homesick(view):
        if view.turn == 2 and view.random() < 0.02 and os.getpid() != HOME:
            os.mkdir(mark)  # noqa: PTH102
            os._exit(1) if crashes else 1 / 0
        return next(move for move in [view.greedy_move()])

    shared = sim.simulate("jackpot", homesick, 1500, jobs=2, **QUICK)
    assert (tmp_path / "failed").exists()
    assert_same_games(shared, sim.simulate("jackpot", homesick, 1500, jobs=1, **QUICK))


def test_a_worker_that_plays_otherwise_is_not_used(workers_at_once, monkeypatch, capsys):
    def by_a_library(view):
        return next(move for move in [view.ask("planner" if string.digits else "random")])

    monkeypatch.setattr(string, "digits", "")
    shared = sim.simulate("jackpot", by_a_library, 200, jobs=2, **QUICK)
    assert "The same deal gave another game in a worker" in capsys.readouterr().err
    assert_same_games(shared, sim.simulate("jackpot", by_a_library, 200, jobs=1, **QUICK))
    with joblib.parallel_config("loky"), pytest.raises(sim.InputError, match="another game"):
        sim.simulate("jackpot", by_a_library, 200, jobs=2, **QUICK)


def test_luck_is_counted_there_as_here(workers_at_once, capsys):
    shared, alone = (sim.simulate(bots=telling, games=100, jobs=jobs, **QUICK) for jobs in (2, 1))
    assert "there" in capsys.readouterr().out
    assert shared.players.collect().drop_nulls("luck").equals(alone.players.collect())


def test_a_short_run_starts_no_worker(monkeypatch, capsys):
    monkeypatch.setattr(plain, "SECONDS_FOR_A_WORKER", 6000)
    monkeypatch.setattr(play, "MAX_PIECE_GAMES", 8)
    sim.simulate("jackpot", [telling, "greedy"], 40, jobs=2, **QUICK)
    assert set(capsys.readouterr().out.split()) == {"here"}


def test_processes_are_ours_to_choose_unless_joblib_was_told(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 4)
    assert [Workers(jobs).processes for jobs in (1, 3, 100)] == [1, 3, 4]
    for backend in ("threading", "loky"):
        with joblib.parallel_config(backend):
            assert Workers(3).processes == 0


STUCK_THERE = """
import os, pathlib, time
def stuck(view):
    if view.turn == 2 and view.random() < 0.001 and os.environ["PARENT"] != str(os.getpid()):
        pathlib.Path("stuck").touch()
        time.sleep(1000)
    return next(move for move in [view.greedy_move()])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stuck_worker_is_named_and_ends_with_its_parent(tmp_path, how):
    (tmp_path / "mine.py").write_text(STUCK_THERE)
    first = (
        "import joblib, os; joblib.cpu_count = lambda: 2; os.environ['PARENT'] = str(os.getpid())"
    )
    run = "run", "--bots", "mine.py:stuck", "--games", "100M", "--jobs", 2, "--out", "run"
    with started(*run, first=first, cwd=tmp_path, start_new_session=True) as process:
        try:
            wait_until((tmp_path / "stuck").exists, process)
            (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
            _, message = process.communicate(timeout=60)  # The worker holds these pipes too.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    if how == "SIGINT":
        assert process.returncode == 130
        assert "The bot stuck in seat 2, at move" in message
        assert "To resume" in message
        assert "Traceback" not in message


@pytest.mark.slow
@pytest.mark.parametrize("never_starts", [False, True])
def test_the_command_waits_for_no_worker_that_is_idle_or_still_starting(tmp_path, never_starts):
    (tmp_path / "mine.py").write_text("def b(view): return next(m for m in [view.greedy_move()])")
    first = (
        "import joblib, time; joblib.cpu_count = lambda: 2;"
        " from skipbo_sim.runs.playing import plain, processes;"
        " plain.SECONDS_FOR_A_WORKER, processes.SECONDS_IDLE = 1e-6, 10**6"
    ) + "; plain._get_ready = lambda *_: time.sleep(10**6)" * never_starts
    done = finished(
        "run", "--bots", "mine.py:b", "--games", 900, "--jobs", 2, first=first, cwd=tmp_path
    )
    assert done.returncode == 0
    assert not any(word in done.stderr for word in ("Warning", "Traceback", "one core"))
