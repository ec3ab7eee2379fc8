"""All that db1aa2d stored opens whole, and resumes to what that release would have given.

It wrote format_1/ and the figures in format_1.json with the calls in calls.py. Never edit either.
"""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import skipbo_sim as sim
from skipbo_sim.coach.saved import read_saved
from tests.processes import assert_same_games, contents, finished
from tests.stored import calls
from tests.stored.kit import (
    FORMAT_1,
    assert_same_figures,
    assert_same_rows,
    copy_of,
    digest,
    figures_in,
    of_its_python,
    parts_of,
)
from tests.stores import games_played

FIGURES = figures_in("format_1.json")
RELEASED_RATE = 0.7775  # What `rate_against_greedy` gave for its trained folder.


@pytest.mark.parametrize("name", calls.RUNS)
def test_a_run_opens_with_its_rows_and_tables_and_nothing_is_written(name):
    before, run = contents(FORMAT_1 / name), sim.load(FORMAT_1 / name)
    assert run.is_partial == name.startswith("partial")
    assert_same_rows(run, FIGURES[name])
    assert_same_figures([run.finding("seats"), run.finding("length")], FIGURES[name]["figures"])
    assert contents(FORMAT_1 / name) == before


@pytest.mark.parametrize("name", ["partial_run", "partial_search_run"])
def test_a_partial_run_resumes_to_the_rows_of_its_release(name, tmp_path):
    folder = copy_of(name, tmp_path)
    before = parts_of(folder)
    assert_same_rows(calls.run(name, folder), FIGURES[f"{name}, resumed"])
    assert before.items() < parts_of(folder).items()


@of_its_python
@pytest.mark.parametrize("name", ["default_run", "house_rules_run", "wary_run", "dreamer_run"])
def test_a_run_is_extended_to_the_rows_of_its_release(name, tmp_path):
    run = calls.run(name, copy_of(name, tmp_path), games=2 * calls.RUNS[name]["games"])
    assert_same_rows(run, FIGURES[f"{name}, doubled"])
    assert digest(run.replay(1)) == FIGURES[name]["replay"]


@pytest.mark.parametrize("frame", ["moves", "turns", "openings"])
def test_a_run_of_master_gives_the_frames_that_were_exported_from_it(frame, tmp_path):
    exports = FORMAT_1 / "master_exports"
    run = sim.upgrade(copy_of("master_run", tmp_path), exports / "moves.parquet")
    exported, today = pl.read_parquet(exports / f"{frame}.parquet"), getattr(run, frame)().collect()
    assert_frame_equal(today.select(exported.columns).cast(exported.schema), exported)


@pytest.mark.parametrize(
    ("call", "bots"),
    [
        (calls.default_tournament, {}),
        (calls.search_tournament, {}),
        (calls.handicap, {}),
        (calls.design, {"bots": "greedy"}),
    ],
)
def test_a_folder_gives_its_figures_with_no_game_played_again(call, bots, tmp_path, monkeypatch):
    folder, played = copy_of(call.__name__, tmp_path), games_played(monkeypatch)
    assert_same_figures(call(folder, **bots), FIGURES[call.__name__])
    assert played == []


def test_a_tournament_of_classics_first_planner_is_not_extended(tmp_path):
    with pytest.raises(sim.InputError, match="version 1 of planner"):
        calls.default_tournament(copy_of("default_tournament", tmp_path), more=True)


def test_a_classic_run_without_rounds_or_sides_is_extended_and_gets_both(tmp_path):
    folder = copy_of("default_tournament/table-1-3", tmp_path)
    old, before = sim.load(folder), parts_of(folder)
    same = {"games": 2 * len(old.games.collect()), "seed": 6, "rules": calls.SHORT}
    run = sim.simulate("classic", "greedy,random", out=folder, **same)
    assert before.items() < parts_of(folder).items()
    assert_same_games(run, sim.simulate("classic", "greedy,random", **same))
    assert set(run.games.collect()["rounds"]) == {1}
    assert run.players.filter(pl.col("side") != pl.col("seat")).collect().is_empty()


def test_a_study_that_names_greedy_finds_its_games(tmp_path, monkeypatch):
    path, played = tmp_path / "study.toml", games_played(monkeypatch)
    path.write_text('bots = "greedy"\n' + (calls.INPUTS / "study.toml").read_text())
    assert_same_figures(calls.study(copy_of("study", tmp_path), path), FIGURES["study"])
    assert played == []


def rate_against_greedy(folder):
    bots = [{"trained": str(folder)}, "greedy"]
    players = sim.simulate(bots=bots, games=400, seed=6, rules=calls.SHORT).players.collect()
    return players.filter(pl.col("bot") != "greedy")["won"].mean()


def test_a_trained_folder_plays_as_well_as_in_its_release_and_judges():
    assert rate_against_greedy(calls.trained()) == pytest.approx(RELEASED_RATE, abs=0.05)
    advice = sim.advise(calls.INPUTS / "position.toml", judge=calls.trained())
    assert "play 5J from hand on pile 2" in advice.title


@pytest.mark.parametrize("name", ["trained", "half_trained"])
def test_a_training_goes_on_from_a_stored_folder(name, tmp_path):
    folder, on = copy_of(name, tmp_path), tmp_path / "on"
    before = contents(folder)
    sim.train("jackpot", games=256, players=2, rules=calls.SHORT, start=folder, out=on)
    assert rate_against_greedy(on) > RELEASED_RATE - 0.08
    assert contents(folder) == before


@pytest.mark.parametrize("path", sorted((FORMAT_1 / "games" / "ended").iterdir()))
def test_a_saved_game_plays_through_to_its_winner(path):
    saved = read_saved(path.read_bytes())
    ending = {"winner": saved.states()[-1].winner, "moves": len(saved.moves)}
    assert ending == FIGURES[f"saved {saved.game.name}"]


def test_a_game_in_progress_goes_on():
    (path,) = (FORMAT_1 / "games" / "playing").iterdir()
    states = read_saved(path.read_bytes()).states()
    assert len(states) == 21
    assert states[-1].legal_moves()


def test_a_position_file_gives_its_advice():
    advice = sim.advise(calls.INPUTS / "position.toml", judge="master")
    assert "play 5J from hand on pile 2" in advice.title


def test_a_rules_file_that_design_wrote_is_read(tmp_path):
    rules = FORMAT_1 / "design" / "rules-1.toml"
    done = finished("run", "--rules", rules, "--bots", "greedy", "--games", 8, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert sim.load(tmp_path).rules["stock_size"] == 8
