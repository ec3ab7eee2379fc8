"""Compiled code is cached under all that it is made from, and under nothing else."""

import shutil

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
        ("engine/positions/state.py", "the game is over", "it is over", set()),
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
    ignored = shutil.ignore_patterns("__pycache__")
    source = shutil.copytree(ROOT / "skipbo_sim", tmp_path / "skipbo_sim", ignore=ignored) / file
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
    assert cache.load(file.stem) is None
    assert entry(adding(3), int).call(1) == 4
    assert cache.load(file.stem) is not None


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
    (folder / "old.nbc").write_bytes(cache._checksum("old", data) + data)
    assert cache.load("old") is None
