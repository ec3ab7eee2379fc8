"""Work by an older version of a bot opens whole, and is never mixed with today's games."""

import json

import pytest

import skipbo_sim as sim
from skipbo_sim.coach.saved import read_saved
from skipbo_sim.games import find_game
from skipbo_sim.table.offer import Offer
from skipbo_sim.table.ongoing import OngoingGame
from tests.processes import assert_same_games, contents
from tests.stored import calls
from tests.stored import older_bot_calls as older
from tests.stored.kit import (
    FORMAT_1,
    assert_same_figures,
    assert_same_rows,
    copy_of,
    figures_in,
    of_its_python,
    parts_of,
)
from tests.stores import games_played

FIGURES = figures_in("format_1_older_bot.json")


def refused(bot="search"):
    words = f"version 1 of {bot}.* has version 2.*skipbo-sim that (made|began) it"
    return pytest.raises(sim.InputError, match=words)


def stored_files(folder):
    return {path: data for path, data in contents(folder).items() if ".lock" not in str(path)}


def raise_version(monkeypatch, game, name):
    monkeypatch.setitem(find_game(game).versions, name, 2)


@pytest.mark.parametrize("name", ["run", pytest.param("seeker_run", marks=of_its_python)])
def test_a_run_has_its_rows_and_tables_but_its_bot_does_not_play_again(name, tmp_path, capsys):
    folder = copy_of(f"older_bot/{name}", tmp_path)
    before = parts_of(folder)
    for run in (sim.load(folder), older.run(name, folder)):
        assert_same_rows(run, FIGURES[name])
        assert_same_figures([run.finding("seats"), run.finding("length")], FIGURES[name]["figures"])
        for use in (run.moves, run.turns, run.openings):
            with refused():
                use()
        with refused():
            run.replay(0)
        with refused():
            sim.review(run, 0)
    assert "played by version 1 of search" in capsys.readouterr().err
    with refused():
        older.run(name, folder, games=16)
    assert parts_of(folder) == before
    assert not sim.load(folder).is_partial


def test_a_copy_of_such_a_run_keeps_its_version(tmp_path):
    sim.load(FORMAT_1 / "older_bot/run").save(tmp_path / "copy")
    with refused():
        sim.load(tmp_path / "copy").replay(0)
    today = older.run("run", tmp_path / "today", luck=False)
    with pytest.raises(sim.InputError, match="holds games that this run doesn't"):
        sim.load(tmp_path / "copy").save(tmp_path / "today")
    assert_same_games(sim.load(tmp_path / "today"), today)


def test_a_partial_run_opens_and_is_not_resumed(tmp_path, monkeypatch):
    raise_version(monkeypatch, "jackpot", "search")
    folder = copy_of("partial_search_run", tmp_path)
    before = stored_files(folder)
    assert_same_rows(sim.load(folder), figures_in("format_1.json")["partial_search_run"])
    for bots in ({}, {"bots": None}):
        with refused():
            calls.run("partial_search_run", folder, **bots)
    with refused():
        sim.load(folder).finding("comebacks")
    assert stored_files(folder) == before


@of_its_python
def test_a_bot_that_only_imagines_is_extended_to_the_rows_of_its_release(tmp_path):
    run = older.run("dreamer_run", copy_of("older_bot/dreamer_run", tmp_path), games=16)
    assert_same_rows(run, FIGURES["dreamer_run, doubled"])


@pytest.mark.parametrize("call", [older.tournament, older.tuning])
def test_finished_work_gives_its_figures_and_is_not_added_to(call, tmp_path, monkeypatch, capsys):
    folder, played = copy_of(f"older_bot/{call.__name__}", tmp_path), games_played(monkeypatch)
    assert_same_figures(call(folder), FIGURES[call.__name__])
    assert "played by version 1 of search" in capsys.readouterr().err
    before = stored_files(folder)
    with refused():
        call(folder, more=True)
    assert (played, stored_files(folder)) == ([], before)


def test_a_tournament_is_finished_only_where_the_older_bot_has_no_seat(tmp_path):
    folder = copy_of("older_bot/tournament", tmp_path)
    (folder / "table-1-1-2-2").rename(tmp_path / "without search")
    assert_same_figures(older.tournament(folder), FIGURES["tournament"])
    (folder / "table-1-1-3-3").rename(tmp_path / "with search")
    with refused():
        older.tournament(folder)


def test_a_shared_folder_keeps_each_version_under_its_own_key(tmp_path, monkeypatch):
    folder, played = copy_of("older_bot/sweep", tmp_path), games_played(monkeypatch)
    before = parts_of(folder)
    older.sweep(folder)
    assert sum(played) == 8
    assert before.items() < parts_of(folder).items()
    bots = [json.loads(path.read_bytes())["bots"][0] for path in folder.glob("*/manifest.json")]
    assert sorted(bot.get("version", 1) for bot in bots) == [1, 1, 2, 2]


def test_a_saved_game_goes_on_against_todays_version_of_its_bot():
    saved = read_saved((FORMAT_1 / "older_bot/game.json").read_bytes())
    match = OngoingGame(saved, Offer(find_game("skipbuno")).bots_of(saved))
    while match.is_my_turn:
        match.play(str(match.state.legal_moves()[-1]))
    match.let_a_bot_move()
    assert match.saved.moves[: len(saved.moves)] == saved.moves and "search" in match.names


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("search_run", "expert"),
        ("search_run", "the sampler"),
        ("master_run", "master"),
        ("trained_run", "master"),
        ("classic_master_run", "master"),
        pytest.param("wary_run", "expert", marks=of_its_python),
        pytest.param("dreamer_run", "the sampler", marks=of_its_python),
        pytest.param("careful_run", "master", marks=of_its_python),
        pytest.param("seeker_run", "expert", marks=of_its_python),
    ],
)
def test_a_run_is_refused_when_something_that_its_bot_calls_has_changed(
    name, called, tmp_path, monkeypatch
):
    raise_version(monkeypatch, calls.RUNS[name].get("game", "jackpot"), called)
    with refused(called):
        calls.run(name, copy_of(name, tmp_path), games=100)


def test_a_training_is_not_finished_by_another_version_of_master(tmp_path):
    finished = copy_of("trained", tmp_path)
    before = stored_files(finished)
    assert_same_figures(calls.train(finished), figures_in("format_1.json")["trained"])
    assert stored_files(finished) == before
    folder = copy_of("half_trained", tmp_path)
    before = stored_files(folder)
    with refused("master") as refusal:
        calls.train(folder)
    assert f"--start {folder} and another --out" in str(refusal.value)
    assert stored_files(folder) == before
