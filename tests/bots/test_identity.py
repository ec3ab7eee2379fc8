"""Which bot a function is, how a file is read, and how a stored bot is found again."""

import functools
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from skipbo_sim import InputError
from skipbo_sim.bots.own.player import KNOWN
from skipbo_sim.bots.players import read_player, read_players, restore_player
from skipbo_sim.games import find_game
from tests.support import played

JACKPOT = find_game("jackpot")
CELL = """
import dataclasses, functools
import numpy as np
LIMIT, UNUSED, TABLE, WORDS = 5, 1, np.arange(2000), {"a", "b", "c"}

@dataclasses.dataclass
class Taste:
    level: int = 7
    def likes(self): return self.level > 2
TASTE = Taste()

@functools.cache
def doubled(n): return 2 * n

def early(view): return view.turn < LIMIT + TABLE[1000]

def bot(view, x=3):
    return early(view), TASTE.likes(), doubled(x), WORDS
"""
SIMPLE = "def bot(view, x=3):\n    return view.greedy_move()\n"


def defined(source, name="bot"):
    space = {"__name__": "__main__"}
    exec(source, space)
    return space[name]


def digest(function):
    return read_player(JACKPOT, function).identity["digest"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 5, 1", "= 6, 1"),
        ("turn <", "turn <="),
        ("TASTE = Taste()", "TASTE = Taste(); TABLE[1000] = 0"),
        ("TASTE = Taste()", "TASTE = Taste(8)"),
        ("level > 2", "level > 3"),
        ("2 * n", "3 * n"),
        ('"c"', '"d"'),
        ("x=3", "x=4"),
    ],
)
def test_editing_anything_that_a_bot_uses_makes_another_bot(old, new):
    assert digest(defined(CELL.replace(old, new))) != digest(defined(CELL))


def test_comments_and_unused_globals_make_no_other_bot():
    edited = "# Mine.\n\n" + CELL.replace("= 5, 1", "= 5, 2")
    assert digest(defined(edited)) == digest(defined(CELL))


def test_an_edited_global_is_compiled_again_and_spares_the_older_bot():
    bot = defined("N = 0\ndef bot(view): return view.legal_moves()[N]")
    before = read_player(JACKPOT, bot)
    bot.__globals__["N"] = -1
    winners = [played("jackpot", [one] * 2, 1).columns["winner"][0] for one in (before, bot)]
    assert winners[0] >= 0 > winners[1]  # The last move is a discard, and wins nothing.


def test_a_bot_travels_by_value_and_is_the_same_bot_in_another_process(tmp_path):
    (tmp_path / "my_tools.py").write_text(CELL)
    (tmp_path / "a.py").write_text("import my_tools\ndef bot(view): return my_tools.bot(view)")
    bot = read_player(JACKPOT, f"{tmp_path}/a.py:bot")
    check = (
        "import pickle, sys; from skipbo_sim.native.user_code.digest import digest_of;"
        "print(digest_of(pickle.loads(pickle.load(sys.stdin.buffer).pickled)))"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", check],
        input=pickle.dumps(bot),
        capture_output=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    assert elsewhere.stdout.decode().strip() == bot.identity["digest"], elsewhere.stderr.decode()


def test_each_file_gets_its_own_neighbours(tmp_path):
    digests = set()
    for version in ("1", "2"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "my_tools.py").write_text(f"LIMIT = {version}")
        (tmp_path / version / "a.py").write_text("from my_tools import *\nbot = lambda v: LIMIT")
        digests.add(digest(f"{tmp_path / version}/a.py:bot"))
    assert len(digests) == 2


def test_a_file_reads_as_people_save_it(tmp_path):
    path = tmp_path / "my bots (2)" / "C:é.py"
    path.parent.mkdir()
    path.write_text(SIMPLE + "if __name__ == '__main__': 1 / 0", "utf-8-sig", newline="\r\n")
    first, bot, last = read_players(JACKPOT, f"greedy, {path}:bot( x = 4 ), {path}:bot")
    assert (first.name, bot.name, last.name) == ("greedy", "bot(x=4)", "bot")
    assert bot.spec == f"{path}:bot(x=4)"
    assert bot.identity == read_player(JACKPOT, functools.partial(defined(SIMPLE), x=4)).identity


@pytest.mark.parametrize(
    ("source", "typed", "words"),
    [
        (SIMPLE, "other.py:bot", "There is no file 'other.py'"),
        (SIMPLE, r"C:\bots\my.py", r"There is no file 'C:"),
        (SIMPLE, "my.py", "as in my.py:bot"),
        (SIMPLE, "my.py:bto", "Did you mean 'bot'"),
        (SIMPLE, "my.py:bot(y=1)", "Unknown bot parameter 'y'"),
        (SIMPLE, "my.py:bot(x=many)", "x must be a whole number"),
        ("\ndef bot(view)\n", "my.py:bot", "my.py, line 2 is not valid Python"),
        ("\n\nimport nothing_such", "my.py:bot", "line 3 failed .* ModuleNotFoundError"),
        ("raise SystemExit", "my.py:bot", "SystemExit"),
        ("def bot(view): import my", "my.py:bot", "Import it at the top"),
        ("bot = 3", "my.py:bot", "3 is not a plain function"),
        ("def bot(view, x): pass", "my.py:bot", "any other argument has a default"),
    ],
)
def test_a_bad_file_or_name_is_explained(source, typed, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my.py").write_text(source)
    with pytest.raises(InputError, match=words):
        read_player(JACKPOT, typed)


def test_a_bot_that_cannot_be_copied_is_refused():
    lock = threading.Lock()
    with pytest.raises(InputError, match="can't be copied"):
        read_player(JACKPOT, lambda view: lock)


def test_a_stored_bot_comes_back_from_its_file_until_that_changes(tmp_path):
    path = tmp_path / "my.py"
    path.write_text(SIMPLE)
    identity = read_player(JACKPOT, f"{path}:bot(x=5)").identity
    KNOWN.clear()
    assert restore_player(JACKPOT, identity).identity == identity
    KNOWN.clear()
    path.write_text(SIMPLE.replace("greedy_move", "play_stock"))
    with pytest.raises(InputError, match=r"my\.py:bot has changed since"):
        restore_player(JACKPOT, identity)
    path.unlink()
    with pytest.raises(InputError, match="There is no file"):
        restore_player(JACKPOT, identity)


def test_a_stored_bot_comes_back_once_its_cell_is_run_again(monkeypatch):
    identity = read_player(JACKPOT, defined(SIMPLE)).identity
    KNOWN.clear()
    monkeypatch.setattr(sys.modules["__main__"], "bot", defined(SIMPLE), raising=False)
    assert restore_player(JACKPOT, identity).identity == identity


def test_a_file_that_only_a_run_names_is_never_run(tmp_path):
    path = tmp_path / "theirs.py"
    path.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{SIMPLE}")
    identity = read_player(JACKPOT, defined(SIMPLE)).identity | {"spec": f"{path}:bot"}
    KNOWN.clear()
    with pytest.raises(InputError, match="not played from a file here"):
        restore_player(JACKPOT, identity)
    assert not (tmp_path / "ran").exists()
