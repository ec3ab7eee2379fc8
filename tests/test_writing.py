"""Every file appears whole or not at all, and a killed process leaves nothing for good."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import skipbo_sim as sim
from skipbo_sim.cli import status_of
from skipbo_sim.runs.temporary import TemporaryFolder
from skipbo_sim.support.files import read_toml
from skipbo_sim.support.writing import UNFINISHED, write_whole, written_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fcntl, resource or fork")

WRITER = """
from skipbo_sim.support.writing import written_whole
with written_whole(Path(sys.argv[1], "moves.csv")) as file:
    file.write(bytes(100_000))
    print(flush=True)
    input()
"""
KEEPER = """
import tempfile
from skipbo_sim.runs.temporary import TemporaryFolder
tempfile.tempdir = sys.argv[1]
folder = TemporaryFolder({"rows": b"1"})
print(flush=True)
input()
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    sim.simulate("jackpot", "greedy", games=200, out=folder)
    return str(folder)


@contextmanager
def killed_afterwards(script, folder):
    command = [sys.executable, "-c", f"import sys\nfrom pathlib import Path{script}", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


@contextmanager
def room_for(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def without_locks(monkeypatch, code=errno.ENOSYS):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "analyze seats --chart old.png",
        "analyze seats --chart old.svg",
        "analyze seats --chart old.pdf",
        "export players --out old.csv",
        "export players --out old.parquet",
    ],
)
def test_a_full_disk_leaves_the_old_file_and_names_it(command, run, tmp_path, capsys):
    verb, *words, name = command.split()
    arguments = [verb, run, *words, str(tmp_path / name)]
    assert status_of(arguments) == 0
    old = (tmp_path / name).read_bytes()
    with room_for(2000):
        assert status_of(arguments) == 1
    assert f"too large: {tmp_path / name}" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


def test_a_draft_stays_while_its_writer_lives_and_goes_once_it_is_killed(run, tmp_path):
    export = ["export", run, "games", "--out", str(tmp_path / "games.csv")]
    with killed_afterwards(WRITER, tmp_path):
        assert status_of(export) == 0
        assert max(path.stat().st_size for path in tmp_path.glob(".*")) == 100_000
    assert status_of(export) == 0
    assert list(tmp_path.iterdir()) == [tmp_path / "games.csv"]


def test_the_temporary_runs_of_a_killed_process_are_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with killed_afterwards(KEEPER, tmp_path):
        TemporaryFolder()
        assert list(tmp_path.rglob("rows"))
    TemporaryFolder()
    assert not any(tmp_path.iterdir())


def test_writers_in_one_folder_leave_each_other_alone(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        paths = [tmp_path / str(nth % 5) for nth in range(200)]
        list(threads.map(lambda path: write_whole(path, b"whole", durable=False), paths))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"] * 5


@posix_only
@pytest.mark.parametrize("host", ["", "@elsewhere"])
def test_where_no_lock_can_tell_a_draft_goes_by_its_age(host, tmp_path, monkeypatch):
    if not host:
        without_locks(monkeypatch)
    old, fresh = (tmp_path / f"{UNFINISHED}{nth}{host}" for nth in range(2))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    write_whole(tmp_path / "file", b"new")
    assert fresh.exists() and not old.exists()


@posix_only
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_drive_that_cannot_lock_is_refused_as_such(code, tmp_path, monkeypatch):
    (tmp_path / ".lock").write_text("4321\nanother-host\n")
    without_locks(monkeypatch, code)
    with pytest.raises(sim.InputError, match="drive that can't lock"):
        sim.simulate("jackpot", "greedy", games=8, out=tmp_path)


@posix_only
def test_a_replaced_file_keeps_its_links_and_stays_private(run, tmp_path):
    file, link = tmp_path / "games.csv", tmp_path / "link.csv"
    file.touch(0o600)
    link.symlink_to(file)
    assert status_of(["export", run, "games", "--out", str(link)]) == 0
    assert link.is_symlink() and file.stat().st_size and file.stat().st_mode & 0o777 == 0o600


def test_an_error_without_a_number_names_the_file_too(tmp_path):
    with pytest.raises(OSError, match=r"encoder.*chart"), written_whole(tmp_path / "chart"):
        raise OSError("encoder error")


@pytest.mark.parametrize("line", ["{}b = 1", "[{}b]", "[[ {}b ]]", "x = {{ y = 1, {}b = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a\\"" . ', "'.'\t."])
def test_an_endless_dotted_name_is_refused_before_it_is_parsed(line, part, tmp_path, monkeypatch):
    monkeypatch.delattr("tomllib.loads")
    (tmp_path / "deep.toml").write_text("# Deep\r\n" + line.format(part * 20_000))
    with pytest.raises(sim.InputError, match=r"over 10 parts .* line 2"):
        read_toml(tmp_path / "deep.toml", "position file")


def test_a_number_too_long_to_print_is_refused(tmp_path):
    (tmp_path / "long.toml").write_text("stock_size = 0x" + "f" * 9000)
    assert status_of(["run", "--rules", str(tmp_path / "long.toml")]) == 2


def test_many_dots_in_numbers_and_text_are_no_name(tmp_path):
    (tmp_path / "dots.toml").write_text(f"a.b = {[0.5] * 50}\nc = '{'Yes. ' * 50}'")
    assert read_toml(tmp_path / "dots.toml", "study file")["a"]["b"] == [0.5] * 50
