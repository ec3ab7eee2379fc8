"""Nothing in a run's folder is lost, or silently wrong."""

import json
from dataclasses import replace

import pytest

import skipbo_sim as sim
from skipbo_sim.bots.players import BuiltIn
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from skipbo_sim.runs import replay
from skipbo_sim.runs.folder import claimed
from skipbo_sim.runs.format import parts
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.support.writing import UNFINISHED
from tests.processes import assert_same_games, contents, parts_in

SETTINGS = {"game": "jackpot", "bots": "greedy,random", "games": 400, "seed": 4}


def play(out=None, **changes):
    return sim.simulate(**SETTINGS | changes, out=out)


@pytest.fixture
def folder(tmp_path, small_parts):
    play(tmp_path / "run")
    return tmp_path / "run"


def edit_manifest(folder, **fields):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def make_partial(folder):
    """As a kill leaves it: a gap in the middle, and no parts listed."""
    parts_in(folder)[1].unlink()
    edit_manifest(folder, parts=[])


def assert_refused(folder, reason, **changes):
    before = contents(folder)
    with pytest.raises(sim.InputError, match=reason):
        play(folder, **changes)
    assert contents(folder) == before


def test_the_same_command_again_changes_nothing(folder, capsys):
    before = contents(folder)
    play(folder, bots="Greedy, RANDOM", rules={"stock_size": 15})
    assert contents(folder) == before
    assert "All 400 games are already" in capsys.readouterr().err


def test_more_games_extend_a_run_and_keep_its_parts(folder, capsys):
    before = parts_in(folder)
    play(folder, games=1000)
    assert "Resuming from 400 of 1,000 games" in capsys.readouterr().err
    assert parts_in(folder)[: len(before)] == before
    assert_same_games(sim.load(folder), play(games=1000))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seed": 5}, "seed 4, not 5"),
        ({"game": "classic"}, "the game jackpot, not classic"),
        ({"bots": "random,greedy"}, "bots greedy,random, not random,greedy"),
        ({"bots": "greedy,random,random"}, "bots greedy,random, not"),
        ({"rules": {"wilds": 3}}, "wilds 12, not 3"),
        ({"rotate": False}, "seats rotated, not fixed"),
        ({"games": 200}, "400 games, more than the 200"),
    ],
)
def test_a_folder_with_other_settings_is_refused_and_left_as_it_was(folder, changes, reason):
    assert_refused(folder, reason, **changes)


@pytest.mark.parametrize(
    "name", ["thesis.txt", "parts/mine.parquet", "manifest.json", "photos/cat.jpg"]
)
def test_a_folder_with_other_files_is_refused_and_left_as_it_was(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    assert_refused(tmp_path, "other files|not a skipbo-sim manifest")


def test_what_file_browsers_leave_and_a_report_beside_the_parts_are_no_obstacle(folder):
    names = [".DS_Store", "parts/Thumbs.db", f"parts/._{parts_in(folder)[0].name}", "report.pdf"]
    for name in names:
        (folder / name).write_text("kept")
    assert_same_games(play(folder, games=600), play(games=600))
    assert [(folder / name).read_text() for name in names] == ["kept"] * 4


def test_a_folder_that_is_being_written_is_refused(folder):
    with claimed(folder, make_plan("jackpot", "greedy,random", 400, seed=4)):
        assert_refused(folder, "Another run is writing", games=600)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "emptied": lambda path: path.write_bytes(b""),
    "altered": flip_a_bit,
    "overwritten by another": lambda path: path.write_bytes(
        min(path.parent.iterdir()).read_bytes()
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("nth", [1, -1])
def test_a_damaged_part_is_named_on_loading_and_repaired_by_the_command(damage, nth, folder):
    part = parts_in(folder)[nth]
    DAMAGE[damage](part)
    with pytest.raises(sim.InputError, match=f"{part.name} is .* repairs it: skipbo-sim run"):
        sim.load(folder)
    play(folder)
    assert_same_games(sim.load(folder), play())


def test_a_part_of_another_run_does_not_pass_for_one_of_this(folder):
    make_partial(folder)
    other = play(seed=5)
    stray = other._stored.paths[1]
    (folder / "parts" / stray.name).write_bytes(stray.read_bytes())
    with pytest.raises(sim.InputError, match=f"{stray.name} .* other settings"):
        sim.load(folder)


def test_settings_edited_in_the_manifest_do_not_relabel_the_games(folder):
    edit_manifest(folder, seed=5)
    with pytest.raises(sim.InputError, match="belongs to other settings"):
        sim.load(folder)


def test_a_half_written_part_is_ignored_and_cleared_away(folder):
    draft = folder / "parts" / f"{UNFINISHED}0123"
    draft.write_bytes(b"PAR1")
    assert not sim.load(folder).is_partial
    play(folder)
    assert not draft.exists()


@pytest.mark.parametrize("form", ["text", "csv", "json", "markdown"])
def test_an_unfinished_run_can_be_analysed_and_says_that_it_is_partial(form, folder, capsys):
    make_partial(folder)
    run = sim.load(folder)
    games = len(run.games.collect())
    assert run.is_partial and 0 < games < 400
    assert status_of(["analyze", str(folder), "seats", "--format", form]) == 0
    assert f"partial: {games} of 400 games" in "".join(capsys.readouterr())
    assert run.table("seats")["games"].tolist() == [games, games]


def test_a_run_with_no_games_yet_says_how_to_play_them(folder):
    for part in parts_in(folder):
        part.unlink()
    edit_manifest(folder, parts=[])
    with pytest.raises(sim.InputError, match=r"no games yet\. Play them with: skipbo-sim run"):
        sim.load(folder).table("seats")


def test_a_run_in_a_newer_format_is_refused(folder):
    edit_manifest(folder, format_version=99, rules="kept otherwise")
    with pytest.raises(sim.InputError, match=r"format 99.* Upgrade"):
        sim.load(folder)
    assert_refused(folder, r"format 99.* Upgrade")


@pytest.mark.parametrize(
    "fields",
    [
        *[{"seed": "four"}, {"seed": -1}, {"lineup": [0, 5]}, {"lineup": [0.0, 1.0]}, {"bots": 3}],
        *[{"deals": 1e999}, {"games": 7}, {"rules": 5}, {"parts": [1]}, {"format_version": None}],
    ],
    ids=str,
)
def test_a_damaged_manifest_is_named(fields, folder):
    edit_manifest(folder, **fields)
    with pytest.raises(sim.InputError, match=r"manifest\.json is damaged"):
        sim.load(folder)


def change_a_bot(monkeypatch):
    record = BuiltIn.record
    monkeypatch.setattr(
        BuiltIn, "record", lambda bot, game: record(replace(bot, bot="greedy"), game)
    )


def change_the_rules(monkeypatch):
    game = find_game("jackpot")
    monkeypatch.setitem(vars(game), "play_version", game.play_version + 1)


@pytest.mark.parametrize("change", [change_a_bot, change_the_rules])
def test_changed_play_is_refused_while_the_stored_tables_still_hold(change, folder, monkeypatch):
    gap = parts.part_named(parts_in(folder)[1].name).start * 2
    make_partial(folder)
    before = sim.load(folder).table("bots")
    change(monkeypatch)
    for games in (400, 600):
        assert_refused(folder, "plays differently now", games=games)
    for game in (0, gap):
        with pytest.raises(sim.InputError, match="plays differently now"):
            sim.load(folder).replay(game)
    assert sim.load(folder).table("bots").equals(before)


def test_a_version_that_records_other_columns_does_not_extend_a_run(folder, monkeypatch):
    monkeypatch.setattr(replay, "rows_of", lambda *given: parts.rows_of(*given).with_columns(new=0))
    assert_refused(folder, "recorded other columns", games=600)
    assert "won after" in sim.load(folder).replay(0)
