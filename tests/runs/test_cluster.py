"""A real Dask scheduler and workers, as processes of their own on loopback."""

import functools
import json
import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL
from types import SimpleNamespace

import joblib
import numpy as np
import pytest
from distributed import Client

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.lab.training import practice
from skipbo_sim.runs.cluster import backend as dask_backend
from skipbo_sim.runs.cluster import connection as reaching
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.playing.workers import Workers
from tests.processes import PATIENCE, ROOT, assert_same_games, parts_in, running, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BOTS = "greedy,random"

MINE = """
def mine(view):
    return view.legal_moves()[0] if view.random() < 0.2 else view.greedy_move()

def stuck(view):
    while view.random() < 2:
        pass
    return view.greedy_move()

def clumsy(view):
    if view.random() < 0.00002:
        raise ValueError("dropped the cards")
    return view.greedy_move()
"""


def play_nothing_here(monkeypatch):
    sample = SimpleNamespace(columns={"moves": np.ones(1)})
    monkeypatch.setattr("skipbo_sim.runs.playing.play._measure_pace", lambda *_: (1000.0, sample))


class Cluster:
    """Every process has an empty folder of its own to work in."""

    def __init__(self, stack, folders):
        self.stack, self.folders = stack, folders
        file = folders.mktemp("address") / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def start(self, *arguments, first="", env=None):
        folder = self.folders.mktemp("machine")
        code = f"{first}\nfrom dask.__main__ import main; main()"
        env = {"TMPDIR": str(folder), "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"} | (
            env or {}
        )
        options = {"cwd": folder, "env": env, "stdout": DEVNULL, "stderr": DEVNULL}
        return self.stack.enter_context(running("-c", code, *arguments, *LOOPBACK, **options))

    def size(self):
        return len(self.client.nthreads())

    @contextmanager
    def workers(self, count, **options):
        before = self.size()
        arguments = "worker", self.address, "--nthreads", 1, "--no-nanny"
        processes = [self.start(*arguments, **options) for _ in range(count)]
        try:
            wait_until(lambda: self.size() == before + count, processes[0])
            yield processes
        finally:
            for process in processes:
                process.kill()
            if self.scheduler.poll() is None:
                wait_until(lambda: self.size() <= before)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path_factory)


def assert_refused(address, reason, tmp_path, capsys):
    assert status_of(["run", "--scheduler", address, "--out", str(tmp_path / "run")]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert reason in message
    assert not (tmp_path / "run").exists()


class TestWithTwoWorkers:
    @pytest.fixture(scope="class", autouse=True)
    @classmethod
    def workers(cls, cluster):
        with cluster.workers(2) as processes:
            yield processes

    def test_the_work_is_done_by_the_workers(self, cluster, workers):
        def pid():
            time.sleep(0.05)
            return os.getpid()

        with Workers(scheduler=cluster.address).pool() as (parallel, at_once):
            pids = set(parallel(joblib.delayed(pid)() for _ in range(8)))
        assert (at_once, pids) == (2, {process.pid for process in workers})

    def test_a_users_bot_reaches_them_and_the_rows_are_those_of_a_local_run(
        self, cluster, tmp_path, monkeypatch, small_parts
    ):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "mine.py").write_text(MINE)
        run = ["run", "--bots", "mine.py:mine,greedy", "--games", "1000", "--out", "run"]
        assert status_of([*run, "--scheduler", cluster.address]) == 0
        assert_same_games(sim.load("run"), sim.simulate(bots="mine.py:mine,greedy", games=1000))

    def test_kept_moves_and_what_if_are_as_on_this_machine(self, cluster, small_parts):
        here, there = (
            sim.simulate(bots="greedy", games=300, keep_moves=True, scheduler=address)
            for address in (None, cluster.address)
        )
        assert there.moves().collect().equals(here.moves().collect())
        usual = sim.what_if(here, "random", positions=200).table
        with joblib.parallel_config(backend="dask", client=cluster.client):
            assert sim.what_if(here, "random", positions=200).table.equals(usual)

    def test_they_replay_a_sweeps_games_to_the_figures_of_a_local_sweep(self, cluster):
        sweep = functools.partial(sim.sweep, {"doors": [1, 2]}, measures="lead_changes", games=100)
        assert sweep(scheduler=cluster.address).table.equals(sweep().table)

    def test_they_count_the_same_luck(self, cluster, small_parts):
        play = functools.partial(sim.simulate, bots=BOTS, games=200, luck=True)
        assert play(scheduler=cluster.address).players.collect().equals(play().players.collect())

    def test_they_play_a_trainings_games_to_the_same_weights(self, cluster, tmp_path, monkeypatch):
        train = functools.partial(sim.train, games=768, rules={"stock_size": 4})
        here = train(out=tmp_path / "here", jobs=1)
        monkeypatch.setattr(practice, "batch_of", None)  # Only the workers can still play.
        there = train(out=tmp_path / "there", scheduler=cluster.address)
        assert there.table.equals(here.table)
        networks = (Path(one.bot, "network.npz").read_bytes() for one in (here, there))
        assert len(set(networks)) == 1

    def test_joblibs_parallel_config_is_all_that_changes_in_python(self, cluster, small_parts):
        executed = functools.partial(
            cluster.client.run, lambda dask_worker: dask_worker.state.executed_count
        )
        before = sum(executed().values())
        with joblib.parallel_config(backend="dask", client=cluster.client):
            run = sim.simulate(bots=BOTS, games=1000)
        assert sum(executed().values()) - before == len(run._stored.parts)
        assert_same_games(run, sim.simulate(bots=BOTS, games=1000))

    def test_a_bots_failure_on_a_worker_names_its_game(self, cluster, tmp_path, monkeypatch):
        play_nothing_here(monkeypatch)
        (tmp_path / "mine.py").write_text(MINE)
        failure = (
            r"(?s)clumsy in seat \d, at move \d+ of game \d+, raised ValueError: dropped.*replay"
        )
        with pytest.raises(sim.BotError, match=failure):
            sim.simulate(
                bots=f"{tmp_path}/mine.py:clumsy", scheduler=cluster.address, out=tmp_path / "run"
            )

    def test_a_worker_that_joins_late_is_checked_too(self, cluster, monkeypatch):
        with Workers(scheduler=cluster.address).pool() as (parallel, _):
            monkeypatch.setattr(dask_backend, "build", lambda: "something else")
            with pytest.raises(sim.InputError, match="this machine has something else"):
                list(parallel([joblib.delayed(abs)(-1)]))

    def test_a_worker_killed_midway_costs_no_rows(self, cluster, workers, tmp_path, small_parts):
        play = functools.partial(sim.simulate, bots=BOTS, games=10_000)
        with ThreadPoolExecutor() as thread:
            run = thread.submit(play, scheduler=cluster.address, out=tmp_path)
            wait_until(lambda: len(parts_in(tmp_path)) >= 10 or run.done())
            workers[0].kill()
            assert len(parts_in(tmp_path)) < 100
            assert_same_games(run.result(PATIENCE), play())


def test_ctrl_c_names_the_game_that_a_worker_is_stuck_in(cluster, tmp_path, monkeypatch, capsys):
    def is_in_a_game():
        from skipbo_sim.runs.playing.supervisor import _stand_ins

        playing = [
            batch for supervisor in _stand_ins.values() for _, batch in supervisor._playing.values()
        ]
        return any(batch.state["table"]["turns"] for batch in playing)

    def ctrl_c_once_stuck(supervisor):
        if any(cluster.client.run(is_in_a_game).values()):
            raise KeyboardInterrupt
        return 0

    play_nothing_here(monkeypatch)
    monkeypatch.setattr(Supervisor, "games_under_way", property(ctrl_c_once_stuck))
    monkeypatch.setattr(dask_backend, "_SECONDS_TO_ANSWER", PATIENCE)
    (tmp_path / "mine.py").write_text(MINE)
    with cluster.workers(1), pytest.raises(KeyboardInterrupt):
        sim.simulate(bots=f"{tmp_path}/mine.py:stuck", games=1, scheduler=cluster.address)
    assert "in seat 1, at move 1 of game 0, is stuck" in capsys.readouterr().err


def test_a_task_that_kills_every_worker_is_an_error_and_no_hang(cluster):
    with (
        cluster.workers(2),
        Workers(scheduler=cluster.address).pool() as (parallel, _),
        pytest.raises(ConnectionError, match="kept dying"),
    ):
        list(parallel([joblib.delayed(os._exit)(1)]))


def test_an_unreachable_scheduler_is_refused(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(reaching, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:  # Ours, and never listening.
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert_refused(address, f"Can't reach a Dask scheduler at '{address}'", tmp_path, capsys)


@pytest.mark.parametrize("address", ["", "nonsense://", "tcp://127.0.0.1:port"])
def test_what_is_no_address_is_refused(address, tmp_path, capsys):
    assert_refused(address, "tcp://HOST:PORT", tmp_path, capsys)


def test_a_cluster_without_workers_is_refused(cluster, tmp_path, capsys):
    assert_refused(cluster.address, "has no workers. Start some", tmp_path, capsys)


@pytest.mark.parametrize(
    ("file", "addition", "reason"),
    [
        ("support/version.py", "__version__ = '0.0.1'", "has skipbo-sim 0.0.1 (code"),
        ("games/jackpot/play.py", "EDITED = True", f"and this machine has {reaching.build()}"),
        ("__init__.py", "raise ModuleNotFoundError", "has no skipbo-sim"),
    ],
    ids=["another version", "other code", "none"],
)
def test_a_worker_with_another_package_is_refused(
    file, addition, reason, cluster, tmp_path, capsys
):
    copy = tmp_path / "site" / "skipbo_sim"
    shutil.copytree(ROOT / "skipbo_sim", copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / file).write_text((copy / file).read_text(encoding="utf-8") + addition, encoding="utf-8")
    with cluster.workers(1, env={"PYTHONPATH": str(copy.parent)}):
        assert_refused(cluster.address, reason, tmp_path, capsys)


def test_the_check_of_a_worker_covers_every_package_and_the_networks(tmp_path, monkeypatch):
    copy = tmp_path / "skipbo_sim"
    shutil.copytree(ROOT / "skipbo_sim", copy, ignore=shutil.ignore_patterns("__pycache__"))
    builds = [reaching.build()]
    monkeypatch.setattr(reaching, "_PACKAGE", copy)
    assert reaching.build.__wrapped__() == builds[0]
    for file in [
        *copy.glob("*/__init__.py"),
        copy / "house/operations.py",
        next(copy.rglob("*.npz")),
    ]:
        file.write_bytes(file.read_bytes() + b"#")
        builds.append(reaching.build.__wrapped__())
    assert len(set(builds)) == len(builds)


def test_a_scheduler_lost_midway_stops_the_run_and_keeps_its_games(
    tmp_path, tmp_path_factory, small_parts
):
    with ExitStack() as stack, ThreadPoolExecutor() as thread:
        cluster = Cluster(stack, tmp_path_factory)
        with cluster.workers(1):
            run = thread.submit(sim.simulate, games="1M", scheduler=cluster.address, out=tmp_path)
            wait_until(lambda: parts_in(tmp_path) or run.done())
            cluster.client.close()
            cluster.scheduler.kill()
            cluster.scheduler.wait()
            error = run.exception(PATIENCE)
    assert isinstance(error, ConnectionError)
    assert f"--scheduler {cluster.address}" in error.__notes__[0]
    assert sim.load(tmp_path).is_partial
