"""A run's frames as Parquet and CSV files."""

import csv
import errno
import json
from contextlib import nullcontext
from dataclasses import replace

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import skipbo_sim as sim
from skipbo_sim.bots.players import built_in
from skipbo_sim.cli import status_of
from skipbo_sim.games import find_game
from skipbo_sim.runs.frames import export, lazy
from skipbo_sim.support.spreadsheets import csv_text

FORMULA = '=HYPERLINK("x","Zoë")'
every_frame = pytest.mark.parametrize("name", ["games", "players", "openings", "turns", "moves"])


@pytest.fixture
def run(small_parts, monkeypatch):
    monkeypatch.setattr(lazy, "MOVES_IN_A_PIECE", 1000)
    bot = replace(built_in(find_game("jackpot"), "greedy", {}), name=FORMULA)
    return sim.simulate(bots=[bot, "random"], games=250, rules={"stock_size": 3})


def rows_of(run, name):
    frame = getattr(run, name)
    return (frame() if callable(frame) else frame).collect()


@every_frame
def test_parquet_holds_the_frame_with_its_types(name, run, tmp_path):
    path = run.export(name, tmp_path / "new folder" / "rows.PARQUET")
    assert_frame_equal(pl.read_parquet(path), rows_of(run, name))
    assert pd.read_parquet(path)["game"].tolist() == rows_of(run, name)["game"].to_list()


@every_frame
def test_csv_has_one_heading_and_the_first_so_many_games(name, run, tmp_path):
    expected = rows_of(run, name).filter(pl.col("game") < 151)
    found = pl.read_csv(run.export(name, tmp_path / "rows.csv", 151))
    plain = pl.selectors.numeric() | pl.selectors.boolean()
    assert found.columns == expected.columns
    assert found[expected.select(plain).columns].rows() == expected.select(plain).rows()


def test_in_csv_lists_and_words_can_be_read_and_a_name_stays_text(run, tmp_path):
    with run.export("moves", tmp_path / "moves.csv", 2).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    found = [(json.loads(row["hand"]), row["words"]) for row in rows]
    assert found == run.moves(2).select("hand", "words").collect().rows()
    assert {row["bot"] for row in rows} == {f"'{FORMULA}", "random"}


def test_only_text_that_starts_like_a_formula_gets_an_apostrophe():
    rows = pl.DataFrame({"@a": ["-1", " +x", "a=b"], "*": [-1, 2, 3], "c": [[-1], [], None]})
    assert csv_text(rows).splitlines() == ["'@a,*,c", "'-1,-1,[-1]", "' +x,2,[]", "a=b,3,"]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize("stop", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_an_export_that_is_stopped_leaves_the_old_file(stop, suffix, run, tmp_path, monkeypatch):
    path, pieces = tmp_path / f"moves{suffix}", lazy.Frame.pieces

    def stopping(frame, names):
        for nth, piece in enumerate(pieces(frame, names)):
            if nth == 2:
                raise stop
            yield piece

    path.write_bytes(b"old")
    monkeypatch.setattr(lazy.Frame, "pieces", stopping)
    with pytest.raises(type(stop)):
        run.export("moves", path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("name", ["players", "moves"])
def test_the_bar_moves_in_steps_to_the_last_game(name, run, tmp_path, monkeypatch):
    steps = []
    monkeypatch.setattr(export, "progress", lambda total: nullcontext(steps.append))
    run.export(name, tmp_path / "rows.csv", 201)
    assert sum(steps) == 201 and len(steps) > 2


def test_the_export_of_a_partial_run_says_so(run, tmp_path, capsys):
    partial = sim.Run(replace(run._stored, parts=run._stored.parts[1:]))
    assert len(pl.read_csv(partial.export("games", tmp_path / "games.csv"))) < 250
    assert "the run is partial" in capsys.readouterr().err


def test_the_command_writes_the_file_and_prints_no_results(tmp_path, capsys):
    run, path = sim.simulate(games=10, out=tmp_path / "run"), tmp_path / "turns.parquet"
    line = ["export", str(tmp_path / "run"), "Turns", "--out", str(path), "--games", "3"]
    assert (status_of(line), capsys.readouterr().out) == (0, "")
    assert_frame_equal(pl.read_parquet(path), run.turns(3).collect())
