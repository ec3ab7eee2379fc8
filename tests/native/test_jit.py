"""Compiled code is cached under all that it is made from, and under nothing else."""

import os
import shutil
import time

import pytest

from skipbo_sim.native import cache
from skipbo_sim.native.jit import entry
from tests.processes import PATIENCE, ROOT, running

# Prints the cache's name for each piece of Jackpot, without compiling any.
NAMES = """
from skipbo_sim.games import find_game
from skipbo_sim.engine.loop import move_loop, to_the_end
from skipbo_sim.native.fingerprint import fingerprint
game = find_game("jackpot")
engine = game.engine
print("loop", fingerprint(move_loop(engine, to_the_end), engine.set_up, engine.state))
for bot in game.bots:
    print(bot.name, fingerprint(bot.choose, game.engine.table))
"""


def adding(amount):
    def add(number):
        return number + amount

    return add


def copy_of_the_package(folder):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "skipbo_sim", folder / "skipbo_sim", ignore=ignored)


def names_in(folder):
    with running("-B", "-c", NAMES, env={"PYTHONPATH": str(folder)}, cwd=folder) as process:
        out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, err
    return dict(line.split() for line in out.splitlines())


@pytest.fixture(scope="module")
def unedited():
    return names_in(ROOT)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def test_closures_of_one_function_are_not_taken_for_each_other():
    one, two = (entry(adding(n), int) for n in (1, 2))
    assert (one.call(10), two.call(10)) == (11, 12)


@pytest.mark.parametrize(
    ("file", "old", "new", "recompiled"),
    [
        ("games/jackpot/rules.py", "Playing is optional.", "Nobody has to play.", set()),
        ("games/jackpot/rules.py", "Wild cards", "Wilds", set()),
        ("positions/state.py", "the game is over", "it is over", set()),
        ("games/jackpot/play.py", "@compiled", "# A comment.\n@compiled", set()),
        ("games/jackpot/bots/doors.py", "most = door, shut", "most = 0, shut", {
            "planner", "miser", "spender", "hunter", "blocker", "expert",
        }),
        ("games/jackpot/state.py", "TOP_PAYOUT = 100", "TOP_PAYOUT = 99", {"loop", "search"}),
        ("native/memory.py", "_size(record), 0)", "_size(record), 1)", {
            "loop", "search", "master",
        }),
    ],
)  # fmt: skip
def test_an_edit_recompiles_what_it_reaches(file, old, new, recompiled, unedited, tmp_path):
    source = copy_of_the_package(tmp_path) / file
    assert old in source.read_text(encoding="utf-8")
    source.write_text(source.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    edited = names_in(tmp_path)
    assert {name for name in edited if edited[name] != unedited[name]} == recompiled


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-200], lambda data: data[::-1]]
)
def test_a_damaged_file_in_the_cache_is_a_miss_and_is_replaced(damage, own_cache):
    entry(adding(3), int)
    (file,) = own_cache.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    name = file.name.partition(".")[0]
    assert cache.load(name) is None
    assert entry(adding(3), int).call(1) == 4
    assert cache.load(name) is not None


def test_two_kinds_of_cpu_keep_their_code_in_different_files(own_cache):
    script = "from tests.native.test_jit import *; print(entry(adding(3), int).call(1))"
    for cpu in ({}, {"NUMBA_CPU_NAME": "generic"}):
        with running("-c", script, env={"NUMBA_CACHE_DIR": str(own_cache), **cpu}) as process:
            assert process.communicate(timeout=PATIENCE)[0] == "4\n"
    assert len(list(own_cache.rglob("*.nbc"))) == 2


def test_cached_code_that_names_a_module_of_another_version_is_a_miss(own_cache):
    data = b"cskipbo_sim.moved_away\nthing\n."  # A pickle that imports it.
    folder = own_cache / "skipbo-sim"
    folder.mkdir()
    cache._file(folder, "old").write_bytes(cache._checksum("old", data) + data)
    assert cache.load("old") is None


@pytest.mark.parametrize("module", ["linking", "passes"])
def test_an_edit_to_the_compiler_compiles_anew_and_the_old_code_goes(module, tmp_path):
    package = copy_of_the_package(tmp_path)
    script = "from skipbo_sim.native.jit import entry\ndef same(n): return n\nentry(same, int)"
    env = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": ""}

    def compiles():
        with running("-c", script, env=env, cwd=tmp_path) as process:
            return "Compiling" in process.communicate(timeout=PATIENCE)[1]

    assert [compiles(), compiles()] == [True, False]
    with (package / "native" / f"{module}.py").open("a", encoding="utf-8") as source:
        source.write("EDITED = True\n")
    assert compiles()
    assert len(list(package.rglob("*.nbc"))) == 1


def test_code_that_was_not_used_for_a_month_goes(own_cache):
    for amount in (1, 2):
        entry(adding(amount), int)
    for file in own_cache.rglob("*.nbc"):
        os.utime(file, (time.time() - 31 * 24 * 3600,) * 2)
    entry(adding(1), int)
    (used,) = (
        file for file in own_cache.rglob("*.nbc") if time.time() - file.stat().st_mtime < 3600
    )
    entry(adding(3), int)
    assert used.exists()
    assert len(list(own_cache.rglob("*.nbc"))) == 2


def test_the_cache_stays_within_its_size(own_cache, monkeypatch):
    entry(adding(1), int)
    (first,) = own_cache.rglob("*.nbc")
    os.utime(first, (time.time() - 60,) * 2)
    monkeypatch.setattr(cache, "_MOST_BYTES", first.stat().st_size * 2.5)
    for amount in (2, 3):
        entry(adding(amount), int)
    assert not first.exists()
    assert len(list(own_cache.rglob("*.nbc"))) == 2
