"""Other people's machines: older libraries, other encodings, and Windows, which is faked."""

import errno
import io
import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.support.messages import for_stdout
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.writing import write_whole
from tests.processes import ROOT, finished, parts_in
from tests.support import run_with_a_bot_named

NAME = "Zoë Жук ±1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return run_with_a_bot_named(NAME, tmp_path_factory.mktemp("run"))


def test_the_oldest_versions_that_are_tested_are_the_lower_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bounds = [need.split(",")[0] for need in project["dependencies"] if ";" not in need]
    lines = (ROOT / ".ci" / "oldest.txt").read_text(encoding="utf-8").splitlines()
    assert bounds == [line.replace("==", ">=") for line in lines if not line.startswith("#")]


def test_rows_reach_pandas(folder):
    assert len(sim.load(folder).players.collect().to_pandas()) == 400
    assert sum(len(pd.read_parquet(part)) for part in parts_in(folder)) == 200


def printed(encoding, *arguments):
    done = finished(*arguments, env={"PYTHONIOENCODING": encoding}, text=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("encoding", "signs"), [("cp1252", ["±", "Zoë \\u0416"]), ("ascii", ["+/-", "Zo\\xeb"])]
)
def test_the_command_prints_readable_text_in_any_encoding(encoding, signs, folder):
    text = printed(encoding, "analyze", folder).decode(encoding)
    assert [sign for sign in ["-" * 20, *signs] if sign not in text] == []
    assert "??" not in text


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_output_for_other_programs_is_always_utf8(form, folder):
    assert NAME.encode() in printed("cp1252", "analyze", folder, "bots", "--format", form)


@pytest.mark.parametrize(
    ("encoding", "text"), [("utf-8", "── 3 ±1"), ("cp1252", "-- 3 ±1"), ("ascii", "-- 3 +/-1")]
)
def test_only_signs_that_the_output_lacks_get_a_stand_in(encoding, text, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert for_stdout("── 3 ±1") == text


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\runs\première", r"C:\runs\première"),
        (r"C:\My runs\Zoe's", '"C:\\My runs\\Zoe\'s"'),
        ("greedy,planner(caution=2)", '"greedy,planner(caution=2)"'),
        ("a&b;c^d@e#f", '"a&b;c^d@e#f"'),
        ("my runs\\", '"my runs\\\\"'),
        ("", '""'),
    ],
)
def test_a_command_on_windows_is_quoted_for_cmd_and_powershell(word, quoted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        line = command_line(["skipbo-sim", word])
    assert line == f"skipbo-sim {quoted}"


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
def test_bash_reads_a_printed_command_back():
    words = ["Zoe's $5 `a` *", "planner(caution=2)", "", "café 1"]
    line = command_line(["printf", r"%s\n", *words]).encode()
    read = subprocess.run(["bash", "-c", line], capture_output=True, check=True).stdout
    assert read.splitlines() == list(map(os.fsencode, words))


def hold_files(monkeypatch, times, winerror):
    """Makes so many attempts to replace a file fail. Returns the list of waits."""
    error, replace_file, waits = PermissionError(errno.EACCES, "In use"), Path.replace, []
    error.winerror = winerror

    def replace_unless_held(draft, target):
        if len(waits) < times:
            raise error
        return replace_file(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    monkeypatch.setattr("time.sleep", waits.append)
    return waits


@pytest.mark.parametrize("winerror", [5, 32])
def test_a_write_waits_for_a_scanner_to_close_the_file(winerror, tmp_path, monkeypatch):
    hold_files(monkeypatch, 3, winerror)
    write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize(("winerror", "most_seconds"), [(32, 3), (None, 0)])
def test_a_write_that_keeps_failing_leaves_the_old_file(
    winerror, most_seconds, tmp_path, monkeypatch
):
    (tmp_path / "file").write_bytes(b"old")
    waits = hold_files(monkeypatch, 1000, winerror)
    with pytest.raises(PermissionError, match="file"):
        write_whole(tmp_path / "file", b"new")
    assert sum(waits) <= most_seconds
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_closed_pipe_is_quiet_on_windows_too(folder, monkeypatch, capsys):
    sim.load(folder).replay(0)
    capsys.readouterr()
    with monkeypatch.context() as patch:

        class ClosedPipe(io.StringIO):
            def write(self, text):
                patch.setattr("sys.platform", "win32")
                raise OSError(errno.EINVAL, "Invalid argument")

        patch.setattr("sys.stdout", ClosedPipe())
        status = status_of(["replay", str(folder), "0"])
    assert (status, capsys.readouterr().err) == (1, "")


def test_a_repair_waits_for_a_scanner_to_close_the_damaged_part(tmp_path, monkeypatch):
    sim.simulate(games=10, out=tmp_path)
    damaged, unlink, waits = parts_in(tmp_path)[0], Path.unlink, []
    damaged.write_bytes(b"")

    def unlink_unless_held(path, **how):
        if path == damaged and not waits:
            waits.append(PermissionError(errno.EACCES, "In use"))
            waits[0].winerror = 32
            raise waits[0]
        unlink(path, **how)

    monkeypatch.setattr(Path, "unlink", unlink_unless_held)
    assert not sim.simulate(games=10, out=tmp_path).is_partial and waits
